"""Raids that grow night by night, from whichever enemies the rules have."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from game.content.kinds import UnitKind
from game.content.rules import Rules
from game.terrain import Tile

Role = Callable[[UnitKind], bool]

NIGHTS = 6
# Each night's toughness in all. Where raiders come one by one, as in Classic, towns are far weaker too.
_IN_PACKS = (125, 250, 470, 950, 1900, 3600)
_IN_FILE = (100, 170, 240, 330, 440, 600)
_GROWTH = 1.4  # of each night after those
_TOUGHEST = 120_000  # which keeps a night of the frailest within the limit on units
_MOST_KINDS = 4  # of specialists in a night
_SPECIALISTS = 0.5  # their share of a night
_LATER = 8  # seconds between one way's raid and the next


def runs(kind: UnitKind) -> bool:
    return bool(kind.prefers)


def shoots(kind: UnitKind) -> bool:
    return bool(kind.weapon and kind.weapon.arrows) and not bombards(kind)


def bombards(kind: UnitKind) -> bool:
    return bool(kind.weapon and kind.weapon.aims == "buildings")


def smashes(kind: UnitKind) -> bool:
    return bool(kind.weapon and kind.weapon.siege > kind.weapon.damage and kind.weapon.is_plain)


def is_shielded(kind: UnitKind) -> bool:
    return bool(kind.armour) and not (kind.climbs or kind.flies or smashes(kind) or bombards(kind))


def climbs(kind: UnitKind) -> bool:
    return kind.climbs


def flies(kind: UnitKind) -> bool:
    return kind.flies


def crushes(kind: UnitKind) -> bool:
    return bool(kind.weapon and kind.weapon.splash and not kind.weapon.arrows)


def enemies_of(rules: Rules) -> list[UnitKind]:
    return [kind for kind in rules.units.values() if kind.enemy and kind.weapon]


def _toughness(kind: UnitKind) -> float:
    return kind.health * (1 + kind.armour / 10) * (1.5 if kind.flies or shoots(kind) or bombards(kind) else 1)


def plan_raids(
    rules: Rules, roles: Sequence[Role], entries: list[Tile], strength: float, nights: int, random: np.random.Generator
) -> list[dict[str, Any]]:
    """The first enemy is the rank and file. From night 2, each night brings in the kind that fills the next role."""
    common, *others = enemies_of(rules)
    specialists = [kind for role in roles if (kind := next(filter(role, others), None))]
    raids = []
    usual = _IN_PACKS if rules.night.pack_size > 1 else _IN_FILE
    for night in range(1, nights + 1):
        toughness = usual[min(night, NIGHTS) - 1] * _GROWTH ** max(night - NIGHTS, 0)
        left = min(toughness * strength, _TOUGHEST) * random.uniform(0.95, 1.05)
        fronts = min(len(entries), 1 if night < 4 else night - 2 if night >= NIGHTS else 2)
        bands = [Counter[str]() for _ in range(fronts)]
        known = [kind for kind in specialists[: night - 1] if _toughness(kind) < left * _SPECIALISTS]
        tonight = known if night == NIGHTS else known[-2:]
        if night > NIGHTS:  # the newest, and some of the others
            tonight = [*(known[place] for place in random.permutation(len(known) - 1)), *known[-1:]][-_MOST_KINDS:]
        share = left * min(_SPECIALISTS, 0.2 * len(tonight)) / max(len(tonight), 1)
        for number, kind in enumerate(tonight):
            count = max(round(share / _toughness(kind)), 1)
            bands[number % fronts][kind.name] += count
            left -= count * _toughness(kind)
        for number, band in enumerate(bands):
            count = max(round(left / _toughness(common) * (1 if number else 2) / (fronts + 1)), 1)
            first = 1 if night == 3 else night % 2 if night > 3 else 0  # each way is met alone before all are
            entry = entries[(first + number) % len(entries)]
            delay = {"delay": _LATER * number} if number else {}
            raids.append({"night": night, "from": entry, "units": {common.name: count, **band}, **delay})
    return raids
