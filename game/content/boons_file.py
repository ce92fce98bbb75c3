"""Reading the [boons] of the rules."""

from collections.abc import Collection

from game.content.boons import Boon, Change
from game.content.looks import Look
from game.content.rule_values import read_label, read_length, read_names
from game.content.toml.table import Table

_MOST_BOONS = 32


def read_boons(table: Table, resources: Collection[str], kinds: Collection[str]) -> dict[str, Boon]:
    return {name: _boon(name, table.table(name), resources, kinds) for name in read_names(table, most=_MOST_BOONS)}


def _boon(name: str, table: Table, resources: Collection[str], kinds: Collection[str]) -> Boon:
    changes = table.table("changes")
    boon = Boon(
        name=name,
        label=read_label(table, "label", name.replace("_", " ")),
        about=table.text("about", "", longest=200),
        look=Look(table.text("icon", "goal_flag").lower(), stand_in=Look("goal_flag")),
        changes={kind: _change(changes.table(kind)) for kind in kinds if kind in changes},
        climb_percent=table.integer("climb_percent", 0, high=200),
        give=table.counts("give", resources),
        stars=table.integer("stars", 0),
    )
    changes.finish()
    table.finish()
    return boon


def _change(table: Table) -> Change:
    change = Change(
        health_percent=table.integer("health_percent", 0, high=400),
        damage_percent=table.integer("damage_percent", 0, high=400),
        range=read_length(table, "range", 0, high=4),
        range_per_step_above=read_length(table, "range_per_step_above", 0, high=1),
        yield_percent=table.integer("yield_percent", 0, high=400),
        reach=table.integer("reach", 0, high=4),
        neighbour_reach=table.integer("neighbour_reach", 0, high=4),
        pace_percent=table.integer("pace_percent", 0, high=150),
        beds=table.integer("beds", 0, high=10),
        fireproof=table.flag("fireproof"),
    )
    table.finish()
    return change
