"""The panel in which overlays are switched on and off."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import pygame

from game.base.lines import Line, Tone
from game.design.raid_ways import BY_TRIGGER
from game.editor.dock_column import Column
from game.editor.overlays.catalogue import BURNING, OVERLAYS, SIGHT
from game.editor.overlays.sight import Shooter
from game.ui.inputs.drop_down import Option, drop_down

_BUTTON = 98


@dataclass(frozen=True)
class OverlayValues:
    shown: Collection[str]
    notes: Mapping[str, Line]  # in place of an overlay's legend
    shooter: Shooter | None
    shooters: Sequence[Shooter]
    night: int | None
    nights: Sequence[int]


@dataclass(frozen=True)
class ChooseNight:
    night: int | None


def draw_overlays(column: Column, values: OverlayValues) -> str | Shooter | ChooseNight | None:
    """Text is the name of an overlay to switch."""
    gui = column.gui
    asked: str | Shooter | ChooseNight | None = None
    for name, overlay in OVERLAYS.items():
        legend = values.notes.get(name) or Line(overlay.legend, Tone.PLAIN if name in values.shown else Tone.QUIET)
        words = gui.words(legend.text, legend.tone, 12, width=column.width / gui.scale - _BUTTON - 8)
        row = column.row(max(words.height / gui.scale, 38))
        if gui.button(name, gui.rect(_BUTTON, 30, midleft=row.midleft), selected=name in values.shown):
            asked = name
        gui.surface.blit(words, words.get_rect(midleft=(row.left + gui.px(_BUTTON + 8), row.centery)))
        if name == SIGHT and values.shooter:
            kinds = [Option(kind.title, kind, ticked=kind is values.shooter) for kind in values.shooters]
            asked = _choice(column, "Sight of", values.shooter.title, kinds) or asked
            column.rule()
        elif name == BURNING:
            nights = [Option(_name(n), ChooseNight(n), ticked=n == values.night) for n in (None, *values.nights)]
            asked = _choice(column, "Raids of", _name(values.night), nights) or asked
    return asked


def _choice(column: Column, name: str, shown: str, options: Sequence[Option]) -> Shooter | ChooseNight | None:
    gui = column.gui
    row = column.row(26, 3)
    left = row.left + gui.px(_BUTTON + 8)
    gui.write(name, Tone.QUIET, 13, midright=(left - gui.px(10), row.centery))
    chosen = drop_down(
        gui, name, pygame.Rect(left, row.top, row.right - left, row.height), Option(shown), lambda: options
    )
    return chosen.value if chosen else None


def _name(night: int | None) -> str:
    return "All nights" if night is None else "Triggers" if night == BY_TRIGGER else f"Night {night}"
