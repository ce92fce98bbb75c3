"""A level as its designer wrote it. It never changes during play."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

from game.content.rules import Goods, Rules
from game.terrain import Terrain, Tile


@dataclass(frozen=True)
class Placed:
    """A building or a unit that the level starts with."""

    kind: str
    at: Tile
    turn: int = 0
    entry: int = 0  # its place in the file's list


@dataclass(frozen=True)
class Raid:
    night: int
    start: Tile
    units: Mapping[str, int]
    delay: int  # ticks after dusk
    entry: int = 0


@dataclass(frozen=True)
class Goal:
    kind: str  # "survive", "stock", "population", "build", "reach" or "destroy"
    amount: int = 1
    subject: str = ""  # a resource, or a kind of building
    at: Tile | None = None
    last_day: int | None = None
    entry: int = 0


@dataclass(frozen=True)
class Hint:
    text: str
    day: int | None
    phase: str
    until: str  # a kind of building or unit, "moved", or nothing
    count: int


@dataclass(frozen=True, eq=False)
class Level:
    name: str
    about: str
    terrain: Terrain
    rules: Rules
    stock: Goods
    people: int  # who live in the keep, and need no house
    buildings: tuple[Placed, ...]
    units: tuple[Placed, ...]
    raids: tuple[Raid, ...]
    goals: tuple[Goal, ...]
    hints: tuple[Hint, ...]
    source: dict[str, Any]  # as written, for embedding in a save

    @cached_property
    def fingerprint(self) -> bytes:
        """A digest of all in the level that bears on play after the start."""
        rules = self.rules
        records: list[Any] = [rules.town, rules.night, *rules.buildings.values(), *rules.unit_kinds]
        facts = [asdict(record) for record in (*records, *self.raids, *self.goals)]
        for fact in facts:
            for cosmetic in ("about", "model", "entry"):
                fact.pop(cosmetic, None)
        digest = hashlib.sha256(json.dumps([self.terrain.width, self.terrain.height, facts]).encode())
        digest.update(self.terrain.ground.tobytes())
        digest.update(self.terrain.heights.tobytes())
        return digest.digest()
