"""The arrows at the window's edge that lead to what is out of view."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import pygame

from game.base.arrays import Floats, Mask
from game.base.lines import Tone
from game.geometry import Camera
from game.geometry.view import View
from game.play.alerts import Alert, Trouble, Urgency
from game.play.portraits import draw_medallion
from game.ui import theme
from game.ui.gui import Gui

_POINTER = 24  # the room that one takes
_RIM = 64  # of the window: what is this near its edge is half out of view, or goes unnoticed
_PANEL_RIM = 28
_MEDALLION = 38
_KEEP_MEDALLION = 48
_WIDEST_TEXT = 210
_RAID_SKIN = replace(theme.ALERT_SKIN, top=0x4A3340, bottom=0x2C1F2A, edge=Tone.WARNING)
_LIT_SKIN = replace(theme.ALERT_SKIN, top=0xF0503C, bottom=0xB52820, edge=0xFFFFFF)


def out_of_view(gui: Gui, camera: Camera, points: Floats) -> Mask:
    """Beyond the window or at its edge, or under a panel or just beside one."""
    places = camera.project_many(points)
    rim = gui.px(_RIM)
    inside = ((places >= rim) & (places < np.subtract(camera.viewport, rim))).all(axis=1)
    panels = np.array([(*panel.topleft, *panel.bottomright) for panel in gui.covered]).reshape(-1, 1, 4)
    panels = panels + np.multiply((-1, -1, 1, 1), gui.px(_PANEL_RIM))
    under = ((places >= panels[..., :2]) & (places < panels[..., 2:])).all(axis=2).any(axis=0)
    return np.asarray(~inside | under)


def tone_of(trouble: Trouble) -> Tone:
    return Tone.WARNING if trouble.urgency <= Urgency.RAID else Tone.BAD


def draw_arrows(
    gui: Gui, view: View, alerts: Sequence[Alert], keyed: Alert | None, key: str, beat: float
) -> list[tuple[pygame.Rect, Alert]]:
    """Returns where each can be clicked. The `keyed` one shows the key. `beat` swings between 0 and 1."""
    return [
        (_draw_arrow(gui, _target(gui, view, alert.point), alert, key if alert is keyed else "", beat), alert)
        for alert in alerts
    ]


def _target(gui: Gui, view: View, point: Floats) -> pygame.Vector2:
    """Its place on the plane of the window, or for one behind the camera a far place on its side."""
    if place := view.camera.project(point):
        return pygame.Vector2(place)
    right, up, _ = np.array(view.camera.axes) @ (point - view.target)
    return gui.area.center + pygame.Vector2(right, -up) * sum(gui.area.size)


def _draw_arrow(gui: Gui, target: pygame.Vector2, alert: Alert, key: str, beat: float) -> pygame.Rect:
    chief = alert.chief
    is_keep = chief.urgency is Urgency.KEEP
    side = _KEEP_MEDALLION if is_keep else _MEDALLION
    size = 17 if is_keep else 14
    text_width = min(gui.words(chief.text, size=size, bold=True).width, gui.px(_WIDEST_TEXT))
    key_width = gui.words(key, size=12, bold=True).width + gui.px(12) if key else 0
    wanted = gui.rect(side + 16, side)
    wanted.width += text_width + (key_width + gui.px(3) if key else 0)
    room = 2 * gui.px(_POINTER)
    wanted.inflate_ip(room, room)
    way = target - gui.area.center
    reach = max(abs(way.x) / max(gui.area.centerx, 1), abs(way.y) / max(gui.area.centery, 1), 1)
    whole = gui.clear_place(wanted.move_to(center=gui.area.center + way / reach))
    gui.floating.append(whole)
    place = whole.inflate(-room, -room)

    lit = gui.is_hovered(whole) or (is_keep and beat > 0.5)
    skin = _LIT_SKIN if lit else _RAID_SKIN if chief.urgency <= Urgency.RAID else theme.ALERT_SKIN
    band = place.inflate(-gui.px(side / 2), -gui.px(10)).move_to(right=place.right)
    gui.plate(band, skin)
    medallion = gui.rect(side, side, topleft=place.topleft)
    draw_medallion(gui, medallion, chief.kind.look, skin.edge)
    left = medallion.right + gui.px(6)
    gui.write(chief.text, Tone.PLAIN, size, bold=True, most=text_width, midleft=(left, band.centery - 1))
    if key:
        cap = pygame.Rect(0, 0, key_width, gui.px(20)).move_to(midright=(band.right - gui.px(5), band.centery))
        gui.plate(cap, theme.KEY_SKIN)
        gui.write(key, theme.INK, 12, bold=True, center=(cap.centerx, cap.centery - gui.px(1)))

    if not band.collidepoint(target) and (way := target - place.center):
        gap = gui.scale * (12 + 4 * beat)
        share = max(abs(way.x) / (place.width / 2 + gap), abs(way.y) / (place.height / 2 + gap - gui.px(3)))
        degrees = round(math.degrees(math.atan2(way.y, way.x)) / 3) * 3
        pointer = _pointer(gui.px(34 if is_keep else 28), degrees, tone_of(chief))
        gui.surface.blit(pointer, pointer.get_rect(center=place.center + way / share))
    return whole.inflate(-room // 4, -room // 4)


@lru_cache(maxsize=64)
def _pointer(side: int, degrees: int, tone: Tone) -> pygame.Surface:
    large = pygame.Surface((100, 100), pygame.SRCALPHA)
    for colour, size in ((theme.INK, 1.0), (theme.CREAM, 0.86), (tone, 0.62)):
        corners = (pygame.Vector2(corner) * size for corner in ((49, 0), (-30, 39), (-17, 0), (-30, -39)))
        pygame.draw.polygon(
            large, theme.colour(colour), [corner.rotate(degrees) + large.get_rect().center for corner in corners]
        )
    return pygame.transform.smoothscale(large, (max(side, 1), max(side, 1)))
