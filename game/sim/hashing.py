"""A digest of everything that decides a game's future.

As in `stored`, what the first release hashed is listed by name, and anything newer counts only where it differs from
its default. So the shape of a dataclass is free to change.
"""

import hashlib
import json
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np

from game.content.boons import Boon
from game.content.kinds import Ability, BuildingKind, Gathering, Rent, UnitKind, Weapon
from game.content.level import Level
from game.content.rules import NightRules, Rules, TownRules
from game.content.scenario.conditions import Goal
from game.content.scenario.triggers import End, PlaySound, Say, Trigger
from game.content.things import Raid
from game.sim.stored import RELEASED_COLUMNS, RELEASED_FIELDS, newer_fields, stored_world
from game.sim.world import World
from game.terrain import Terrain

# For each class: the released fields that are hashed, in their order, and the fields that are not. Art and words never
# count, nor does what only sets up the start, since the world holds that. `fingerprint` takes the first three apart.
_FIELDS: dict[type, tuple[str, str]] = {
    Level: (
        "",
        "terrain rules raids goals name about briefing ending hints stock people buildings units source "
        "decorations art landscape",
    ),
    Rules: ("", "town night resources grounds buildings units stock origin source level_looks landscapes"),
    Terrain: ("", "ground heights grounds colours"),
    TownRules: ("refund_percent repair_percent meal free_walk loss_per_tile least_percent", ""),
    NightRules: ("fury spawn_gap arrow_speed breach_percent sentry_sight", "hurry"),
    BuildingKind: (
        "name size cost health stands_on passes pace dragged buildable replaces heart enemy beds workers yields "
        "gathers weapon trains loot territory",
        "about label plural look group",
    ),
    UnitKind: (
        "name enemy health speed sight armour cost weapon ability leader worker prefers",
        "about label plural look answer boss",
    ),
    Weapon: ("damage range reload arrows siege range_per_step most_range", "missile"),
    Ability: ("name damage range radius reload", "about icon stars"),
    Gathering: ("resource ground reach per_tile open_level", ""),
    Rent: ("", "stages"),
    Boon: ("", "label about look stars"),
    Raid: ("night start units delay", "entry"),
    Goal: ("kind amount subject at last_day", "entry text"),
    Trigger: ("", "entry"),
    Say: ("", "text speaker portrait"),
    PlaySound: ("", "sound"),
    End: ("", "text"),
}
# The grounds count only if they play otherwise than the released ones.
_GROUND_FIELDS = attrgetter("walkable", "water", "solid", "pace", "only_for", "gives")
_RELEASED_GROUNDS = [
    (walkable, water, solid, 100, None, ())
    for walkable, water, solid in zip((1, 1, 0, 0, 0, 0), (0, 0, 1, 0, 0, 0), (1, 1, 1, 1, 1, 0), strict=True)
]


def world_hash(world: World) -> str:
    digest = hashlib.sha256(fingerprint(world.level))
    for data in _pieces(world):
        digest.update(len(data).to_bytes(8, "little") + data)
    return digest.hexdigest()[:32]


def _pieces(world: World) -> Iterator[bytes]:
    for name, value in stored_world(world).items():
        if name in RELEASED_COLUMNS:
            yield np.column_stack(list(value.values())).astype("<i8").tobytes()
            if newer_columns := list(value)[len(RELEASED_COLUMNS[name]) :]:
                yield _as_json(newer_columns)
        elif name != "trial":  # it changes only what a win earns
            yield _as_json(value if name in RELEASED_FIELDS else {name: value})


@lru_cache(maxsize=4)
def fingerprint(level: Level) -> bytes:
    """A digest of all in the level that bears on play after the start."""
    rules = level.rules
    terrain = level.terrain
    records = [rules.town, rules.night, *rules.buildings.values(), *rules.unit_kinds, *level.raids, *level.goals]
    newer: list[object] = [*filter(None, map(_hashed_fields, (level, rules, terrain)))]
    if (grounds := [*map(_GROUND_FIELDS, rules.grounds)]) != _RELEASED_GROUNDS:
        newer.append(grounds)
    if any(covers := [ground.cover for ground in rules.grounds]):
        newer.append(covers)
    digest = hashlib.sha256(_as_json([terrain.width, terrain.height, records, *newer]))
    digest.update(terrain.ground.tobytes())
    digest.update(terrain.heights.tobytes())
    return digest.digest()


def _as_json(value: object) -> bytes:
    return json.dumps(value, default=_hashed_fields).encode()


def _hashed_fields(record: object) -> dict[str, Any]:
    released, unhashed = (names.split() for names in _FIELDS.get(type(record), ("", "")))
    return {name: getattr(record, name) for name in released} | newer_fields(record, released + unhashed)
