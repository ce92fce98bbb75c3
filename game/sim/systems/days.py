"""Dusk and dawn."""

from collections import Counter
from dataclasses import replace

from game.content.boons import Boon
from game.content.kinds import Goods
from game.content.scenario.triggers import SpawnUnits
from game.content.things import Placed
from game.sim.entities import RECHARGES
from game.sim.events import DawnReport, Event, EventType
from game.sim.navigation.legs import free_tiles
from game.sim.systems import burning, economy, goals, raids
from game.sim.systems.routing import taken_posts
from game.sim.world import DAY, NIGHT, World
from game.terrain import Tile

_BOONS_OFFERED = 3


def begin_night(world: World, events: list[Event]) -> None:
    world.phase = NIGHT
    world.night_ticks = 0
    burning.settle(world)
    events.append(Event(EventType.DUSK, amount=world.day))


def begin_day(world: World, events: list[Event]) -> None:
    forecast = economy.forecast(world)
    meal = world.rules.town.meal
    for key, harvest in forecast.harvests.items():
        if any(harvest.goods.values()):
            building = world.buildings[key]
            events.append(Event(EventType.YIELDED, building.centre, key, building=building, goods=harvest.goods))
    for name, amount in forecast.income.items():
        world.stock[name] += amount
    eaten = min(forecast.meals, world.stock[world.rules.town.eats])
    world.stock[world.rules.town.eats] -= eaten
    world.hungry = -((eaten - forecast.meals) // meal) if meal else 0
    upkeep = _pay_upkeep(world)
    world.units["health"] = world.full_health()
    for column in (*RECHARGES, "stunned"):
        world.units[column] = 0
    world.mourned = tuple(dawns - 1 for dawns in world.mourned if dawns > 1)
    world.endangered = ()
    _revive(world)
    unpaid = tuple(map(world.buildings.__getitem__, world.unpaid))
    damaged = sum(harvest.sound_percent < 100 for harvest in forecast.harvests.values())
    setbacks = len(world.ruins), len(world.mourned), damaged
    report = DawnReport(world.tally, forecast.income, eaten, world.hungry, upkeep, unpaid, *setbacks)
    if world.started_raids:
        world.change_setting(world.ground_changes, ())
    world.phase = DAY
    world.day = world.day + 1
    world.night_ticks = 0
    world.tally = {}
    events.append(Event(EventType.DAWN, amount=world.day, report=report))
    _offer_boons(world, events)


def _offer_boons(world: World, events: list[Event]) -> None:
    """An offer stands until it is taken, or the next one comes. Before the last raid, more income comes too late."""
    every = world.rules.town.boon_every
    if not every or (world.day - 1) % every:
        return
    left = [boon for boon in world.rules.boons.values() if _may_be_offered(world, boon)]
    is_last = world.day == goals.last_night(world) and raids.raids_on(world.setting, world.day)
    offer: list[str] = []
    while left and len(offer) < _BOONS_OFFERED:
        among = [boon for boon in left if is_last and boon.helps_in_a_fight] or left
        left.remove(drawn := among[world.random_below(len(among))])
        offer.append(drawn.name)
    if offer:
        world.offer = tuple(offer)
        events.append(Event(EventType.BOON_OFFERED))


def _may_be_offered(world: World, boon: Boon) -> bool:
    changes_nothing_here = boon.changes and boon.changes.keys() <= world.level.lacking
    return not (boon.name in world.boons or boon.name in world.withheld or changes_nothing_here)


def _pay_upkeep(world: World) -> Goods:
    """For the day that begins: oldest building first, and each in full or not at all. Returns what was paid."""
    paid: Counter[str] = Counter()
    unpaid = []
    for building in economy.with_upkeep(world.layout):
        if any(world.stock[name] - paid[name] < amount for name, amount in building.kind.upkeep.items()):
            unpaid.append(building.id)
        else:
            paid.update(building.kind.upkeep)
    for name, amount in paid.items():
        world.stock[name] -= amount
    world.unpaid = tuple(unpaid)
    return dict(paid)


def _revive(world: World) -> None:
    """Fallen leaders return beside the keep, or else near where the level put them."""
    grid = world.layout.friends
    heart = world.layout.heart
    waiting = []
    for kind in world.fallen:
        placed = [unit for unit in world.level.units if world.rules.unit_number(unit.kind) == kind]
        doors = (heart.surroundings if heart else []) + [unit.at for unit in placed]
        door = next(filter(grid.is_open, doors), doors[-1] if doors else (0, 0))
        if spots := free_tiles(grid, door, 1, taken_posts(world)):
            world.place_units([_returning(world, kind, spots[0])])
        else:
            waiting.append(kind)
    world.fallen = tuple(waiting)


def _returning(world: World, kind: int, at: Tile) -> Placed:
    """With the name and the health that the level gave the one who fell."""
    usual = world.rules.unit_kinds[kind]
    spawned = (action.unit for action in world.level.actions() if isinstance(action, SpawnUnits))
    given = (unit for unit in (*world.level.units, *spawned) if unit.kind == usual.name)
    gone = (unit for unit in given if not unit.name or not all(map(world.exists, world.names.get(unit.name, ()))))
    fallen = max(gone, key=lambda unit: bool(unit.name), default=Placed(usual.name, at))
    return replace(fallen, at=at, side="", health=max(fallen.health, usual.health))
