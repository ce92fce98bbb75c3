"""One whole game by the bot, or by nobody."""

import math
from dataclasses import dataclass, replace
from typing import Any

from game.content.level import Level
from game.content.rules import TICKS_PER_SECOND
from game.design.bot.days import Days
from game.design.bot.script_player import OutOfTimeError, ScriptPlayer
from game.design.bot.styles import STYLES, Strategy
from game.design.checks.calendar import moment_of
from game.design.script import LONGEST_WAIT, Step
from game.design.script_runner import TickListener, run_script
from game.design.statistics import GameStatistics
from game.record.replays import Replay, encode_replay
from game.record.session import Session, Snapshot
from game.sim.world import LOST, NIGHT, PLAYING, WON

_SPARE_DAYS = 40  # after the last night that the level names
_MORE_CAUTION = (2.0, 100.0)  # for each new try at a night


@dataclass(frozen=True)
class Recording:
    """Made as the game is played, since playing it again would take as long."""

    replay: dict[str, Any]  # encoded, to pass between processes
    statistics: GameStatistics


@dataclass(frozen=True)
class Attempt:
    strategy: Strategy | None  # None for doing nothing
    outcome: str
    day: int
    steps: list[Step]
    out_of_time: bool = False
    recording: Recording | None = None


def play(
    start: Snapshot,
    strategy: Strategy | None,
    deadline: float,
    recorded: bool = False,
    banned: frozenset[str] = frozenset(),
) -> Attempt:
    statistics = GameStatistics(start.world) if recorded else None
    player = ScriptPlayer(Session(Snapshot(start.world)), deadline, statistics, banned)
    out_of_time = False
    try:
        if strategy is None:
            _idle(player)
        else:
            _try_to_win(player, strategy)
    except OutOfTimeError:
        out_of_time = player.world.outcome == PLAYING
    recording = Recording(encode_replay(Replay.of(player.session)), statistics) if statistics else None
    return Attempt(strategy, player.world.outcome, player.world.day, player.steps, out_of_time, recording)


def play_style(
    start: Snapshot, style: str, seed: int = 0, banned: frozenset[str] = frozenset(), watch: TickListener | None = None
) -> Attempt:
    """The same game every time. It never builds, trains or upgrades to a `banned` kind.

    It tries things on copies, so a `watch` is shown the game afterwards, which takes about half as long again.
    """
    attempt = play_best(start, replace(STYLES[style], seed=seed), banned)
    if watch:
        run_script(Session(Snapshot(start.world)), attempt.steps, watch)
    return attempt


def play_best(start: Snapshot, strategy: Strategy, banned: frozenset[str] = frozenset()) -> Attempt:
    """A turtle tries each of its lists, and a planner tries a lost night again with more caution."""
    attempts: list[Attempt] = []
    for shopping in strategy.lists or (None,):
        chosen = replace(strategy, lists=(shopping,) if shopping else ())
        player = ScriptPlayer(Session(Snapshot(start.world)), math.inf, banned=banned)
        player = _try_to_win(player, chosen, retries=shopping is None)
        attempts.append(Attempt(chosen, player.world.outcome, player.world.day, player.steps))
        if player.world.outcome == WON:
            return attempts[-1]
    return max(attempts, key=lambda attempt: attempt.day)


def _last_day(level: Level) -> int:
    named = [raid.night for raid in level.raids] + [goal.last_day or 0 for goal in level.goals]
    named += [condition.amount for condition in level.conditions() if moment_of(condition)]
    return max(named, default=0) + _SPARE_DAYS


def _idle(player: ScriptPlayer) -> None:
    world = player.world
    while world.outcome == PLAYING and world.day <= _last_day(world.level):
        player.do(Step("end-day"))
        player.wait(0.05)
        while world.phase == NIGHT and world.outcome == PLAYING:
            player.wait(5)
    if world.outcome == PLAYING and world.level.timers:  # its days took no time
        player.wait(min(sum(world.level.timers.values()) / TICKS_PER_SECOND, LONGEST_WAIT))


def _try_to_win(player: ScriptPlayer, strategy: Strategy, retries: bool = False) -> ScriptPlayer:
    """Returns the player whose game went on, which with `retries` may be a branch of this one."""
    days = Days(strategy)
    while player.world.outcome == PLAYING and player.world.day <= _last_day(player.world.level):
        dawn = player.branch() if retries else None
        grew = days.play(player, strategy.caution)
        for caution in _MORE_CAUTION:
            if dawn and grew and player.world.outcome == LOST:
                player = dawn.branch()
                grew = days.play(player, strategy.caution * caution)
    return player
