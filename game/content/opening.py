"""A level from any file that can hold one."""

import os
from pathlib import Path

from game.base.folders import is_side_file
from game.base.problems import InputError, Problem, quoted, suggestion
from game.base.reading import read_text
from game.content.draft import Draft
from game.content.entries.art import LevelPlace
from game.content.level import Level
from game.content.map_art_source import map_files_in
from game.content.packs.finding import pack_around, pack_at, pack_with_id, place_in
from game.content.packs.pack import Pack, classic_rules, no_such_pack
from game.content.rules import Rules
from game.content.tiled.importing import import_map, is_tiled
from game.content.tiled.reader import read_map_among
from game.content.tiled.settings import MapSettings
from game.content.toml.document import Document
from game.content.toml.table import Table


def open_draft(path: Path) -> Draft:
    if is_side_file(path):
        raise InputError(Problem(str(path), "is the side file of a Tiled map, not a level. Name the map beside it."))
    pack = pack_around(path)
    rules = pack.rules if pack else classic_rules()
    listed = pack is not None and place_in(pack, path) is not None
    if not is_tiled(path):
        text = read_text(path)
        if "pack" in text.lower() and not listed:
            rules = _rules_named_in(Document.parse(str(path), text)) or rules
        return Draft(text, rules, str(path), path.stem, place=_place(path, pack, rules))
    files = map_files_in(pack, path)
    tiled = read_map_among(files)
    settings = MapSettings(path, tiled.properties)
    named = None if listed else _pack_named_by(path, settings)
    rules = named.rules if named else rules
    imported = import_map(files, tiled, settings, rules, named.id if named else "")
    return Draft(imported.text, rules, str(path), path.stem, imported, _place(path, pack, rules))


def _place(path: Path, pack: Pack | None, rules: Rules) -> LevelPlace:
    folder = path.absolute().parent
    if pack is None or pack.manifest.built_in:
        return LevelPlace(folder)
    return LevelPlace(folder, pack.root.absolute(), rules.origin == pack.origin)


def _rules_named_in(level: Document) -> Rules | None:
    table = Table(level)
    name = table.raw("pack", "")
    if not name or not isinstance(name, str):
        return None
    if pack := pack_with_id(name):
        return pack.rules
    raise InputError(
        level.problem_at(level.span(table.path_to("pack")).start, no_such_pack(name), None, "unknown-kind")
    )


def _pack_named_by(path: Path, settings: MapSettings) -> Pack | None:
    """A map that was made for another game may mean something else by the word."""
    pack = pack_with_id(settings.pack) if settings.pack else None
    if settings.pack and pack is None and settings.in_full:
        raise InputError(
            Problem(str(path), f'in its property "pack", {no_such_pack(settings.pack)}', code="unknown-kind")
        )
    return pack


def level_of(pack: Pack, name: str | None = None) -> Path:
    """Its first, or the one whose file has that name."""
    if not pack.levels:
        raise InputError(Problem(pack.id, "this pack has no levels of its own."))
    if name is None:
        return pack.levels[0]
    for path in pack.levels:
        if name.lower() in (path.stem.lower(), path.name.lower()):
            return path
    known = [path.stem.lower() for path in pack.levels]
    raise InputError(Problem(str(pack.path), f"has no level called {quoted(name)}. {suggestion(name, known)}"))


def load_level(path: str | os.PathLike[str]) -> Level:
    """Read a level, a Tiled map or a pack's first level. A broken one raises `InputError`, which names each mistake."""
    pack = pack_at(Path(path))
    return open_draft(level_of(pack) if pack else Path(path)).sound_level()
