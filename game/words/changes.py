"""What an upgrade or a boon changes and what an ability does, read from the rules."""

from collections.abc import Collection

from game.base.lines import capitalised
from game.content.boons import Boon
from game.content.kinds import AIMS, Ability, BuildingKind, Kind, UnitKind, Weapon
from game.content.rules import SUBTILE, TICKS_PER_SECOND, Rules
from game.words.amounts import describe_goods

# By what is measured: its value, or whether it holds.
_Figures = dict[str, str | bool]


def in_tiles(length: int) -> str:
    return f"{round(length / SUBTILE * 20) / 20:g}"


def in_seconds(ticks: int) -> str:
    return f"{ticks / TICKS_PER_SECOND:g} s"


def describe_changes(before: Kind, after: Kind, rules: Rules) -> list[str]:
    """Such as "Range 7 (was 5)", with what matters most first."""
    old = _figures(before, rules)
    new = _figures(after, rules)
    texts = []
    for name in new | old:
        was, now = old.get(name, False), new.get(name, False)
        if was == now:
            continue
        if isinstance(now, str):
            texts.append(f"{name} {now} (was {was})" if was else f"{name} {now}")
        else:
            texts.append(name if now else f"No longer: {name[0].lower()}{name[1:]}")
    return texts


def _figures(kind: Kind, rules: Rules) -> _Figures:
    figures = _weapon_figures(kind.weapon) if kind.weapon else {}
    if isinstance(kind, BuildingKind):
        figures |= _building_figures(kind, rules)
    return figures | {"Health": str(kind.health)}


def _weapon_figures(weapon: Weapon) -> _Figures:
    by_height = bool(weapon.range_per_step_above)
    return {
        "Damage": str(weapon.damage),
        "Range": in_tiles(weapon.range),
        "Reload": in_seconds(weapon.reload),
        "Hits a crowd, but no fliers": bool(weapon.splash),
        "Pierces armour": weapon.pierces,
        f"Aims at the {weapon.aims}": weapon.aims != AIMS[0],
        "Range gained per step of height": by_height and in_tiles(weapon.range_per_step_above),
        "Longest range": by_height and in_tiles(weapon.most_range),
    }


def _building_figures(kind: BuildingKind, rules: Rules) -> _Figures:
    figures: _Figures = {f"Trains {rules.units[name].plural}": True for name in kind.trains}
    if gathers := kind.gathers:
        figures["Reach"] = str(gathers.reach)
        figures[f"{capitalised(rules.resources[gathers.resource].label)} from each tile"] = (
            f"{gathers.per_tile / 100:g}"
        )
    if rent := kind.rent:
        figures["Rent"] = str(rent.amount)
        figures |= {f"{rules.buildings[rule.kind].title} within": str(rule.reach) for rule in rent.neighbours}
    counts = {"Beds": kind.beds, "Workers": kind.workers, "Crew": kind.crew}
    return figures | {
        "Yields": describe_goods(kind.yields, rules),
        "Upkeep": describe_goods(kind.upkeep, rules),
        **{name: str(count) for name, count in counts.items()},
        "Pace": f"{kind.pace}%",
        "Safe from torches": not kind.burns,
    }


def describe_boon(boon: Boon, rules: Rules, lacking: Collection[str] = ()) -> list[str]:
    """Kinds that change alike are named together."""
    after = rules.with_boon(boon)
    kinds: dict[str, list[str]] = {}
    for name in (name for name in boon.changes if name not in lacking):
        old, new = (each.buildings.get(name) or each.units[name] for each in (rules, after))
        for text in describe_changes(old, new, rules):
            kinds.setdefault(text, []).append(old.plural)
    changes: dict[str, list[str]] = {}
    for text, plurals in kinds.items():
        changes.setdefault(capitalised(", ".join(plurals)), []).append(text[0].lower() + text[1:])
    texts = [f"{who}: {', '.join(what)}" for who, what in changes.items()]
    if boon.climb_percent:
        texts.append(f"A step up takes {after.land.climb_percent}% longer (was {rules.land.climb_percent}%)")
    if any(boon.give.values()):
        texts.append(f"{describe_goods(boon.give, rules, '+')} now")
    return texts


def describe_fighter(kind: UnitKind) -> list[str]:
    """The figures by which one is weighed against another."""
    texts = [f"Armour {kind.armour}, taken off each arrow"] if kind.armour else []
    if weapon := kind.weapon:
        reach = f", range {in_tiles(weapon.range)}" if weapon.arrows else ""
        texts.insert(0, f"Damage {weapon.damage} every {in_seconds(weapon.reload)}{reach}")
    return texts


def describe_ability(ability: Ability) -> list[str]:
    effects = {
        f"{ability.damage} damage": ability.damage,
        f"stuns for {in_seconds(ability.stun)}": ability.stun,
        f"heals {ability.heal}": ability.heal,
        f"mends {ability.repair}": ability.repair,
    }
    return [
        capitalised(", ".join(text for text, amount in effects.items() if amount)),
        f"Range {in_tiles(ability.range)}, radius {in_tiles(ability.radius)}",
        f"Recharges in {in_seconds(ability.reload)}",
    ]
