"""What the town will yield and eat at the next dawn. The ghost and the dawn both ask here."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from operator import attrgetter

import numpy as np

from game.base.arrays import Mask
from game.base.slices import in_slices
from game.content.kinds import BuildingKind, Gathering, Goods
from game.content.rules import SUBTILE
from game.sim import versions
from game.sim.entities import Building
from game.sim.layout import Layout
from game.sim.navigation.grid import PLAIN, Field
from game.sim.navigation.search import STRAIGHT
from game.sim.relief import GROUND, QUARTERS, bare_relief
from game.sim.systems.rents import Neighbour, neighbours, rent_from
from game.sim.world import World
from game.terrain import Tile

_LEVEL_SLOPE = 1
_SHARES = 720720  # divides evenly among up to 16 neighbours


@dataclass(frozen=True)
class Harvest:
    """One building's day."""

    potential: Goods  # with all its workers
    tiles: tuple[Tile, ...]
    door: Tile | None  # where the walk to the keep starts; None if cut off
    percent: int  # what the walk leaves of the yield
    needs: int
    workers: int = 0
    unpaid: bool = False
    neighbours: tuple[Neighbour, ...] = ()  # that change its rent
    hungry: bool = False  # those who live in it went unfed, and pay no rent
    sound_percent: int = 100  # what its damage leaves of the yield

    @cached_property
    def goods(self) -> Goods:
        if self.unpaid or self.hungry:
            return dict.fromkeys(self.potential, 0)
        staff, needs = (self.workers, self.needs) if self.needs else (1, 1)
        return {
            name: (amount * staff // needs * self.sound_percent + 50) // 100 for name, amount in self.potential.items()
        }


@dataclass(frozen=True)
class Forecast:
    harvests: Mapping[int, Harvest]
    income: Goods
    meals: int
    idle: int  # people with no work
    upkeep: Goods
    eats: str
    uncrewed: frozenset[int] = frozenset()
    crew_members: int = 0

    @cached_property
    def jobs(self) -> Counter[int]:
        """The workers of each building that has any."""
        return Counter({key: harvest.workers for key, harvest in in_slices(self.harvests.items()) if harvest.workers})

    def change(self, resource: str) -> int:
        """In its stock at dawn, after meals and upkeep."""
        return self.income[resource] - self.upkeep.get(resource, 0) - (self.meals if resource == self.eats else 0)


def homes(world: World) -> list[Building]:
    """The buildings whose beds are the town's."""
    any_side = world.simulation < versions.OWN_BEDS_ONLY
    return world.layout.those(("homes", any_side), lambda b: b.kind.beds and (any_side or not b.kind.enemy))


def beds(world: World) -> int:
    return world.layout.derived(("beds", world.simulation), lambda: sum(map(attrgetter("kind.beds"), homes(world))))


def population(world: World) -> int:
    return max(world.lodgers + beds(world) - len(world.mourned), soldiers(world))


def soldiers(world: World) -> int:
    return int(np.count_nonzero(world.units_that("enlisted")))


def civilians(world: World) -> int:
    return max(world.lodgers + beds(world) - len(world.mourned) - soldiers(world), 0)


def jobs(world: World) -> Counter[int]:
    return _undamaged_forecast(world).jobs


def forecast(world: World) -> Forecast:
    sound = _undamaged_forecast(world)
    loss = world.rules.town.damage_loss_percent
    damaged = tuple(filter(sound.harvests.__contains__, world.damage)) if loss else ()
    if not damaged:
        return sound

    def reduced() -> Forecast:
        harvests = dict(sound.harvests)
        income = dict(sound.income)
        for key in damaged:
            lost = loss * world.damage[key] // world.buildings[key].kind.health
            harvests[key] = replace(harvests[key], sound_percent=max(100 - lost, 0))
            for name, amount in harvests[key].goods.items():
                income[name] += amount - sound.harvests[key].goods[name]
        return replace(sound, harvests=harvests, income=income)

    state = staffing(world), damaged, tuple(map(world.damage.__getitem__, damaged))
    return world.layout.latest("damaged forecast", state, reduced)


def uncrewed(world: World) -> frozenset[int]:
    """The towers that have too few people to shoot."""
    return _undamaged_forecast(world).uncrewed if _with_crews(world.layout) else frozenset()


def crew_members(world: World) -> int:
    return _undamaged_forecast(world).crew_members if _with_crews(world.layout) else 0


def _with_crews(layout: Layout) -> list[Building]:
    return layout.those("crews", lambda b: b.kind.crew and b.kind.own)


def staffing(world: World) -> tuple[int, int, tuple[int, ...], int]:
    """All that a forecast goes by but the layout and the damage: who can work, the meals, the unpaid and the hungry."""
    in_unpaid_homes = sum(world.buildings[key].kind.beds for key in world.unpaid)
    available = max(civilians(world) - world.hungry - in_unpaid_homes, 0)
    return available, population(world) * world.rules.town.meal, world.unpaid, world.hungry


def _undamaged_forecast(world: World) -> Forecast:
    available, meals, unpaid, hungry = key = staffing(world)
    return world.layout.derived(
        ("forecast", key), lambda: _staffed(world.layout, available, meals, set(unpaid), hungry)
    )


def with_upkeep(layout: Layout) -> list[Building]:
    return layout.those("upkeep", lambda b: b.kind.upkeep and b.kind.own)


def way_home(layout: Layout) -> Field | None:
    heart = layout.heart
    return None if heart is None else layout.derived("way home", lambda: Field(layout.friends, heart.surroundings))


def cut_off(layout: Layout) -> frozenset[int]:
    """The homes and workplaces from which nobody can walk to the keep."""

    def find() -> frozenset[int]:
        if layout.heart is None:
            return frozenset()
        staffed = layout.those(
            "staffed", lambda b: (b.kind.beds or b.kind.workers or b.kind.trains) and not b.kind.enemy
        )
        return frozenset(b.id for b in in_slices(staffed) if not any(map(layout.leads_to_keep, b.surroundings)))

    return layout.derived("cut off", find)


def _staffed(layout: Layout, available: int, meals: int, unpaid: set[int], hungry: int) -> Forecast:
    """Food comes first, so that hunger mends itself. Then come the crews, and the other workplaces, oldest first."""
    eats = layout.rules.town.eats
    harvests = dict(layout.derived("survey", lambda: _survey(layout)))
    available = _employ(
        harvests, [key for key in in_slices(harvests) if harvests[key].potential.get(eats)], available, unpaid
    )
    without_crew = set()
    crews = 0
    for tower in _with_crews(layout):
        if tower.kind.crew <= available - crews:
            crews += tower.kind.crew
        else:
            without_crew.add(tower.id)
    others = [key for key in in_slices(harvests) if not harvests[key].potential.get(eats)]
    available = _employ(harvests, others, available - crews, unpaid)
    for key in in_slices(reversed(harvests)) if hungry else ():  # the newest homes go hungry first
        kind = layout.buildings[key].kind
        if hungry > 0 and kind.rent and kind.beds:
            harvests[key] = replace(harvests[key], hungry=True)
            hungry -= kind.beds
    upkeep: Counter[str] = Counter()
    for building in in_slices(with_upkeep(layout)):
        upkeep.update(building.kind.upkeep)
    income = _income(layout, harvests)
    return Forecast(harvests, income, meals, available, upkeep, eats, frozenset(without_crew), crews)


def _employ(harvests: dict[int, Harvest], keys: list[int], available: int, unpaid: set[int]) -> int:
    """Returns how many people are left."""
    for key in in_slices(keys):
        harvest = harvests[key]
        if key in unpaid:
            harvests[key] = replace(harvest, unpaid=True)
        elif harvest.needs and any(harvest.potential.values()):
            harvests[key] = replace(harvest, workers=min(harvest.needs, available))
            available -= harvests[key].workers
    return available


def _income(layout: Layout, harvests: Mapping[int, Harvest]) -> Goods:
    income = dict.fromkeys(layout.rules.resources, 0)
    for harvest in in_slices(harvests.values()):
        for name, amount in harvest.goods.items():
            income[name] += amount
    return income


def _survey(layout: Layout) -> dict[int, Harvest]:
    producers = layout.those("producers", lambda b: _produces(b.kind))
    reaches = {
        b.id: layout.local("gathered", b, b.kind.gathers.reach, partial(gathered_tiles, layout, b))
        if b.kind.gathers
        else ()
        for b in in_slices(producers)
    }
    claims = Counter(tile for tiles in in_slices(reaches.values()) for tile in tiles)
    harvests = {}
    for building in in_slices(producers, 8):
        door, percent = _walk(layout, building)
        hundredths = {name: amount * 100 for name, amount in building.kind.yields.items()}
        if gathers := building.kind.gathers:
            shares = sum(_SHARES // claims[tile] for tile in reaches[building.id])
            hundredths[gathers.resource] = hundredths.get(gathers.resource, 0) + gathers.per_tile * shares // _SHARES
        potential = {name: (amount * percent + 5000) // 10000 for name, amount in hundredths.items()}
        near = neighbours(layout, building)
        if rent := building.kind.rent:
            potential[rent.resource] = potential.get(rent.resource, 0) + (rent_from(building, near) if door else 0)
        harvests[building.id] = Harvest(
            potential, reaches[building.id], door, percent, building.kind.workers, neighbours=near
        )
    return harvests


def _produces(kind: BuildingKind) -> bool:
    return bool(kind.gathers or kind.yields or kind.rent) and not kind.enemy


def gathered_tiles(layout: Layout, building: Building) -> tuple[Tile, ...]:
    gathers = building.kind.gathers
    if gathers is None:
        return ()
    x, y = building.at
    width, height = building.size
    reach = gathers.reach
    left = max(x - reach, 0)
    top = max(y - reach, 0)
    area = slice(top, y + height + reach), slice(left, x + width + reach)
    ground = bare_relief(layout.terrain)[GROUND]
    level_enough = np.abs(ground[area] // QUARTERS - ground[y, x] // QUARTERS) <= gathers.within_steps
    useful = gatherable(layout, gathers, area) & level_enough
    return tuple((left + column, top + row) for row, column in np.argwhere(useful).tolist())


def gatherable(layout: Layout, gathers: Gathering, area: tuple[slice, slice]) -> Mask:
    """Heights aside. `survey.tiles_gathered` counts how many of them each site would get."""
    terrain = layout.terrain
    useful = np.isin(terrain.ground[area], gathers.grounds(terrain.grounds))
    if gathers.open_level:
        useful &= (terrain.slope[area] <= _LEVEL_SLOPE) & (layout.occupants[area] == 0)
    return np.asarray(useful)


def _walk(layout: Layout, building: Building) -> tuple[Tile | None, int]:
    """The best door, and the percentage of the yield that survives the walk from it."""
    home = way_home(layout)
    town = layout.rules.town
    if home is None or building.kind.heart:
        return next(filter(layout.friends.is_open, building.surroundings), building.at), 100
    if not (building.kind.gathers or building.kind.yields):  # rent is the same however far it is carried
        door = next(filter(layout.leads_to_keep, building.surroundings), None)
        return door, 100 if door else 0
    if (walk := home.cheapest(building.surroundings)) is None:
        return None, 0
    cost, door = walk
    beyond = max(cost * SUBTILE // (2 * STRAIGHT * PLAIN) - town.free_walk, 0)
    return door, max(100 - beyond * town.loss_per_tile // (10 * SUBTILE), town.least_percent)
