"""What a part of the editor is, and what may be asked of one."""

from dataclasses import dataclass

import pygame

from game.scene.preview import Preview
from game.view.pointer import Pointer


@dataclass(frozen=True)
class ShowEntry:
    """Asks for the form of an entry in one of the level's lists."""

    table: str
    number: int


Request = ShowEntry | str  # text is an action, as a key or a button asks for


class Part:
    """The screen calls each of its parts in turn. They share the `EditorState`, and ask each other through it."""

    @property
    def busy(self) -> bool:
        """Its picture may change without an event."""
        return False

    def handle(self, event: pygame.Event) -> bool:
        """Returns whether it took the event."""
        return False

    def act(self, request: Request) -> bool:
        """Returns whether the request was its own."""
        return False

    def update(self, seconds: float) -> None:
        pass

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        pass

    def draw_panels(self) -> None:
        """And do what they ask for."""

    def close(self) -> None:
        pass
