"""STATE: a world as the JSON that commands print and programs read."""

from typing import Any

import numpy as np

from game.base.arrays import Record
from game.content.rules import TICKS_PER_SECOND
from game.content.scenario.conditions import Goal
from game.content.sides import side_of
from game.content.things import Raid
from game.sim.entities import RECHARGES, Building, tile_of
from game.sim.hashing import world_hash
from game.sim.systems import burning, economy, raids
from game.sim.systems.goals import given_goals, has_failed
from game.sim.systems.rents import rents
from game.sim.world import NIGHT, World
from game.words.goals import describe_goal


def describe(world: World) -> dict[str, Any]:
    counts = np.bincount(world.terrain.ground.ravel(), minlength=len(world.rules.grounds))
    names = {key: name for name, keys in world.names.items() for key in keys}
    in_danger = set(world.endangered) if world.phase == NIGHT else burning.danger(world.layout, world.day).all
    uncrewed = economy.uncrewed(world)
    return {
        "name": world.level.name,
        "pack": world.rules.origin.id,
        "size": [world.terrain.width, world.terrain.height],
        "ground": {ground.name: count for ground, count in zip(world.rules.grounds, counts.tolist(), strict=True)},
        "day": world.day,
        "phase": world.phase,
        "outcome": world.outcome,
        "stock": dict(world.stock),
        "people": economy.population(world),
        "buildings": [
            _building(world, building)
            | {"name": names.get(key), "uncrewed": key in uncrewed, "in_danger": key in in_danger}
            for key, building in world.buildings.items()
        ],
        "units": [_unit(world, unit) | {"name": names.get(int(unit["id"]))} for unit in world.units],
        "goals": [_goal(world, number, goal) for number, goal in given_goals(world)],
        "raids": [_raid(raid) for raid in raids.raids_on(world.setting, world.day)],
        "raids_percent": world.raids_percent,
        "ruins": [{"kind": kind, "at": [x, y]} for kind, x, y, _ in world.ruins],
        "boons": list(world.boons),
        "offer": list(world.offer),
        "abilities": _abilities(world),
        "hash": world_hash(world),
    }


def _building(world: World, building: Building) -> dict[str, Any]:
    return {
        "id": building.id,
        "kind": building.kind.name,
        "at": list(building.at),
        "health": world.health_of(building),
        "side": side_of(building.kind),
        "rent": rents(world.layout).get(building.id),
        "rally": list(world.rallies[building.id]) if building.id in world.rallies else None,
    }


def _abilities(world: World) -> list[dict[str, Any]]:
    if (leader := world.leader()) is None:
        return []
    return [
        {"name": ability.key or None, "ready_in": int(leader[column]) / TICKS_PER_SECOND}
        for ability, column in zip(world.abilities_of(leader), RECHARGES, strict=False)
    ]


def _unit(world: World, unit: Record) -> dict[str, Any]:
    kind = world.kind_of(unit)
    return {
        "id": int(unit["id"]),
        "kind": kind.name,
        "at": list(tile_of(unit)),
        "health": int(unit["health"]),
        "side": side_of(kind),
    }


def _goal(world: World, number: int, goal: Goal) -> dict[str, Any]:
    return {
        "text": describe_goal(goal, world.level),
        "met": number in world.goals_met,
        "optional": goal.optional,
        "failed": has_failed(world, number),
    }


def _raid(raid: Raid) -> dict[str, Any]:
    return {
        "night": raid.night,
        "from": list(raid.start),
        "units": dict(raid.units),
        "delay": raid.delay / TICKS_PER_SECOND,
    }
