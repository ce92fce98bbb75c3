"""What the nights after tonight will bring, and what is new in each."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import lru_cache

from game.content.kinds import UnitKind
from game.sim.setting import Setting
from game.sim.systems.goals import last_night
from game.sim.world import World
from game.words.fronts import bearing_of

_MOST_NIGHTS = 3


@dataclass(frozen=True)
class ComingNight:
    number: int
    kinds: tuple[tuple[UnitKind, int], ...]  # the new ones first, and then the strongest
    sides: tuple[tuple[str, int], ...]  # each a bearing, with how many come from it
    new_kinds: frozenset[str]
    new_sides: frozenset[str]

    @property
    def size(self) -> int:
        return sum(count for _, count in self.kinds)


def coming_nights(world: World) -> list[ComingNight]:
    """The next few with a raid, as far as the game can last."""
    last = last_night(world)
    return [night for night in _raided_after(world.setting, world.day) if last is None or night.number <= last]


@lru_cache(maxsize=1)
def _raided_after(setting: Setting, day: int) -> list[ComingNight]:
    kinds = defaultdict[int, Counter[str]](Counter)
    sides = defaultdict[int, Counter[str]](Counter)
    for raid in setting.raids:
        night = max(raid.night, day)  # all that are already known count as one
        kinds[night].update(raid.units)
        sides[night][bearing_of(setting, raid.start)] += sum(raid.units.values())
    known_kinds, known_sides = set(kinds.pop(day, ())), set(sides.pop(day, ()))
    nights = []
    for number in sorted(kinds)[:_MOST_NIGHTS]:
        units = [(setting.rules.units[name], count) for name, count in kinds[number].items()]
        units.sort(key=lambda each: (each[0].name in known_kinds, -each[0].health))
        new = frozenset(kinds[number].keys() - known_kinds), frozenset(sides[number].keys() - known_sides)
        nights.append(ComingNight(number, tuple(units), tuple(sides[number].most_common()), *new))
        known_kinds.update(kinds[number])
        known_sides.update(sides[number])
    return nights
