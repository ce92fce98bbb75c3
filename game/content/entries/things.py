"""Reading a level's buildings, units and raids."""

from collections import Counter

from game.content.entries.names import Names
from game.content.entries.placing import Placing
from game.content.kinds import Kind
from game.content.rules import TICKS_PER_SECOND, Rules
from game.content.sides import SIDES, TOWN, side_of
from game.content.things import MAX_DAY, MAX_UNITS, Placed, Raid
from game.content.toml.table import Table


class ThingReader:
    """An entry that is wrong is reported, and gives None."""

    def __init__(self, rules: Rules, names: Names, placing: Placing) -> None:
        self._rules = rules
        self._names = names
        self._placing = placing
        self._raiders: Counter[int] = Counter()  # by night

    def building(self, table: Table) -> Placed | None:
        placed = self.placed_building(table, "kind")
        table.finish()
        return placed if placed and self._placing.add_building(table, placed) else None

    def unit(self, table: Table) -> Placed | None:
        placed = self.placed_unit(table, "kind")
        table.finish()
        if placed is None:
            return None
        enemy = self._rules.unit_kind(placed.kind, placed.side).enemy
        return placed if self._placing.check_standing(table, "at", f"the {placed.kind}", placed.at, enemy) else None

    def placed_building(self, table: Table, key: str) -> Placed | None:
        """Its kind is under `key`. Where it stands isn't checked."""
        kind = self._rules.buildings.get(table.choice(key, self._rules.buildings))
        return self._placed(table, kind, table.integer("turn", 0, high=3))

    def placed_unit(self, table: Table, key: str) -> Placed | None:
        kind = self._rules.units.get(table.choice(key, self._rules.units))
        return self._placed(table, kind, worker=bool(kind and kind.worker))

    def _placed(self, table: Table, kind: Kind | None, turn: int = 0, worker: bool = False) -> Placed | None:
        at = table.tile("at")
        name = self._names.given(table)
        health = table.integer("health", 0, low=1)
        side = table.choice("side", SIDES, "")
        if kind is None or at is None:
            return None
        if worker and name:  # it must not come and go as workers do
            side = side or TOWN
        elif side == side_of(kind):
            side = ""
        entry = table.path[-1]
        return Placed(kind.name, at, turn, entry if isinstance(entry, int) else 0, name, health, side)

    def raid(self, table: Table) -> Raid | None:
        night = table.integer("night", low=1, high=MAX_DAY)
        start = table.tile("from")
        units = self.raiders(table)
        before = self._raiders[night]
        self._raiders[night] = self._raiders[night] + sum(units.values())
        if self._raiders[night] > MAX_UNITS:
            if before <= MAX_UNITS:
                table.report("units", f"night {night} has more than the limit of {MAX_UNITS:,} raiders.")
            units = {}
        delay = self.delay(table)
        table.finish()
        if start is None or not self._placing.check_standing(table, "from", "the raid", start, enemy=True):
            return None
        return Raid(night, start, units, delay, int(table.path[-1])) if units else None

    def raiders(self, table: Table) -> dict[str, int]:
        known_problems = len(table.document.problems)
        listed = table.raw("units", {})
        keys = map(str.lower, listed) if isinstance(listed, dict) else ()
        friends = [name for name in keys if name in self._rules.units and not self._rules.units[name].enemy]
        for name in friends:
            table.table("units").advise(name, f"{name} can't raid, since its rules lack enemy = true.")
        enemies = [name for name, kind in self._rules.units.items() if kind.enemy]
        units = table.counts("units", [*enemies, *friends], high=MAX_UNITS)
        units = {name: count for name, count in units.items() if name not in friends}
        if not units and len(table.document.problems) == known_problems:
            table.advise("units", "this raid has nobody in it. Add units = { raider = 3 }.")
        return units

    @staticmethod
    def delay(table: Table) -> int:
        return round(table.number("delay", 0, high=90) * TICKS_PER_SECOND)
