"""Takes up the art and the open level when their files change."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from game.app.navigation import AppNavigator
from game.base.folders import user_folder
from game.base.lines import Line
from game.base.problems import InputError
from game.base.watching import FileWatcher
from game.content.packs.contents import MANIFEST
from game.content.packs.finding import pack_or_its_base
from game.content.packs.manifest import id_of
from game.content.packs.pack import Pack, built_in_pack
from game.content.rules import PackOrigin
from game.editor.open_level import OpenLevel
from game.play.screen import PlayScreen
from game.shell.shell import Shell
from game.ui.menu import Action


class HotReload:
    def __init__(self, shell: Shell, navigator: AppNavigator) -> None:
        self._shell = shell
        self._navigator = navigator
        self._origin: PackOrigin | None = None
        self._pack = built_in_pack()
        self._art_files: FileWatcher | None = None

    def poll(self, seconds: float) -> None:
        if self._art_files is None or self._origin != self._shell.art.rules.origin:
            self._origin = self._shell.art.rules.origin
            self._pack = pack_or_its_base(self._origin)
            self._art_files = FileWatcher(lambda: [*_art_files(self._pack), *_places_of(self._shell.art.rules.origin)])
        if self._art_files.changed(seconds):
            self._reporting("art", self._reload_art)
        level = self._navigator.open_level
        if level and level.watcher.changed(seconds):
            self._reporting("level", partial(self._reload_level, level))

    def _reporting(self, topic: str, reload: Action) -> None:
        """A broken file stays on screen until it is mended, and the last good one runs on."""
        broken_files = self._shell.notices.broken_files
        try:
            broken_files.pop(topic, None)
            reload()
        except InputError as error:
            broken_files[topic] = str(error).split("\n")

    def _reload_art(self) -> None:
        self._shell.art.reload()
        self._pack = pack_or_its_base(self._shell.art.rules.origin)  # its base may be another now
        self._shell.notices.tell(Line("Reloaded the art."))

    def _reload_level(self, level: OpenLevel) -> None:
        before = level.draft
        screen = self._shell.screens.current
        if not level.reload():
            self._shell.notices.warn("The file changed outside, but you have unsaved work. Saving will ask.")
        if isinstance(screen, PlayScreen) and self._navigator.differs_from_game(level.draft):
            self._navigator.play_draft()
            self._shell.notices.tell(Line("The level changed, so play starts again."))
        elif level.draft is not before:
            screen.interrupt()


def _places_of(origin: PackOrigin) -> list[Path]:
    """Where a pack that has gone may turn up again."""
    return [
        user_folder("packs") / f"{id_of(origin.id)}.zip",
        *([Path(origin.path) / MANIFEST] if origin.is_local else []),
    ]


def _art_files(pack: Pack) -> Iterator[Path]:
    """Whatever is there now, so that a new file is noticed."""
    for each in pack.chain:
        yield each.root / "palette.toml"
        yield each.root / MANIFEST  # which may name another base
        for folder in ("models", "sounds", "music"):
            yield from (each.root / folder).glob("[!.]*")
