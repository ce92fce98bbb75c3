"""A level as its designer wrote it. It never changes during play."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from game.content.kinds import Goods
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.content.rules import Rules
from game.content.scenario.conditions import Condition, Goal, Hint
from game.content.scenario.triggers import Action, SpawnUnits, StartRaid, Trigger, Unlock
from game.content.things import Decoration, Placed, Raid
from game.terrain import Terrain


@dataclass(frozen=True, eq=False)
class Level:
    name: str
    about: str
    briefing: str
    ending: str
    terrain: Terrain
    rules: Rules
    stock: Goods
    people: int  # who live in the keep, and need no house
    buildings: tuple[Placed, ...]
    units: tuple[Placed, ...]
    raids: tuple[Raid, ...]
    goals: tuple[Goal, ...]  # its own, and then those that triggers add
    hints: tuple[Hint, ...]
    source: dict[str, Any]  # as written, for embedding in a save
    triggers: tuple[Trigger, ...] = ()
    decorations: tuple[Decoration, ...] = ()
    art: str = ""  # the Tiled map whose tile art it shows: its path from the root of the pack, or an absolute one
    landscape: str = DEFAULT_LANDSCAPE

    def actions(self) -> Iterator[Action]:
        return (action for trigger in self.triggers for action in trigger.actions)

    def conditions(self) -> Iterator[Condition]:
        """With all their parts."""
        whole: list[Condition | None] = [*self.goals, *(trigger.when for trigger in self.triggers)]
        whole += [condition for hint in self.hints for condition in (hint.when, hint.until)]
        return (part for condition in filter(None, whole) for part in condition.with_parts())

    @cached_property
    def enemies(self) -> frozenset[str]:
        """The kinds of unit that raid it or stand on it, from the start or by a trigger."""
        raids = (*self.raids, *(action.raid for action in self.actions() if isinstance(action, StartRaid)))
        placed = (*self.units, *(action.unit for action in self.actions() if isinstance(action, SpawnUnits)))
        standing = (each.kind for each in placed if self.rules.unit_kind(each.kind, each.side).enemy)
        return frozenset(standing).union(*(raid.units for raid in raids))

    @cached_property
    def unlockable(self) -> frozenset[str]:
        """The buildings that wait for a trigger."""
        return frozenset(action.building for action in self.actions() if isinstance(action, Unlock))

    @cached_property
    def locked(self) -> frozenset[str]:
        """Those, and the ones that it does without."""
        return self.unlockable | set(self.rules.town.without)

    @cached_property
    def lacking(self) -> frozenset[str]:
        """The kinds of building that can never be built here, and the soldiers that only those would train."""
        never = self.locked - self.unlockable
        kinds = self.rules.buildings.values()
        gone = {kind.name for kind in kinds if never & {kind.name, kind.upgrade_of}}
        trained = {name for kind in kinds if kind.name not in gone for name in kind.trains}
        return frozenset(gone | ({name for kind in kinds for name in kind.trains} - trained))

    @cached_property
    def name_counts(self) -> Counter[str]:
        return Counter(thing.name for thing in (*self.buildings, *self.units))

    @cached_property
    def trigger_places(self) -> Mapping[str, list[int]]:
        """By name."""
        places: dict[str, list[int]] = {}
        for place, trigger in enumerate(self.triggers):
            places.setdefault(trigger.name, []).append(place)
        return places

    @cached_property
    def timers(self) -> Mapping[str, int]:
        """The most ticks that any condition waits after each trigger, or after the start, which has no name."""
        times = sorted((each.amount, each.subject) for each in self.conditions() if each.kind == "time")
        return {name: ticks for ticks, name in times}
