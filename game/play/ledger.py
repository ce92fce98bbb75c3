"""Counts what is lost from one dawn to the next, and prices it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from game.content.kinds import BuildingKind, Goods, Kind, UnitKind
from game.sim.commands.construction import repair_cost
from game.sim.commands.paying import total_cost
from game.sim.events import DawnReport, Event, EventType
from game.sim.systems import economy
from game.sim.world import NIGHT, Tally, World


@dataclass(frozen=True)
class Loss:
    kind: Kind
    count: int
    cost: Goods  # to rebuild, retrain or repair them
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Reckoning:
    day: int  # that begins
    report: DawnReport
    buildings: Sequence[Loss]
    units: Sequence[Loss]
    damaged: Sequence[Loss]
    homeless: int
    uncounted: int  # lost before the game was opened
    income_lost: Goods
    loot: Goods

    @property
    def has_losses(self) -> bool:
        return bool(self.buildings or self.units or self.damaged or self.uncounted or self.income_lost)


class Ledger:
    def __init__(self, world: World) -> None:
        self._lost: list[tuple[Kind, str]] = []  # each with its own name, if it had one
        self._loot = Counter[str]()
        self._expected = economy.forecast(world).income if world.phase == NIGHT else {}

    def follow(self, world: World, events: Sequence[Event]) -> Reckoning | None:
        """Call after each tick and command. It answers at dawn."""
        reckoning = None
        for event in events:
            if event.what in (EventType.DESTROYED, EventType.FELL):
                kind = event.building.kind if event.building else event.unit_kind
                if kind and kind.own:
                    self._lost.append((kind, world.name_of(event.subject)))
                elif event.building:
                    self._loot.update(event.building.kind.loot)
            elif event.what is EventType.DUSK:
                self._expected = economy.forecast(world).income
            elif event.report:
                reckoning = self._reckon(world, event.amount, event.report)
                self._lost = []
                self._loot = Counter()
        return reckoning

    def _reckon(self, world: World, day: int, report: DawnReport) -> Reckoning:
        groups: dict[tuple[type, str], list[tuple[Kind, str]]] = {}
        for kind, name in self._lost:
            groups.setdefault((type(kind), kind.name), []).append((kind, name))
        losses = [
            Loss(kind, len(group), _replacing(world, kind, len(group)), tuple(name for _, name in group if name))
            for group in groups.values()
            for kind in [group[0][0]]
        ]
        losses.sort(key=lambda loss: -sum(loss.cost.values()))
        tallied = report.tally.get(Tally.BUILDINGS_LOST, 0) + report.tally.get(Tally.DEFENDERS_LOST, 0)
        return Reckoning(
            day,
            report,
            buildings=[loss for loss in losses if isinstance(loss.kind, BuildingKind)],
            units=[loss for loss in losses if isinstance(loss.kind, UnitKind)],
            damaged=_damaged(world),
            homeless=sum(kind.beds for kind, _ in self._lost if isinstance(kind, BuildingKind)),
            uncounted=max(tallied - len(self._lost), 0),
            income_lost=Counter(self._expected) - Counter(report.gathered),
            loot=self._loot,
        )


def _replacing(world: World, kind: Kind, count: int) -> Goods:
    """Nothing, for what can't be bought."""
    rules = world.rules
    price: Mapping[str, int] = {}
    percent = 100
    if isinstance(kind, BuildingKind):
        price = rules.worth(kind) if rules.is_demolishable(kind) else {}
        percent = rules.town.rebuild_percent or 100
    elif any(kind.name in trainer.trains for trainer in rules.buildings.values()):
        price = kind.cost
    return {name: -(-amount * count * percent // 100) for name, amount in price.items() if amount}


def _damaged(world: World) -> list[Loss]:
    standing = [building for key in sorted(world.damage) if (building := world.buildings[key]).kind.own]
    kinds = {building.kind.name: building.kind for building in standing}
    losses = []
    for name, kind in kinds.items():
        costs = [repair_cost(world, building) for building in standing if building.kind.name == name]
        losses.append(Loss(kind, len(costs), total_cost(world, costs)))
    return sorted(losses, key=lambda loss: -sum(loss.cost.values()))
