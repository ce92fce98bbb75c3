"""One enemy in the bestiary: its picture, what it does, its figures and its answer."""

from dataclasses import dataclass
from textwrap import shorten

import pygame

from game.base.lines import Line, Tone, capitalised
from game.content.kinds import UnitKind
from game.content.rules import TICKS_PER_SECOND
from game.ui import theme
from game.ui.gui import Gui, button_row
from game.ui.menu_parts import Block, Ink
from game.words.changes import in_seconds, in_tiles

_PICTURE = 200
_GAP = 16
_FIGURES = 48
_LONGEST_TEXT = 160
_BACKING = theme.Skin(0xF4E6C4, 0xB99A66, theme.BRASS, 9, 2, shine=-0.2)


@dataclass(frozen=True)
class BestiaryPage:
    kind: UnitKind
    coming: Line

    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        """Every page is as high as the next, so that the buttons under it stay put."""
        kind = self.kind
        side = min(_PICTURE, width / 3)
        column = width - side - _GAP

        def draw(place: pygame.Rect) -> None:
            picture = gui.rect(side, _PICTURE, topleft=place.topleft)
            gui.plate(picture, _BACKING)
            icon = gui.icon(kind.look, side - 16)
            gui.surface.blit(icon, icon.get_rect(center=picture.center))
            room = gui.rect(column, _PICTURE, topright=place.topright)
            y = room.top + gui.px(14)
            when = gui.write(self.coming.text, self.coming.tone, 13, bold=True, midright=(room.right, y + gui.px(3)))
            most = max(when.left - room.left - gui.px(8), 1)
            gui.write(kind.title, theme.CREAM, 24, bold=True, most=most, midleft=(room.left, y))
            gui.rule(room.left, room.right, room.top + gui.px(35))
            row = gui.rect(column, _FIGURES, bottomleft=room.bottomleft)
            about = gui.words(_brief(kind.about), width=column)
            with gui.clipped(pygame.Rect(room.topleft, (room.width, row.top - room.top))):
                y = gui.surface.blit(about, (room.left, room.top + gui.px(42))).bottom + gui.px(6)
                if kind.answer:
                    y = gui.write("Answer", theme.BRASS, 12, bold=True, topleft=(room.left, y)).bottom
                    answer = gui.words(_brief(capitalised(kind.answer)), Tone.GOOD, width=column)
                    gui.surface.blit(answer, (room.left, y))
            _draw_figures(gui, _figures(kind), row)

        return Block(gui.px(_PICTURE + _GAP), draw)


def _brief(text: str) -> str:
    return shorten(text, _LONGEST_TEXT, placeholder="…")


def _figures(kind: UnitKind) -> dict[str, str]:
    figures = {"Health": str(kind.health), "Armour": str(kind.armour)}
    figures["Speed"] = f"{float(in_tiles(kind.speed * TICKS_PER_SECOND)):.1f}"
    if weapon := kind.weapon:
        figures |= {"Damage": str(weapon.damage), "To walls": str(weapon.siege), "Every": in_seconds(weapon.reload)}
        figures |= {"Range": in_tiles(weapon.range)} if weapon.arrows else {}
    return figures


def _draw_figures(gui: Gui, figures: dict[str, str], row: pygame.Rect) -> None:
    for (name, figure), cell in zip(figures.items(), button_row(gui, row, len(figures)), strict=True):
        gui.plate(cell, theme.WELL_SKIN)
        gui.write(figure, theme.CREAM, 17, bold=True, most=cell.width, center=(cell.centerx, cell.top + gui.px(17)))
        gui.write(name, Tone.QUIET, 11, most=cell.width, center=(cell.centerx, cell.bottom - gui.px(12)))
