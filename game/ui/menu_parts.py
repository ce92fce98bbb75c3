"""What a menu can show besides text and buttons: large figures, stars, and a list with icons."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import pygame

from game.base.lines import Line, Tone
from game.ui import theme
from game.ui.badges import StarState, star_in
from game.ui.drawing import diamond
from game.ui.gui import Gui, button_row
from game.ui.surfaces import shortened

Ink = Callable[[int], int]  # from a tone to its colour on the menu's frame

_HEADING = 25
_ICON = 36
_SMALL_STAR = 19
_LARGE_STAR = 58
_DISC = theme.Skin(0xF4E6C4, 0xC9AE7C, theme.EDGE, 100, 1)


class Block(NamedTuple):
    height: int
    draw: Callable[[pygame.Rect], None]


class Part(Protocol):
    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        """`width` is in unscaled pixels."""


@dataclass(frozen=True)
class Figures:
    figures: Sequence[tuple[str, str]]  # each with what it counts
    size: int = 28

    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        def draw(place: pygame.Rect) -> None:
            row = pygame.Rect(0, 0, min(place.width, gui.px(200 * len(self.figures))), place.height)
            cells = button_row(gui, row.move_to(midtop=place.midtop), len(self.figures))
            for (figure, counts), cell in zip(self.figures, cells, strict=True):
                gui.write(figure, ink(theme.CREAM), self.size, bold=True, most=cell.width, midtop=cell.midtop)
                below = cell.centerx, cell.top + gui.px(self.size * 1.28)
                gui.write(counts, ink(Tone.QUIET), 13, most=cell.width, midtop=below)

        return Block(gui.px(self.size * 1.28 + 28), draw)


@dataclass(frozen=True)
class Stars:
    """Side by side, each over its goal."""

    stars: Sequence[tuple[StarState, str]]

    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        each = width / len(self.stars) - 10
        texts = [
            _centred(gui, text, ink(Tone.QUIET if state is StarState.MISSING else Tone.PLAIN), each)
            for state, text in self.stars
        ]
        notes = {
            StarState.EARNED: ("Earned", Tone.GOLD),
            StarState.HELD: ("Held before", Tone.GOOD),
            StarState.MISSING: ("Missing", Tone.QUIET),
        }

        def draw(place: pygame.Rect) -> None:
            for (state, goal), lines, cell in zip(self.stars, texts, button_row(gui, place, len(texts)), strict=True):
                picture = star_in(gui.px(_LARGE_STAR), state)
                y = gui.surface.blit(picture, picture.get_rect(midtop=cell.midtop)).bottom
                note, tone = notes[state]
                y = gui.write(note, ink(tone), 12, bold=True, most=cell.width, midtop=(cell.centerx, y)).bottom
                for words in lines:
                    y = gui.surface.blit(words, words.get_rect(midtop=(cell.centerx, y))).bottom
                gui.explain(cell, [Line(goal)])

        return Block(gui.px(_LARGE_STAR + 28) + max(sum(words.height for words in lines) for lines in texts), draw)


def _centred(gui: Gui, text: str, tone: int, width: float, most_lines: int = 3) -> list[pygame.Surface]:
    """Each line by itself, so that it can be centred."""
    lines = [""]
    for word in text.split():
        longer = f"{lines[-1]} {word}".strip()
        if not lines[-1] or len(lines) == most_lines or gui.words(longer, tone, 12).width <= gui.px(width):
            lines[-1] = longer
        else:
            lines.append(word)
    return [shortened(line, tone, gui.px(12), False, gui.px(width)) for line in lines]


@dataclass(frozen=True)
class Entry:
    title: str
    text: str = ""  # beside an icon, under the title
    icon: Hashable = None
    tone: Tone = Tone.PLAIN  # of the title
    star: StarState | None = None  # in place of an icon


@dataclass(frozen=True)
class Entries:
    heading: str
    entries: Sequence[Entry]

    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        rows = [_entry_block(gui, entry, width, ink) for entry in self.entries]

        def draw(place: pygame.Rect) -> None:
            y = place.top + gui.px(10)
            words = gui.write(self.heading, ink(Tone.GOLD), 14, bold=True, most=place.width, midleft=(place.left, y))
            rule = pygame.Rect(words.right + gui.px(8), y + 1, place.right - words.right - gui.px(8), 1)
            gui.surface.fill(theme.colour(theme.BRASS), rule.clip(place))
            y = place.top + gui.px(_HEADING)
            for row in rows:
                row.draw(pygame.Rect(place.left, y, place.width, row.height))
                y += row.height

        return Block(gui.px(_HEADING + 6) + sum(row.height for row in rows), draw)


def _entry_block(gui: Gui, entry: Entry, width: float, ink: Ink) -> Block:
    indent = _ICON + 8 if entry.icon else _SMALL_STAR + 6
    texts = [gui.words(entry.title, ink(entry.tone), 14, bold=bool(entry.icon), width=width - indent)]
    texts += [gui.words(entry.text, ink(Tone.QUIET), 12, width=width - indent)] if entry.text else []

    def draw(place: pygame.Rect) -> None:
        mark = gui.rect(_SMALL_STAR, _SMALL_STAR, topleft=place.topleft)
        if entry.icon:
            disc = gui.rect(_ICON, _ICON, topleft=place.move(0, gui.px(1)).topleft)
            gui.plate(disc, _DISC)
            icon = gui.icon(entry.icon, _ICON - 4)
            gui.surface.blit(icon, icon.get_rect(center=disc.center))
        elif entry.star:
            gui.surface.blit(star_in(mark.width, entry.star), mark)
        else:
            pygame.draw.polygon(gui.surface, theme.colour(ink(entry.tone)), diamond(*mark.center, *[gui.px(4)] * 2))
        y = place.top
        for words in texts:
            y = gui.surface.blit(words, (place.left + gui.px(indent), y)).bottom - gui.px(2)

    height = sum(words.height for words in texts) + gui.px(2)
    return Block(max(height, gui.px(_ICON + 4) if entry.icon else 0), draw)


@dataclass(frozen=True)
class Remark:
    line: Line

    def laid_out(self, gui: Gui, width: float, ink: Ink) -> Block:
        words = gui.words(self.line.text, ink(self.line.tone), 13, width=width)

        def draw(place: pygame.Rect) -> None:
            gui.surface.blit(words, words.get_rect(midtop=place.midtop))

        return Block(words.height + gui.px(10), draw)
