"""When raiders come, and the way they take. The route announced by day is the one they are given at night."""

from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Record
from game.base.slices import give_way, in_slices
from game.content.kinds import UnitKind
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.content.things import Raid
from game.sim.entities import RAID, Building, tile_centre
from game.sim.layout import Layout, weight_on
from game.sim.navigation.grid import PLAIN, Field, Grid, as_tiles
from game.sim.navigation.legs import legs
from game.sim.setting import Setting
from game.sim.systems import fronts
from game.sim.systems.routing import follow
from game.sim.world import World
from game.terrain import Tile

_Way = tuple[tuple[Tile, ...], tuple[Building, ...]]  # an approach's tiles, and what it breaks

_LONGEST_ENTRY = 32 * TICKS_PER_SECOND  # a large raid comes in thicker, not for longer
_SCATTER = 60
_LAST_FEW = 3
_ON_FOOT = 1  # the grid of enemies who walk
_HEAVIEST = 16_000  # two of them fit in an int16


@dataclass(frozen=True)
class Approach:
    """The way that one kind of raider takes from a raid point."""

    raid: Raid
    kind: UnitKind
    tiles: tuple[Tile, ...]
    breaks: tuple[Building, ...]  # in the order met; the last is what it came for


def raids_on(setting: Setting, night: int) -> list[Raid]:
    return [raid for raid in setting.raids if raid.night == night]


def sizes_tonight(world: World) -> list[int]:
    """Of each raid before the difficulty scales it, which is what the limits count."""
    sizes = [sum(raid.units.values()) for raid in world.level.raids if raid.night == world.day]
    return sizes + [sum(count for _, count in units) for _, _, units, _ in world.started_raids]


def approaches(layout: Layout, night: int) -> list[Approach]:
    return layout.derived(("approaches", night), lambda: approaches_of(layout, raids_on(layout.setting, night)))


def approaches_of(layout: Layout, raids: list[Raid]) -> list[Approach]:
    ways: dict[tuple[str, Tile], _Way] = {}
    shared: dict[tuple[int, bytes], _Way] = {}
    starts = sorted({(name, raid.start) for raid in raids for name in raid.units})  # a kind's search at a time
    for name, start in in_slices(starts, 1):
        kind = layout.rules.units[name]
        route = _route(layout, kind, start, furious=False)
        key = kind.grid, b"" if route is None else route.tobytes()
        if key not in shared:
            shared[key] = _way_along(layout, layout.grid(kind), route)
        ways[name, start] = shared[key]
    return [Approach(raid, layout.rules.units[name], *ways[name, raid.start]) for raid in raids for name in raid.units]


def _way_along(layout: Layout, grid: Grid, route: Array | None) -> _Way:
    if route is None:
        return (), ()
    x, y = route.T
    met = layout.occupants[y, x][grid.weights[y + 1, x + 1] <= 0].tolist()
    return tuple(as_tiles(route)), tuple(layout.buildings[key] for key in dict.fromkeys(met) if key)


def stranded(layout: Layout) -> set[Tile]:
    """The raid points from which no amount of breaking leads to the keep."""
    return {raid.start for raid in layout.setting.raids if not leads_to_keep(layout, _ON_FOOT, raid.start)}


def leads_to_keep(layout: Layout, grid: int, start: Tile) -> bool:
    """For the enemies of that grid, if they break all that is in their way. With no keep, any start will do."""
    siege = layout.derived(("siege grid", grid), lambda: _siege_grid(layout, grid, None))
    return layout.heart is None or siege.region(start) == siege.region(layout.heart.at)


