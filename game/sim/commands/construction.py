"""Plans for building, demolishing, repairing and training."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from game.content.footprints import ground_faults
from game.content.kinds import BuildingKind, Goods
from game.content.rules import SUBTILE
from game.sim.commands.kinds import Build, Demolish, Repair, Train
from game.sim.commands.plan import Plan, refused
from game.sim.commands.stepping_aside import with_units_moved
from game.sim.entities import Building, tiles_of
from game.sim.navigation.grid import as_tiles
from game.sim.navigation.legs import free_tiles
from game.sim.reasons import Cause, Reason
from game.sim.systems import economy, goals, raids
from game.sim.systems.routing import taken_posts
from game.sim.world import World
from game.terrain import Tile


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
    pieces, faults = _pieces(world, kind, sites, turn)
    if not pieces:
        ghosts = tuple(Building(0, kind, site, turn) for site in sites)
        return Plan(next(iter(faults.values())), faults=tuple(faults), builds=ghosts, cost=kind.cost)
    replaced = [old for piece in pieces for tile in piece.tiles if (old := world.layout.building_at(tile))]
    skipped = replace(next(iter(faults.values())), left_out=len(faults)) if faults else None
    plan = Plan(
        warning=skipped,
        faults=tuple(faults),
        cost=_total(world, [piece.kind.cost for piece in pieces]),
        builds=tuple(pieces),
        removes=tuple(dict.fromkeys(old.id for old in replaced)),
    )
    if plan.removes and goals.protects(world, set(plan.removes)):
        return replace(plan, refusal=Reason(Cause.PROTECTED))
    closed = {tile for piece in pieces for tile in piece.tiles} if kind.passes == "nobody" else set()
    return _afforded(world, with_units_moved(world, plan, closed))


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


def _pieces(
    world: World, kind: BuildingKind, sites: list[Tile], turn: int
) -> tuple[list[Building], dict[Tile, Reason]]:
    raid_points = {raid.start for raid in world.setting.raids}
    enemies = set(as_tiles(tiles_of(world.units)[world.units_that("enemy")]))
    camps = world.layout.derived("camps", lambda: [b for b in world.buildings.values() if b.kind.territory])
    pieces: list[Building] = []
    faults: dict[Tile, Reason] = {}
    for site in sites:
        piece = Building(world.next_id + len(pieces), kind, site, turn)
        found = {
            tile: Reason(Cause.BAD_GROUND, kind.label, ground=fault)
            for tile, fault in ground_faults(world.terrain, kind, site, turn).items()
        }
        for tile in piece.tiles:
            if (old := world.layout.building_at(tile)) and not (old.kind.name in kind.replaces and old.kind.own):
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
    if not found:
        on_map = all(world.terrain.contains(tile) for tile in command.tiles)
        return refused(Cause.NOTHING_TO_DEMOLISH if on_map else Cause.OFF_MAP)
    doomed = [building for building in found.values() if building.kind.buildable]
    if not doomed:
        kept = next(iter(found.values()))
        return refused(Cause.NOT_DEMOLISHABLE, kept.kind.label, faults=kept.tiles)
    removes = tuple(building.id for building in doomed)
    if goals.protects(world, set(removes)):
        return refused(Cause.PROTECTED, faults=command.tiles)
    closed = {tile for b in doomed for tile in b.tiles if not world.terrain.walkable[tile[1], tile[0]]}
    if closed and raids.stranded(world.layout.changed((), removes)) - raids.stranded(world.layout):
        return refused(Cause.RAIDERS_LAST_WAY, faults=sorted(closed))
    percent = world.rules.town.refund_percent
    refund = {name: -(amount * percent // 100) for name, amount in _total(world, [b.kind.cost for b in doomed]).items()}
    return with_units_moved(world, Plan(cost=refund, removes=removes), closed)


def repair_cost(world: World, building: Building) -> Goods:
    share = world.damage.get(building.id, 0) * world.rules.town.repair_percent
    whole = building.kind.health * 100
    return {name: -(-amount * share // whole) for name, amount in building.kind.cost.items()}


def plan_repair(world: World, command: Repair) -> Plan:
    damaged = [world.buildings[key] for key in sorted(world.damage) if world.buildings[key].kind.own]
    if command.at is not None:
        damaged = [building for building in damaged if command.at in building.tiles]
    if not damaged:
        return refused(Cause.NOTHING_TO_REPAIR)
    cost = _total(world, [repair_cost(world, building) for building in damaged])
    return _afforded(world, Plan(cost=cost, repairs=tuple(building.id for building in damaged)))


def plan_train(world: World, command: Train) -> Plan:
    trainers = [b for b in world.buildings.values() if command.kind in b.kind.trains and not b.kind.enemy]
    asked = (building for building in trainers if command.at is None or command.at in building.tiles)
    trainer = min(asked, key=lambda building: building.id in world.unpaid, default=None)
    pupil = world.rules.units.get(command.kind)
    if trainer is None or pupil is None:
        return refused(
            Cause.NO_TRAINER_THERE if command.at else Cause.NO_TRAINER, pupil.label if pupil else command.kind
        )
    cost = pupil.cost
    if trainer.id in world.unpaid:
        return Plan(Reason(Cause.UNPAID, trainer.kind.label), cost=cost)
    if not economy.civilians(world):
        return Plan(Reason(Cause.NOBODY_TO_TRAIN), cost=cost)
    grid = world.layout.friends
    door = max(trainer.surroundings, key=lambda tile: (grid.is_open(tile), world.layout.leads_to_keep(tile)))
    spots = free_tiles(grid, door, 1, taken_posts(world)) if grid.is_open(door) else []
    if not spots:
        return Plan(Reason(Cause.NO_ROOM_OUTSIDE, trainer.kind.label), cost=cost)
    return _afforded(world, Plan(cost=cost, recruit=(world.rules.unit_number(command.kind), spots[0])))


def _total(world: World, costs: Iterable[Goods]) -> dict[str, int]:
    total: Counter[str] = Counter()
    for cost in costs:
        total.update(cost)
    return {name: total[name] for name in world.rules.resources if total[name]}


def _afforded(world: World, plan: Plan) -> Plan:
    lacks = {world.rules.resources[name].label: amount - world.stock[name] for name, amount in plan.cost.items()}
    short = {label: amount for label, amount in lacks.items() if amount > 0}
    if short and not plan.refusal:
        return replace(plan, refusal=Reason(Cause.TOO_DEAR, short=short))
    return plan
