"""Sorts what was lost from one dawn to the next, and prices it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from game.content.kinds import BuildingKind, Goods, Kind, UnitKind
from game.play.reckoning import Loss, Reckoning
from game.record.losses import Losses
from game.sim.commands.construction import repair_cost
from game.sim.commands.paying import total_cost
from game.sim.events import DawnReport
from game.sim.world import Tally, World


def reckon(world: World, losses: Losses, day: int, report: DawnReport) -> Reckoning:
    """Where an older save has left `losses` short of the tally, it gives no total that would be too low."""
    rules = world.rules
    lost = [(each.kind_in(rules), each.name) for each in losses.own]
    buildings = [(kind, name) for kind, name in lost if isinstance(kind, BuildingKind)]
    ruins = Counter(ruin[0] for ruin in world.ruins) - Counter(kind.name for kind, _ in buildings)
    tallied = report.tally.get(Tally.BUILDINGS_LOST, 0) + report.tally.get(Tally.DEFENDERS_LOST, 0)
    uncounted = max(tallied - len(lost), 0)
    loot = [rules.building_kind(camp.kind, camp.side).loot for camp in losses.razed]
    rebuilding = Counter[str]()
    return Reckoning(
        day,
        report,
        buildings=_by_kind(world, buildings, rebuilding),
        other_ruins=_by_kind(world, [(rules.buildings[name], "") for name in ruins.elements()], rebuilding),
        units=_by_kind(world, [(kind, name) for kind, name in lost if isinstance(kind, UnitKind)], Counter()),
        damaged=_damaged(world),
        homeless=0 if uncounted else sum(kind.beds for kind, _ in buildings),
        uncounted=uncounted,
        income_lost=Counter(dict(losses.income_at_dusk)) - Counter(report.gathered),
        loot=total_cost(world, loot) if len(loot) == report.tally.get(Tally.CAMPS_DESTROYED, 0) else {},
    )


def _by_kind(world: World, lost: Sequence[tuple[Kind, str]], bill: Counter[str]) -> list[Loss]:
    """The dearest first. Each is added to the `bill`, in hundredths, which is rounded once, as Rebuild all does it."""
    losses = []
    for key, kind in {kind.name: kind for kind, _ in lost}.items():
        names = [name for other, name in lost if other.name == key]
        before = _rounded_up(bill)
        bill.update(_replacing(world, kind, len(names)))
        losses.append(Loss(kind, len(names), _rounded_up(bill) - before, tuple(filter(None, names))))
    return sorted(losses, key=lambda loss: -sum(loss.cost.values()))


def _rounded_up(hundredths: Goods) -> Counter[str]:
    return Counter({name: -(-amount // 100) for name, amount in hundredths.items()})


def _replacing(world: World, kind: Kind, count: int) -> Goods:
    """In hundredths. Nothing, for what can't be bought."""
    rules = world.rules
    price: Mapping[str, int] = {}
    percent = 100
    if isinstance(kind, BuildingKind):
        price = rules.worth(kind) if rules.is_demolishable(kind) else {}
        percent = rules.town.rebuild_percent or 100
    elif any(kind.name in trainer.trains for trainer in rules.buildings.values()):
        price = kind.cost
    return {name: amount * count * percent for name, amount in price.items() if amount}


def _damaged(world: World) -> list[Loss]:
    standing = [building for key in sorted(world.damage) if (building := world.buildings[key]).kind.own]
    kinds = {building.kind.name: building.kind for building in standing}
    losses = []
    for name, kind in kinds.items():
        costs = [repair_cost(world, building) for building in standing if building.kind.name == name]
        losses.append(Loss(kind, len(costs), total_cost(world, costs)))
    return sorted(losses, key=lambda loss: -sum(loss.cost.values()))
