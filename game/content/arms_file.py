"""Reading a kind's weapon, torch and abilities."""

from game.content.kinds import AIMS, Ability, Weapon
from game.content.rule_values import read_label, read_length, read_names, read_ticks
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.content.toml.table import Table

_MOST_ABILITIES = 8


def read_weapon(table: Table) -> Weapon:
    damage = table.integer("damage", low=1)
    weapon = Weapon(
        damage=damage,
        range=_range(table),
        reload=read_ticks(table, "reload"),
        arrows=table.flag("arrows"),
        siege=table.integer("siege", damage, low=1),
        range_per_step=read_length(table, "range_per_step", 0),
        most_range=read_length(table, "most_range", 32),
        range_per_step_above=read_length(table, "range_per_step_above", 0),
        least_range=read_length(table, "least_range", 0),
        needs_sight=table.flag("needs_sight"),
        pierces=table.flag("pierces"),
        splash=read_length(table, "splash", 0, high=8),
        windup=_optional_ticks(table, "windup"),
        aims=table.choice("aims", AIMS, AIMS[0]) or AIMS[0],
        missile=table.text("missile", "").lower(),
    )
    if weapon.windup and not weapon.splash:
        table.report("windup", "a blow with a windup lands on an area. Give its radius, as in splash = 1.5.")
    if weapon.follows_land and not weapon.arrows:
        table.report("arrows", "only a weapon with arrows = true can have needs_sight or range_per_step_above.")
    table.finish()
    return weapon


def read_torch(table: Table) -> Weapon:
    damage = table.integer("damage", low=1)
    reach = _range(table)
    missile = table.text("missile", "torch").lower()
    torch = Weapon(
        damage, reach, read_ticks(table, "reload"), True, damage, 0, reach, needs_sight=True, missile=missile
    )
    table.finish()
    return torch


def read_abilities(table: Table) -> tuple[Ability, ...]:
    return tuple(read_ability(table.table(key), key) for key in read_names(table, "reload", _MOST_ABILITIES))


def read_ability(table: Table, key: str = "") -> Ability:
    harmless = any(effect in table for effect in ("stun", "heal", "repair"))
    ability = Ability(
        name=table.text("name"),
        damage=table.integer("damage", 0) if harmless else table.integer("damage", low=1),
        range=read_length(table, "range"),
        radius=read_length(table, "radius"),
        reload=read_ticks(table, "reload"),
        stun=_optional_ticks(table, "stun"),
        heal=table.integer("heal", 0),
        repair=table.integer("repair", 0),
        key=key,
        about=read_label(table, "about", ""),
        icon=table.text("icon", "").lower(),
        stars=table.integer("stars", 0),
    )
    table.finish()
    return ability


def _range(table: Table) -> int:
    return round(table.number("range", low=0.7, high=32) * SUBTILE)


def _optional_ticks(table: Table, key: str) -> int:
    return round(table.number(key, 0, high=60) * TICKS_PER_SECOND)
