"""Where on the map a level's triggers watch and act."""

from collections.abc import Iterator
from typing import NamedTuple

from game.base.lines import capitalised
from game.content.level import Level
from game.content.scenario.conditions import Area, Condition
from game.content.scenario.triggers import (
    Action,
    AddGoals,
    ChangeGround,
    SpawnBuilding,
    SpawnUnits,
    StartRaid,
    Trigger,
)
from game.terrain import Tile
from game.words.amounts import describe_units


class TriggerPlace(NamedTuple):
    entry: int
    area: Area
    text: str


def trigger_places(level: Level) -> Iterator[TriggerPlace]:
    for trigger in level.triggers:
        found = [(part.area, f"on {part.kind}") for part in trigger.when.with_parts() if part.area]
        found += [place for action in trigger.actions for place in _places_of(action, level)]
        for area, words in found:
            yield TriggerPlace(trigger.entry, area, f"{_title(trigger)}: {words}")


def _title(trigger: Trigger) -> str:
    return capitalised(trigger.name) or f"Trigger {trigger.entry + 1}"


def _places_of(action: Action, level: Level) -> Iterator[tuple[Area, str]]:
    rules = level.rules
    match action:
        case SpawnUnits(unit, count):
            yield _tiles(unit.at), f"spawns {unit.name or rules.units[unit.kind].counted(count)}"
        case SpawnBuilding(building):
            kind = rules.buildings[building.kind]
            yield _tiles(building.at, kind.turned_size(building.turn)), f"spawns {building.name or kind.label}"
        case StartRaid(raid):
            yield _tiles(raid.start), f"raid of {describe_units(raid.units, rules)}"
        case ChangeGround(area, ground):
            yield area, f"becomes {rules.grounds[ground].label}"
        case AddGoals(goals):
            parts: list[Condition] = [part for number in goals for part in level.goals[number].with_parts()]
            yield from ((part.area, f"{part.kind} goal") for part in parts if part.area)


def _tiles(at: Tile, size: Tile = (1, 1)) -> Area:
    return Area(*at, at[0] + size[0] - 1, at[1] + size[1] - 1)
