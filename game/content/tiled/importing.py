"""A Tiled map as the text of a level."""

import json
import math
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from game.base.problems import InputError, Problem, quoted
from game.content.level import Level
from game.content.level_file import salvage_level
from game.content.level_text import level_text
from game.content.rules import Rules
from game.content.tiled.collisions import Collisions
from game.content.tiled.doubts import Doubts
from game.content.tiled.entries import level_entries, played_classes
from game.content.tiled.frame import Frame
from game.content.tiled.land import LandReader, counted_notes
from game.content.tiled.marks import lowered
from game.content.tiled.meanings import Meanings
from game.content.tiled.model import SUFFIXES, TiledMap
from game.content.tiled.reader import read_map
from game.content.tiled.side_file import SideFile
from game.content.toml.document import Document, parse_toml
from game.terrain import MAX_SIDE, Terrain, middle_of_largest_area


@dataclass(frozen=True)
class Imported:
    text: str
    summary: str  # what was assumed and what was ignored
    warnings: list[Problem]
    files: list[Path]  # besides the map, that it is made from, whether they exist or not


def is_tiled(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def import_map(path: Path, rules: Rules) -> Imported:
    tiled = read_map(path)
    _refuse_unplayable(path, tiled)
    meanings = Meanings(tiled, SideFile(path, tiled))
    frame = Frame(tiled, meanings.floor.offset if meanings.floor else (0, 0))
    if max(frame.shape) > MAX_SIDE:
        size = f"{frame.shape[1]}×{frame.shape[0]}"
        raise InputError(Problem(str(path), f"makes a level of {size} tiles, and the limit is {MAX_SIDE}×{MAX_SIDE}."))
    data = _settings(path, tiled, rules)
    own_rules = _own_rules(path, data, rules)
    collisions = Collisions(path, meanings, frame)
    land = LandReader(meanings, frame, collisions)
    terrain = land.terrain(played_classes(own_rules), own_rules.grounds)
    side = meanings.side
    misnamed = [f"found {found.name}, which isn't read; rename it to {side.path.name}." for found in side.misnamed]
    warnings = [Problem(str(path), text, code="tiled", severity="warning") for text in misnamed]
    warnings += tiled.warnings + Doubts(meanings, frame, collisions, land, terrain, own_rules).warnings(path)
    warnings += [Problem(str(path), text, code="tiled", severity="warning") for text in dict.fromkeys(land.warnings)]

    shown = [thing for thing in tiled.objects if thing.shown and meanings.layers[thing.holder].shown]
    entries = level_entries(shown, frame, own_rules)
    hidden = len(set(tiled.objects) - set(shown) - collisions.used)
    others = len(set(shown) - collisions.used) - sum(map(len, entries.values()))
    notes = land.notes + counted_notes(
        (hidden, "hidden object is", "hidden objects are", "left out"),
        (others, "object of another class is", "objects of other classes are", "ignored"),
        (tiled.image_layers, "image layer is", "image layers are", "ignored"),
    )
    nights = lowered(tiled.properties).get("survive")
    if nights is not None:
        entries["goals"].append({"kind": "survive", "nights": nights})
    document = Document(str(path), data | entries, most_problems=math.inf)
    level = salvage_level(document, rules, path.stem, terrain)
    warnings += [
        Problem(str(path), f"left out: {p.message}", tile=p.tile, code=p.code, severity="warning")
        for p in document.problems
    ]
    faulty = {problem_path[:2] for problem_path in document.problem_paths}
    for table, listed in entries.items():
        data[table] = [entry for number, entry in enumerate(listed) if (table, number) not in faulty]
    if "tilehold" not in lowered(tiled.properties) and all(level.rules.units[unit.kind].enemy for unit in level.units):
        notes += _add_hero(data, terrain, level)
    sheets = (tileset.image for tileset in tiled.tilesets.values() if tileset.image)
    files = dict.fromkeys([*tiled.files, side.path, *side.misnamed, *sheets, *land.swatches.readable])
    return Imported(level_text(terrain, data), "; ".join(notes), warnings, list(files))


def _refuse_unplayable(path: Path, tiled: TiledMap) -> None:
    if tiled.grid.orientation not in ("isometric", "orthogonal", "staggered"):
        playable = "Tilehold plays isometric, staggered and orthogonal maps."
        raise InputError(Problem(str(path), f"is a {tiled.grid.orientation} map. {playable}"))
    if not min(tiled.box[2:]):
        raise InputError(Problem(str(path), "has no cells. Paint some tiles first."))


def _own_rules(path: Path, settings: dict[str, Any], rules: Rules) -> Rules:
    """They are needed before there is any land, since they say which objects are the game's."""
    document = Document(str(path), settings, most_problems=math.inf)
    one_tile = Terrain(np.zeros((1, 1), np.uint8), np.zeros((2, 2), np.uint8), rules.grounds)
    level = salvage_level(document, rules, path.stem, one_tile)
    document.raise_problems()
    return level.rules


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


def _settings(path: Path, tiled: TiledMap, rules: Rules) -> dict[str, Any]:
    properties = lowered(tiled.properties)
    data = dict[str, Any](name=path.stem)
    for key in ("name", "about"):
        if key in properties:
            data[key] = str(properties[key])
            with suppress(ValueError):  # export writes text that XML can't hold as a JSON string
                data[key] = str(json.loads(data[key])) if properties.get(f"{key}_is_json") else data[key]
    if stock := {key: properties[key] for key in (*rules.resources, "people") if key in properties}:
        data["stock"] = stock
    for key in filter(properties.get, ("rules", "hints")):
        try:
            parsed = parse_toml(str(properties[key]))
        except (ValueError, RecursionError) as error:
            raise InputError(Problem(str(path), f"its property {quoted(key)} is not valid TOML: {error}.")) from error
        data[key] = parsed.get(key, parsed)
    return data
