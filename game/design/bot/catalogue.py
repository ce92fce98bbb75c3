"""What the bot may buy, sorted by what each kind can do."""

from collections import Counter
from collections.abc import Iterable

from game.content.kinds import BuildingKind, Goods, UnitKind
from game.sim.figures import is_wall
from game.sim.survey import unlocked_kinds
from game.sim.world import World


class Catalogue:
    """Good until a boon changes the rules or a trigger unlocks a kind."""

    def __init__(self, world: World, banned: frozenset[str]) -> None:
        rules = world.rules
        self.kinds = kinds = [kind for kind in unlocked_kinds(world) if kind.name not in banned]
        self.upgrades = {
            kind.name: [new for new in rules.upgrades_of(kind) if new.name not in banned and not world.is_locked(new)]
            for kind in rules.buildings.values()
        }
        self.house = max((kind for kind in kinds if kind.beds), key=lambda k: k.beds / _bulk(k.cost), default=None)
        self.workplaces = [kind for kind in kinds if products(kind) and not kind.beds]
        self.farm = next((kind for kind in self.workplaces if rules.town.eats in products(kind)), None)
        self.capital = {name for kind in self.workplaces for name in kind.cost}  # what the economy grows by
        self.towers = [kind for kind in kinds if kind.weapon]
        self.road = next((kind for kind in kinds if kind.pace > 100 and kind.stands_on == "slope"), None)
        self.bridge = next((kind for kind in kinds if kind.stands_on == "water" and kind.passes != "nobody"), None)
        walls = (kind for kind in kinds if is_wall(kind) and kind.passes == "nobody")
        self.wall = max(walls, key=lambda kind: kind.health / _bulk(kind.cost), default=None)
        self.gate = next((kind for kind in kinds if self.wall and is_wall(kind) and kind.passes == "friends"), None)
        rules_of_rent = self.house.rent.neighbours if self.house and self.house.rent else ()
        welcome = {rule.kind for rule in rules_of_rent if rule.amount > 0 and rule.reach}
        self.amenities = [kind for kind in kinds if kind.name in welcome]
        self.trainers = [kind for kind in kinds if kind.trains or any(new.trains for new in self.upgrades[kind.name])]
        bases = [*self.trainers, *(b.kind for b in world.buildings.values() if b.kind.own and b.kind.trains)]
        taught = (name for base in bases for kind in (base, *self.upgrades[base.name]) for name in kind.trains)
        pupils = (rules.units[name] for name in dict.fromkeys(taught) if name not in banned)
        self.recruits = [kind for kind in pupils if kind.weapon and kind.own]


def products(kind: BuildingKind) -> list[str]:
    return [*kind.yields, *([kind.gathers.resource] if kind.gathers else [])]


def shoots(kind: UnitKind) -> bool:
    return kind.weapon is not None and kind.weapon.arrows


def total(costs: Iterable[Goods]) -> Goods:
    found: Counter[str] = Counter()
    for cost in costs:
        found.update(cost)
    return found


def times(cost: Goods, count: int) -> Goods:
    return {name: amount * count for name, amount in cost.items()}


def _bulk(cost: Goods) -> int:
    return sum(cost.values()) + 1
