"""What the nights after tonight will bring, and what is new in each."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace

from game.content.kinds import UnitKind
from game.content.scenario.triggers import StartRaid
from game.content.things import Raid
from game.sim.setting import Setting, scaled_raids
from game.sim.systems.conditions import holds
from game.sim.systems.goals import last_night
from game.sim.world import DAY, NIGHT, World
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

    def work_out() -> list[ComingNight]:
        expected = scaled_raids(_sent_by_triggers(world), world.raids_percent)
        return _raided_after(world.setting, world.day, (*world.setting.raids, *expected))

    enemies = int(world.units_that("enemy").sum())
    nights = world.layout.latest("coming nights", (world.day, world.fired, enemies), work_out)
    return [night for night in nights if last is None or night.number <= last]


def _sent_by_triggers(world: World) -> tuple[Raid, ...]:
    """Those that the next dawns will set off if all else stays as it is."""
    sent = []
    for place, trigger in enumerate(world.level.triggers):
        raids = [action.raid for action in trigger.actions if isinstance(action, StartRaid)]
        if not raids or (place in world.fired and not trigger.repeat):
            continue
        for day in range(world.day + 1, world.day + 1 + _MOST_NIGHTS):
            before, after = replace(world, day=day - 1, phase=NIGHT), replace(world, day=day, phase=DAY)
            if holds(after, trigger.when) and not holds(before, trigger.when):
                sent += [replace(raid, night=day) for raid in raids]
                if not trigger.repeat:
                    break
    return tuple(sent)


def _raided_after(setting: Setting, day: int, raids: tuple[Raid, ...]) -> list[ComingNight]:
    kinds = defaultdict[int, Counter[str]](Counter)
    sides = defaultdict[int, Counter[str]](Counter)
    for raid in raids:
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
