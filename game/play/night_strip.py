"""The rows under tonight's forecast: a later night in each, with its size, sides and kinds."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import pygame

from game.base.lines import Line, Tone, capitalised
from game.play.coming_nights import ComingNight
from game.ui import theme
from game.ui.drawing import Drawing
from game.ui.gui import Gui
from game.words.fronts import BEARING_STEPS

ROW = 26

_ICON = 20
_MOST_ICONS = 5
_MOST_IN_A_TIP = 12
_NEW_DISC = replace(theme.ICON_DISC, top=0xFFE79C, bottom=0xF7B844)
_LAST_SKIN = replace(theme.WELL_SKIN, top=0x3A1518, bottom=0x4E1B1C, edge=0x9A4436)


def draw_night_strip(
    gui: Gui, nights: Sequence[ComingNight], last: int | None, room: pygame.Rect
) -> ComingNight | None:
    """From the top of `room`. Returns the night that is pointed at."""
    pointed_at = None
    for place, night in enumerate(nights):
        row = pygame.Rect(room.left, room.top + place * gui.px(ROW), room.width, gui.px(ROW))
        skin = _LAST_SKIN if night.number == last else theme.WELL_SKIN
        gui.declare_input(f"Night {night.number}", row)
        if gui.is_hovered(row):
            pointed_at, skin = night, replace(skin, edge=theme.BRASS)
            gui.explain(row, _details(night, night.number == last))
        face = row.inflate(gui.px(6), -gui.px(2))
        gui.plate(face, skin)
        _draw_night(gui, night, night.number == last, face)
    return pointed_at


def _draw_night(gui: Gui, night: ComingNight, is_last: bool, row: pygame.Rect) -> None:
    def at(x: float) -> tuple[int, int]:
        return row.left + gui.px(x), row.centery

    name, tone = (f"Last: {night.number}", Tone.GOLD) if is_last else (f"Night {night.number}", Tone.QUIET)
    gui.write(name, tone, 11, bold=is_last, most=gui.px(50), midleft=at(5))
    gui.write(str(night.size), Tone.WARNING, 13 if night.size < 1000 else 10, True, gui.px(28), midright=at(79))
    compass = _compass(gui.px(22), frozenset(side for side, _ in night.sides), night.new_sides)
    gui.surface.blit(compass, compass.get_rect(midleft=at(81)))
    shown = night.kinds if len(night.kinds) <= _MOST_ICONS else night.kinds[: _MOST_ICONS - 1]
    for number, (kind, _) in enumerate(shown):
        place = gui.rect(_ICON, _ICON, midleft=at(106 + 21 * number))
        gui.plate(place, _NEW_DISC if kind.name in night.new_kinds else theme.ICON_DISC)
        gui.surface.blit(gui.icon(kind.look, _ICON), place)
        if kind.name in night.new_kinds:
            _mark_as_new(gui, place)
    if rest := len(night.kinds) - len(shown):
        gui.write(f"+{rest}", Tone.QUIET, 11, bold=True, center=at(116 + 21 * len(shown)))


def _mark_as_new(gui: Gui, icon: pygame.Rect) -> None:
    mark = _exclamation(gui.px(11))
    gui.surface.blit(mark, mark.get_rect(topright=(icon.right + gui.px(1), icon.top - gui.px(3))))


@lru_cache(maxsize=2)
def _exclamation(side: int) -> pygame.Surface:
    drawing = Drawing((100, 100), side / 100, (50, 50), theme.INK)
    drawing.disc(theme.INK, (0, 0), 50)
    drawing.disc(Tone.GOLD, (0, 0), 42)
    drawing.line(theme.INK, [(0, -22), (0, 2)], 18)
    drawing.disc(theme.INK, (0, 25), 10)
    return drawing.finished()


@lru_cache(maxsize=16)
def _compass(side: int, bearings: frozenset[str], new: frozenset[str]) -> pygame.Surface:
    """North is up. A wedge points inwards from each side that they come from, in gold if it is new."""
    drawing = Drawing((100, 100), side / 100, (50, 50), theme.INK)
    drawing.disc(Tone.GOLD if new else 0x8A8392, (0, 0), 49 if new else 46)
    drawing.disc(0x2C2834, (0, 0), 40)
    for bearing in sorted(bearings):
        tone = Tone.GOLD if bearing in new else Tone.BAD
        if step := pygame.Vector2(BEARING_STEPS[bearing]):
            corners = (step.normalize().rotate(angle) * length for angle, length in ((-25, 48), (25, 48), (0, 6)))
            drawing.polygon(tone, [(corner.x, corner.y) for corner in corners])
        else:
            drawing.disc(tone, (0, 0), 16)
    return drawing.finished()


def _details(night: ComingNight, is_last: bool) -> list[Line]:
    def line(text: str, new: bool) -> Line:
        return Line(f"{text} (new)", Tone.WARNING) if new else Line(text)

    lines = [Line(f"Night {night.number}{', the last' if is_last else ''}: {night.size} in all")]
    for kind, count in night.kinds[:_MOST_IN_A_TIP]:
        lines.append(line(capitalised(kind.counted(count)), kind.name in night.new_kinds))
        if kind.answer and kind.name in night.new_kinds:
            lines.append(Line(f"Answer: {kind.answer}", Tone.GOOD))
    lines += [Line("and more kinds", Tone.QUIET)] if night.kinds[_MOST_IN_A_TIP:] else []
    return lines + [line(f"From the {side.lower()}: {count}", side in night.new_sides) for side, count in night.sides]
