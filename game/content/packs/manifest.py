"""Reading `pack.toml`."""

import os
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from game.base.problems import InputError, Problem, from_newer_release, nearest, quoted
from game.content.packs.contents import MANIFEST, Contents
from game.content.tiled.model import SUFFIXES
from game.content.toml.document import Document
from game.content.toml.table import Table

PACK_FORMAT = 1
LANDSCAPES = "landscapes.toml"
DEFAULT_BASE = "frontier"
MAX_LEVELS = 200
DEEPEST_LEVEL = 3  # folders below pack.toml
_LONGEST_NAME = 100
_LONGEST_ID = 50
OWN_FILES = (MANIFEST, "rules.toml", "palette.toml", LANDSCAPES)


@dataclass(frozen=True, eq=False)
class Manifest:
    id: str
    name: str
    about: str
    author: str
    base: str  # an id, or nothing for the built-in pack under all others
    levels: tuple[Path, ...]
    campaign_levels: int  # how many of them, from the first, are its campaign
    contents: Contents
    built_in: bool
    _table: Table

    def mistake(self, key: str, message: str) -> Problem:
        document = self._table.document
        return document.problem_at(document.span(self._table.path_to(key)).start, message, None, "bad-value")


def id_of(name: str) -> str:
    """It is safe as a file's name."""
    return "-".join(re.findall(r"\w+", unicodedata.normalize("NFC", name).lower()))[:_LONGEST_ID].rstrip("-")


def read_manifest(root: Path, built_in_levels: Path | None = None) -> Manifest:
    """A built-in pack keeps its levels in a folder apart."""
    contents = Contents(root)
    for name in OWN_FILES:  # Notepad adds the suffix, and Windows hides it
        if not contents.find(name) and (misnamed := contents.find(f"{name}.txt")):
            raise InputError(Problem(str(misnamed), f"isn't read under this name. Rename it to {name}."))
    path = contents.find(MANIFEST)
    if path is None:
        raise InputError(Problem(str(root), f"is not a pack: it holds no {MANIFEST}."))
    table = Table(Document.read(path))
    if (version := table.integer("format", PACK_FORMAT, low=1)) > PACK_FORMAT:
        table.report("format", from_newer_release("pack", version, PACK_FORMAT))
        table.document.raise_problems()
    folder_name = Path(os.path.realpath(root)).name.removesuffix(".zip")[:_LONGEST_NAME]
    name = " ".join(table.text("name", "", longest=_LONGEST_NAME).split()) or folder_name
    base = id_of(table.text("base", DEFAULT_BASE))
    manifest = Manifest(
        id=id_of(name) or id_of(folder_name) or "pack",
        name=name,
        about=table.text("about", "", longest=400),
        author=table.text("author", "", longest=_LONGEST_NAME),
        base=base if built_in_levels else base or DEFAULT_BASE,
        levels=_levels(table, contents) if built_in_levels is None else _built_in_levels(table, built_in_levels),
        campaign_levels=table.integer("campaign_levels", MAX_LEVELS, high=MAX_LEVELS),
        contents=contents,
        built_in=built_in_levels is not None,
        _table=table,
    )
    if not manifest.levels and not manifest.built_in and not table.document.problems:
        table.report("levels", 'a pack needs a level. List its files in order, as in levels = ["one.toml"].')
    table.finish()
    table.document.raise_problems()
    return manifest


def _built_in_levels(table: Table, folder: Path) -> tuple[Path, ...]:
    return tuple(folder / name for name in table.texts("levels", MAX_LEVELS))


def _levels(table: Table, contents: Contents) -> tuple[Path, ...]:
    levels: dict[str, Path] = {}
    for number, name in enumerate(table.texts("levels", MAX_LEVELS)):
        path = contents.find(name)
        if mistake := _mistake_in(name, path, contents, levels):
            table.document.report((*table.path_to("levels"), number), mistake)
        elif path:
            levels[path.stem.lower()] = path
    return tuple(levels.values())


def _mistake_in(name: str, path: Path | None, contents: Contents, earlier: dict[str, Path]) -> str | None:
    if path is None and re.match(r"[/\\~]|\w:|.*\.\.[/\\]", name):
        return f"the level {quoted(name)} lies outside the pack. Move it in, and name it from {MANIFEST}."
    if path is None:
        others = [other for other in contents.names if other not in OWN_FILES]
        close = nearest(name, others) or nearest(f"{name}.toml", others)
        advice = f'Did you mean "{close}"?' if close else "Take it off the list until you have made it."
        return f"there is no file {quoted(name)} in the pack. {advice}"
    inner = path.relative_to(contents.root)
    if path.suffix.lower() not in (".toml", *SUFFIXES) or inner.as_posix().lower() in OWN_FILES:
        return f"{quoted(name)} is neither a level nor a Tiled map."
    if len(inner.parts) > DEEPEST_LEVEL + 1:
        return f"{quoted(name)} lies more than {DEEPEST_LEVEL} folders deep."
    if path.stem.lower() in earlier:
        return f"two levels are called {quoted(path.stem)}. List each once, and give each file its own name."
    return None
