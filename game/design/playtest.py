"""A playtest: doing nothing, then strategy after strategy until one wins or time is up."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from game.content.level_file import read_level
from game.content.packs.pack import built_in_pack
from game.content.toml.document import Document
from game.design.bot.attempt import Attempt, play
from game.design.bot.styles import STYLES, Strategy
from game.design.checks.calendar import can_be_won
from game.design.script import Step
from game.design.script_runner import run_script
from game.design.workers import Workers
from game.record.saves import decode_save, encode_save
from game.record.session import Session, Snapshot
from game.sim.sight import building_sight
from game.sim.world import WON, World

_IDLE = -1  # the number of the game that does nothing; the tries count from 0
_LEAST_SECONDS = 1.0  # of play, however much of the limit went on starting
_STOPPING_SECONDS = 0.5  # for a game that is out of time to hand in what it has


@dataclass(frozen=True)
class Players:
    """Who makes the tries."""

    styles: tuple[str, ...] = ()  # in turn; without any, all of them
    banned: frozenset[str] = frozenset()
    seed: int = 0  # the first

    def strategy(self, number: int) -> Strategy:
        styles = self.styles or tuple(STYLES)
        return replace(STYLES[styles[number % len(styles)]], seed=self.seed + number // len(styles))


@dataclass(frozen=True)
class PlaytestResult:
    idle: Attempt
    attempts: list[Attempt]
    reason: str

    @property
    def won(self) -> bool:
        return self.best.outcome == WON

    @property
    def best(self) -> Attempt:
        """The win, or else the game that lasted longest."""
        return max([*self.attempts, self.idle], key=_merit)


def _merit(attempt: Attempt) -> tuple[bool, bool, int]:
    return attempt.outcome == WON, attempt.strategy is not None, attempt.day


def run_playtest(
    start: Snapshot,
    tries: int,
    jobs: int,
    seconds: float,
    on_attempt: Callable[[], None] = lambda: None,
    *,
    spent: float = 0,
    recorded: bool = False,
    players: Players | None = None,
) -> PlaytestResult:
    """The verdict doesn't depend on `jobs` unless time runs out. Raises `WorkerStoppedError`.

    `spent` is the part of `seconds` that the caller needs for itself. If `recorded`, the best game has a recording.
    """
    level = start.world.level
    winnable = can_be_won(level)
    games = _Games(start, tries if winnable else 0, recorded, players or Players(), on_attempt)
    if seconds:
        games.play(jobs, time.time() + seconds - spent, min(seconds, _LEAST_SECONDS))
    idle = games.played.get(_IDLE) or play(start, None, 0, recorded)
    attempts = [games.played[number] for number in games.needed if number != _IDLE and number in games.played]
    if not winnable:
        reason = f"The level has no goals{' that win it' if level.goals else ''}, so there is nothing to win."
    elif any(attempt.outcome == WON for attempt in (idle, *attempts)):
        last_day = next(attempt.day for attempt in (*attempts, idle) if attempt.outcome == WON)
        unmet = min((raid.night for raid in level.raids if raid.night >= last_day), default=None)
        reason = "The bot won" + (f", before the raid of night {unmet} was over." if unmet else ".")
    else:
        finished = sum(not attempt.out_of_time for attempt in attempts)
        in_time = " in the time" * (finished < tries)
        reason = f"The bot finished {finished} of {tries} tries{in_time} and won none. A better player may still win."
    return PlaytestResult(idle, attempts, reason)


class _Games:
    """They are played in other processes, even one at a time, since only a process can be ended at any moment."""

    def __init__(
        self, start: Snapshot, tries: int, recorded: bool, players: Players, on_attempt: Callable[[], None]
    ) -> None:
        self.played: dict[int, Attempt] = {}
        self.needed = range(_IDLE, tries)  # none after the first try that wins
        self._save = encode_save(start)
        self._recorded = recorded
        self._players = players
        self._on_attempt = on_attempt
        self._best: int | None = None

    def play(self, jobs: int, deadline: float, least_seconds: float) -> None:
        with closing(Workers(_compile, _attempt, min(jobs, len(self.needed)))) as workers:
            workers.collect(None)
            stop = max(deadline + workers.compiling_seconds - _STOPPING_SECONDS, time.time() + least_seconds)
            following = _IDLE
            while not all(number in self.played for number in self.needed):
                while workers.free and following in self.needed and time.time() < stop:
                    workers.ask(self._save, following, stop, self._recorded, self._players)
                    following += 1
                left = stop + _STOPPING_SECONDS - time.time()
                if left <= 0 or len(self.played) == following - _IDLE:
                    return
                for number, attempt in workers.collect(left):
                    self._add(number, attempt)

    def _add(self, number: int, attempt: Attempt) -> None:
        self.played[number] = attempt
        self._on_attempt()
        if number in self.needed and number != _IDLE and attempt.outcome == WON:
            self.needed = range(_IDLE, number + 1)
        # A recording is large, so only the best game keeps its own.
        rivals = [rival for rival in (self._best, number) if rival is not None]
        self._best = max(rivals, key=lambda rival: (rival in self.needed, _merit(self.played[rival]), -rival))
        for rival in set(rivals) - {self._best}:
            self.played[rival] = replace(self.played[rival], recording=None)


def _compile() -> float:
    """Plays a moment that uses every kernel. Gives the seconds spent on those that weren't in the cache."""
    from numba.core import event  # only here, since commands that need no kernel import this file

    units = [{"kind": "guard", "at": [0, y]} for y in range(8)] + [{"kind": "hero", "at": [0, 9]}]
    data = {
        "map": {"ground": "\n".join(["." * 12] * 2 + [".....^......"] * 8 + ["." * 12] * 2)},
        "buildings": [{"kind": "keep", "at": [1, 1]}, {"kind": "tower", "at": [4, 4]}, {"kind": "house", "at": [8, 9]}],
        "units": units,
        "raids": [{"night": 1, "from": [9, 5], "units": {"raider": 8}}],
    }
    steps = [Step("move", "guard", (9, 5)), Step("move", "hero", (9, 8)), Step("end-day"), Step("wait", number=3)]
    seconds: list[float] = []
    with event.install_timer("numba:compile", seconds.append):
        level = read_level(Document("warm-up", data), built_in_pack("frontier").rules, "")
        session = Session(Snapshot(World.start(level)))
        building_sight(session.world.layout, session.world.layout.armed[0])
        run_script(session, steps)
    return sum(seconds)


def _attempt(
    save: dict[str, Any], number: int, deadline: float, recorded: bool, players: Players
) -> tuple[int, Attempt]:
    strategy = None if number == _IDLE else players.strategy(number)
    return number, play(decode_save(Path("playtest"), save), strategy, deadline, recorded, players.banned)
