"""How hard levels are: each style's headroom, and the planner's nights. No figure depends on a clock or on `jobs`.

One call plays any number of cases in one pool of processes, so make it from under `if __name__ == "__main__"`:

    start = open_game(locate("millers-ford"))
    plain, unwalled = measure([Case(start), Case(start, ("planner",), frozenset({"wall", "gate"}))], jobs=2)
    plain.headroom["planner"].percent, plain.sample.nights, plain.sample.buildings, plain.first_blow_percent
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from game.content.level import Level
from game.content.scenario.triggers import StartRaid
from game.design.bot.attempt import Attempt, play_style
from game.design.checks.calendar import can_be_won
from game.design.headroom import PERCENTS, SEEDS, Search, Trial, search
from game.design.nights import Night, NightLog
from game.design.script import Step
from game.design.statistics import GameStatistics
from game.design.workers import Workers
from game.record.saves import decode_save, encode_save
from game.record.session import Snapshot
from game.sim.events import Event
from game.sim.figures import town_size
from game.sim.world import LOST, WON, World

PLANNER = "planner"
TURTLE = "turtle"
DEFAULT_STYLES = (PLANNER, TURTLE)


@dataclass(frozen=True)
class Case:
    start: Snapshot
    styles: tuple[str, ...] = DEFAULT_STYLES
    banned: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Stakes:
    """What a level has to measure."""

    can_be_won: bool
    has_raids: bool

    @classmethod
    def of(cls, level: Level) -> "Stakes":
        return cls(can_be_won(level), bool(level.raids) or any(isinstance(act, StartRaid) for act in level.actions()))

    @property
    def percents(self) -> Sequence[int]:
        """Those to search among. Without raids, one stands for all."""
        if not self.can_be_won:
            return ()
        return PERCENTS if self.has_raids else PERCENTS[-1:]


@dataclass(frozen=True)
class Played:
    """One game."""

    style: str
    raids_percent: int
    seed: int
    outcome: str
    day: int
    why_lost: str | None  # or why it wasn't won
    buildings: int  # in the town at the end, without walls and roads
    nights: list[Night]
    steps: list[Step]
    statistics: GameStatistics | None  # only for a sample


@dataclass(frozen=True)
class Headroom:
    percent: int  # 0 also if it is never won
    never_won: bool
    lost_at: int | None  # the next percentage up; None if none is lost
    games: list[Played]  # in the order that the search needed them

    @classmethod
    def of(cls, found: Search, games: Mapping[Trial, Played]) -> "Headroom":
        return cls(found.won or 0, found.won is None, found.lost, [games[trial] for trial in found.used])

    @property
    def narrow_losses(self) -> list[Played]:
        """The lost games nearest to the headroom, and never fewer than those that set it."""
        limit = (self.lost_at or 0) * 1.2
        return [game for game in self.games if game.outcome != WON and game.raids_percent <= limit]


@dataclass(frozen=True)
class Measurement:
    stakes: Stakes
    banned: frozenset[str]
    seeds: tuple[int, ...]
    headroom: Mapping[str, Headroom]  # by style
    sample: Played  # the planner's game with the first seed, at the start's own percentage

    @property
    def first_blow_percent(self) -> int | None:
        """The share of the sample's nights of fighting that passes before the first blow, in game time."""
        fought = [night for night in self.sample.nights if night.first_blow_seconds]
        waited = sum(night.first_blow_seconds or 0 for night in fought)
        return round(100 * waited / sum(night.seconds for night in fought)) if fought else None


class _StalledError(Exception):
    """No clock ends a game here, so this ends one whose night would go on for ever."""


class _Job(NamedTuple):
    case: int
    style: str
    trial: Trial