def _siege_grid(layout: Layout, grid: int, kind: UnitKind | None) -> Grid:
    """An enemy grid with the others' buildings as things to break: at the cost to `kind`, or for nothing."""
    weights = layout.weights[grid].copy()
    give_way()
    places, health = layout.derived("breakable", lambda: _breakable_tiles(layout))
    costs = np.full(len(places), PLAIN)
    if kind and kind.weapon:
        ticks = -(-health // kind.weapon.siege) * kind.weapon.reload
        costs += ticks * (kind.speed * PLAIN * layout.rules.night.breach_percent) // (100 * SUBTILE)
    flat = weights.ravel()
    flat[places] = np.where(flat[places], flat[places], -np.minimum(costs, _HEAVIEST))
    return Grid(weights)


def _breakable_tiles(layout: Layout) -> tuple[Array, Array]:
    """Those of the buildings that aren't the enemy's: their places in a flattened grid, and their buildings' health."""
    rows, columns, health = layout.built_tiles("health")
    theirs = layout.built_tiles("enemy")[2] != 0
    return ((rows + 1) * layout.enemies.stride + columns + 1)[~theirs], health[~theirs]


def _route(layout: Layout, kind: UnitKind, start: Tile, furious: bool) -> Array | None:
    """To the nearest building that it prefers, else to the keep, else to any building."""

    def fields() -> list[Field]:
        grid = _siege_grid(layout, kind.grid, None if furious else kind)
        standing = in_slices(layout.buildings.values(), 256) if kind.prefers or not layout.heart else ()
        own = [building for building in standing if building.kind.own and not weight_on(building.kind, kind.grid)]
        preferred = [] if furious else [b for b in in_slices(own, 256) if b.kind.is_among(kind.prefers)]
        wishes = (preferred, [layout.heart] if layout.heart else own)
        return [Field(grid, (tile for b in in_slices(wish) for tile in b.tiles)) for wish in wishes if wish]

    key = "raid fields", kind.grid, None if furious else kind.name
    routes = (field.route(start) for field in layout.recent(key, fields))
    return next((route for route in routes if route is not None), None)


def advance(world: World, raider: Record) -> None:
    """Send a raider up to the first building in its way. With nothing to reach, it waits, then withdraws."""
    layout = world.layout
    kind = world.kind_of(raider)
    grid = layout.grid(kind)
    if world.furious:  # a lane can lead one against a corner again and again, and the night would never end
        raider["lane_x"] = raider["lane_y"] = 0
    route = _route(layout, kind, fronts.tile_on_route(grid, raider), world.furious)
    blocked = 0 if route is None else np.argmax(grid.weights[route[:, 1] + 1, route[:, 0] + 1] <= 0)
    if route is None or not blocked:
        raider["target"] = 0
        follow(world, raider, ())
        return
    x, y = route[blocked]
    target = layout.buildings[int(layout.occupants[y, x])]
    post = int(route[blocked - 1, 0]), int(route[blocked - 1, 1])
    if layout.rules.night.front:
        lane = fronts.lane_legs(grid, raider, route[:blocked])
        if fronts.is_caught(grid, raider, lane) and left_tonight(world) <= _LAST_FEW:  # who would hold up the dawn
            raider["lane_x"] = raider["lane_y"] = 0
            advance(world, raider)
            return
        if beside := fronts.target_in_lane(layout, lane[-1], target):
            target = beside
            post = lane[-1][0] // SUBTILE, lane[-1][1] // SUBTILE
        way = (*lane, tile_centre(post))
    else:
        way = legs(grid, raider, route[:blocked])
    raider["target"] = target.id
    raider["post_x"], raider["post_y"] = post
    follow(world, raider, way)


def arrivals(setting: Setting, night: int) -> dict[int, list[tuple[str, Tile]]]:
    """Who enters where, by tick of the night. The slow come first, so that a raid arrives together."""
    timetable: dict[int, list[tuple[str, Tile]]] = {}
    for raid in raids_on(setting, night):
        kinds = sorted(raid.units, key=lambda name: setting.rules.units[name].speed)
        column = [name for name in kinds for _ in range(raid.units[name])]
        packs = -(-len(column) // setting.rules.night.pack_size)
        span = min(packs * setting.rules.night.spawn_gap, _LONGEST_ENTRY)
        for place, name in enumerate(column):
            timetable.setdefault(raid.delay + place * packs // len(column) * span // packs, []).append(
                (name, raid.start)
            )
    return timetable


def _timetable(world: World) -> dict[int, list[tuple[str, Tile]]]:
    return world.layout.derived(("arrivals", world.day), lambda: arrivals(world.setting, world.day))


def still_to_come(world: World) -> int:
    return sum(len(entering) for tick, entering in _timetable(world).items() if tick >= world.night_ticks)


def left_tonight(world: World) -> int:
    return int((world.units["order"] == RAID).sum()) + still_to_come(world)


def _bring_in(world: World, entering: list[tuple[str, Tile]]) -> None:
    rules = world.rules
    newcomers = []
    lanes = []
    for name, tile in entering:
        x, y = (middle + world.random_below(2 * _SCATTER) - _SCATTER for middle in tile_centre(tile))
        lanes.append(fronts.draw_lane(world) if rules.night.front else (0, 0))
        in_lane = fronts.shifted(world.layout.grid(rules.units[name]), tile_centre(tile), lanes[-1])
        newcomers.append((rules.unit_number(name), (x, y) if in_lane == tile_centre(tile) else in_lane))
    rows = world.spawn(newcomers, RAID)
    rows["wants_route"] = 1
    rows["lane_x"], rows["lane_y"] = zip(*lanes, strict=True)


def run_night(world: World) -> bool:
    """One tick of the night's clock. Returns whether any raider is here or still to come."""
    timetable = _timetable(world)
    if entering := timetable.get(world.night_ticks):
        _bring_in(world, entering)
    world.night_ticks += 1
    raiding = world.units["order"] == RAID
    if world.night_ticks == world.rules.night.fury:
        world.units["wants_route"] |= raiding
    elif world.furious:
        world.remove_units(raiding & (world.units["target"] == 0) & (world.units["wants_route"] == 0))
    return bool(raiding.any()) or world.night_ticks <= max(timetable, default=-1)
