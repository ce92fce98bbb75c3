"""The one kind of condition that goals, hints and triggers share."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from game.terrain import Tile

# As levels write them.
CONDITION_KINDS = (
    *("survive", "stock", "population", "build", "destroy", "reach", "enter", "escort", "protect", "alive", "dies"),
    *("day", "night", "time", "fired", "moved", "score", "health", "all", "any", "not"),
)
AREA_KINDS = ("reach", "enter", "escort")


class Who(NamedTuple):
    """Some units and buildings."""

    by: Literal["name", "kind", "side"]
    word: str


class Area(NamedTuple):
    """A rectangle of tiles, with all its edges."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def between(cls, one: Tile, other: Tile) -> "Area":
        return cls(min(one[0], other[0]), min(one[1], other[1]), max(one[0], other[0]), max(one[1], other[1]))

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom + 1), slice(self.left, self.right + 1)

    @property
    def middle(self) -> Tile:
        return (self.left + self.right) // 2, (self.top + self.bottom) // 2

    def contains(self, tile: Tile) -> bool:
        return self.left <= tile[0] <= self.right and self.top <= tile[1] <= self.bottom


@dataclass(frozen=True)
class Condition:
    """It holds when its progress reaches `amount`."""

    kind: str  # one of CONDITION_KINDS, or "phase" for a day or night with no number
    amount: int = 1  # in ticks for a time, and in percent for health
    subject: str = ""  # a resource, a kind of building, a trigger's name or a phase
    at: Tile | None = None
    to: Tile | None = None
    who: Who | None = None  # for an area, the hero if there is none
    parts: tuple["Condition", ...] = ()

    @cached_property
    def area(self) -> Area | None:
        """Where someone must go."""
        return Area.between(self.at, self.to or self.at) if self.at and self.kind in AREA_KINDS else None

    def with_parts(self) -> Iterator["Condition"]:
        yield self
        for part in self.parts:
            yield from part.with_parts()


@dataclass(frozen=True)
class Goal(Condition):
    last_day: int | None = None
    optional: bool = False
    added: bool = False  # it waits for a trigger
    text: str = ""
    entry: int = 0  # its place in the file's list of goals, or that of the trigger that adds it

    @property
    def must_last(self) -> bool:
        """It is met only if it holds at the win, or as its last day ends."""
        return self.kind in ("protect", "health") or (self.kind == "score" and self.optional)


@dataclass(frozen=True)
class Hint:
    text: str
    when: Condition
    until: Condition | None
