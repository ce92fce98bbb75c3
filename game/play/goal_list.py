"""The goals as the agenda lists them, each with how far it has come."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

import pygame

from game.base.lines import Line, Tone
from game.content.rules import TICKS_PER_SECOND
from game.content.scenario.conditions import Goal
from game.sim.systems.conditions import living, progress
from game.sim.systems.goals import given_goals, has_failed
from game.sim.world import World
from game.ui.badges import star
from game.ui.gui import PADDING, SIDE_WIDTH, Gui
from game.words.goals import describe_goal

_GAP = 3
_STAR = 17
_INDENT = 20


class GoalRow(NamedTuple):
    line: Line
    star: bool | None = None  # an optional goal has one: whether it is lit


def goal_rows(world: World) -> list[GoalRow]:
    """After the win nothing is left to do, so only those that are settled are listed."""
    rows = []
    for number, goal in given_goals(world):
        text = describe_goal(goal, world.level).rstrip(".")
        if number in world.goals_met:
            line = Line(f"{text}: done", Tone.GOOD)
        elif has_failed(world, number):
            line = Line(f"{text}: failed", Tone.QUIET)
        elif world.played_on:
            continue
        else:
            line = Line(text + _count(world, goal), Tone.PLAIN if goal.optional else Tone.GOLD)
        rows.append(GoalRow(line, number in world.goals_met if goal.optional else None))
    return rows


def _count(world: World, goal: Goal) -> str:
    done = max(progress(world, goal), 0)
    group = living(world, goal.who) if goal.kind in ("escort", "protect") else 0
    if goal.kind == "escort" and group > 1:
        return f": {progress(world, replace(goal, kind='enter'))}/{group} there"
    if goal.kind == "protect":
        return f": {group} left" if max(group, goal.amount) > 1 else ""
    if goal.kind == "time":
        return f": {-((done - goal.amount) // TICKS_PER_SECOND)} s left"
    if goal.kind == "health":
        return f": now {done}%" if done < 100 else ""
    return f": {done}/{goal.amount}" if goal.amount > 1 and goal.kind not in ("day", "night") else ""


def _words(gui: Gui, row: GoalRow) -> pygame.Surface:
    size, indent = (14, 0) if row.star is None else (13, _INDENT)
    return gui.words(row.line.text, row.line.tone, size, width=SIDE_WIDTH - 2 * PADDING - indent)


def goals_height(gui: Gui, rows: Sequence[GoalRow]) -> int:
    return sum(_words(gui, row).height + gui.px(_GAP) for row in rows)


def fitted_goals(gui: Gui, rows: list[GoalRow], room: int) -> list[GoalRow]:
    """Where there are too many, those that are settled go first."""
    if goals_height(gui, rows) <= room:
        return rows
    rows = sorted(rows, key=lambda row: (row.line.tone is not Tone.GOLD, row.line.tone is not Tone.PLAIN))
    totals = accumulate(goals_height(gui, [row]) for row in rows)
    count = max(sum(total <= room - gui.px(23) for total in totals), 1)
    return rows[:count] + ([GoalRow(Line(f"and {len(rows) - count} more", Tone.QUIET))] if rows[count:] else [])


def draw_goals(gui: Gui, rows: Sequence[GoalRow], left: int, y: int) -> int:
    """Returns the y below them."""
    for row in rows:
        place = gui.surface.blit(_words(gui, row), (left + gui.px(0 if row.star is None else _INDENT), y))
        if row.star is not None:
            mark = gui.surface.blit(star(gui.px(_STAR), row.star), (left - gui.px(1), y + gui.px(1)))
            gui.explain(mark.union(place), [Line("Optional"), Line("You can win without it.", Tone.QUIET)])
        y += _words(gui, row).height + gui.px(_GAP)
    return y
