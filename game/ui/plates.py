"""Paints a `Skin` at any size."""

from functools import lru_cache

import numpy as np
import pygame

from game.base.arrays import Floats
from game.ui.theme import Skin

_LARGE = 50_000  # unscaled pixels
_SHADOW_OPACITY = 0.5
_LIP_BRIGHTNESS = 0.58


def shadow_margin(skin: Skin, scale: float) -> int:
    """How far its picture reaches past its place, on every side."""
    return round(skin.shadow * 1.4 * scale)


def skinned(size: tuple[int, int], skin: Skin, scale: float) -> pygame.Surface:
    """Few large ones are kept, since each is a megabyte or more."""
    return (_large if size[0] * size[1] > _LARGE * scale * scale else _small)(size, skin, scale)


def _stretched(size: tuple[int, int], skin: Skin, scale: float) -> pygame.Surface:
    """Only its two ends are computed. The column between them is stretched."""
    margin = shadow_margin(skin, scale)
    width, height = max(size[0], 2), max(size[1], 2)
    radius = min(skin.radius * scale, width / 2, height / 2)
    end = int(radius) + margin + 2
    narrow = _painted(min(width, 2 * end + 1), height, radius, skin, scale)
    made = narrow
    if (between := width - 2 * end) > 1:
        end += margin
        made = pygame.Surface((width + 2 * margin, narrow.height), pygame.SRCALPHA)
        middle = pygame.transform.scale(narrow.subsurface(end, 0, 1, narrow.height), (between, narrow.height))
        for piece, x in (
            (narrow.subsurface(0, 0, end, narrow.height), 0),
            (middle, end),
            (narrow.subsurface(end + 1, 0, end, narrow.height), end + between),
        ):
            made.blit(piece, (x, 0), special_flags=pygame.BLEND_RGBA_MAX)
    made.set_alpha(255, pygame.RLEACCEL)  # its solid middle is then copied, not blended
    return made


_small = lru_cache(maxsize=256)(_stretched)
_large = lru_cache(maxsize=12)(_stretched)


def _painted(width: int, height: int, radius: float, skin: Skin, scale: float) -> pygame.Surface:
    margin = shadow_margin(skin, scale)
    x = np.arange(-margin, width + margin)[None, :] + 0.5
    y = np.arange(-margin, height + margin)[:, None] + 0.5

    def depth(lowered: float = 0.0) -> Floats:
        """How far inside the shape each pixel is, if that is moved down."""
        across = abs(x - width / 2) - width / 2 + radius
        down = abs(y - lowered - height / 2) - height / 2 + radius
        outside = np.hypot(np.maximum(across, 0), np.maximum(down, 0))
        return np.asarray(radius - outside - np.minimum(np.maximum(across, down), 0))[..., None]

    def within(depths: Floats, inset: float) -> Floats:
        return np.clip(depths - inset + 0.5, 0, 1)

    inside = depth()
    outline = max(round(scale), 1)
    rim = outline + skin.edge_width * scale
    lowness = np.clip(y / height, 0, 1)[..., None]
    face = _mixed(_rgb(skin.top), _rgb(skin.bottom), lowness)
    under_top = 1 - within(depth(1.5 * scale), rim)
    face = _mixed(face, _rgb(0xFFFFFF if skin.shine > 0 else 0), under_top * abs(skin.shine))
    colours = _mixed(_rgb(skin.edge) * (1.08 - 0.3 * lowness), face, within(inside, rim))
    if skin.lip:
        colours = _mixed(_rgb(skin.bottom) * _LIP_BRIGHTNESS, colours, within(depth(-skin.lip * scale), outline))
    colours = _mixed(_rgb(skin.outline), colours, within(inside, outline))
    opacity = within(inside, 0)
    if blur := skin.shadow * scale:
        opacity = opacity + (1 - opacity) * _SHADOW_OPACITY * np.clip(1 + depth(0.4 * blur) / blur, 0, 1) ** 2
    pixels = np.clip(np.concatenate([colours, opacity * 255], axis=2) + 0.5, 0, 255).astype(np.uint8)
    made = pygame.Surface(pixels.shape[1::-1], pygame.SRCALPHA)
    made.blit(pygame.image.frombytes(pixels.tobytes(), made.size, "RGBA"), special_flags=pygame.BLEND_RGBA_MAX)
    return made


def _rgb(colour: int) -> Floats:
    return np.array([colour >> 16 & 255, colour >> 8 & 255, colour & 255], np.float64)


def _mixed(one: Floats, other: Floats, share: Floats) -> Floats:
    return np.asarray(one + (other - one) * share)
