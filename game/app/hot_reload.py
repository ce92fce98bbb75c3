"""Takes up the art and the open level when their files change."""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.app.navigation import AppNavigator
from game.base.folders import user_folder
from game.base.lines import Line
from game.base.problems import InputError
from game.base.watching import FileWatcher
from game.content.packs.art_files import load_models
from game.content.packs.contents import MANIFEST
from game.content.packs.finding import pack_or_its_base
from game.content.packs.manifest import LANDSCAPES, id_of
from game.content.packs.pack import built_in_pack
from game.content.rules import Rules
from game.editor.open_level import OpenLevel
from game.play.screen import PlayScreen
from game.shell.shell import Shell
from game.ui.menu import Action


class HotReload:
    def __init__(self, shell: Shell, navigator: AppNavigator) -> None:
        self._shell = shell
        self._navigator = navigator
        self._rules = shell.art.rules
        self._pack = built_in_pack()
        self._model_files: list[Path] | None = []  # those in use, or None while one is broken
        self._art_files: FileWatcher | None = None
        self._manifests = FileWatcher(list)

    def poll(self, seconds: float) -> None:
        rules = self._shell.art.rules
        if self._art_files is None or (rules is not self._rules and _art_of(rules) != _art_of(self._rules)):
            self._find_files()
            self._art_files = FileWatcher(self._watched)
            self._manifests = FileWatcher(self._watched_manifests)
        self._rules = rules
        bases_changed = self._manifests.changed(seconds) and self._has_other_bases()
        if self._art_files.changed(seconds) or bases_changed:
            self._reporting("art", self._reload_art)
        if self._shell.graphics.level_art.changed(seconds):
            self._shell.notices.tell(Line("Reloaded the map's art."))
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
        try:
            self._shell.art.reload()
        finally:
            self._find_files()  # its base may be another now, and its models may name other files
        self._shell.notices.tell(Line("Reloaded the art."))

    def _find_files(self) -> None:
        rules = self._shell.art.rules
        self._pack = pack_or_its_base(rules.origin)
        self._model_files = None
        with suppress(InputError):
            self._model_files = list(load_models(self._pack, rules).files)

    def _watched_manifests(self) -> list[Path]:
        """With the places where a pack that has gone may turn up again."""
        origin = self._shell.art.rules.origin
        roots = [*(each.root for each in self._pack.chain), *([Path(origin.path)] if origin.is_local else [])]
        return [root / MANIFEST for root in roots]

    def _has_other_bases(self) -> bool:
        """A pack that breaks, or is mended, has. A new order of its levels is nothing to the art."""
        now = pack_or_its_base(self._shell.art.rules.origin)
        same = [each.root for each in now.chain] == [each.root for each in self._pack.chain]
        return not same or "art" in self._shell.notices.broken_files

    def _watched(self) -> Iterator[Path]:
        """Whatever is there now, so that a new file is noticed. Of a kit, only its folders and the files in use."""
        yield user_folder("packs") / f"{id_of(self._shell.art.rules.origin.id)}.zip"  # where it may be installed
        yield from self._model_files or ()
        for each in self._pack.chain:
            yield each.root / "palette.toml"
            yield each.root / LANDSCAPES
            for folder in ("sounds", "music"):
                yield from (each.root / folder).glob("[!.]*")
            for inner, folders, names in os.walk(each.root / "models"):
                folders[:] = [name for name in folders if name[0] != "."]
                yield Path(inner)
                if self._model_files is None:
                    yield from (Path(inner, name) for name in names if name[0] != ".")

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


def _art_of(rules: Rules) -> tuple[object, ...]:
    return rules.origin, rules.looks, rules.grounds
