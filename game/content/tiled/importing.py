"""A Tiled map as the text of a level."""

import math
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.base.problems import InputError, Problem
from game.content.level import Level
from game.content.level_file import salvage_level
from game.content.level_text import level_text
from game.content.rules import Rules
from game.content.tiled.collisions import Collisions
from game.content.tiled.doubts import Doubts
from game.content.tiled.entries import Entry, level_entries, played_classes, unread_keys
from game.content.tiled.files import MapFiles
from game.content.tiled.frame import Frame
from game.content.tiled.ground_names import GroundNames
from game.content.tiled.land import LandReader, counted_notes
from game.content.tiled.meanings import Meanings
from game.content.tiled.model import SUFFIXES, TiledMap
from game.content.tiled.settings import MAP_FORMAT, TABLES, MapSettings
from game.content.tiled.side_file import SideFile
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.terrain import MAX_SIDE, Terrain, middle_of_largest_area


@dataclass(frozen=True)
class Imported:
    text: str
    summary: str  # what was assumed and what was ignored
    warnings: list[Problem]
    files: list[Path]  # besides the map, that it is made from, whether they exist or not
    has_art: bool = False  # of its own, and not only the tiles that we export
    is_ours: bool = False  # it was made for this game


def is_tiled(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_land(files: MapFiles, tiled: TiledMap, rules: Rules) -> LandReader:
    path = files.map
    _refuse_unplayable(path, tiled)
    grounds = GroundNames(rules.grounds)
    meanings = Meanings(tiled, SideFile(files, tiled, grounds.numbers, rules.landscapes), grounds)
    frame = Frame(tiled, meanings.floor.offset if meanings.floor else (0, 0))
    if max(frame.shape) > MAX_SIDE:
        size = f"{frame.shape[1]}×{frame.shape[0]}"
        raise InputError(Problem(str(path), f"makes a level of {size} tiles, and the limit is {MAX_SIDE}×{MAX_SIDE}."))
    return LandReader(meanings, frame, Collisions(path, meanings, frame))


def import_map(files: MapFiles, tiled: TiledMap, settings: MapSettings, rules: Rules, pack: str) -> Imported:
    """`pack` is the id of the one that the map has chosen for its `rules`, if it has."""
    path = files.map
    own_rules = settings.rules_over(rules)
    data = settings.level_keys(own_rules) | ({"pack": pack} if pack else {})
    land = read_land(files, tiled, own_rules)
    meanings, frame, collisions = land.meanings, land.frame, land.collisions
    terrain = land.terrain(played_classes(own_rules, settings.in_full))
    side = meanings.side
    data |= {"landscape": side.landscape} if side.landscape else {}
    misnamed = [f"found {found.name}, which isn't read; rename it to {side.path.name}." for found in side.misnamed]
    warnings = [Problem(str(path), text, code="tiled", severity="warning") for text in misnamed]
    warnings += tiled.warnings + Doubts(meanings, frame, collisions, land, terrain, own_rules).warnings(path)
    warnings += [Problem(str(path), text, code="tiled", severity="warning") for text in dict.fromkeys(land.warnings)]

    shown = [thing for thing in tiled.objects if thing.shown and meanings.layers[thing.holder].shown]
    entries = level_entries(path, shown, frame, own_rules, settings.in_full)
    hidden = len(set(tiled.objects) - set(shown) - collisions.used)
    played = played_classes(own_rules, settings.in_full)
    pictures = {thing for thing in shown if thing.tile and thing.type.strip().lower() not in played}
    others = len(set(shown) - collisions.used - pictures) - len(entries)
    notes = land.notes + counted_notes(
        (hidden, "hidden object is", "hidden objects are", "left out"),
        (others, "object of another class is", "objects of other classes are", "ignored"),
    )
    if not settings.in_full and (unread := [*settings.unread(pack), *unread_keys(shown, own_rules)]):
        listed = ", ".join(dict.fromkeys(unread))
        notes.append(f"without the map property tilehold = {MAP_FORMAT}, these are ignored: {listed}")
    if settings.nights is not None:
        entries.append(Entry("goals", {"kind": "survive", "nights": settings.nights}))
    document = Document(str(path), _with_entries(data, entries), most_problems=math.inf)
    level = salvage_level(document, rules, path.stem, terrain)
    entries, mistakes = _without_mistakes(document, entries, settings.in_full)
    data = _with_entries(data, entries)
    if not settings.is_ours and all(level.rules.units[unit.kind].enemy for unit in level.units):
        notes += _add_hero(data, terrain, level)
    sheets = (tileset.image for tileset in tiled.tilesets.values() if tileset.image)
    sources = [*tiled.files, side.path, *side.misnamed, *sheets, *land.swatches.pictures.needed, *files.travelling]
    sources += [tile.picture.path for each in tiled.tilesets.values() for tile in each.tiles.values() if tile.picture]
    text = level_text(terrain, data)
    sources = list(dict.fromkeys(sources))
    return Imported(text, "; ".join(notes), warnings + mistakes, sources, _has_art(tiled), settings.is_ours)


def _has_art(tiled: TiledMap) -> bool:
    pictured = (each for each in tiled.tilesets.values() if each.image or any(t.picture for t in each.tiles.values()))
    return any(not each.is_ours for each in pictured) or any(layer.picture for layer in tiled.layers)


def _with_entries(data: dict[str, Any], entries: list[Entry]) -> dict[str, Any]:
    """They come before those that the map's properties list."""
    return data | {
        table: [*(entry.keys for entry in entries if entry.table == table), *data.get(table, ())] for table in TABLES
    }


def _without_mistakes(document: Document, entries: list[Entry], in_full: bool) -> tuple[list[Entry], list[Problem]]:
    """A mistake in an entry leaves it out, or only a key that is unknown, with a warning. Any other raises."""
    tables = {table: [entry for entry in entries if entry.table == table] for table in TABLES}
    places: dict[KeyPath, Entry] = {(table, n): entry for table in TABLES for n, entry in enumerate(tables[table])}
    found = list(zip(document.problem_paths, document.problems, strict=True))
    if errors := [problem for path, problem in found if path[:2] not in places]:
        raise InputError(*errors)
    faulty = set()
    warnings = []
    for path, problem in found:
        entry = places[path[:2]]
        holder = entry.keys.get("when") if path[2:-1] == ("when",) else entry.keys if len(path) == 3 else None
        severity = "warning"
        if in_full and problem.code == "unknown-key" and holder is not None:
            holder.pop(str(path[-1]), None)
            message = f"ignored: {problem.message}"
        else:
            faulty.add(entry)
            message = f"left out: {problem.message}"
            severity = "error" if in_full else severity  # the level still opens, but isn't the one that was meant
        message += f" It is the object with the id {entry.id}." if entry.id else ""
        warnings.append(replace(problem, message=message, severity=severity))
    return [entry for entry in entries if entry not in faulty], warnings


def _refuse_unplayable(path: Path, tiled: TiledMap) -> None:
    if tiled.grid.orientation not in ("isometric", "orthogonal", "staggered"):
        playable = "Tilehold plays isometric, staggered and orthogonal maps."
        raise InputError(Problem(str(path), f"is a {tiled.grid.orientation} map. {playable}"))
    if not min(tiled.box[2:]):
        raise InputError(Problem(str(path), "has no cells. Paint some tiles first."))


def _add_hero(data: dict[str, Any], terrain: Terrain, level: Level) -> list[str]:
    free = terrain.walkable.copy()
    for building in level.buildings:
        (x, y) = building.at
        (width, height) = level.rules.buildings[building.kind].turned_size(building.turn)
        free[y : y + height, x : x + width] = False
    hero = next((name for name, kind in level.rules.units.items() if kind.leader), None)
    place = middle_of_largest_area(free)
    if hero is None or place is None:
        return ["there is nowhere for a hero to stand"]
    data["units"].append({"kind": hero, "at": list(place)})
    return [f"a {hero} is added at {place[0]},{place[1]}"]
