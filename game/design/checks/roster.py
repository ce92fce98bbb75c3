"""The units and buildings that a level can ever hold, and the sides that they can be on."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from game.content.kinds import BuildingKind, Kind, UnitKind
from game.content.level import Level
from game.content.scenario.conditions import Who
from game.content.scenario.triggers import Action, ChangeSide, JoinRaid, SpawnBuilding, SpawnUnits, StartRaid, Unlock
from game.content.sides import ENEMY, side_of
from game.content.things import Placed, Raid

Deed = tuple[Action, float]  # with the most times that it is done


@dataclass(eq=False)
class Group:
    """Things of one kind, name and first side."""

    usual: Kind
    name: str
    kinds: dict[str, Kind]  # what they are on each side that they can be on
    count: float = 0
    placed: list[Placed] = field(default_factory=list)  # by the level itself
    brought: list[Placed] = field(default_factory=list)  # by triggers and raids
    made: bool = False  # the town builds, trains or houses more
    raiding: bool = False

    @property
    def is_building(self) -> bool:
        return isinstance(self.usual, BuildingKind)

    @property
    def kind_names(self) -> set[str]:
        """An upgrade counts as what it was, too."""
        base = self.usual.upgrade_of if isinstance(self.usual, BuildingKind) else ""
        return {self.usual.name, base or self.usual.name}

    @property
    def places(self) -> list[Placed]:
        return self.placed + self.brought

    def is_of(self, who: Who | None) -> bool:
        """On any of its sides."""
        if who is None:
            return any(isinstance(kind, UnitKind) and kind.leader for kind in self.kinds.values())
        if who.by == "side":
            kind = self.kinds.get(who.word)
            return kind is not None and not (isinstance(kind, UnitKind) and kind.worker)
        if who.by == "name":
            return self.name == who.word
        return who.word in self.kind_names and side_of(self.usual) in self.kinds


class Roster:
    def __init__(self, level: Level, deeds: Sequence[Deed]) -> None:
        self._rules = level.rules
        self._groups: dict[tuple[bool, str, str, str], Group] = {}
        self._by_word: dict[str, list[Group]] = defaultdict(list)
        self._found: dict[Who | None, list[Group]] = {}
        self.locked = level.locked - {action.building for action, _ in deeds if isinstance(action, Unlock)}
        self.buildable = tuple(kind for kind in level.rules.buildable if kind.name not in self.locked)
        for building, things in ((True, level.buildings), (False, level.units)):
            for placed in things:
                self._add(building, placed, 1).placed.append(placed)
        for raid in level.raids:
            self._add_raid(raid, 1)
        for action, times in deeds:
            if isinstance(action, SpawnUnits):
                self._add(False, action.unit, action.count * times).brought.append(action.unit)
            elif isinstance(action, SpawnBuilding):
                self._add(True, action.building, times).brought.append(action.building)
            elif isinstance(action, StartRaid):
                self._add_raid(action.raid, times)
        self._make(True, (kind.name for kind in self.buildable))
        self._make(False, (kind.name for kind in level.rules.unit_kinds if kind.worker))
        changes = {action for action, _ in deeds if isinstance(action, ChangeSide)}
        while True:  # a captured building may be upgraded and train units, whose side may change in turn
            upgrades = [upgrade for _, kind in self.building_kinds() for upgrade in level.rules.upgrades_of(kind)]
            self._make(True, (kind.name for kind in upgrades if kind.name not in self.locked))
            self._make(False, [name for _, kind in self.building_kinds() if not kind.enemy for name in kind.trains])
            if not sum(map(self._change_side, changes)):
                break
        for action, _ in deeds:
            for group in self._search(action.raiders) if isinstance(action, JoinRaid) else ():
                group.raiding |= ENEMY in group.kinds

    @property
    def groups(self) -> Iterable[Group]:
        return self._groups.values()

    def building_kinds(self) -> list[tuple[Group, BuildingKind]]:
        return [(g, kind) for g in self.groups for kind in g.kinds.values() if isinstance(kind, BuildingKind)]

    def made_kinds(self) -> list[BuildingKind]:
        """Those that the town can build, or upgrade to."""
        return [group.usual for group in self.groups if group.made and isinstance(group.usual, BuildingKind)]

    def of(self, who: Who | None) -> list[Group]:
        if who not in self._found:
            self._found[who] = self._search(who)
        return self._found[who]

    def _search(self, who: Who | None) -> list[Group]:
        candidates = self._by_word[who.word] if who and who.by != "side" else self.groups
        return [group for group in candidates if group.is_of(who)]

    def _add(self, building: bool, thing: Placed, count: float, apart: str = "") -> Group:
        key = building, thing.kind, thing.name, thing.side or apart
        if key not in self._groups:
            usual = self._rules.buildings[thing.kind] if building else self._rules.units[thing.kind]
            kind = self._on_side(usual, thing.side)
            self._groups[key] = Group(usual, thing.name, {side_of(kind): kind})
            for word in {*self._groups[key].kind_names, thing.name}:
                self._by_word[word].append(self._groups[key])
        self._groups[key].count += count
        return self._groups[key]

    def _add_raid(self, raid: Raid, times: float) -> None:
        for name, count in raid.units.items():
            group = self._add(False, Placed(name, raid.start), count * times, "raiding")
            group.brought.append(Placed(name, raid.start))
            group.raiding = True

    def _make(self, building: bool, names: Iterable[str]) -> None:
        for name in names:
            self._add(building, Placed(name, (0, 0)), math.inf, "made").made = True

    def _change_side(self, change: ChangeSide) -> bool:
        """Returns whether that is news."""
        groups = [group for group in self._search(change.who) if change.side not in group.kinds]
        for group in groups:
            group.kinds[change.side] = self._on_side(group.usual, change.side)
        return bool(groups)

    def _on_side(self, usual: Kind, side: str) -> Kind:
        if isinstance(usual, BuildingKind):
            return self._rules.building_kind(usual.name, side)
        return self._rules.unit_kind(usual.name, side)
