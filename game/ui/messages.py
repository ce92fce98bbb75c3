"""Passing messages, which keep to the window's top left and off the panels."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from game.base.lines import Line, Tone
from game.ui import theme
from game.ui.gui import PADDING, SIDE_WIDTH, Gui

_MOST_MESSAGES = 3
_NARROW = SIDE_WIDTH - 2 * PADDING
_WIDE = 420
_MOST_NARROW_LETTERS = 110


@dataclass(frozen=True)
class _Showing:
    seconds: float
    times: int


class Messages:
    """Each stays long enough to be read. One that comes again meanwhile is counted, and not shown twice."""

    def __init__(self) -> None:
        self._showing: dict[tuple[Line, ...], _Showing] = {}

    @property
    def texts(self) -> list[str]:
        return [line.text for lines in self._showing for line in lines]

    def add(self, *lines: Line) -> None:
        before = self._showing.pop(lines, None)
        self._showing[lines] = _Showing(2 + _letters(lines) / 18, before.times + 1 if before else 1)
        self._showing = dict(list(self._showing.items())[-_MOST_MESSAGES:])

    def update(self, seconds: float) -> None:
        self._showing = {
            lines: replace(showing, seconds=showing.seconds - seconds)
            for lines, showing in self._showing.items()
            if showing.seconds > seconds
        }

    def draw(self, gui: Gui, lasting: Sequence[Line]) -> None:
        if lasting:
            _draw_message(gui, lasting)
        for (first, *rest), showing in self._showing.items():
            count = f"  ×{showing.times}" if showing.times > 1 else ""
            _draw_message(gui, [replace(first, text=first.text + count), *rest])


def _letters(lines: Sequence[Line]) -> int:
    return sum(len(line.text) for line in lines)


def _draw_message(gui: Gui, lines: Sequence[Line]) -> None:
    width = _NARROW if _letters(lines) <= _MOST_NARROW_LETTERS else _WIDE
    heading = len(lines) > 1
    place = gui.clear_place(gui.measure(lines, width, heading).move_to(topleft=gui.inside.topleft))
    skin = replace(theme.LABEL_SKIN, edge=lines[0].tone)
    if lines[0].tone is Tone.BAD and not heading:  # white on red is easier to read than red on black
        skin = theme.ALERT_SKIN
        lines = [Line(lines[0].text)]
    gui.card(lines, place, width, solid=False, heading=heading, skin=skin)
