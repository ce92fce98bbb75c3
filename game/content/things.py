"""What a level puts on the map."""

from collections.abc import Mapping
from dataclasses import dataclass

from game.content.looks import Look
from game.terrain import Tile

MAX_UNITS = 10_000
MAX_BUILDINGS = 20_000
MAX_DECORATIONS = 20_000
MAX_RAIDS = 1_000
MAX_DAY = 10_000


@dataclass(frozen=True)
class Placed:
    """A building or a unit."""

    kind: str
    at: Tile
    turn: int = 0
    entry: int = 0  # its place in the file's list
    name: str = ""  # which several may share
    health: int = 0  # or the kind's own
    side: str = ""  # or the kind's own


@dataclass(frozen=True)
class Decoration:
    """It is only art."""

    look: Look
    at: Tile
    turn: float = 0  # degrees, from east towards south
    scale: float = 1
    offset: tuple[float, float] = (0, 0)  # tiles from the middle of its own
    entry: int = 0


@dataclass(frozen=True)
class Raid:
    night: int
    start: Tile
    units: Mapping[str, int]
    delay: int  # ticks after dusk
    entry: int = 0
