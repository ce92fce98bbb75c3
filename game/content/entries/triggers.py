"""Reading triggers and their actions."""

import re
from dataclasses import replace

from game.content.entries.conditions import ConditionReader
from game.content.entries.names import LONGEST_NAME, Names
from game.content.entries.placing import Placing
from game.content.entries.things import ThingReader
from game.content.looks import Look
from game.content.rules import Rules
from game.content.scenario.conditions import Area, Goal
from game.content.scenario.triggers import (
    Action,
    AddGoals,
    ChangeGround,
    ChangeSide,
    End,
    Give,
    JoinRaid,
    MoveCamera,
    PlaySound,
    Say,
    SpawnBuilding,
    SpawnUnits,
    StartRaid,
    Trigger,
    Unlock,
)
from game.content.sides import SIDES
from game.content.things import MAX_UNITS, Raid
from game.content.toml.table import Table

ACTION_KINDS = (
    *("say", "sound", "give", "take", "spawn", "raid", "attack", "side", "ground", "unlock", "goal", "camera"),
    *("win", "lose"),
)
MAX_ACTIONS = 2_000  # in a level
MAX_ADDED_GOALS = 20
LONGEST_SPEECH = 400
_MOST_SPAWNED = 1_000


class TriggerReader:
    def __init__(
        self,
        rules: Rules,
        names: Names,
        placing: Placing,
        things: ThingReader,
        conditions: ConditionReader,
        goals: list[Goal],
    ) -> None:
        """The goals that triggers add are appended to `goals`."""
        self._rules = rules
        self._names = names
        self._placing = placing
        self._things = things
        self._conditions = conditions
        self._goals = goals
        self._action_count = 0
        self._added_goals = 0

    def trigger(self, table: Table) -> Trigger | None:
        entry = int(table.path[-1])
        when = self._conditions.under(table, "when")
        steps = table.one_or_more("do", MAX_ACTIONS, '[{ kind = "say", text = "Hello." }]')
        self._action_count += len(steps)
        if self._action_count > MAX_ACTIONS:
            table.report("do", f"the level has more than the limit of {MAX_ACTIONS:,} actions.")
            table.document.raise_problems()
        actions = tuple(filter(None, (self._sound_action(step, entry) for step in steps)))
        name = self._names.own_name(table)
        repeat = table.flag("repeat")
        table.finish()
        return Trigger(when, actions, name, repeat, entry) if when else None

    def _sound_action(self, table: Table, entry: int) -> Action | None:
        known_problems = len(table.document.problems)
        if not (kind := table.choice("kind", ACTION_KINDS)):
            return None
        action = self._action(kind, table, entry)
        table.finish()
        return action if len(table.document.problems) == known_problems else None

    def _action(self, kind: str, table: Table, entry: int) -> Action | None:
        match kind:
            case "say":
                return self._say(table)
            case "give" | "take":
                return self._give(table, 1 if kind == "give" else -1)
            case "spawn":
                return self._spawn(table)
            case "raid":
                start = self._placing.tile_on_map(table, "from")
                raid = Raid(0, start or (0, 0), self._things.raiders(table), self._things.delay(table), entry)
                return StartRaid(raid, table.flag("now"))
            case "attack":
                who = self._names.who(table)
                return JoinRaid(who) if who else None
            case "sound":
                return PlaySound(re.sub(r"\.(wav|ogg)$", "", table.text("sound").strip().lower()))
            case "side":
                who = self._names.who(table)
                side = table.choice("side", SIDES)
                return ChangeSide(who, side) if who else None
            case "ground":
                at = self._placing.tile_on_map(table, "at") or (0, 0)
                to = self._placing.tile_on_map(table, "to") if "to" in table else None
                ground = table.choice("ground", self._rules.ground_numbers)
                return ChangeGround(Area.between(at, to or at), self._rules.ground_numbers.get(ground, 0))
            case "unlock":
                return Unlock(table.choice("building", self._rules.buildings))
            case "goal":
                return self._add_goals(table, entry)
            case "camera":
                return MoveCamera(self._placing.tile_on_map(table, "at") or (0, 0))
            case _:
                return End(kind == "win", table.text("text", "", longest=LONGEST_SPEECH))

    def _say(self, table: Table) -> Say:
        text = table.text("text", longest=LONGEST_SPEECH)
        speaker = " ".join(table.text("speaker", "", longest=LONGEST_NAME).split())
        written = table.text("portrait", "").lower()
        if re.search(r"\.(png|jpe?g|gif|webp)$", written):
            table.report(
                "portrait", 'a portrait is a unit, a kind or a model. For models/jo.png, write portrait = "jo".'
            )
        look = self._look_of(written or speaker)
        return Say(text, speaker, look or (Look(written, stand_in=Look("villager")) if written else None))

    def _look_of(self, word: str) -> Look | None:
        """Of a named thing or a kind."""
        name = self._names.kinds.get(self._names.spelled(word), word.lower())
        kind = self._rules.units.get(name) or self._rules.buildings.get(name)
        return kind.look if kind else None

    def _give(self, table: Table, sign: int) -> Give:
        goods = {name: sign * table.integer(name, low=1) for name in self._rules.resources if name in table}
        people = sign * table.integer("people", 0, low=1, high=MAX_UNITS)
        if not goods and not people:
            table.report("kind", "this names no resource. Add one, such as wood = 20.")
        return Give(goods, people)

    def _spawn(self, table: Table) -> SpawnUnits | SpawnBuilding | None:
        if "building" in table:
            building = self._things.placed_building(table, "building")
            if building:
                self._placing.check_on_map(table, building)
            return SpawnBuilding(replace(building, entry=0)) if building else None
        unit = self._things.placed_unit(table, "unit")
        count = table.integer("count", 1, low=1, high=_MOST_SPAWNED)
        if unit:
            self._placing.tile_on_map(table, "at")
        return SpawnUnits(replace(unit, entry=0), count) if unit else None

    def _add_goals(self, table: Table, entry: int) -> AddGoals | None:
        self._added_goals += 1
        if self._added_goals == MAX_ADDED_GOALS + 1:
            table.report("kind", f"triggers add more than the limit of {MAX_ADDED_GOALS} goals.")
        if table.raw("goal", example='{ kind = "survive", nights = 3 }') is None:
            return None
        first = len(self._goals)
        self._goals += self._conditions.goals(table.table("goal"), entry, added=True)
        return AddGoals(tuple(range(first, len(self._goals))))
