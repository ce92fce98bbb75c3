"""Where a text breaks into lines, and where each of its characters lies."""

import re
from bisect import bisect_right
from functools import lru_cache

import pygame

from game.base.problems import printable
from game.ui import fonts

_LONGEST_LINE = 400  # characters, some of which have no width


class TextLines:
    """With a `width` of 0 it is one line, in which a line break is spelled out."""

    def __init__(self, text: str, size: int, width: int) -> None:
        self.text = text
        self.font = fonts.font(max(size, 1), False, text)
        self.line_height = self.font.get_linesize()
        self.spans = [(0, min(len(text), _LONGEST_LINE))]
        if width:
            paragraphs = re.finditer(r"^.*$", text, re.MULTILINE)
            self.spans = [span for each in paragraphs for span in self._wrapped(*each.span(), width)]

    def _wrapped(self, start: int, end: int, width: int) -> list[tuple[int, int]]:
        spans: list[tuple[int, int]] = []
        while True:
            fitting = start + max(self._fitting(start, min(end, start + _LONGEST_LINE), width), 1)
            if fitting >= end:
                return [*spans, (start, end)]
            cut = self.text.rfind(" ", start, fitting + 1) + 1 or fitting
            spans.append((start, cut))
            start = cut

    def _fitting(self, start: int, end: int, width: int) -> int:
        return bisect_right(range(start + 1, end + 1), width, key=lambda stop: self.width(start, stop))

    def width(self, start: int, end: int) -> int:
        return self.font.size(printable(self.text[start:end]))[0]

    def line_of(self, index: int) -> int:
        return bisect_right(self.spans, index, key=lambda span: span[0]) - 1

    def point_of(self, index: int) -> tuple[int, int]:
        line = self.line_of(index)
        start, end = self.spans[line]
        return self.width(start, min(index, end)), line * self.line_height

    def end_of(self, line: int) -> int:
        """The last place for a caret on it."""
        end = self.spans[line][1]
        return end - (line + 1 < len(self.spans) and self.spans[line + 1][0] == end)

    def index_at(self, x: int, y: int) -> int:
        line = min(max(y // self.line_height, 0), len(self.spans) - 1)
        start, end = self.spans[line][0], self.end_of(line)
        before = start + self._fitting(start, end, x)
        return min(before, min(before + 1, end), key=lambda index: abs(self.width(start, index) - x))


text_lines = lru_cache(maxsize=256)(TextLines)


@lru_cache(maxsize=512)
def line_picture(text: str, font: pygame.Font, tone: int) -> pygame.Surface:
    shown = printable(text)
    return font.render(shown if font.size(shown)[0] else " ", True, pygame.Color(tone << 8 | 255))
