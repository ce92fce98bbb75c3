"""The names that a level gives to things and triggers. They are gathered first, so that any line may use any."""

from collections.abc import Iterator
from typing import Any

from game.base.problems import quoted, suggestion
from game.content.rules import Rules
from game.content.scenario.conditions import Who
from game.content.sides import SIDES
from game.content.toml.table import Table

LONGEST_NAME = 100


class Names:
    def __init__(self, data: dict[str, Any], rules: Rules) -> None:
        triggers = list(_entries(data, "triggers"))
        actions = [action for trigger in triggers for action in _entries(trigger, "do")]
        spawned = [
            a | {"kind": a.get("unit") or a.get("building")} for a in actions if as_word(a.get("kind")) == "spawn"
        ]
        self.actions = {as_word(action.get("kind")) for action in actions}  # the kinds that the level uses
        self.kinds: dict[str, str] = {}  # of the first thing with each name
        self._things: dict[str, str] = {}  # each name as it is first spelled
        self._triggers = {as_word(trigger["name"]) for trigger in triggers if trigger.get("name")}
        self._rules = rules
        for thing in (*_entries(data, "buildings"), *_entries(data, "units"), *spawned):
            if isinstance(name := thing.get("name"), str) and name.strip():
                spelled = self._things.setdefault(as_word(name), " ".join(name.split()))
                self.kinds.setdefault(spelled, as_word(thing.get("kind")))

    def spelled(self, name: str) -> str:
        """Nothing, if no thing has that name."""
        return self._things.get(as_word(name), "")

    def given(self, table: Table) -> str:
        """The name that an entry gives its thing."""
        return self.spelled(table.text("name", "", longest=LONGEST_NAME))

    def who(self, table: Table, default: str | None = None) -> Who | None:
        """None if it is left out, or after reporting."""
        written = table.raw("who", default, '"..."')
        word = as_word(written or "")
        if word in self._things:
            return Who("name", self._things[word])
        if word in SIDES:
            return Who("side", word)
        if word in self._rules.units or word in self._rules.buildings:
            return Who("kind", word)
        if written is not None and "who" in table:
            close = suggestion(word, [*self._things, *SIDES, *self._rules.units, *self._rules.buildings][:200])
            message = f"nothing is called {quoted(written)}. Give a unit or a building that name. {close}"
            table.document.report(table.path_to("who"), message, code="unknown-name", unknown_word=word)
        return None

    def own_name(self, trigger: Table) -> str:
        return as_word(trigger.text("name", "", longest=LONGEST_NAME))

    def trigger(self, table: Table, key: str) -> str:
        word = as_word(table.text(key))
        if key in table and word not in self._triggers:
            advice = suggestion(word, sorted(self._triggers)) if self._triggers else "Give one that name."
            table.report(key, f"no trigger is called {quoted(word)}. {advice}", code="unknown-name")
        return word


def as_word(value: object) -> str:
    return " ".join(str(value).lower().split())


def _entries(data: dict[str, Any], key: str) -> Iterator[dict[str, Any]]:
    """Whatever has the wrong shape is left for the readers to report."""
    found: Any = next((value for name, value in data.items() if name.lower() == key), [])
    for entry in found if isinstance(found, list) else [found]:
        if isinstance(entry, dict):
            yield {name.lower(): value for name, value in entry.items()}
