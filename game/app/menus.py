"""Every menu, and the ways from one screen to the next."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from game.app.controls import ACTIONS
from game.app.keeper import Keeper
from game.app.shell import Screen, Shell
from game.app.title import TitleScreen
from game.content import InputError, load_level
from game.content.files import shipped_levels
from game.content.level import Level
from game.geometry.view import View
from game.record import shelf
from game.record.opening import open_game
from game.record.replays import Replay, read_replay
from game.record.session import Session, Snapshot
from game.scene.marks import Line, Tone
from game.sim.world import WON, World
from game.ui.kit import Action
from game.ui.menu import Choice, Menu

_GESTURES = (
    ("Left click", "Place or select"),
    ("Right click", "Cancel, move or attack"),
    ("Right button held", "Follow the cursor"),
    ("Shift+click", "Add a unit, or queue a move"),
    ("Double click", "All of a kind"),
    ("Wheel", "Zoom at the cursor"),
    ("Middle or Ctrl+drag", "Pan"),
    ("Alt+drag", "Turn and tilt"),
    ("1 to 0", "Choose a building"),
    ("Ctrl+digit", "Make a group"),
    ("Alt+digit", "Select a group"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Esc", "Leave a tool, or menu"),
)


@dataclass(frozen=True)
class Menus:
    """The screens are handed in, because they in turn open menus."""

    shell: Shell
    play_screen: Callable[[Shell, "Menus", Session, View | None], Screen]
    watch_screen: Callable[[Shell, "Menus", Replay, View | None], Screen]

    def resume(self, session: Session, view: View | None = None) -> None:
        self.shell.show(self.play_screen(self.shell, self, session, view))

    def play(self, snapshot: Snapshot, view: View | None = None) -> None:
        self.resume(Session(snapshot), view)

    def watch(self, replay: Replay, view: View | None = None) -> None:
        self.shell.show(self.watch_screen(self.shell, self, replay, view))

    def quick_load(self, world: World, view: View) -> None:
        snapshot = open_game(shelf.save_path(shelf.QUICK))
        self.play(snapshot, view if snapshot.world.level.fingerprint == world.level.fingerprint else None)
        self.shell.messages.add(Line("Loaded the quick save."))

    def _opening(self, path: Path) -> Action:
        return partial(self.shell.attempt, lambda: self.play(open_game(path)))

    def _back(self) -> Choice:
        return Choice("Back", partial(self.shell.open_menu, self.shell.menu))

    def title(self) -> None:
        self.shell.show(TitleScreen(self.shell))
        has_saves = bool(shelf.newest_first("saves", ".save"))
        choices = [Choice("Continue", self._continue, primary=True)] * has_saves + [
            Choice("Play", self._opening(next(iter(shipped_levels().values()))), primary=not has_saves),
            Choice("Levels", self.levels),
            Choice("Load", self.saves),
            Choice("Replays", self.replays),
            Choice("Controls", self.controls),
            Choice("Quit", self.shell.quit),
        ]
        motto = [Line("Build a town by day, hold it by night.", Tone.QUIET)]
        self.shell.open_menu(Menu("Tilehold", motto, choices, width=300, modal=False, closable=False))

    def _continue(self) -> None:
        """The newest save that opens."""
        any(self._opening(path)() for path in shelf.newest_first("saves", ".save"))

    def _list(self, title: str, choices: list[Choice], empty: str) -> None:
        lines = [] if choices else [Line(empty, Tone.QUIET)]
        self.shell.open_menu(
            Menu(
                title,
                lines,
                choices,
                [self._back()],
                width=620,
                closable=not isinstance(self.shell.screen, TitleScreen),
            )
        )

    def levels(self) -> None:
        choices = []
        for stem, path in shipped_levels().items():
            try:
                level = load_level(path)
                choices.append(Choice(level.name, self._opening(path), level.about))
            except InputError:
                choices.append(Choice(stem, self._opening(path), "broken"))
        self._list("Levels", choices, "There are no levels.")

    def saves(self) -> None:
        choices = [Choice(path.stem, self._opening(path), _when(path)) for path in shelf.newest_first("saves", ".save")]
        self._list("Load", choices, "Nothing is saved yet.")

    def replays(self) -> None:
        def watch(path: Path) -> None:
            self.shell.attempt(lambda: self.watch(read_replay(path)))

        choices = [
            Choice(path.stem, partial(watch, path), _when(path)) for path in shelf.newest_first("replays", ".replay")
        ]
        self._list("Replays", choices, "Every game you play is recorded here.")

    def controls(self) -> None:
        keys = [(self.shell.controls.key_name(action), meaning) for action, (meaning, _) in ACTIONS.items()]
        closable = not isinstance(self.shell.screen, TitleScreen)
        self.shell.open_menu(
            Menu("Controls", table=[*_GESTURES, *keys], footer=[self._back()], width=740, closable=closable)
        )

    def pause(self, keeper: Keeper, level: Level) -> None:
        choices = [
            Choice("Resume", self.shell.close_menu, primary=True),
            Choice("Save", partial(self.save_as, keeper, level)),
            Choice("Load", self.saves),
            Choice("Retry from dawn", partial(self.play, keeper.dawn)),
            Choice("Restart level", lambda: self.play(Snapshot(World.start(level)))),
            Choice("Controls", self.controls),
            Choice("Title screen", self.title),
            Choice("Quit", self.shell.quit),
        ]
        self.shell.open_menu(Menu("Paused", choices=choices, width=226, modal=False))

    def save_as(self, keeper: Keeper, level: Level) -> None:
        def save(name: str) -> None:
            if keeper.save(name):
                self.shell.close_menu()

        def check() -> None:
            name = menu.fields["Name"]
            if not shelf.modified(shelf.save_path(name)):
                save(name)
                return
            question = [Line(f"There is already a save called {shelf.file_stem(name)}.")]
            self.shell.open_menu(
                Menu(
                    "Replace it?", question, footer=[Choice("Replace", partial(save, name), primary=True), self._back()]
                )
            )

        menu = Menu(
            "Save",
            fields={"Name": shelf.file_stem(level.name)},
            footer=[Choice("Save", check, primary=True), self._back()],
            width=420,
        )
        self.shell.open_menu(menu)

    def ending(self, world: World, reason: str, dawn: Snapshot, view: View) -> None:
        won = world.outcome == WON
        first = (
            Choice("Choose a level", self.levels, primary=True)
            if won
            else Choice("Retry from dawn", partial(self.play, dawn, view), primary=True)
        )
        choices = [
            first,
            Choice("Restart level", lambda: self.play(Snapshot(World.start(world.level)))),
            Choice("Title screen", self.title),
        ]
        self.shell.open_menu(
            Menu("Victory" if won else "Defeat", [Line(reason, Tone.GOLD if won else Tone.WARNING)], choices)
        )


def _when(path: Path) -> str:
    return datetime.fromtimestamp(shelf.modified(path)).strftime("%Y-%m-%d %H:%M")
