"""Plans for building, demolishing, repairing and rebuilding."""

from dataclasses import replace
from operator import attrgetter

import numpy as np

from game.content.footprints import ground_faults
from game.content.kinds import BuildingKind, Goods
from game.content.rules import SUBTILE
from game.sim.commands.kinds import Build, Demolish, Rebuild, Repair
from game.sim.commands.paying import afforded, total_cost
from game.sim.commands.plan import Plan, refused
from game.sim.commands.stepping_aside import with_units_moved
from game.sim.entities import Building, tiles_of
from game.sim.layout import Layout
from game.sim.navigation.grid import as_tiles
from game.sim.reasons import Cause, Reason
from game.sim.systems import goals, raids
from game.sim.world import World
from game.terrain import MAX_SIDE, Tile


def plan_build(world: World, command: Build) -> Plan:
    kind = world.rules.buildings.get(command.kind)
    if kind is None:
        return Plan(Reason(Cause.UNKNOWN_BUILDING, command.kind, known=tuple(world.rules.buildings)))
    if not kind.buildable:
        return refused(Cause.NOT_BUILDABLE, kind.label)
    if world.is_locked(kind):
        return refused(Cause.LOCKED, kind.label)
    end = command.to or command.at
    if end != command.at and not (world.terrain.contains(command.at) and world.terrain.contains(end)):
        return refused(Cause.OFF_MAP)
    if end != command.at and not kind.dragged:
        return refused(Cause.NOT_DRAGGED, kind.label)
    sites = drag_tiles(command.at, end, command.turn)
    turn = 0 if kind.dragged else command.turn % 4
    if len(sites) > 1:
        sites = [site for site in sites if not _needs_no_piece(world, kind, site)] or sites[:1]
    kinds = [kind if end == command.at else _kind_in_row(world, kind, site) for site in sites]
    pieces, faults = _pieces(world, [Building(0, each, site, turn) for each, site in zip(kinds, sites, strict=True)])
    if not pieces:
        ghosts = tuple(Building(0, kind, site, turn) for site in sites)
        return Plan(next(iter(faults.values())), faults=tuple(faults), builds=ghosts, cost=kind.cost)
    return _placed(world, pieces, faults, total_cost(world, [piece.kind.cost for piece in pieces]))


def _placed(world: World, pieces: list[Building], faults: dict[Tile, Reason], cost: Goods) -> Plan:
    replaced = [old for piece in pieces for tile in piece.tiles if (old := world.layout.building_at(tile))]
    skipped = replace(next(iter(faults.values())), left_out=len(faults)) if faults else None
    plan = Plan(
        warning=skipped,
        faults=tuple(faults),
        cost=cost,
        builds=tuple(pieces),
        removes=tuple(dict.fromkeys(old.id for old in replaced)),
    )
    if plan.removes and goals.protects(world, set(plan.removes)):
        return replace(plan, refusal=Reason(Cause.PROTECTED))
    closed = {tile for piece in pieces if piece.kind.passes == "nobody" for tile in piece.tiles}
    return afforded(world, with_units_moved(world, plan, closed))


def drag_tiles(start: Tile, end: Tile, turn: int = 0) -> list[Tile]:
    """An L from start to end. Every piece shares a side with the next, so walls seal and roads join."""
    along_x_first = (abs(end[0] - start[0]) >= abs(end[1] - start[1])) != bool(turn % 2)
    bend = (end[0], start[1]) if along_x_first else (start[0], end[1])
    tiles = [start]
    for goal in (bend, end):
        while tiles[-1] != goal:
            x, y = tiles[-1]
            tiles.append((x + (goal[0] > x) - (goal[0] < x), y + (goal[1] > y) - (goal[1] < y)))
    return tiles


def _needs_no_piece(world: World, kind: BuildingKind, tile: Tile) -> bool:
    """A drag runs for nothing over its own kind and what stands in for it, and a bridge's runs over its banks."""
    building = world.layout.building_at(tile)
    if building is not None and kind.name in (building.kind.name, *building.kind.replaces):
        return True
    return kind.stands_on == "water" and bool(world.terrain.walkable[tile[1], tile[0]])


def _kind_in_row(world: World, kind: BuildingKind, tile: Tile) -> BuildingKind:
    """A wall that is dragged over a road gets a gate there, and not a hole."""
    other = world.rules.buildings.get(kind.crosses_with)
    old = world.layout.building_at(tile)
    if other is None or old is None or old.kind.is_among(kind.replaces) or not old.kind.is_among(other.replaces):
        return kind
    return other if other.buildable and other.size == kind.size and not world.is_locked(other) else kind


