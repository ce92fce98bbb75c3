"""A borrowed model, in another colour or size."""

from dataclasses import replace
from functools import cache

import numpy as np
from PIL import Image

from game.base.texture import Texture
from game.content.meshes.colours import channels, packed
from game.content.models import Mesh, Model

_TINT_SHARE = 0.72
_DARKEST = 0.62  # the share of the tint that black takes
_RANGE = 0.55  # and how much more white does
_LUMINANCE = np.array([0.3, 0.55, 0.15]) / 255


def altered(model: Model, tint: int | None, scale: float) -> Model:
    tinted_texture = cache(_tinted_texture)

    def mesh(old: Mesh) -> Mesh:
        new = replace(old, poses=old.poses * scale, error=old.error * scale if model.imported else old.error)
        if tint is None:
            return new
        paint = old.paint and replace(old.paint, textures=tuple(tinted_texture(t, tint) for t in old.paint.textures))
        return replace(_tinted(new, tint), paint=paint)

    def point(old: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(part * scale for part in old)

    parts = tuple(
        replace(p, mesh=mesh(p.mesh), coarser=tuple(map(mesh, p.coarser)), pivot=point(p.pivot)) for p in model.parts
    )
    return replace(
        model,
        parts=parts,
        deck=model.deck * scale,
        chimney=model.chimney and point(model.chimney),
        variants=tuple(altered(variant, tint, scale) for variant in model.variants),
    )


def _tinted(mesh: Mesh, tint: int) -> Mesh:
    """Light and dark stay apart, so that its details still show. What glows keeps its colour."""
    old = channels(mesh.colours)
    wanted = channels(tint) * (_DARKEST + _RANGE * (old @ _LUMINANCE))[:, None]
    kept = mesh.glows | (mesh.paint.numbers >= 0) if mesh.paint else mesh.glows
    return replace(mesh, colours=np.where(kept, mesh.colours, packed(old + (wanted - old) * _TINT_SHARE)))


def _tinted_texture(texture: Texture, tint: int) -> Texture:
    """As `_tinted`, with the sum written as a matrix."""
    share = channels(tint) * _TINT_SHARE
    matrix = np.column_stack([np.eye(3) * (1 - _TINT_SHARE) + np.outer(share, _LUMINANCE * _RANGE), share * _DARKEST])
    colours = Image.fromarray(texture.pixels[..., :3]).convert("RGB", tuple(matrix.ravel().tolist()))
    return replace(texture, pixels=np.dstack([np.asarray(colours), texture.pixels[..., 3]]))
