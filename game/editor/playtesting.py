"""The playtest's panel."""

from game.editor.part import Part
from game.editor.state import EditorState


class Playtesting(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
