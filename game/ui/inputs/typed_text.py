"""Text that is being typed, with its caret and selection, and what the keys do to it."""

import re
from contextlib import suppress

import pygame

from game.ui.focus import has_ctrl

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f\ud800-\udfff]")
_WORD = re.compile(r"\w+|\W")


class TypedText:
    def __init__(self, text: str, longest: int, paragraphs: bool = False) -> None:
        self.text = text
        self.caret = len(text)
        self.anchor = 0  # the other end of the selection
        self._longest = longest
        self._paragraphs = paragraphs
        self._past: list[tuple[str, int]] = []
        self._future: list[tuple[str, int]] = []

    @property
    def selection(self) -> tuple[int, int]:
        return min(self.caret, self.anchor), max(self.caret, self.anchor)

    def move(self, to: int, selecting: bool = False) -> None:
        self.caret = min(max(to, 0), len(self.text))
        if not selecting:
            self.anchor = self.caret

    def select_word(self) -> None:
        words = (word.span() for word in _WORD.finditer(self.text))
        self.anchor, self.caret = next((span for span in words if span[1] > self.caret), (0, len(self.text)))

    def insert(self, typed: str) -> None:
        """In place of the selection, and as far as there is room."""
        typed = _CONTROLS.sub("", re.sub(r"\r\n?", "\n", typed))
        start, end = self.selection
        room = max(self._longest - len(self.text) + end - start, 0)
        typed = (typed if self._paragraphs else typed.replace("\n", " "))[:room]
        if typed or start < end:
            self._past.append((self.text, self.caret))
            self._future = []
            self.text = self.text[:start] + typed + self.text[end:]
            self.move(start + len(typed))

    def press(self, event: pygame.Event) -> None:
        """A key that needs no knowledge of the lines."""
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        start, end = self.selection
        if event.key in (pygame.K_LEFT, pygame.K_RIGHT):
            forward = event.key == pygame.K_RIGHT
            collapses = start < end and not shift
            self.move(self.selection[forward] if collapses else self._beside(forward, has_ctrl(event)), shift)
        elif event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            if start == end:
                self.move(self._beside(event.key == pygame.K_DELETE, has_ctrl(event)), selecting=True)
            self.insert("")
        elif has_ctrl(event):
            with suppress(pygame.error):  # there may be no clipboard
                self._shortcut(event.key, shift)

    def _shortcut(self, key: int, shift: bool) -> None:
        start, end = self.selection
        if key == pygame.K_a:
            self.anchor, self.caret = 0, len(self.text)
        elif key in (pygame.K_c, pygame.K_x) and start < end:
            pygame.scrap.put_text(self.text[start:end].replace("\0", ""))
            if key == pygame.K_x:
                self.insert("")
        elif key == pygame.K_v and (pasted := pygame.scrap.get_text()):
            self.insert(pasted)
        elif key in (pygame.K_z, pygame.K_y):
            source, other = (self._future, self._past) if shift or key == pygame.K_y else (self._past, self._future)
            if source:
                other.append((self.text, self.caret))
                self.text, caret = source.pop()
                self.move(caret)

    def _beside(self, forward: bool, by_word: bool) -> int:
        passed = self.text[self.caret :] if forward else self.text[: self.caret][::-1]
        word = re.match(r"\W*\w*", passed)
        length = word.end() if word and by_word else 1
        return self.caret + (length if forward else -length)
