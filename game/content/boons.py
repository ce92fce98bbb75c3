"""A boon changes some kinds for the rest of a level."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.base.lines import capitalised
from game.content.kinds import BuildingKind, Goods, UnitKind, Weapon
from game.content.looks import Look

_FASTEST_PACE = 250


@dataclass(frozen=True)
class Change:
    """Each is added to what the kind has."""

    health_percent: int = 0
    damage_percent: int = 0
    range: int = 0
    range_per_step_above: int = 0
    yield_percent: int = 0
    reach: int = 0  # of what it gathers
    neighbour_reach: int = 0  # of the neighbours that raise its rent
    pace_percent: int = 0
    beds: int = 0
    fireproof: bool = False

    @property
    def helps_in_a_fight(self) -> bool:
        return any((self.health_percent, self.damage_percent, self.range, self.range_per_step_above, self.beds))


@dataclass(frozen=True)
class Boon:
    name: str
    label: str
    about: str
    look: Look
    changes: Mapping[str, Change]  # by kind; a building's upgrades change with it
    climb_percent: int
    give: Goods
    stars: int = 0  # of its pack's campaign, that unlock it

    @property
    def title(self) -> str:
        return capitalised(self.label)

    @property
    def helps_in_a_fight(self) -> bool:
        return bool(self.climb_percent) or any(change.helps_in_a_fight for change in self.changes.values())

    def changed_unit(self, kind: UnitKind) -> UnitKind:
        if (change := self.changes.get(kind.name)) is None:
            return kind
        return replace(kind, health=_more(kind.health, change.health_percent), weapon=_weapon(kind.weapon, change))

    def changed_building(self, kind: BuildingKind) -> BuildingKind:
        if (change := self.changes.get(kind.name) or self.changes.get(kind.upgrade_of)) is None:
            return kind
        gathers = kind.gathers
        rent = kind.rent
        if gathers:
            per_tile = _more(gathers.per_tile, change.yield_percent)
            gathers = replace(gathers, reach=gathers.reach + change.reach, per_tile=per_tile)
        if rent:
            further = change.neighbour_reach
            near = (replace(n, reach=n.reach + further) if n.amount > 0 and n.reach else n for n in rent.neighbours)
            rent = replace(rent, neighbours=tuple(near))
        return replace(
            kind,
            health=_more(kind.health, change.health_percent),
            weapon=_weapon(kind.weapon, change),
            yields={name: _more(amount, change.yield_percent) for name, amount in kind.yields.items()},
            gathers=gathers,
            rent=rent,
            pace=min(kind.pace + change.pace_percent, _FASTEST_PACE),
            beds=kind.beds + change.beds,
            burns=kind.burns and not change.fireproof,
        )


def _more(value: int, percent: int) -> int:
    """It stays within what the rules could have said, however many boons there are."""
    return min((value * (100 + percent) + 50) // 100, max(value, 10**6))


def _weapon(weapon: Weapon | None, change: Change) -> Weapon | None:
    return weapon and replace(
        weapon,
        damage=_more(weapon.damage, change.damage_percent),
        siege=_more(weapon.siege, change.damage_percent),
        range=weapon.range + change.range,
        most_range=weapon.most_range + change.range + 4 * change.range_per_step_above,
        range_per_step_above=weapon.range_per_step_above + change.range_per_step_above * weapon.follows_land,
    )
