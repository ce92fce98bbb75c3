"""The ways from one screen to the next."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.base.lines import Line, Tone
from game.base.zips import is_zip
from game.content.draft import Draft
from game.content.level import Level
from game.content.packs.finding import pack_at
from game.design.packing import install
from game.design.playtester.playtester import Playtester
from game.editor import file_menus
from game.editor.creating.chooser import chooser
from game.editor.open_level import OpenLevel
from game.editor.recovery_menus import offer_recovery
from game.editor.screen import EditScreen
from game.geometry.view import View
from game.menus.campaign.menu import campaign_menu
from game.menus.controls import controls_menu
from game.menus.endless import endless_menu, endless_world
from game.menus.levels import levels_menu
from game.menus.recordings import saves_menu
from game.menus.settings import settings_menu
from game.menus.title import title_menu
from game.menus.title_scene import TitleScreen
from game.play.replay_screen import ReplayScreen
from game.play.screen import PlayScreen
from game.record import slots
from game.record.archive import is_archive, read_archive
from game.record.opening import locate, open_game
from game.record.replays import Replay, read_replay
from game.record.session import Session, Snapshot
from game.scene.framing import home_tile, overview
from game.shell.campaign import campaign_of
from game.shell.records import DIFFICULTIES
from game.shell.screen import SharedMenu, Start
from game.shell.shell import Shell
from game.shell.waiting import wait_for
from game.shell.window import window_surface
from game.sim.hashing import fingerprint
from game.sim.world import LOST, World
from game.ui.menu import Action

_LONG_PLAYTEST = 15  # seconds


class AppNavigator:
    """The `Navigator` that screens are given. It knows which level is open, and the game being played on it."""

    def __init__(self, shell: Shell) -> None:
        self.open_level: OpenLevel | None = None
        self.start = Start()
        self.playtester = Playtester()
        self._shell = shell
        self._screens = shell.screens
        self._game: PlayScreen | None = None  # kept while editing
        self._played: Draft | None = None  # what that game was started from
        self._editor: EditScreen | None = None  # kept while playing or watching

    @property
    def level_path(self) -> Path | None:
        return self.open_level.path if self.open_level else None

    @property
    def is_being_edited(self) -> bool:
        return self._editor is not None

    def _after_asking_to_save(self, then: Action) -> None:
        """And about a long playtest, which would end with its level."""
        if self.open_level and self.open_level.unsaved:
            then = partial(file_menus.ask_to_save, self._shell, self.open_level, then)
        if (progress := self.playtester.progress) and progress.seconds >= _LONG_PLAYTEST:
            file_menus.ask_to_stop_playtest(self._shell, then)
        else:
            then()

    def _switch_level(self, level: OpenLevel | None) -> None:
        if self.open_level:
            self.open_level.close()
        self.open_level = level
        self.start = Start()
        self._game = None
        self._played = None
        self._editor = None
        self.playtester.forget()
        self._shell.notices.broken_files.pop("level", None)

    def quit(self) -> None:
        self._after_asking_to_save(self._screens.stop)

    def title(self) -> None:
        def show() -> None:
            self._screens.show(TitleScreen(self._shell))
            self._switch_level(None)
            self._screens.open_menu(title_menu(self._shell, self))

        self._after_asking_to_save(show)

    def show_menu(self, name: SharedMenu) -> None:
        match name:
            case "create":
                menu = chooser(self._shell, self)
            case "campaign":
                menu = campaign_menu(self._shell, self)
            case "endless":
                menu = endless_menu(self._shell, self)
            case "levels":
                menu = levels_menu(self._shell, self)
            case "saves":
                menu = saves_menu(self._shell, self)
            case "settings":
                menu = settings_menu(self._shell)
            case "controls" | "editor_controls":
                menu = controls_menu(self._shell, editor=name == "editor_controls")
        self._screens.open_menu(menu)

    def open(self, path: Path, view: View | None = None) -> bool:
        def read() -> None:
            snapshot = wait_for(partial(open_game, path))
            level = None if is_archive(path) else OpenLevel.being_played(path)
            self._after_asking_to_save(partial(self._load, snapshot, level, view))

        return self._shell.notices.attempt(read)

    def _load(self, snapshot: Snapshot, level: OpenLevel | None, view: View | None = None) -> None:
        self.begin(snapshot, level, view)
        self._pause_if_night()

    def _pause_if_night(self) -> None:
        if self._game:
            self._game.pause_if_night()

    def begin(
        self, snapshot: Snapshot, level: OpenLevel | None, view: View | None = None, start: Start | None = None
    ) -> None:
        """A save goes on as it is. A `level` gets the player's difficulty and unlocks, if it is in a campaign."""
        self._switch_level(level)
        world, start = snapshot.world, start or Start()
        campaign = campaign_of(self._shell.settings, world.level, level.path) if level else None
        by_difficulty = campaign is not None and start.raids_percent is None
        self.start = replace(start, raids_percent=self._chosen_raids if by_difficulty else world.raids_percent)
        self._played = level.draft if level else None
        self.resume(Session(Snapshot(self._new_world(world.level)) if level else snapshot), view)
        if level and self._game:
            self._game.brief()

    @property
    def _chosen_raids(self) -> int:
        return DIFFICULTIES[self._shell.settings.difficulty]

    def _new_world(self, level: Level) -> World:
        start = self.start
        raids = 100 if start.raids_percent is None else start.raids_percent
        world = World.start(level, start.day, start.stock).varied(raids)
        world.trial |= self._plays_a_draft
        if not self.is_being_edited and (campaign := campaign_of(self._shell.settings, level, self.level_path)):
            world.withheld = tuple(unlock.key for unlock in campaign.locked(level.rules))
        return world

    @property
    def _plays_a_draft(self) -> bool:
        """A save of a trial may hold one."""
        if self.open_level and self.open_level.unsaved:
            return True
        return self.level_path is None and self._game is not None and self._game.session.world.trial

    def play_endless(self, seed: str) -> None:
        def make() -> None:
            world = wait_for(partial(endless_world, seed)).varied(self._chosen_raids)
            self._after_asking_to_save(partial(show, world))

        def show(world: World) -> None:
            self.begin(Snapshot(world), None)
            if self._game:
                self._game.brief()

        self._shell.notices.attempt(make)

    def take_file(self, path: Path) -> None:
        """One that was dropped on the window. A zip is installed, and anything else is opened."""

        def take() -> None:
            pack = pack_at(path)
            if pack and is_zip(path):
                install(pack)
                self._screens.open_menu(levels_menu(self._shell, self, pack.id))
                self._shell.notices.tell(Line(f"Installed {pack.name}.", Tone.GOOD))
            elif is_archive(path) and read_archive(path)["type"] == "replay":
                self._after_asking_to_save(partial(self.watch_file, path))
            elif isinstance(self._screens.current, EditScreen) and not is_archive(path):
                self.edit_file(str(path))
            else:
                self.open(locate(str(path)))

        self._shell.notices.attempt(take)

    def resume(self, session: Session, view: View | None = None) -> None:
        if isinstance(self._screens.current, ReplayScreen):  # its level may be older than the draft
            self._played = None
            if self.open_level and self.open_level.unsaved:
                session = Session(Snapshot(replace(session.snapshot().world, trial=True)))
        self._game = PlayScreen(self._shell, self, session, view)
        self._screens.show(self._game)

    def go_back_to(self, snapshot: Snapshot) -> None:
        view, world = self._screens.current.view, snapshot.world
        if view and self._game and self._game.session.world.outcome == LOST:  # it was moved to make room for the menu
            view = replace(view, target=world.terrain.centre(home_tile(world)))
        self.resume(Session(snapshot), view)
        self._pause_if_night()

    def restart(self, level: Level, view: View | None = None) -> None:
        self.resume(Session(Snapshot(self._new_world(level))), view)

    def quick_load(self, level: Level) -> None:
        def read() -> None:
            snapshot = open_game(slots.save_path(slots.QUICK))
            if fingerprint(snapshot.world.level) == fingerprint(level):
                self._shell.notices.tell(Line("Loaded the quick save."))
                self.go_back_to(snapshot)
            else:
                self._after_asking_to_save(partial(self._load, snapshot, None))

        self._shell.notices.attempt(read)

    def watch(self, replay: Replay, view: View | None = None) -> None:
        self._screens.show(ReplayScreen(self._shell, self, replay, view))
        self._switch_level(None)

    def watch_file(self, path: Path) -> None:
        self._shell.notices.attempt(lambda: self.watch(read_replay(path)))

    def watch_playtest(self, replay: Replay, tick: int = 0) -> None:
        assert self.open_level is not None
        back = partial(self.edit, self.open_level)
        self._screens.show(ReplayScreen(self._shell, self, replay, self._screens.current.view, tick, back))

    def edit(self, level: OpenLevel, view: View | None = None) -> None:
        if level is not self.open_level:
            self._switch_level(level)
        if self._editor is None or self._editor.state.file is not level:
            self._editor = EditScreen(self._shell, self, level, view)
        elif view:
            self._editor.viewport.controller.view = view
        self._screens.show(self._editor)
        if recovered := level.recovered():
            offer_recovery(self._shell, level, recovered)

    def edit_file(self, name: str) -> None:
        def read() -> None:
            level = wait_for(partial(OpenLevel.open, locate(name)))
            self._after_asking_to_save(partial(self.edit, level))

        self._shell.notices.attempt(read)

    def edit_made(self, make: Callable[[], Path], action: str = "") -> None:
        def show() -> None:
            level = wait_for(partial(OpenLevel.open, make()))
            self.edit(level, overview(level.history.reading.world, window_surface().size))
            if action and isinstance(editor := self._screens.current, EditScreen):
                editor.state.ask(action)

        self._after_asking_to_save(partial(self._shell.notices.attempt, show))

    def edit_level(self, level: Level) -> None:
        def show() -> None:
            if self.open_level is None:
                self.open_level = OpenLevel.of_level(level)
                self._played = self.open_level.draft
            self.edit(self.open_level, self._screens.current.view)

        self._shell.notices.attempt(show)

    def play_draft(self, afresh: bool = False) -> None:
        """Go back to the game if the level is as it was, and otherwise start a new one."""
        assert self.open_level is not None
        draft = self.open_level.draft
        view = self._screens.current.view
        if self._game and view and not afresh and not self.differs_from_game(draft):
            self._game.viewport.controller.view = view
            self._screens.show(self._game)
            return
        self.restart(wait_for(draft.sound_level), view)
        self._played = draft
        for warning in draft.imported.warnings[:2] if draft.imported else ():
            self._shell.notices.warn(str(warning))

    def differs_from_game(self, draft: Draft) -> bool:
        """Comments and layout don't count."""
        if self._played is None:
            return True
        return _played_data(draft) != _played_data(self._played) or draft.rules.source != self._played.rules.source


def _played_data(draft: Draft) -> dict[str, Any]:
    """A Tiled map's colours follow from its pictures, which are reloaded as art."""
    data = draft.document.data
    return data | {"map": data["map"] | {"colours": ""}} if draft.imported and draft.imported.has_art else data
