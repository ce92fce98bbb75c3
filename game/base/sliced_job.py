"""Long work in Python, done a slice at a time.

A thread that ran freely would make the window wait for the GIL after every kernel call. So a job has a thread only to
keep its place, and stops at the next `give_way` when its turn is over. A kernel that it is in runs on meanwhile.
"""

import math
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from time import perf_counter
from typing import Generic, TypeVar

from game.base.slices import give_way_by

Result = TypeVar("Result")


class SlicedJob(Generic[Result]):
    """`work` must share nothing that changes with the thread that makes the job."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._outcome: Future[Result] = Future()
        self._turn = threading.Condition()
        self._until = -math.inf
        self._dropped = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="job", daemon=True)

    @property
    def done(self) -> bool:
        return self._outcome.done()

    def result(self) -> Result:
        """Of one that is done. It raises what the work raised."""
        return self._outcome.result(0)

    def advance(self, seconds: float) -> None:
        """Give it a turn, and wait until that or the work is over."""
        with self._turn:
            self._until = perf_counter() + seconds
            self._turn.notify()
        if self._thread.ident is None:
            self._thread.start()
        wait([self._outcome], None if seconds == math.inf else seconds)

    def drop(self) -> None:
        with self._turn:
            self._dropped = True
            self._turn.notify()

    def _run(self, work: Callable[[], Result]) -> None:
        give_way_by(self._wait_for_turn)
        try:
            self._outcome.set_result(work())
        except Exception as error:
            self._outcome.set_exception(error)

    def _wait_for_turn(self) -> None:
        if self._dropped or perf_counter() > self._until:
            with self._turn:
                self._turn.wait_for(lambda: self._dropped or perf_counter() <= self._until)
            if self._dropped:
                raise CancelledError
