"""What can be done with the selection."""

from game.editor.change import Change
from game.editor.part import Part, Request
from game.editor.state import EditorState


class Selecting(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def act(self, request: Request) -> bool:
        state = self._state
        if request == "delete":
            state.tool.cancel()
            state.apply(Change(removed=[thing.path for thing in state.selection]))
            state.selected = frozenset()
        return request == "delete"
