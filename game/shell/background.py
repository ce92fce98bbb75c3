"""Jobs that would hold up the window. They run in a process, since a thread's Python would stall every frame."""

from collections import deque
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from game.base.problems import InputError, Problem
from game.design.workers import Workers, WorkerStoppedError, give_way

Result = TypeVar("Result")


class Job(Generic[Result]):
    def __init__(self, function: Callable[..., Result], arguments: tuple[object, ...]) -> None:
        self.call = function, arguments
        self.dropped = False
        self.outcome: tuple[Any, Exception | None] | None = None

    @property
    def done(self) -> bool:
        return self.outcome is not None

    def result(self) -> Result:
        """Raises what the function raised, or `InputError` if its process died."""
        assert self.outcome is not None
        result: Result = self.outcome[0]
        if self.outcome[1]:
            raise self.outcome[1]
        return result

    def drop(self) -> None:
        """It isn't begun, if it is still waiting."""
        self.dropped = True


def _one_process() -> Workers[Any]:
    return Workers(give_way, _attempt, 1)


class Background:
    """One job at a time, in the order given. The process starts with the first."""

    def __init__(self) -> None:
        self.make_workers = _one_process
        self._workers: Workers[Any] | None = None
        self._waiting: deque[Job[Any]] = deque()
        self._running: Job[Any] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting or self._running)

    def start(self, function: Callable[..., Result], *arguments: object) -> Job[Result]:
        """The function and its arguments are pickled."""
        job = Job(function, arguments)
        self._waiting.append(job)
        self.step()
        return job

    def step(self, timeout: float | None = 0) -> bool:
        """Call it every frame. Returns whether a job has ended."""
        if not self.busy:
            return False
        self._workers = self._workers or self.make_workers()
        try:
            self._begin_next(self._workers)
            outcomes = self._workers.collect(timeout if self.busy else 0)
        except WorkerStoppedError as error:
            self.close()
            self._running = self._running or self._waiting.popleft()
            outcomes = [(None, InputError(Problem("Not finished", f"{error}.")))]
        if outcomes and self._running:
            self._running.outcome = outcomes[0]
            self._running = None
        return bool(outcomes)

    def _begin_next(self, workers: Workers[Any]) -> None:
        self._waiting = deque(job for job in self._waiting if not job.dropped)
        if self._waiting and workers.free:
            self._running = self._waiting.popleft()
            workers.ask(*self._running.call)

    def close(self) -> None:
        if self._workers:
            self._workers.close()
        self._workers = None


def _attempt(function: Callable[..., object], arguments: tuple[object, ...]) -> tuple[object, Exception | None]:
    try:
        return function(*arguments), None
    except Exception as error:
        return None, error
