"""Reading conditions, and the goals and hints that are made of them."""

from collections.abc import Sequence

from game.content.entries.names import Names
from game.content.entries.placing import Placing, named_tile
from game.content.rule_values import read_ticks
from game.content.rules import Rules
from game.content.scenario.conditions import CONDITION_KINDS, Condition, Goal, Hint, Who
from game.content.sides import TOWN
from game.content.things import MAX_DAY, MAX_UNITS
from game.content.toml.table import Table

MAX_CONDITIONS = 2_000  # in a level, with their parts
_MOST_PARTS = 32
_DEEPEST = 8
_LONGEST_GOAL = 200
_LONGEST_TIME = 86_400  # seconds


class ConditionReader:
    def __init__(self, rules: Rules, names: Names, placing: Placing) -> None:
        self._rules = rules
        self._names = names
        self._placing = placing
        self._count = 0

    def goals(self, table: Table, entry: int, added: bool = False) -> list[Goal]:
        """A stock of several resources is a goal for each, unless it has a text of its own."""
        known_problems = len(table.document.problems)
        last_day = table.integer("last_day", low=1, high=MAX_DAY) if "last_day" in table else None
        text = " ".join(table.text("text", "", longest=_LONGEST_GOAL).split())
        optional = table.flag("optional")
        conditions = self._alternatives(table, 1)
        if (
            conditions
            and conditions[0].kind == "reach"
            and not conditions[0].to
            and "ground" not in self._names.actions
        ):
            self._placing.check_destination(table, conditions[0].at)
        sound = len(table.document.problems) == known_problems
        if conditions:
            table.finish()
        if text and conditions:
            conditions = [_all_of(conditions)]
        return [
            Goal(**vars(condition), last_day=last_day, optional=optional, added=added, text=text, entry=entry)
            for condition in conditions
            if sound
        ]

    def hint(self, table: Table) -> Hint:
        text = table.text("text")
        due = [when] if "when" in table and (when := self.under(table, "when")) else []
        if "day" in table:
            day = table.integer("day", low=1, high=MAX_DAY)
            due += [Condition("day", day), Condition("not", parts=(Condition("day", day + 1),))]
        if phase := table.choice("phase", ("day", "night"), "" if "when" in table else "day"):
            due.append(Condition("phase", subject=phase))
        hint = Hint(text, _all_of(due), self._end_of_hint(table))
        table.finish()
        return hint

    def _end_of_hint(self, table: Table) -> Condition | None:
        if isinstance(table.raw("until", ""), dict):
            return self.under(table, "until")
        word = table.choice("until", [*self._rules.buildings, *self._rules.units, "moved"], "")
        count = table.integer("count", 1, low=1)
        if word == "moved":
            return Condition("moved")
        return Condition("alive", count, who=Who("kind", word)) if word else None

    def under(self, table: Table, key: str) -> Condition | None:
        """The one that a key holds, or None after reporting."""
        if table.raw(key, example='{ kind = "day", day = 2 }') is None:
            return None
        known_problems = len(table.document.problems)
        inner = table.table(key)
        return self._condition(inner, 1) if len(table.document.problems) == known_problems else None

    def _condition(self, table: Table, depth: int) -> Condition | None:
        known_problems = len(table.document.problems)
        conditions = self._alternatives(table, depth)
        sound = len(table.document.problems) == known_problems
        if conditions:
            table.finish()
        return _all_of(conditions) if conditions and sound else None

    def _alternatives(self, table: Table, depth: int) -> list[Condition]:
        """One, but for a stock. None if its kind is unknown."""
        self._count += 1
        if self._count > MAX_CONDITIONS:
            table.report("kind", f"the level has more than the limit of {MAX_CONDITIONS:,} conditions.")
            table.document.raise_problems()
        kind = table.choice("kind", CONDITION_KINDS)
        if kind != "stock":
            return [self._of_kind(kind, table, depth)] if kind else []
        stock = [Condition(kind, table.integer(name, low=1), name) for name in self._rules.resources if name in table]
        if not stock:
            table.advise("kind", "this names no resource. Add one, such as wood = 100.")
            table.finish()
        return stock

    def _of_kind(self, kind: str, table: Table, depth: int) -> Condition:
        match kind:
            case "survive":
                return Condition(kind, table.integer("nights", low=1, high=MAX_DAY))
            case "population":
                return Condition(kind, table.integer("people", low=1))
            case "build":
                building = table.choice("building", self._rules.buildings)
                return Condition(kind, table.integer("count", 1, low=1), building)
            case "destroy":
                return self._destroy(table)
            case "reach" | "enter" | "escort":
                return self._in_area(kind, table)
            case "alive" | "protect":
                return Condition(kind, table.integer("count", 1, low=1), who=self._names.who(table))
            case "health":
                return Condition(kind, table.integer("percent", low=1, high=100), who=self._names.who(table))
            case "score":
                return Condition(kind, table.integer("points", low=1))
            case "dies":
                return Condition(kind, who=self._names.who(table))
            case "day" | "night" if kind in table:
                return Condition(kind, table.integer(kind, low=1, high=MAX_DAY))
            case "day" | "night":
                return Condition("phase", subject=kind)
            case "time":
                after = self._names.trigger(table, "after") if "after" in table else ""
                return Condition(kind, read_ticks(table, "seconds", _LONGEST_TIME), after)
            case "fired":
                return Condition(kind, subject=self._names.trigger(table, "trigger"))
            case "moved":
                return Condition(kind)
            case _:
                parts = self._parts(table, depth)
                return Condition(kind, len(parts) if kind == "all" else 1, parts=parts)

    def _destroy(self, table: Table) -> Condition:
        if "who" in table:
            return Condition("dies", who=self._names.who(table))
        at = table.tile("at") if "at" in table else None
        camps = self._placing.enemy_buildings(at)
        if not camps and self._placing.has_land and not self._names.actions & {"spawn", "side"}:
            where = f"at {named_tile(at)}" if at else "in this level"
            table.advise("at", f'there is no camp {where} to destroy. Add a building with kind = "camp".', at)
        return Condition("destroy", len(camps), next((camp.kind for camp in camps), ""), at)

    def _in_area(self, kind: str, table: Table) -> Condition:
        at = self._placing.tile_on_map(table, "at")
        to = self._placing.tile_on_map(table, "to") if "to" in table else None
        who = self._names.who(table, None if kind == "escort" else "")
        if kind == "enter":
            return Condition(kind, table.integer("count", 1, 1, MAX_UNITS), "", at, to, who or Who("side", TOWN))
        return Condition(kind, at=at, to=to, who=who)

    def _parts(self, table: Table, depth: int) -> tuple[Condition, ...]:
        if depth >= _DEEPEST:
            table.report("of", f"conditions lie within each other more than {_DEEPEST} deep.")
            return ()
        tables = table.one_or_more("of", _MOST_PARTS, '[{ kind = "day", day = 2 }]')
        return tuple(filter(None, (self._condition(part, depth + 1) for part in tables)))


def _all_of(conditions: Sequence[Condition]) -> Condition:
    return conditions[0] if len(conditions) == 1 else Condition("all", len(conditions), parts=tuple(conditions))
