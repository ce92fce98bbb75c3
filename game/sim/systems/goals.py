"""Progress towards the level's goals. A goal once met stays met, and meeting all that aren't optional wins."""

from collections.abc import Collection, Iterator

from game.content.scenario.conditions import Goal
from game.sim.events import Event, EventType
from game.sim.systems.conditions import buildings_of, has_come, holds, living
from game.sim.world import LOST, PLAYING, WON, World


def given_goals(world: World) -> Iterator[tuple[int, Goal]]:
    """Those that the player knows of, each with its place in the level's."""
    return ((n, goal) for n, goal in enumerate(world.level.goals) if not goal.added or n in world.goals_added)


def open_goals(world: World) -> list[tuple[int, Goal]]:
    return [(n, goal) for n, goal in given_goals(world) if n not in world.goals_met and n not in world.goals_failed]


def last_night(world: World) -> int | None:
    """The latest that the goals can need, to win or to lose. None if one of them has no limit."""
    ends = [
        goal.amount if goal.kind == "survive" else goal.last_day or 0
        for number, goal in enumerate(world.level.goals)
        if not (goal.optional or number in world.goals_met) and (goal.last_day or not goal.must_last)
    ]
    return max(ends) if ends and all(ends) and not world.played_on else None


def update_outcome(world: World, events: list[Event]) -> None:
    """A goal's last day includes its night, and the yields of the dawn that ends it."""
    if world.outcome != PLAYING or not world.level.goals:
        return
    for number, goal in open_goals(world):
        late = _is_late(world, goal)
        if (late or not goal.must_last) and holds(world, goal):
            _meet(world, number, events)
        elif not has_failed(world, number):
            continue
        elif goal.optional or world.played_on:
            world.goals_failed = tuple(sorted((*world.goals_failed, number)))
            events.append(Event(EventType.GOAL_FAILED, goal=goal))
        else:
            world.outcome = LOST
            events.append(Event(EventType.ENDED, amount=late, goal=goal))
            return
    needed = [number for number, goal in given_goals(world) if not goal.optional and not _lasts_to_the_end(goal)]
    if needed and set(needed) <= set(world.goals_met) and not world.played_on:
        win(world, events)
        events.append(Event(EventType.ENDED))


def has_failed(world: World, number: int) -> bool:
    """A goal whose failure ends the game isn't noted among the failed."""
    goal = world.level.goals[number]
    if number in world.goals_met or number in world.goals_failed:
        return number in world.goals_failed
    return _is_late(world, goal) or _has_lost_its_people(world, goal) or _has_lost_its_health(world, goal)


def protects(world: World, buildings: Collection[int]) -> bool:
    """Whether the level would be lost with them."""
    for _, goal in open_goals(world):
        if goal.kind == "protect" and goal.who and not (goal.optional or world.played_on):
            gone = sum(building.id in buildings for building in buildings_of(world, goal.who))
            if gone and living(world, goal.who) - gone < goal.amount:
                return True
    return False


def _is_late(world: World, goal: Goal) -> bool:
    return goal.last_day is not None and world.day > goal.last_day


def win(world: World, events: list[Event]) -> None:
    world.outcome = WON
    for number, goal in open_goals(world):
        if goal.must_last and holds(world, goal):
            _meet(world, number, events)


def _meet(world: World, number: int, events: list[Event]) -> None:
    world.goals_met = tuple(sorted((*world.goals_met, number)))
    events.append(Event(EventType.GOAL_MET, goal=world.level.goals[number]))


def _lasts_to_the_end(goal: Goal) -> bool:
    return goal.must_last and goal.last_day is None


def _has_lost_its_people(world: World, goal: Goal) -> bool:
    return goal.kind in ("protect", "escort") and has_come(world, goal.who) and living(world, goal.who) < goal.amount


def _has_lost_its_health(world: World, goal: Goal) -> bool:
    return goal.kind == "health" and not holds(world, goal)
