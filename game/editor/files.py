"""The commands that open, save and leave."""

from game.editor import file_menus
from game.editor.part import Part, Request
from game.editor.state import EditorState


class Files(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state

    def act(self, request: Request) -> bool:
        state = self._state
        match request:
            case "save" | "quick_save":
                file_menus.save(state.shell, state.file)
            case "save_as":
                file_menus.save_as(state.shell, state.file)
            case "open":
                file_menus.choose_level(state.shell, state.file, state.navigator.edit_file)
            case "leave":
                state.navigator.title()
            case _:
                return False
        return True
