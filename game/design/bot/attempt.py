"""One whole game by the bot, or by nobody."""

import math
from dataclasses import dataclass, replace
from typing import Any

from game.content.level import Level
from game.content.rules import TICKS_PER_SECOND
from game.design.bot.aims import aims
from game.design.bot.army import ArmyPlanner
from game.design.bot.errands import errands
from game.design.bot.script_player import OutOfTimeError, ScriptPlayer
from game.design.bot.strategies import Strategy
from game.design.bot.strength import army_strength, guard_strength
from game.design.bot.styles import STYLES
from game.design.bot.town import TownPlanner
from game.design.checks.calendar import moment_of
from game.design.script import LONGEST_WAIT, Step
from game.design.script_runner import TickListener
from game.design.statistics import GameStatistics
from game.record.replays import Replay, encode_replay
from game.record.session import Session, Snapshot
from game.scene.framing import home_tile
from game.sim.systems.conditions import progress
from game.sim.world import NIGHT, PLAYING

_SPARE_DAYS = 40  # after the last night that the level names
_MOST_PLANS = 12  # in a day; each trigger that fires is cause for a new one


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
    """The same game every time. It never builds, trains or upgrades to a `banned` kind."""
    strategy = replace(STYLES[style], seed=seed)
    player = ScriptPlayer(Session(Snapshot(start.world)), math.inf, watch, banned)
    _try_to_win(player, strategy)
    return Attempt(strategy, player.world.outcome, player.world.day, player.steps)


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
    world = player.world
    town = TownPlanner(player, strategy)
    army = ArmyPlanner(player, strategy)
    while world.outcome == PLAYING and world.day <= _last_day(world.level):
        for _ in range(_MOST_PLANS):
            fired = world.fired
            if world.phase != NIGHT and world.outcome == PLAYING:
                _use_the_day(player, town, army, strategy)
            if world.fired == fired:
                break
        army.hold_the_night()


def _use_the_day(player: ScriptPlayer, town: TownPlanner, army: ArmyPlanner, strategy: Strategy) -> None:
    world = player.world
    ahead = errands(world)
    odds = {errand.place: guard_strength(world, errand.place) * (0.35 + 0.4 * strategy.caution) for errand in ahead}
    for errand in ahead:
        if not odds[errand.place]:
            town.open_way([home_tile(world)], errand.place)
    town.spend(min(odds.values(), default=0))
    for errand in ahead:
        if army_strength(world) >= odds[errand.place] and town.open_way([home_tile(world)], errand.place) is not False:
            army.run(errand)
    timed = (aim for aim in aims(world) if aim.kind == "time" and (not aim.subject or aim.subject in world.timers))
    if ticks := min((aim.amount - progress(world, aim) for aim in timed), default=0):
        army.stand_by(ticks)