def _pieces(world: World, wanted: list[Building]) -> tuple[list[Building], dict[Tile, Reason]]:
    raid_points = world.layout.derived("raid points", lambda: {raid.start for raid in world.setting.raids})
    hostile = tiles_of(world.units)[world.units_that("enemy")]
    sites = np.array([tile for each in wanted for tile in each.tiles] if len(hostile) else [], np.int64).reshape(-1, 2)
    enemies = set(as_tiles(hostile[np.isin(hostile @ (1, MAX_SIDE), sites @ (1, MAX_SIDE))])) if len(hostile) else ()
    camps = world.layout.those("camps", attrgetter("kind.territory"))
    pieces: list[Building] = []
    faults: dict[Tile, Reason] = {}
    for each in wanted:
        kind = each.kind
        piece = Building(world.next_id + len(pieces), kind, each.at, each.turn)
        found = {
            tile: Reason(Cause.BAD_GROUND, kind.label, ground=fault)
            for tile, fault in ground_faults(world.terrain, kind, piece.at, piece.turn).items()
        }
        for tile in piece.tiles:
            if (old := world.layout.building_at(tile)) and not (old.kind.is_among(kind.replaces) and old.kind.own):
                found[tile] = Reason(Cause.BUILDING_IN_THE_WAY, old.kind.label)
            elif tile in raid_points:
                found[tile] = Reason(Cause.ON_RAID_POINT)
            elif tile in enemies:
                found[tile] = Reason(Cause.ENEMY_IN_THE_WAY)
            elif camp := next((camp for camp in camps if _in_territory(camp, tile)), None):
                found[tile] = Reason(Cause.IN_TERRITORY, camp.kind.label)
        faults |= found
        if not found:
            pieces.append(piece)
    return pieces, faults


def _in_territory(camp: Building, tile: Tile) -> bool:
    dx, dy = (tile[axis] * SUBTILE + SUBTILE // 2 - camp.centre[axis] for axis in (0, 1))
    return dx * dx + dy * dy <= (camp.kind.territory * SUBTILE) ** 2


def plan_demolish(world: World, command: Demolish) -> Plan:
    found = {b.id: b for tile in command.tiles if (b := world.layout.building_at(tile))}
    ruins = tuple(ruin for ruin in world.ruins if not set(command.tiles).isdisjoint(world.as_it_stood(ruin).tiles))
    if ruins and not found:
        return Plan(clears=ruins)
    if not found:
        on_map = all(world.terrain.contains(tile) for tile in command.tiles)
        return refused(Cause.NOTHING_TO_DEMOLISH if on_map else Cause.OFF_MAP)
    doomed = [building for building in found.values() if world.rules.is_demolishable(building.kind)]
    if not doomed:
        kept = next(iter(found.values()))
        return refused(Cause.NOT_DEMOLISHABLE, kept.kind.label, faults=kept.tiles)
    removes = tuple(building.id for building in doomed)
    if goals.protects(world, set(removes)):
        return refused(Cause.PROTECTED, faults=command.tiles)
    closed = {tile for b in doomed for tile in b.tiles if not world.terrain.walkable[tile[1], tile[0]]}
    if closed and _strands_raiders(world.layout, removes):
        return refused(Cause.RAIDERS_LAST_WAY, faults=sorted(closed))
    percent = world.rules.town.refund_percent
    worth = total_cost(world, [world.rules.worth(building.kind) for building in doomed])
    refund = {name: -(amount * percent // 100) for name, amount in worth.items()}
    return with_units_moved(world, Plan(cost=refund, removes=removes, clears=ruins), closed)


def _strands_raiders(layout: Layout, removes: tuple[int, ...]) -> bool:
    def strands() -> bool:
        return bool(raids.stranded(layout.changed((), removes)) - raids.stranded(layout))

    return layout.latest("strands raiders", removes, strands)


def repair_cost(world: World, building: Building) -> Goods:
    share = world.damage.get(building.id, 0) * world.rules.town.repair_percent
    whole = building.kind.health * 100
    return {name: -(-amount * share // whole) for name, amount in world.rules.worth(building.kind).items()}


def plan_repair(world: World, command: Repair) -> Plan:
    damaged = [world.buildings[key] for key in sorted(world.damage) if world.buildings[key].kind.own]
    if command.at is not None:
        damaged = [building for building in damaged if command.at in building.tiles]
    if not damaged:
        return refused(Cause.NOTHING_TO_REPAIR)
    cost = total_cost(world, [repair_cost(world, building) for building in damaged])
    return afforded(world, Plan(cost=cost, repairs=tuple(building.id for building in damaged)))


def plan_rebuild(world: World, command: Rebuild) -> Plan:
    wanted = [world.as_it_stood(ruin) for ruin in world.ruins]
    if command.at is not None:
        wanted = [building for building in wanted if command.at in building.tiles]
    if not wanted:
        return refused(Cause.NOTHING_TO_REBUILD)
    pieces, faults = _pieces(world, wanted)
    if not pieces:
        return Plan(next(iter(faults.values())), faults=tuple(faults), builds=tuple(wanted))
    worth = total_cost(world, [world.rules.worth(piece.kind) for piece in pieces])
    percent = world.rules.town.rebuild_percent
    return _placed(world, pieces, faults, {name: -(-amount * percent // 100) for name, amount in worth.items()})
