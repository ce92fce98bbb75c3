"""Shares the renderer's work among the processor's cores. A thread's number chooses its working memory."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event
from typing import TypeVar

Job = TypeVar("Job")

_MOST_THREADS = 8
_LEAST_JOB = 100_000  # pixels
_LONGEST_WAKING = 0.0005  # seconds


@cache
def _pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(_MOST_THREADS - 1, thread_name_prefix="render")


class Work:
    """The other threads begin it at once. It must get done by whichever threads call it, be that only one."""

    def __init__(self, work: Callable[[int], None], threads: int) -> None:
        self._work = work
        self._begun = Event()
        self._helpers = [_pool().submit(self._help, thread) for thread in range(1, threads)]

    def _help(self, thread: int) -> None:
        self._begun.set()
        self._work(thread)

    def let_begin(self) -> None:
        """Before going on in Python, whose lock the others need for their first step."""
        if self._helpers:
            self._begun.wait(_LONGEST_WAKING)

    def finish(self) -> None:
        """As thread 0."""
        try:
            self._work(0)
        finally:
            for helper in self._helpers:
                if not helper.cancel():
                    helper.result()


class Threads:
    def __init__(self, count: int | None = None) -> None:
        self.count = min(count or os.cpu_count() or 1, _MOST_THREADS)

    def worth(self, pixels: int) -> int:
        """How many it pays to wake."""
        return max(min(self.count, pixels // _LEAST_JOB), 1)

    def share(self, work: Callable[[int, Job], None], jobs: Sequence[Job]) -> None:
        """Every thread takes its next job from one iterator, so none waits while work is left."""
        waiting = iter(jobs)

        def take_jobs(thread: int) -> None:
            for job in waiting:
                work(thread, job)

        if jobs:
            Work(take_jobs, min(self.count, len(jobs))).finish()
