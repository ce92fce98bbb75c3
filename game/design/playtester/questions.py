"""What a worker can be asked about a draft. Each has a `percent`, by which the raids in the text are scaled first."""

import time
from abc import ABC, abstractmethod
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from operator import getitem
from typing import Any, Generic, TypeVar

from game.content.draft import Draft
from game.content.level import Level
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.design.bot.attempt import Attempt, play
from game.design.headroom import Trial
from game.design.measuring import Played, Stakes, play_trial
from game.design.playtester.raid_counts import scaled_counts
from game.design.script import Step
from game.design.script_runner import run_script
from game.design.statistics import GameStatistics, NightPlaces
from game.record.replays import Replay, encode_replay
from game.record.session import Session, Snapshot
from game.sim.events import Event
from game.sim.systems.raids import raids_on
from game.sim.world import NIGHT, World
from game.terrain import Tile

Answer = TypeVar("Answer")

_IDLE_SECONDS = 60  # since nothing else ends a night that nobody can


@dataclass(frozen=True)
class Question(ABC, Generic[Answer]):
    percent: int

    @abstractmethod
    def answer(self, draft: Draft) -> Answer:
        """Raises `InputError` if the draft has errors."""

    def _start(self, draft: Draft) -> World:
        return World.start(_scaled_level(draft, self.percent))


class WhatIsAtStake(Question[Stakes]):
    def answer(self, draft: Draft) -> Stakes:
        return Stakes.of(draft.sound_level())


class DoNothing(Question[Attempt]):
    def answer(self, draft: Draft) -> Attempt:
        return play(Snapshot(self._start(draft)), None, time.time() + _IDLE_SECONDS)


@dataclass(frozen=True)
class Play(Question[Played]):
    style: str
    trial: Trial

    def answer(self, draft: Draft) -> Played:
        return play_trial(self._start(draft), self.style, self.trial)


@dataclass(frozen=True)
class RecordedGame:
    replay: dict[str, Any]  # encoded
    places: dict[int, NightPlaces]  # all three by night
    dusks: dict[int, int]  # the tick
    raid_points: dict[int, set[Tile]]  # with those of triggers


@dataclass(frozen=True)
class Record(Question[RecordedGame]):
    """The best game that the bot was asked for."""

    steps: Sequence[Step] = field(compare=False)

    def answer(self, draft: Draft) -> RecordedGame:
        session = Session(Snapshot(self._start(draft)))
        statistics = GameStatistics(session.world)
        dusks: dict[int, int] = {}
        points: dict[int, set[Tile]] = {}

        def watch(world: World, events: list[Event]) -> None:
            statistics(world, events)
            if world.phase == NIGHT and (world.day not in dusks or world.started_raids):
                dusks.setdefault(world.day, session.ticks - 1)
                points[world.day] = {raid.start for raid in raids_on(world.setting, world.day)}

        run_script(session, list(self.steps), watch)
        return RecordedGame(encode_replay(Replay.of(session)), dict(statistics.places), dusks, points)


@dataclass(frozen=True)
class Rescale(Question[dict[int, dict[KeyPath, int]]]):
    """The counts to change for each of some other percentages, but for those that change none or repeat another."""

    others: tuple[int, ...]

    def answer(self, draft: Draft) -> dict[int, dict[KeyPath, int]]:
        firsts: dict[object, tuple[int, dict[KeyPath, int]]] = {}
        for other in self.others:
            if counts := scaled_counts(draft.document.data, other, self.percent):
                firsts.setdefault(tuple(counts.items()), (other, counts))
        return dict(firsts.values())


@lru_cache(maxsize=1)
def _scaled_level(draft: Draft, percent: int) -> Level:
    level = draft.sound_level()
    if percent == 100:
        return level
    data: Any = deepcopy(draft.document.data)
    for (*path, name), count in scaled_counts(data, percent).items():
        reduce(getitem, path, data)[name] = count
    document = Document(draft.file, data)
    level = draft.salvage(document)
    document.raise_problems()
    return level
