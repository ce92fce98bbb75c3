"""Which triggers can fire: starting from none, add each whose condition can hold, and go round again."""

import math
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass

from game.content.scenario.conditions import Who
from game.content.scenario.triggers import Trigger
from game.design.checks import calendar
from game.design.checks.obstacles import Judge, Obstacle
from game.design.checks.outlook import Outlook, most_outlooks
from game.sim.world import World


@dataclass(frozen=True)
class Prospects:
    judge: Judge
    dead: list[tuple[Trigger, Obstacle]]


def prospects_of(start: World, goals_are_whole: bool, misread: Container[Who | None]) -> Prospects:
    """Where a chain of triggers is too long to follow in the time, it is taken that all their actions are done."""
    level = start.level
    rounds_left = most_outlooks(level)
    silent = {trigger.name for trigger in level.triggers if trigger.name}
    waiting = dict(enumerate(level.triggers))
    outlook = None
    while True:
        live = [each for place, each in enumerate(level.triggers) if place not in waiting or rounds_left <= 0]
        end = calendar.last_moment(level, live) if goals_are_whole else math.inf
        outlook = Outlook(start, live, end, outlook)
        judge = Judge(outlook, end, silent, misread)
        dead = _sift(judge, waiting, silent)
        if len(dead) == len(waiting) or rounds_left <= 0:
            return Prospects(judge, [(waiting[place], dead[place]) for place in sorted(dead)])
        waiting = {place: waiting[place] for place in dead}
        rounds_left -= 1


def _sift(judge: Judge, waiting: dict[int, Trigger], silent: set[str]) -> dict[int, Obstacle]:
    """Returns those that still can't fire, and takes the names of the others out of `silent`."""
    followers = defaultdict(list)
    for place, trigger in waiting.items():
        for name in awaited_by(trigger):
            followers[name].append(place)
    dead = {}
    due = list(waiting)
    while due:
        trigger = waiting[place := due.pop()]
        if obstacle := judge.obstacle(trigger.when):
            dead[place] = obstacle
            continue
        dead.pop(place, None)
        silent.discard(trigger.name)
        due += [follower for follower in followers.pop(trigger.name, ()) if follower in dead]
    return dead


def awaited_by(trigger: Trigger) -> set[str]:
    return {part.subject for part in trigger.when.with_parts() if part.kind in ("fired", "time") and part.subject}
