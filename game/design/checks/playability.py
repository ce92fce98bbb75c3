"""Findings about a level's units, raids, goals and triggers."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, cached_property

from game.base.arrays import Array
from game.base.problems import Problem, quoted
from game.content.draft import Draft
from game.content.entries.placing import named_tile
from game.content.footprints import suits
from game.content.kinds import UnitKind
from game.content.rules import CLASSIC
from game.content.scenario.conditions import Goal, Who
from game.content.scenario.triggers import ChangeGround, ChangeSide, Give, SpawnBuilding, SpawnUnits, StartRaid, Trigger
from game.content.things import Raid
from game.design.checks import calendar, misreading
from game.design.checks.obstacles import Obstacle
from game.design.checks.places import ERROR, WARNING, finding_at
from game.design.checks.prospects import awaited_by, prospects_of
from game.design.checks.ways import Ways
from game.sim.systems.conditions import holds
from game.sim.world import World
from game.terrain import Tile
from game.words.amounts import describe_people
from game.words.goals import describe_goal

_MOST_WATCHED = 20  # buildings, for each change of ground
_CRAMPED = 12  # tiles; a unit with less room than this can't have been meant to stand there


def playability_findings(draft: Draft) -> list[Problem]:
    if misreading.triggers_are_in_doubt(draft):
        return []
    checker = _Checker(draft)
    return [
        *checker.units(),
        *checker.crews(),
        *checker.raids(),
        *checker.goals(),
        *checker.triggers(),
        *checker.ruins(),
    ]


class _Checker:
    def __init__(self, draft: Draft) -> None:
        self._draft = draft
        self._level = draft.level
        self._start = World.start(draft.level)
        self._misread = misreading.misread_things(draft)
        self._prospects = prospects_of(self._start, misreading.goals_are_whole(draft), self._misread)
        self._outlook = self._prospects.judge.outlook

    def _finding(
        self, table: str, entry: int, code: str, message: str, tile: Tile | None, severity: str = ERROR
    ) -> Problem:
        return finding_at(self._draft.document, (table, entry), code, message, tile, severity)

    def units(self) -> Iterator[Problem]:
        heart = self._start.layout.heart

        @cache
        def sizes_and_home(ways: Ways) -> tuple[Array, set[int]]:
            sizes = ways.after_bridging.region_sizes()
            return sizes, set(map(ways.after_bridging.region, heart.surroundings)) if heart else {int(sizes.argmax())}

        for unit in self._level.units:
            kind = self._level.rules.unit_kind(unit.kind, unit.side)
            ways = self._outlook.ways.of(kind)
            sizes, home = sizes_and_home(ways)
            region = ways.after_bridging.region(unit.at)
            cramped = sizes[region] < _CRAMPED
            moved = ways.upheaval[unit.at[1], unit.at[0]]
            if region in home or kind.neutral or moved or not (cramped or (heart and kind.own)):
                continue
            certain = kind.own and (kind.leader or cramped)
            goal = f"walk to the {heart.kind.label}" if heart else "get out"
            message = f"the {kind.label} at {named_tile(unit.at)} is walled in, and can't {goal} even over new bridges."
            message += " Open a way, or move it."
            yield self._finding("units", unit.entry, "walled-in", message, unit.at, ERROR if certain else WARNING)

    def crews(self) -> Iterator[Problem]:
        """The first of the level's towers for which there can never be people enough."""
        kinds = [self._level.rules.building_kind(placed.kind, placed.side) for placed in self._level.buildings]
        towers = [
            (placed, kind) for placed, kind in zip(self._level.buildings, kinds, strict=True) if kind.crew and kind.own
        ]
        if not towers or self._misread or self._outlook.wealth.homes:
            return
        people = left = self._outlook.wealth.people_without_building
        for placed, kind in towers:
            if (left := left - kind.crew) < 0:
                message = f"the {kind.label} at {named_tile(placed.at)} won't shoot: it needs a crew of {kind.crew},"
                message += f" and the town can have only {describe_people(int(people))} in all. Add people or homes."
                yield self._finding("buildings", placed.entry, "no-crew", message, placed.at, WARNING)
                return

    def raids(self) -> Iterator[Problem]:
        end = self._outlook.end
        for raid in self._level.raids:
            yield from self._way_of(raid, "raids", ERROR)
            if 2 * raid.night >= end:
                message = f"{_raid_words(raid)} comes on night {raid.night}, but {calendar.describe_end(end)}."
                yield self._finding("raids", raid.entry, "raid-after-end", f"{message} Bring it forward.", raid.start)
        for action, _ in self._outlook.deeds:
            if isinstance(action, StartRaid):
                yield from self._way_of(action.raid, "triggers", WARNING)

    @cached_property
    def _heart_tiles(self) -> set[Tile] | None:
        """Empty where it isn't known where the keep will stand, and None if there is never one."""
        kinds = self._level.rules.buildings.values()
        if any(kind.heart and (kind.buildable or Who("kind", kind.name) in self._misread) for kind in kinds):
            return set()
        return {heart.at for heart in self._outlook.ways.hearts} or None

    def _way_of(self, raid: Raid, table: str, severity: str) -> Iterator[Problem]:
        if self._heart_tiles is None:
            message = f"{_raid_words(raid)} has no keep to make for. Add one."
            yield self._finding(table, raid.entry, "no-keep", message, raid.start, severity)
        elif self._heart_tiles and (stuck := self._stuck(raid, self._heart_tiles)):
            advice = "Raiders break buildings but build no bridges: give them a ford, a bridge or a gap."
            who = f"the {' and '.join(kind.plural for kind in stuck)} of " * (len(stuck) < len(raid.units))
            message = f"{who}{_raid_words(raid)} can never reach the keep. {advice}"
            yield self._finding(table, raid.entry, "raid-unreachable", message, raid.start, severity)

    def _stuck(self, raid: Raid, hearts: set[Tile]) -> list[UnitKind]:
        kinds = (self._level.rules.units[name] for name in raid.units)
        grids = ((kind, self._outlook.ways.of(kind).for_raiders) for kind in kinds)
        return [kind for kind, grid in grids if grid.region(raid.start) not in map(grid.region, hearts)]

    def goals(self) -> Iterator[Problem]:
        goals = calendar.goals_given(self._level, self._outlook.triggers)
        for goal in goals:
            table = "triggers" if goal.added else "goals"
            words = f'"{describe_goal(goal, self._level)}"'
            if obstacle := self._obstacle_to(goal):
                code = "goal-unaffordable" if obstacle.is_cost else "goal-unreachable"
                message = f"{words} can't be met: {obstacle.cause}"
                yield self._finding(table, goal.entry, code, message, goal.at, self._severity_of(goal))
            elif self._is_met_from_the_start(goal):
                message = f"{words} is met from the start. Ask for more, or remove it."
                yield self._finding(table, goal.entry, "goal-already-met", message, goal.at, WARNING)
        hopeless = not any(map(calendar.is_needed, goals)) and not self._outlook.can_win_by_trigger
        if hopeless and goals and not goals[0].added and misreading.goals_are_whole(self._draft):
            message = "the level can't be won, since an optional goal or a protect never wins by itself."
            message += " Add another goal, or a trigger that wins."
            yield self._finding("goals", goals[0].entry, "no-win", message, None, WARNING)

    def _obstacle_to(self, goal: Goal) -> Obstacle | None:
        judge = self._prospects.judge
        deadline = calendar.deadline(goal)
        if calendar.earliest(goal) > deadline:
            last = "its last night" if goal.kind == "survive" else "the day that it waits for"
            return Obstacle(f"its last day comes before {last}.")
        return replace(judge, outlook=judge.outlook.until(deadline), end=min(judge.end, deadline)).obstacle(goal)

    def _severity_of(self, goal: Goal) -> str:
        """A protect fails only once those whom it names have come."""
        never_come = goal.who and goal.who.by == "name" and not self._outlook.roster.of(goal.who)
        harmless = goal.optional or (never_come and not calendar.is_needed(goal))
        return WARNING if harmless or self._outlook.can_win_by_trigger else ERROR

    def _is_met_from_the_start(self, goal: Goal) -> bool:
        if self._level.rules.origin.id == CLASSIC and not self._level.triggers:
            return False  # programs rely on such a level's findings staying as they were released
        if goal.added or goal.must_last or self._misread or not holds(self._start, goal):
            return False
        at_once = (each for each in self._level.triggers if holds(self._start, each.when))
        changes = (SpawnUnits, SpawnBuilding, ChangeSide, Give)
        return not any(isinstance(action, changes) for trigger in at_once for action in trigger.actions)

    def ruins(self) -> Iterator[Problem]:
        """Changes of ground that take the keep or a named building with them."""
        start = self._start
        named = {key for keys in start.names.values() for key in keys}
        precious = [b for b in start.buildings.values() if b.kind.own and (b.kind.heart or b.id in named)]
        for trigger in self._outlook.triggers:
            for change in (action for action in trigger.actions if isinstance(action, ChangeGround)):
                ground = start.rules.grounds[change.ground]
                for building in () if ground.walkable else precious[:_MOST_WATCHED]:
                    if any(map(change.area.contains, building.tiles)) and not suits(ground, building.kind):
                        what = start.name_of(building.id) or f"the {building.kind.label}"
                        message = f"this trigger destroys {what}, by turning the ground under it to {ground.label}."
                        yield self._finding(
                            "triggers", trigger.entry, "trigger-destroys", message, building.at, WARNING
                        )

    def triggers(self) -> Iterator[Problem]:
        awaited: dict[str, set[str]] = {}
        for trigger, _ in self._prospects.dead:
            awaited.setdefault(trigger.name, set()).update(awaited_by(trigger))
        for trigger, obstacle in self._prospects.dead:
            which = f"the trigger {quoted(trigger.name)}" if trigger.name else "this trigger"
            message = f"{which} never fires: {obstacle.cause}"
            if _waits_for_itself(trigger, awaited):
                message += " Triggers that wait for each other need one that starts them."
            tile = next((part.at for part in trigger.when.with_parts() if part.at), None)
            yield self._finding("triggers", trigger.entry, "trigger-never-fires", message, tile)


def _waits_for_itself(trigger: Trigger, awaited: dict[str, set[str]]) -> bool:
    seen: set[str] = set()
    names = awaited_by(trigger)
    while names and trigger.name not in names:
        seen |= names
        names = {other for name in names for other in awaited.get(name, ())} - seen
    return bool(names)


def _raid_words(raid: Raid) -> str:
    return f"the raid from {named_tile(raid.start)}"
