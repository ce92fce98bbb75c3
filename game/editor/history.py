"""The editor's undo: a stack of the file's texts."""

from dataclasses import replace
from typing import Any

from game.content.draft import Draft
from game.editor.edits import text_with_keys

_Step = tuple[str, dict[str, Any]]  # a text, and the keys that it must be given to suit the present rules


class History:
    """A change raises `InputError`, and changes nothing, if its draft has no land to show."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self._past: list[_Step] = []
        self._future: list[_Step] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def commit(self, draft: Draft) -> None:
        if draft.text != self.draft.text and draft.level:
            self._past.append((self.draft.text, {}))
            self.draft = draft
            self._future = []

    def keep_keys(self, keys: dict[str, Any]) -> None:
        """Undo and redo leave these as given. They choose the rules, which don't go back with the text."""
        self._past = [(text, earlier | keys) for text, earlier in self._past]
        self._future = [(text, earlier | keys) for text, earlier in self._future]

    def undo(self) -> None:
        self._step(self._past, self._future)

    def redo(self) -> None:
        self._step(self._future, self._past)

    def _step(self, source: list[_Step], destination: list[_Step]) -> None:
        if source and (draft := replace(self.draft, text=text_with_keys(*source[-1]))).level:
            source.pop()
            destination.append((self.draft.text, {}))
            self.draft = draft
