"""Why a condition can never hold. Goals and triggers are judged alike."""

from collections.abc import Container
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.base.problems import quoted
from game.content.entries.placing import named_tile
from game.content.kinds import BuildingKind
from game.content.scenario.conditions import Area, Condition, Who
from game.content.sides import ENEMY, NEUTRAL, TOWN
from game.content.things import Placed
from game.design.checks import calendar
from game.design.checks.contradictions import contradiction
from game.design.checks.outlook import Outlook
from game.design.checks.roster import Group
from game.design.checks.ways import area_of
from game.words.goals import describe_who


class Obstacle(NamedTuple):
    cause: str
    is_cost: bool = False


@dataclass(frozen=True)
class Judge:
    outlook: Outlook
    end: float  # the last moment that counts
    silent: Container[str]  # the names of the triggers that can't fire
    misread: Container[Who | None]  # whom the file names in an entry that has a mistake

    def obstacle(self, condition: Condition) -> Obstacle | None:
        if condition.parts and (cause := contradiction(condition)):
            return Obstacle(cause)
        if condition.kind == "all":
            return next(filter(None, map(self.obstacle, condition.parts)), None)
        if condition.kind == "any":
            found = [self.obstacle(part) for part in condition.parts]
            return None if None in found else next(iter(found), None)
        if cause := self._impossibility(condition):
            return Obstacle(cause)
        return Obstacle(cause, is_cost=True) if (cause := self._shortfall(condition)) else None

    def _impossibility(self, condition: Condition) -> str | None:
        if (calendar.moment_of(condition) or 0) > self.end:
            return f"{calendar.describe_end(self.end)}."
        match condition.kind:
            case "fired" | "time" if condition.subject in self.silent:
                return f"it waits for the trigger {quoted(condition.subject)}, which never fires."
            case "build":
                return self._to_building(condition.subject, condition.amount)
            case "score" if not self.outlook.level.rules.is_scored:
                return "the level keeps no score. Add [rules.score], with night = 100 for instance."
            case "destroy":
                return self._to_destroying(condition)
            case "reach" | "enter" | "escort" | "alive" | "protect" | "dies" if condition.who not in self.misread:
                return self._to_people(condition)
        return None

    def _to_people(self, condition: Condition) -> str | None:
        who = condition.who
        groups = self.outlook.roster.of(who)
        if not groups and who is None:
            return "the level has no hero."
        if not groups and who and who.by == "name":
            return f"{who.word} is spawned only by a trigger that never fires in time."
        if condition.kind == "dies":
            return self._to_dying(who, groups)
        if area := condition.area:
            return self._to_entering(condition, area, [group for group in groups if not group.is_building])
        if who and who.by == "kind" and who.word not in self.outlook.level.rules.units:
            return self._to_building(who.word, condition.amount)
        most = sum(group.count for group in groups)
        if most < condition.amount:
            there = f"only {most:.0f}" if most else "none"
            return f"it needs {self._words(who, condition.amount)}, and there can be {there}."
        return None

    def _words(self, who: Who | None, count: int = 1) -> str:
        return describe_who(who, self.outlook.level.rules, count)

    def _to_entering(self, condition: Condition, area: Area, groups: list[Group]) -> str | None:
        who = self._words(condition.who)
        first, last = named_tile((area.left, area.top)), named_tile((area.right, area.bottom))
        place = first if first == last else f"the area from {first} to {last}"
        if not groups:
            return f"only units can stand in an area, and the level never has one that counts as {who}."
        able = 0.0
        for group in groups:
            able += group.count if self.outlook.ways.can_enter(group, area) else 0
            if able >= condition.amount:
                return None
        if able:
            return f"it needs {self._words(condition.who, condition.amount)}, and only {able:.0f} can get to {place}."
        if all(set(group.kinds) == {NEUTRAL} for group in groups):
            return f"neutrals stay where they are, and no trigger that can fire changes the side of {who}."
        return f"{who} can't get to {place}, even over new bridges."

    def _to_dying(self, who: Who | None, groups: list[Group]) -> str | None:
        """Those who have yet to come need not, except that a name must have been borne."""
        by_name = who is not None and who.by == "name"
        for group in groups:
            if by_name or len(group.kinds) == 1:  # or else a change of side takes them out of the count
                for placed in group.placed if group.is_building else group.placed[:1]:
                    if cause := self._to_falling(group, placed):
                        return cause
        if by_name and not any(group.placed for group in groups):
            causes = [self._to_falling(group, placed) for group in groups for placed in group.brought]
            return None if None in causes else causes[0]
        return None

    def _to_falling(self, group: Group, placed: Placed) -> str | None:
        outlook = self.outlook
        kinds = group.kinds.values()
        what = group.name or f"the {group.usual.label} at {named_tile(placed.at)}"
        enemies = outlook.roster.of(Who("side", ENEMY))
        if not group.is_building:
            if set(group.kinds) == {NEUTRAL}:
                return f"nobody harms a neutral, and no trigger that can fire changes the side of {what}."
            comes_and_goes = any(getattr(kind, "worker", False) for kind in kinds)
            return None if enemies or comes_and_goes else f"the level has no enemy who could harm {what}."
        if all(isinstance(kind, BuildingKind) and kind.heart for kind in kinds):
            return f"the level is lost as soon as {what} falls."
        if outlook.ways.upheaval[area_of(group, placed).slices].any():
            return None
        if set(group.kinds) == {ENEMY}:
            return None if outlook.ways.can_strike(group, placed) else f"nobody can get near {what}."
        own = group.kinds.get(TOWN)
        if enemies or (isinstance(own, BuildingKind) and outlook.level.rules.is_demolishable(own)):
            return None
        return f"{what} can't be demolished, and the level has no enemy who could break it."

    def _to_destroying(self, condition: Condition) -> str | None:
        for group in self.outlook.roster.of(Who("side", ENEMY)):
            for placed in group.placed if group.is_building and len(group.kinds) == 1 else ():
                meant = condition.at is None or area_of(group, placed).contains(condition.at)
                if meant and (cause := self._to_falling(group, placed)):
                    return cause
        return None

    def _given(self, name: str) -> list[Group]:
        """The buildings of a kind that the town needn't build."""
        return [group for group in self.outlook.roster.of(Who("kind", name)) if group.is_building and not group.made]

    def _to_building(self, name: str, amount: int) -> str | None:
        outlook = self.outlook
        kind = outlook.level.rules.buildings[name]
        given = self._given(name)
        missing = amount - sum(group.count for group in given)
        if missing <= 0:
            return None
        if not kind.buildable and not kind.upgrade_of:
            return f"the {kind.label} can't be built."
        if name in outlook.roster.locked and name not in outlook.level.unlockable:
            return f"the level does without the {kind.label}. Take it out of `without` in the rules' [town]."
        if name in outlook.roster.locked:
            return f"the {kind.label} is locked, and no trigger that can fire in time unlocks it."
        if kind.upgrade_of:
            cause = self._to_building(kind.upgrade_of, amount)
            return cause and f"the {kind.label} is an upgrade, and {cause}"
        if np.count_nonzero(outlook.land.sites(kind)) < missing + sum(len(group.placed) for group in given):
            return "the land has no room for that."
        return None

    def _shortfall(self, condition: Condition) -> str | None:
        if condition.kind not in ("stock", "build", "population"):
            return None
        wealth = self.outlook.wealth
        # Stock counts at the dawn that ends the last day, but building must be done before it.
        spare = max(self.end - 1 - (condition.kind != "stock"), 0)
        dawns = spare // 2 if np.isfinite(spare) else spare
        if condition.kind == "stock":
            return wealth.shortfall({condition.subject: condition.amount}, dawns)
        if condition.kind == "build":
            missing = condition.amount - sum(group.count for group in self._given(condition.subject))
            options = [(self.outlook.level.rules.buildings[condition.subject].cost, 1)]
        else:
            missing = condition.amount - wealth.people_without_building
            options = [(kind.cost, kind.beds) for kind in wealth.homes]
        if missing <= 0:
            return None
        if not options:
            return "no building houses people."
        # A mix of homes may do where no single kind does, so each resource is priced at its cheapest.
        least = {
            name: min(cost.get(name, 0) * int(missing) // beds for cost, beds in options) for name in options[0][0]
        }
        return wealth.shortfall(least, dawns)
