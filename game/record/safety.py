"""What a loaded world must satisfy, because compiled code checks no bounds.

Only what would crash or hang the game belongs here. A world that merely breaks a rule of play must open.
"""

from game.content.entries.triggers import MAX_ACTIONS
from game.content.rules import SUBTILE
from game.content.sides import SIDE_NUMBERS
from game.content.things import MAX_RAIDS, MAX_UNITS
from game.sim.entities import NO_GAP, ORDERS, RECHARGES
from game.sim.setting import MAX_RAIDS_PERCENT
from game.sim.world import DAY, LOST, NIGHT, PLAYING, WON, World

_LAST_ID = 2**26  # half of what the id buffer can tell apart, which leaves room to play on


class DamageError(ValueError):
    """Stored data that no Tilehold wrote."""


def require(condition: object, what: str) -> None:
    if not condition:
        raise DamageError(f"bad {what}")


def require_safe(world: World) -> None:
    require(world.phase in (DAY, NIGHT) and world.outcome in (PLAYING, WON, LOST), "phase")
    require(world.day > 0 and world.night_ticks >= 0 and 0 < world.next_id <= _LAST_ID, "counters")
    require(all(0 <= kind < len(world.rules.units) for kind in world.fallen), "fallen")
    require(0 <= world.raids_percent <= MAX_RAIDS_PERCENT, "raids percent")
    require(0 < world.random_state < 2**31 - 1 or not world.level.rules.night.front, "random state")
    _require_safe_scenario(world)
    _require_safe_arrows(world)
    _require_safe_buildings(world)
    _require_safe_units(world)
    _require_safe_routes(world)


def _require_safe_arrows(world: World) -> None:
    arrows = world.arrows
    known = (arrows["weapon"] >= 0) & (arrows["weapon"] < len(world.rules.weapons))
    require((known & (arrows["flight"] > 0)).all(), "arrows")


def _require_safe_scenario(world: World) -> None:
    level = world.level
    require(all(0 <= place < len(level.triggers) for place in (*world.fired, *world.still_true)), "triggers")
    for (left, top, right, bottom), ground in world.ground_changes:
        on_map = level.terrain.contains((left, top)) and level.terrain.contains((right, bottom))
        require(on_map and 0 <= ground < len(level.rules.grounds), "changed ground")
    require(len(world.ground_changes) <= MAX_ACTIONS and len(world.started_raids) <= MAX_RAIDS, "changes")
    enemies = {name for name, kind in level.rules.units.items() if kind.enemy}
    for _, start, units, delay in world.started_raids:
        raiders = units and all(name in enemies and count > 0 for name, count in units)
        require(raiders and level.terrain.contains(start) and delay >= 0, "started raid")
    require(sum(count for _, _, units, _ in world.started_raids for _, count in units) <= MAX_UNITS, "started raids")


def _require_safe_buildings(world: World) -> None:
    keys = list(world.buildings)
    require(keys == sorted(keys) and all(0 < key < world.next_id for key in keys), "building ids")
    for building in world.buildings.values():
        require(0 <= building.turn < 4, "building turn")
        require(all(map(world.terrain.contains, building.tiles)), "building place")
    require(all(key in world.buildings and damage > 0 for key, damage in world.damage.items()), "damage")
    require(all(key in world.buildings for key in world.unpaid), "unpaid buildings")
    require(all(key in world.buildings and world.terrain.contains(to) for key, to in world.rallies.items()), "rallies")
    for ruin in world.ruins:
        known = ruin[0] in world.rules.buildings and 0 <= ruin[3] < 4
        require(known and all(map(world.terrain.contains, world.as_it_stood(ruin).tiles)), "ruins")


def _require_safe_units(world: World) -> None:
    units = world.units
    width = world.terrain.width
    height = world.terrain.height
    limits = {"kind": len(world.rules.units), "order": len(ORDERS), "id": world.next_id, "walking": 2}
    limits |= {"post_x": width, "post_y": height, "side": len(SIDE_NUMBERS)}
    limits |= dict.fromkeys(("route_wait", "pause", "reload", *RECHARGES, "stunned", "full_health"), NO_GAP)
    for prefix in ("", "way_", "next_"):
        limits |= {f"{prefix}x": width * SUBTILE, f"{prefix}y": height * SUBTILE}
    for column, limit in limits.items():
        require(((units[column] >= 0) & (units[column] < limit)).all(), f"unit {column}")
    keys = units["id"].tolist()
    require(keys == sorted(set(keys) - {0, *world.buildings}), "unit ids")


def _require_safe_routes(world: World) -> None:
    require(set(world.routes) == set(world.units["id"][world.units["walking"] == 1].tolist()), "routes")
    leg_ends = [(x // SUBTILE, y // SUBTILE) for route in world.routes.values() for x, y in route]
    queued = [tile for queue in world.queues.values() for tile in queue if not isinstance(tile, int)]
    require(all(map(world.terrain.contains, leg_ends + queued)), "routes")
