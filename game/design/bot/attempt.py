"""One whole game by the bot, or by nobody."""

import math
from dataclasses import dataclass, replace
from typing import Any

from game.content.level import Level
from game.content.rules import TICKS_PER_SECOND
from game.design.bot.accounts import days_left
from game.design.bot.days import Days
from game.design.bot.script_player import OutOfTimeError, ScriptPlayer
from game.design.bot.styles import STYLES, Strategy
from game.design.checks.calendar import moment_of
from game.design.script import LONGEST_WAIT, Step
from game.design.script_runner import TickListener, run_script
from game.design.statistics import GameStatistics
from game.record.replays import Replay, encode_replay
from game.record.session import Session, Snapshot
from game.sim.systems import economy
from game.sim.world import LOST, NIGHT, PLAYING, WON, World

_SPARE_DAYS = 40  # after the last night that the level names
_BEARABLE = 0.35  # a night's losses, against the day's earnings
_CAUTIONS = (0.55, 1.0, 1.8, 100.0)  # on the strategy's own, for each try at a night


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
    """The first of the strategy's plans that wins, or else the longest game. It never buys a `banned` kind."""
    attempts = []
    for plan in strategy.plans() if strategy else (None,):
        attempts.append(play_plan(start, plan, deadline, recorded, banned))
        if attempts[-1].outcome == WON or attempts[-1].out_of_time:
            break
    return max(attempts, key=lambda attempt: (attempt.outcome == WON, attempt.day))


def play_plan(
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
    """The same game every time. `watch` sees only the game that is returned, and none that was tried and given up."""
    best = play(start, replace(STYLES[style], seed=seed), math.inf, banned=banned)
    if watch:
        run_script(Session(Snapshot(start.world)), best.steps, watch)
    return best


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


def _try_to_win(player: ScriptPlayer, strategy: Strategy) -> None:
    days = Days(strategy)
    while player.world.outcome == PLAYING and (day := player.world.day) <= _last_day(player.world.level):
        if not strategy.lists and days_left(player.world):
            player.adopt(_best_day(player, days, strategy))
        else:
            days.play(player, strategy.caution)
        if player.world.day == day:  # the game is over, or its night wouldn't end
            break


def _best_day(player: ScriptPlayer, days: Days, strategy: Strategy) -> ScriptPlayer:
    """It risks much at first, and tries again with more caution if the night is lost or costs too much."""
    trials: list[tuple[float, ScriptPlayer]] = []
    for caution in _CAUTIONS:
        trial = player.branch()
        try:
            grew = days.play(trial, strategy.caution * caution)
        except OutOfTimeError:
            player.adopt(trial)
            raise
        trials.append((_losses(player.world, trial.world), trial))
        survived = [losses for losses, _ in trials if losses < math.inf]
        if not grew or len(survived) > 1 or (survived and survived[0] <= _BEARABLE):
            break
    return min(trials, key=lambda pair: pair[0] + _BEARABLE / 2 * trials.index(pair))[1]


def _losses(before: World, after: World) -> float:
    """Against the next day's earnings."""
    if after.outcome != PLAYING:
        return math.inf if after.outcome == LOST else 0
    ruins = (after.as_it_stood(ruin).kind for ruin in after.ruins if ruin not in before.ruins)
    goods = sum(sum(after.rules.worth(kind).values()) for kind in ruins)
    goods += 15 * (len(after.mourned) - sum(dawns > 1 for dawns in before.mourned))
    if heart := after.layout.heart:
        goods += 60 * after.damage.get(heart.id, 0) // heart.kind.health
    return goods / max(sum(economy.forecast(after).income.values()), 30)
