"""What has been lost since dawn. The world only counts it, so a session notes the rest for the dawn report."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from game.content.kinds import Kind
from game.content.rules import Rules
from game.content.sides import SIDE_NUMBERS
from game.record.codec import conform
from game.record.safety import require
from game.sim.events import Event, EventType
from game.sim.systems import economy
from game.sim.world import World

NOTED = frozenset({EventType.DESTROYED, EventType.FELL, EventType.DUSK})


class Lost(NamedTuple):
    is_building: bool
    kind: str
    side: str  # of a building
    name: str  # its own, if it had one

    def kind_in(self, rules: Rules) -> Kind:
        return rules.building_kind(self.kind, self.side) if self.is_building else rules.units[self.kind]


@dataclass(frozen=True)
class Losses:
    own: tuple[Lost, ...] = ()
    razed: tuple[Lost, ...] = ()  # the enemy's buildings
    income_at_dusk: tuple[tuple[str, int], ...] = ()

    def after(self, world: World, event: Event) -> "Losses":
        """For an event that is `NOTED`."""
        if event.what is EventType.DUSK:
            return replace(self, income_at_dusk=tuple(economy.forecast(world).income.items()))
        building = event.building
        kind = building.kind if building else event.unit_kind
        if kind is None or not (kind.own or (building and kind.enemy)):
            return self
        lost = Lost(building is not None, kind.name, building.side if building else "", world.name_of(event.subject))
        return replace(self, own=(*self.own, lost)) if kind.own else replace(self, razed=(*self.razed, lost))


def decode_losses(stored: Any, rules: Rules) -> Losses:
    losses: Losses = conform(stored, Losses, "losses")
    for lost in (*losses.own, *losses.razed):
        require(lost.kind in (rules.buildings if lost.is_building else rules.units), "losses")
        require(lost.side in SIDE_NUMBERS, "losses")
    require(all(name in rules.resources for name, _ in losses.income_at_dusk), "losses")
    return losses