def measure(
    cases: Sequence[Case], jobs: int, seed: int = 0, on_progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Measurement]:
    """The seeds count up from `seed`. `on_progress` gets the games played and a guess at their total.

    Raises `WorkerStoppedError`.
    """
    games = _Games(cases, tuple(range(seed, seed + SEEDS)))
    saves = [encode_save(Snapshot(case.start.world)) for case in cases]
    running: set[_Job] = set()
    with closing(Workers(_prepare, _play, min(jobs, len(games.wanted())))) as workers:
        while wanted := games.wanted():
            on_progress(len(games.played), len(games.played) + games.left())
            for job in wanted:
                if workers.free and job not in running:
                    running.add(job)
                    workers.ask(job, saves[job.case], cases[job.case].banned, job in games.samples)
            games.played.update(workers.collect(None))
    return [games.measurement(number) for number in range(len(cases))]


class _Games:
    def __init__(self, cases: Sequence[Case], seeds: tuple[int, ...]) -> None:
        self.played: dict[_Job, Played] = {}
        self.samples = [
            _Job(n, PLANNER, Trial(case.start.world.raids_percent, seeds[0])) for n, case in enumerate(cases)
        ]
        self._cases = cases
        self._seeds = seeds
        self._stakes = [Stakes.of(case.start.world.level) for case in cases]

    def wanted(self) -> list[_Job]:
        """The searches with furthest to go come first, so that all end at about the same time."""
        searches = sorted(self._searches().items(), key=lambda entry: -entry[1].games_left)
        jobs = [_Job(*key, trial) for key, found in searches for trial in found.wanted]
        return list(dict.fromkeys(job for job in (*self.samples, *jobs) if job not in self.played))

    def left(self) -> int:
        return max(sum(found.games_left for found in self._searches().values()), len(self.wanted()))

    def measurement(self, number: int) -> Measurement:
        case = self._cases[number]
        headroom = {style: Headroom.of(self._search(number, style), self._of(number, style)) for style in case.styles}
        return Measurement(self._stakes[number], case.banned, self._seeds, headroom, self.played[self.samples[number]])

    def _searches(self) -> dict[tuple[int, str], Search]:
        return {(n, style): self._search(n, style) for n, case in enumerate(self._cases) for style in case.styles}

    def _search(self, number: int, style: str) -> Search:
        return search_among(self._of(number, style), self._seeds, self._stakes[number])

    def _of(self, number: int, style: str) -> dict[Trial, Played]:
        return {job.trial: game for job, game in self.played.items() if job[:2] == (number, style)}


def search_among(games: Mapping[Trial, Played], seeds: Sequence[int], stakes: Stakes) -> Search:
    return search({trial: game.outcome == WON for trial, game in games.items()}, seeds, stakes.percents)


def _prepare() -> float:
    return 0  # nothing is timed, so kernels may be compiled as they are met


def _play(job: _Job, save: dict[str, Any], banned: frozenset[str], is_sample: bool) -> tuple[_Job, Played]:
    return job, play_trial(decode_save(Path("playtest"), save).world, job.style, job.trial, banned, is_sample)


def play_trial(
    world: World, style: str, trial: Trial, banned: frozenset[str] = frozenset(), is_sample: bool = False
) -> Played:
    start = latest = world.varied(*trial)
    statistics = GameStatistics(start) if is_sample else None
    log = statistics.log if statistics else NightLog()

    def watch(world: World, events: list[Event]) -> None:
        nonlocal latest
        latest = world
        (statistics or log)(world, events)
        if log.end_if_stalled(world):
            raise _StalledError

    try:
        attempt = play_style(Snapshot(start), style, trial.seed, banned, watch)
    except _StalledError:
        attempt = Attempt(None, latest.outcome, latest.day, [])
    unexplained = "The level is lost." if attempt.outcome == LOST else "Its goals were never met."
    return Played(
        style=style,
        raids_percent=trial.percent,
        seed=trial.seed,
        outcome=attempt.outcome,
        day=attempt.day,
        why_lost=None if attempt.outcome == WON else log.why_lost or unexplained,
        buildings=town_size(latest),
        nights=log.fought,
        steps=attempt.steps,
        statistics=statistics,
    )
