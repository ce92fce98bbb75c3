"""Runs one study at a time in worker processes, and keeps what is known of the level that was last tested."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from game.base.problems import InputError
from game.content.draft import Draft
from game.design.drafts import remembered
from game.design.playtester.fitting import Fit
from game.design.playtester.questions import Question
from game.design.playtester.studies import Results, Study, Wanted
from game.design.workers import Workers, WorkerStoppedError, give_way

_MOST_WORKERS = 4  # a measurement has no more games to play at once
_MOST_KEPT = 4  # so that an undo finds its results again

Reply = tuple[Question[Any], Any, str]  # the answer, or else why there is none


@dataclass(frozen=True)
class Progress:
    doing: str
    done: int  # of what it is doing
    total: int  # a guess
    seconds: int  # since the start


def reply(draft: Draft, question: Question[Any]) -> Reply:
    try:
        return question, question.answer(remembered(draft)), ""
    except InputError as error:
        first = error.problems[0]
        where = f"Line {first.line}: " if first.line else ""
        more = f" There are {len(error.problems)} errors in all." if error.problems[1:] else ""
        return question, None, f"The bot can't play a level with errors. {where}{first.message}{more}"
    except Exception as error:  # a fault in the bot must not cost the designer's work
        return question, None, f"The bot failed, which is a fault in the game: {error!r}."


def _processes() -> Workers[Reply]:
    return Workers(give_way, reply, min(os.cpu_count() or 1, _MOST_WORKERS))


class Playtester:
    """Nothing in it waits, or reads a level. Its processes last only as long as a study."""

    def __init__(self) -> None:
        self.make_workers = _processes
        self.ending: Fit | str | None = None  # of the last study: a fit, or why it failed, or ""
        self._run: _Run | None = None
        self._known: list[Results] = []  # the latest first

    @property
    def progress(self) -> Progress | None:
        return self._run.progress if self._run else None

    def results_for(self, draft: Draft) -> Results | None:
        """Those that have a verdict: its own, or else the latest."""
        judged = [each for each in self._known if each.verdict]
        return next((each for each in judged if each.hold_for(draft)), judged[0] if judged else None)

    def start(self, draft: Draft, study: Callable[[Results], Study[Any]], known: Results | None = None) -> None:
        """Games that were played on the same draft, or that are `known`, aren't played again."""
        self.cancel()
        results = known or next((each for each in self._known if each.hold_for(draft)), Results(replace(draft)))
        self._known = [results, *(each for each in self._known if each is not results and each.verdict)][:_MOST_KEPT]
        self._run = _Run(results, study(results), self.make_workers())

    def cancel(self) -> None:
        if self._run:
            self._run.workers.close()
        self._run = self.ending = None

    def forget(self) -> None:
        self.cancel()
        self._known = []

    def step(self) -> None:
        """Call it every frame."""
        try:
            ending: Fit | str = self._run.step() if self._run else ""
            if not ending:
                return
        except WorkerStoppedError as error:
            ending = f"The playtest stopped, since {error}. Memory may have run out."
        except StopIteration as end:
            ending = end.value if isinstance(end.value, Fit | str) else ""
        self.cancel()
        self.ending = ending


class _Run:
    def __init__(self, results: Results, study: Study[Any], workers: Workers[Reply]) -> None:
        self._results = results
        self.workers = workers
        self._study = study
        self._wanted: Wanted | None = None
        self._asked: set[Question[Any]] = set()
        self._done = 0
        self._started = time.monotonic()

    @property
    def progress(self) -> Progress:
        doing, _, left = self._wanted or Wanted("Starting", (), 1)
        return Progress(doing, self._done, self._done + left, int(time.monotonic() - self._started))

    def step(self) -> str:
        """Returns why it can't go on, if it can't. At the study's end it raises `StopIteration`."""
        self._wanted = self._wanted or next(self._study)
        replies = self.workers.collect(0)
        for question, answer, failure in replies:
            if failure:
                return failure
            self._results.answers[question] = answer
        if replies:
            before, self._wanted = self._wanted, next(self._study)
            self._done = self._done + len(replies) if self._wanted.doing == before.doing else 0
        for question in self._wanted.questions:
            if self.workers.free and question not in self._asked:
                self._asked.add(question)
                self.workers.ask(self._results.draft, question)
        return ""
