"""Reading rules, and what a pack or a level lays over them."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from game.content.boons_file import read_boons
from game.content.grounds_file import read_grounds
from game.content.kinds import BuildingKind
from game.content.kinds_file import KindReader
from game.content.looks import Look
from game.content.rule_values import (
    read_colour_name,
    read_label,
    read_length,
    read_names,
    read_speed,
    read_ticks,
)
from game.content.rules import LandRules, NightRules, PackOrigin, Resource, Rules, Scoring, TownRules
from game.content.toml.table import Table

MAX_RESOURCES = 16
# A resource is a key beside these, in a stock, a goal or an action.
_KEYS = ("kind", "people", "day", "text", "optional", "last_day", "name", "about")
_NOT_INHERITED = ("cost", "label", "plural", "about", "model", "tint", "scale")
_KEPT_BY_UPGRADES = ("size", "stands_on", "passes", "heart", "enemy")


def laid_over(base: Rules, overrides: Table, origin: PackOrigin) -> Rules:
    """Mistakes are reported at their place in `overrides`."""
    merged = _merged(base.source, {key: overrides.raw(key) for key in overrides})
    rules = read_rules(overrides.of(merged, overrides.path), merged, origin)
    return replace(rules, landscapes=base.landscapes)


def _merged(base: dict[str, Any], overrides: dict[str, Any]) -> dict[str, Any]:
    merged = {key.lower(): value for key, value in base.items()}
    for key, value in overrides.items():
        old = merged.get(key.lower())
        merged[key.lower()] = _merged(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
    return merged


def read_rules(table: Table, source: dict[str, Any], origin: PackOrigin) -> Rules:
    resources = _resources(table.table("resources"))
    buildings = _with_upgrades_filled_in(table.table("buildings"))
    units = table.table("units")
    building_names = read_names(buildings, "health")
    unit_names = read_names(units, "health")
    grounds = read_grounds(table.table("grounds"), resources, building_names)
    reader = KindReader(resources, [ground.name for ground in grounds], building_names, unit_names)
    rules = Rules(
        stock=table.counts("stock", resources),
        town=_town(table.table("town"), resources, building_names),
        night=_night(table.table("night")),
        resources=resources,
        grounds=grounds,
        buildings={name: reader.building(name, buildings.table(name)) for name in building_names},
        units={name: reader.unit(name, units.table(name)) for name in unit_names},
        origin=origin,
        source=source,
        land=_land(table.table("land")),
        score=_score(table.table("score"), resources),
        boons=read_boons(table.table("boons"), resources, dict.fromkeys([*building_names, *unit_names])),
    )
    for name, kind in rules.buildings.items():
        if not kind.enemy and any(rules.units[pupil].enemy for pupil in kind.trains):
            buildings.table(name).advise("trains", "the town's own buildings can't train enemies.")
        if kind.upgrade_of:
            _check_upgrade(buildings.table(name), kind, rules.buildings[kind.upgrade_of])
    table.finish()
    return rules


def _with_upgrades_filled_in(buildings: Table) -> Table:
    """An upgrade takes the keys that it lacks from the kind that it is made of."""
    entries = {name: buildings.raw(name) for name in buildings}
    filled = dict(entries)
    for name, entry in entries.items():
        base = (
            entries.get(str(_merged(entry, {}).get("upgrade_of")).strip().lower()) if isinstance(entry, dict) else None
        )
        if isinstance(base, dict):
            inherited = {key: value for key, value in _merged(base, {}).items() if key not in _NOT_INHERITED}
            filled[name] = _merged(inherited | {"buildable": False}, entry)
    return buildings if filled == entries else buildings.of(filled, buildings.path)


def _check_upgrade(table: Table, kind: BuildingKind, base: BuildingKind) -> None:
    if base.upgrade_of:
        table.report("upgrade_of", f'"{base.name}" is itself an upgrade, so it can have none.')
    for key in _KEPT_BY_UPGRADES:
        if getattr(kind, key) != getattr(base, key):
            table.report(key, f'an upgrade keeps the {key} of "{base.name}". Remove this key.')
    if kind.buildable:
        table.report("buildable", "an upgrade is bought on its building, so it can't be buildable.")


def _land(table: Table) -> LandRules:
    land = LandRules(climb_percent=table.integer("climb_percent", 0, high=400))
    table.finish()
    return land


def _score(table: Table, resources: Collection[str]) -> Scoring:
    income = tuple((name, points) for name, points in table.counts("income", resources).items() if points)
    score = Scoring(table.integer("night", 0), table.integer("raider", 0), income)
    table.finish()
    return score


def _resources(table: Table) -> dict[str, Resource]:
    names = read_names(table, most=MAX_RESOURCES)
    for name in set(names) & set(_KEYS):
        table.report(name, f'"{name}" can\'t name a resource, since levels use that word. Choose another.')
    return {name: _resource(name, table.table(name)) for name in names if name not in _KEYS}


def _resource(name: str, table: Table) -> Resource:
    tint = read_colour_name(table, "tint")
    colour = read_colour_name(table, "colour", tint or "stone_dark")
    icon = table.text("icon", "").lower()
    look = Look(icon or name, tint, stand_in=Look("stone", colour))
    resource = Resource(name, read_label(table, "label", name.replace("_", " ")), colour, icon, look)
    table.finish()
    return resource


def _town(table: Table, resources: dict[str, Resource], buildings: Collection[str]) -> TownRules:
    town = TownRules(
        refund_percent=table.integer("refund_percent", high=100),
        repair_percent=table.integer("repair_percent", high=1000),
        meal=table.integer("meal", high=100),
        free_walk=read_length(table, "free_walk", high=4096),
        loss_per_tile=round(table.number("loss_percent_per_tile", high=100) * 10),
        least_percent=table.integer("least_percent", high=100),
        eats=table.choice("eats", resources, "food"),
        damage_loss_percent=table.integer("damage_loss_percent", 0, high=100),
        rebuild_percent=table.integer("rebuild_percent", 0, high=1000),
        mourning_days=table.integer("mourning_days", 0, high=100),
        boon_every=table.integer("boon_every", 0, high=100),
        without=tuple(table.choices("without", buildings)),
    )
    if "eats" not in table and town.eats not in resources:
        table.report("eats", 'there is no "food" among the resources. Say what people eat, as in eats = "fish".')
    table.finish()
    return town


def _night(table: Table) -> NightRules:
    night = NightRules(
        fury=read_ticks(table, "fury_after"),
        spawn_gap=read_ticks(table, "spawn_gap"),
        arrow_speed=read_speed(table, "arrow_speed", 100),
        breach_percent=table.integer("breach_percent", high=1000),
        sentry_sight=read_length(table, "sentry_sight"),
        pack_size=table.integer("pack_size", 1, low=1, high=100),
        front=read_length(table, "front", 0, high=8),
        help_reach=read_length(table, "help_reach", 0),
        rouse_reach=read_length(table, "rouse_reach", 0),
        spare_doomed=table.flag("spare_doomed"),
        shut_gates=table.flag("shut_gates"),
        recharge_by_day=table.flag("recharge_by_day", True),
        hurry=table.integer("hurry", 1, low=1, high=8),
    )
    table.finish()
    return night
