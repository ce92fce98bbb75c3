"""A command's effects and cost, or its refusal."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game.content.boons import Boon
from game.content.kinds import Goods
from game.sim.entities import Building, QueuedOrder, Ruin, SubtilePoint
from game.sim.reasons import Cause, Reason
from game.sim.setting import StartedRaid
from game.sim.systems.wounds import Blast
from game.terrain import Tile


class UnitOrder(NamedTuple):
    """A unit's new orders. Without a route, it finds one when it next thinks."""

    unit: int
    order: int
    post: Tile
    route: tuple[SubtilePoint, ...] = ()
    target: int = 0
    finds_route: bool = False  # though it is a move


@dataclass(frozen=True)
class Plan:
    refusal: Reason | None = None
    warning: Reason | None = None
    faults: tuple[Tile, ...] = ()  # the tiles to blame for either
    cost: Goods = field(default_factory=dict)  # negative for a refund
    builds: tuple[Building, ...] = ()  # kept in a refusal, for the ghost to show
    removes: tuple[int, ...] = ()
    repairs: tuple[int, ...] = ()
    steps_aside: Mapping[int, Tile] = field(default_factory=dict)
    orders: tuple[UnitOrder, ...] = ()
    queued: Mapping[int, QueuedOrder] = field(default_factory=dict)
    recruit: tuple[int, Tile] | None = None
    blast: Blast | None = None
    ends_day: bool = False
    upgrade: Building | None = None  # as it will be, under the same id
    clears: tuple[Ruin, ...] = ()
    boon: Boon | None = None
    equips: tuple[str, ...] = ()
    rally: tuple[int, Tile | None] | None = None  # the building, and its new point
    raid: StartedRaid | None = None
    plays_on: bool = False

    @property
    def could_stand(self) -> bool:
        """It is allowed, or refused only for its cost."""
        return self.refusal is None or self.refusal.cause is Cause.TOO_DEAR


def refused(cause: Cause, name: str = "", amount: int = 0, faults: Iterable[Tile] = ()) -> Plan:
    return Plan(Reason(cause, name, amount), faults=tuple(faults))
