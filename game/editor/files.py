"""The commands that make, open, save and leave."""

from game.editor import file_menus
from game.editor.creating.chooser import chooser
from game.editor.creating.new_dialog import new_level
from game.editor.creating.recent import remember
from game.editor.part import Part, Request
from game.editor.state import EditorState


class Files(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        if state.file.path:
            remember(state.file.path)

    def act(self, request: Request) -> bool:
        state = self._state
        match request:
            case "save" | "quick_save":
                file_menus.save(state.shell, state.file)
            case "save_as":
                file_menus.save_as(state.shell, state.file)
            case "new":
                new_level(state.shell, state.navigator)
            case "open":
                state.shell.screens.open_menu(chooser(state.shell, state.navigator, "Open"))
            case "leave":
                state.navigator.title()
            case _:
                return False
        return True
