"""What the parts of the editor share."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.content.draft import Draft
from game.content.level import Level
from game.content.rules import Rules
from game.content.toml.positions import KeyPath
from game.editor.change import Change
from game.editor.map_entries import MapEntry
from game.editor.open_level import OpenLevel
from game.editor.part import Request
from game.editor.things import Things
from game.editor.toml_data import listed
from game.geometry.view import View
from game.scene.art import Art
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.shell.viewport.viewport import Viewport
from game.shell.waiting import wait_for
from game.sim.world import World
from game.terrain import Terrain, Tile
from game.view.tool import Tool


class EditorState:
    def __init__(
        self, shell: Shell, navigator: Navigator, file: OpenLevel, view: View | None, ask: Callable[[Request], None]
    ) -> None:
        self.shell = shell
        self.navigator = navigator
        self.file = file
        self.ask = ask  # of whichever part it is for
        self.tell = shell.notices.tell
        self.viewport = Viewport(shell, self.world, view)
        self.tool = Tool()
        self.borrowed_tool: Tool | None = None  # has the mouse for the moment, as when a form asks for a tile
        self.underway: Terrain | None = None  # the land as the gesture would leave it, which is then shown
        self.docked = ""  # the action that opened the panel beside the map
        self.symmetry = "off"
        self.selected: frozenset[KeyPath] = frozenset()

    @property
    def art(self) -> Art:
        return self.shell.graphics.art

    @property
    def revision(self) -> object:
        """Another object after every change."""
        return self.file.history.reading

    @property
    def draft(self) -> Draft:
        """Its text and rules are at hand, but its level and its document take a reading of the whole file."""
        return self.file.draft

    @property
    def level(self) -> Level:
        """As it is shown, with the things that can't stand where they are. Find those through `things`."""
        return self.world.level

    @property
    def rules(self) -> Rules:
        return self.level.rules

    @property
    def terrain(self) -> Terrain:
        return self.level.terrain

    @property
    def world(self) -> World:
        return self.file.history.reading.world

    @property
    def data(self) -> dict[str, Any]:
        """What the file says, but for the grids of its map. Never change it."""
        return self.file.history.reading.text.data

    def entries(self, table: str) -> list[dict[str, Any]]:
        return listed(self.data, table)

    @property
    def things(self) -> Things:
        return Things(self.file.history.reading.listings)

    @property
    def selection(self) -> list[MapEntry]:
        return list(filter(None, map(self.things.get, sorted(self.selected))))

    def middle_tile(self) -> Tile:
        x, _, y = self.viewport.controller.view.target
        return int(x), int(y)

    def look_at(self, tile: Tile) -> None:
        terrain = self.terrain
        self.viewport.controller.look_at(
            (min(max(tile[0], 0), terrain.width - 1), min(max(tile[1], 0), terrain.height - 1))
        )

    def apply(self, change: Change) -> bool:
        """Things may be left where they can't stand. If the edit can't be made, it says why and returns False."""
        return self.shell.notices.attempt(lambda: wait_for(partial(self.file.history.apply, change)))

    def apply_if_no_worse(self, change: Change) -> None:
        """Raises `InputError`, with the level reader's words, if it would bring a mistake that isn't there now."""
        wait_for(partial(self.file.history.apply, change, if_no_worse=True))
