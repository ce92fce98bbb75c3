"""Everything a player can do, as frozen integers and names."""

from dataclasses import dataclass
from typing import get_args

from game.terrain import Tile


@dataclass(frozen=True)
class Build:
    """With `to`, a drag: along the longer axis first, or the shorter when `turn` is odd."""

    kind: str
    at: Tile
    to: Tile | None = None
    turn: int = 0


@dataclass(frozen=True)
class Demolish:
    tiles: tuple[Tile, ...]


@dataclass(frozen=True)
class Repair:
    """With no tile, everything that is damaged."""

    at: Tile | None = None


@dataclass(frozen=True)
class Train:
    """With no tile, at the oldest building that can."""

    kind: str
    at: Tile | None = None


@dataclass(frozen=True)
class Upgrade:
    at: Tile
    kind: str


@dataclass(frozen=True)
class Rebuild:
    """With no tile, every ruin."""

    at: Tile | None = None


@dataclass(frozen=True)
class ChooseBoon:
    boon: str


@dataclass(frozen=True)
class Equip:
    """The leader's abilities, by their keys and in the order of their slots."""

    abilities: tuple[str, ...]


@dataclass(frozen=True)
class Rally:
    """Those whom the building `at` trains go to `to`. One of its own tiles takes the point away."""

    at: Tile
    to: Tile


@dataclass(frozen=True)
class CallRaid:
    """So many of each enemy enter `at` tonight."""

    at: Tile
    units: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Move:
    units: tuple[int, ...]
    to: Tile
    queued: bool = False


@dataclass(frozen=True)
class Stop:
    units: tuple[int, ...]
    hold: bool = False


@dataclass(frozen=True)
class Attack:
    units: tuple[int, ...]
    target: int
    queued: bool = False


@dataclass(frozen=True)
class Cast:
    unit: int
    at: Tile
    slot: int = 0


@dataclass(frozen=True)
class EndDay:
    pass


@dataclass(frozen=True)
class PlayOn:
    """Go on with a game that is won."""


@dataclass(frozen=True)
class Undo:
    pass


@dataclass(frozen=True)
class Redo:
    pass


_DayCommand = Build | Demolish | Repair | Train | Upgrade | Rebuild | ChooseBoon | Equip | Rally | CallRaid
WorldCommand = _DayCommand | Move | Stop | Attack | Cast | EndDay | PlayOn
Command = WorldCommand | Undo | Redo
UNDOABLE = get_args(_DayCommand)
