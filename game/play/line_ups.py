"""Who comes in a raid that the player calls."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from game.base.problems import InputError
from game.content import load_level
from game.content.packs.finding import pack_or_its_base
from game.content.rules import Rules

_FIRST_COUNT = 5


@dataclass(frozen=True)
class LineUp:
    units: tuple[tuple[str, int], ...] = ()
    source: str = ""  # the level and the night that it is taken from

    @property
    def size(self) -> str:
        total = sum(count for _, count in self.units)
        return f"{total:,} {'enemy' if total == 1 else 'enemies'}"

    def with_count(self, name: str, count: int) -> "LineUp":
        return LineUp(tuple(each for each in (dict(self.units) | {name: count}).items() if each[1]))


def first_line_up(rules: Rules) -> LineUp:
    return LineUp(tuple((kind.name, _FIRST_COUNT) for kind in rules.unit_kinds if kind.enemy)[:1])


@lru_cache(maxsize=1)  # since it reads every level
def pack_line_ups(rules: Rules) -> tuple[LineUp, ...]:
    """Each night of each sound level in their pack, less the enemies that these rules lack."""
    enemies = {kind.name for kind in rules.unit_kinds if kind.enemy}
    found: list[LineUp] = []
    for path in pack_or_its_base(rules.origin).levels:
        with suppress(InputError):
            level = load_level(path)
            nights: dict[int, Counter[str]] = defaultdict(Counter)
            for raid in level.raids:
                nights[raid.night].update({name: count for name, count in raid.units.items() if name in enemies})
            found += (
                LineUp(tuple(units.items()), f"{level.name}, night {night}")
                for night, units in sorted(nights.items())
                if units
            )
    return tuple(found)
