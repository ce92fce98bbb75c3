"""What the game shows before a click, as the JSON-like values that programs read."""

from typing import Any

from game.sim.commands.consequences import foresee
from game.sim.commands.plan import Plan
from game.sim.entities import tile_of
from game.sim.sight import building_sight, unit_sight
from game.sim.world import World
from game.terrain import Tile


def preview_of(world: World, plan: Plan) -> dict[str, Any]:
    """Of a plan that builds or upgrades. Every key is always there."""
    ahead = foresee(world, plan)
    harvest = ahead.harvest
    return {
        "id": (plan.upgrade or plan.builds[0]).id,
        "sight": ahead.sight.tiles if ahead.sight else [],
        "yields": dict(harvest.goods) if harvest else {},
        "neighbours": [
            {"id": each.building.id, "kind": each.building.kind.name, "amount": each.amount + each.joined}
            for each in (harvest.neighbours if harvest else ())
        ],
        "others": {key: dict(change) for key, change in ahead.others.items()},
        "income": dict(ahead.income),
        "people": ahead.people,
        "blinds": dict(ahead.blinds),
        "uncrewed": sorted(ahead.uncrewed),
        "in_danger": sorted(ahead.danger.all),
        "behind_walls": sorted(ahead.danger.behind_walls),
    }


def sight_of(world: World, key: int) -> list[Tile]:
    if (kind := world.kind_with_id(key)) is None or kind.weapon is None:
        return []
    if (unit := world.unit(key)) is None:
        return building_sight(world.layout, world.buildings[key]).tiles
    return unit_sight(world.layout, world.kind_of(unit), tile_of(unit)).tiles if kind.weapon.arrows else []
