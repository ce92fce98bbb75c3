"""Going from folder to folder, to choose a file or a folder."""

import os
import string
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import platformdirs

from game.base.folders import is_side_file, user_folder
from game.base.lines import Line, Tone
from game.base.problems import InputError, Problem, cause_of, printable
from game.content.packs.contents import MANIFEST, has_manifest
from game.content.packs.manifest import OWN_FILES
from game.content.tiled.importing import is_tiled
from game.editor.open_level import read_only_because
from game.editor.typed_text import restored
from game.shell.shell import Shell
from game.ui.choices import LazyList
from game.ui.menu import Choice, Menu

_FIELD = "Path"


def choose_file(shell: Shell, title: str, folder: Path, take: Callable[[Path], object], packs: bool) -> None:
    """A level or a Tiled map, or with `packs` also a pack. It stays open until `take` closes it."""
    _Browser(shell, title, take, files=True, packs=packs).start(folder)


def choose_folder(shell: Shell, folder: Path, take: Callable[[Path], object]) -> None:
    """One in which files may be written. It closes, unless `take` raises `InputError`."""

    def take_and_close(chosen: Path) -> None:
        if cause := read_only_because(chosen / MANIFEST):
            raise InputError(Problem(str(chosen), f"is {cause}, where nothing is written."))
        take(chosen)
        shell.screens.close_menu()

    _Browser(shell, "Choose a folder", take_and_close, files=False, packs=False).start(folder)


def typed_path(typed: str, original: str = "") -> str:
    """From a field that began as `original`."""
    typed = restored(original, typed.strip().strip('"'))
    return os.path.expanduser(typed) if "\0" not in typed else typed  # noqa: PTH111 - this one never raises


def is_no_level(path: Path) -> bool:
    """Its name has another meaning there."""
    name = path.name.lower()
    return is_side_file(path) or name == MANIFEST or (name in OWN_FILES and has_manifest(path.parent))


class _Browser:
    def __init__(self, shell: Shell, title: str, take: Callable[[Path], object], files: bool, packs: bool) -> None:
        self._shell = shell
        self._take = take
        self._files = files
        self._packs = packs
        self._folder = Path()
        self._menu = Menu(
            title,
            fields={_FIELD: ""},
            beside={_FIELD: [Choice("Up", lambda: self._go(self._folder.parent))]},
            footer=[
                Choice("Choose" if files else "Use this folder", self._take_typed, primary=True),
                shell.screens.closing("Cancel"),
            ],
            width=900,
            columns=3,
            fields_in_columns=False,
        )

    def start(self, folder: Path) -> None:
        folder = folder.absolute()
        self._go(next((each for each in (folder, *folder.parents) if os.path.isdir(each)), folder))  # noqa: PTH112
        self._shell.screens.open_menu(self._menu)

    def _go(self, folder: Path) -> None:
        menu = self._menu
        self._folder = folder = Path(os.path.normpath(folder))
        menu.fields[_FIELD] = printable(str(folder))
        menu.tabs = [Choice(name, partial(self._go, path), primary=path == folder) for name, path in _places().items()]
        menu.page = 0
        try:
            entries = self._entries(folder)
            empty = "No folders, levels or Tiled maps are here." if self._files else "No folders are in this one."
            menu.lines = [] if entries else [Line(empty, Tone.QUIET)]
        except (OSError, ValueError) as error:
            entries = []
            menu.lines = [Line(f"This folder can't be read: {cause_of(error)}.", Tone.WARNING)]
        menu.choices = LazyList(len(entries), lambda index: self._choice(*entries[index]))

    def _entries(self, folder: Path) -> list[tuple[Path, str]]:
        """Each with its sort, and the folders first."""
        found = []
        with os.scandir(folder) as entries:
            for entry in entries:
                with suppress(OSError):  # a link that leads nowhere
                    if entry.name[0] != "." and (sort := "folder" if entry.is_dir() else self._sort(Path(entry))):
                        found.append((Path(entry), sort))
        return sorted(found, key=lambda each: (each[1] != "folder", each[0].name.casefold()))

    def _sort(self, file: Path) -> str:
        """Nothing for one that isn't offered."""
        if file.suffix.lower() == ".zip" or file.name.lower() == MANIFEST:
            return "pack" if self._packs else ""
        if not self._files or is_no_level(file):
            return ""
        return "Tiled map" if is_tiled(file) else "level" if file.suffix.lower() == ".toml" else ""

    def _choice(self, path: Path, sort: str) -> Choice:
        if sort == "folder":
            return Choice(f"{printable(path.name)}/", partial(self._go, path), "pack" if has_manifest(path) else sort)
        return Choice(printable(path.name), partial(self._try, path), sort)

    def _take_typed(self) -> None:
        typed = typed_path(self._menu.fields[_FIELD], str(self._folder))
        path = self._folder / typed
        is_folder = os.path.isdir(path)  # noqa: PTH112 - this one never raises
        if self._files and is_folder and not (self._packs and has_manifest(path)):
            self._go(path)
        elif self._files or is_folder or not os.path.lexists(path):
            self._try(path)
        else:
            self._shell.notices.tell(Line(f"{path} is a file, and not a folder.", Tone.BAD))

    def _try(self, path: Path) -> None:
        if "\0" in str(path):
            self._shell.notices.tell(Line("That is not a path.", Tone.BAD))
        else:
            self._shell.notices.attempt(partial(self._take, path))


def _places() -> dict[str, Path]:
    places = {"User folder": user_folder("").absolute()}
    with suppress(RuntimeError, OSError):  # there is no home, or the folder that it started in has gone
        places |= {"Home": Path.home(), "Documents": platformdirs.user_documents_path()}
        places |= {"Downloads": platformdirs.user_downloads_path(), "Started in": Path.cwd()}
    if sys.platform == "win32":  # going up never leads to another drive
        places |= {f"{letter}:": Path(f"{letter}:/") for letter in string.ascii_uppercase[2:]}
    return {name: path for name, path in places.items() if os.path.isdir(path)}  # noqa: PTH112
