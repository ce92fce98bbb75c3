"""What a screen is, and how it asks for another."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

import pygame

from game.content.kinds import Goods
from game.content.level import Level
from game.design.playtester.playtester import Playtester
from game.geometry.view import View
from game.record.replays import Replay
from game.record.session import Session, Snapshot

SharedMenu = Literal["create", "campaign", "endless", "levels", "saves", "settings", "controls", "editor_controls"]


class Screen:
    @property
    def still(self) -> bool:
        """Nothing on it will change until there is an event."""
        return False

    @property
    def view(self) -> View | None:
        """Where the next screen of the same level should look."""
        return None

    @property
    def game_to_rescue(self) -> Session | None:
        return None

    @property
    def busy(self) -> bool:
        """It has work to do in slices, whose result it will show."""
        return False

    def work(self, seconds: float) -> None:
        """A slice of that, between two frames."""

    def handle(self, event: pygame.Event) -> None:
        pass

    def interrupt(self) -> None:
        """Drop any gesture that is under way."""

    def update(self, seconds: float) -> None:
        pass

    def draw_world(self, seconds: float) -> None:
        pass

    def draw_panels(self) -> None:
        """And do what they ask for. It is also called alone, as soon as a button is clicked."""

    def close(self) -> None:
        pass


@dataclass(frozen=True)
class Start:
    """The day, the stock and the raids that play begins with, for a designer who tries a later night."""

    day: int = 1
    stock: Goods | None = None
    raids_percent: int | None = None  # in place of the chosen difficulty's


class Navigator(Protocol):
    """No feature imports another. This asks about unsaved work, and shows why if a file can't be used."""

    start: Start
    playtester: Playtester  # of the level that is open

    @property
    def level_path(self) -> Path | None:
        """The file of the level that is open."""

    @property
    def is_being_edited(self) -> bool:
        """Whether the editor has had the level that is open."""

    def title(self) -> None: ...

    def show_menu(self, name: SharedMenu) -> None: ...

    def open(self, path: Path) -> bool:
        """Play a level or a save. False if it can't be used."""

    def play_endless(self, seed: str) -> None: ...

    def resume(self, session: Session, view: View | None = None) -> None:
        """Play the level that is open, from this session."""

    def go_back_to(self, snapshot: Snapshot) -> None:
        """An earlier moment of the game that is being played. By night it starts paused."""

    def restart(self, level: Level) -> None: ...

    def quick_load(self, level: Level) -> None: ...

    def watch_file(self, path: Path) -> None: ...

    def watch_playtest(self, replay: Replay, tick: int = 0) -> None:
        """From that tick on. Leaving it comes back to the editor."""

    def edit_file(self, name: str) -> None: ...

    def edit_made(self, make: Callable[[], Path], action: str = "") -> None:
        """The file is made once unsaved work is settled. The editor that opens it is asked for `action`."""

    def edit_level(self, level: Level) -> None:
        """The one being played."""

    def play_draft(self, afresh: bool = False) -> None:
        """The one being edited. If it has errors, this raises `InputError`."""

    def quit(self) -> None: ...
