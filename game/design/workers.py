"""Processes that answer questions, and that never outlive the one that asks."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, Generic, TypeVar

Answer = TypeVar("Answer")

_Pipe = Any  # a class of its own on Windows


class WorkerStoppedError(Exception):
    """Its text says how."""


class Workers(Generic[Answer]):
    """Unlike the standard pools, it both notices a process that was killed and can end one that is busy."""

    def __init__(self, prepare: Callable[[], float], work: Callable[..., Answer], count: int) -> None:
        """Give plain functions: a start hangs if the process dies before it has read a large argument."""
        self.compiling_seconds = 0.0  # what `prepare` returned, in the latest to start
        self._prepare = prepare
        self._work = work
        self._count = count
        self._processes: dict[_Pipe, BaseProcess] = {}
        self._starting: set[_Pipe] = set()
        self._free: list[_Pipe] = []

    @property
    def free(self) -> bool:
        return bool(self._free)

    def ask(self, *arguments: object) -> None:
        """One must be `free`."""
        pipe = self._free.pop()
        with self._noticing_stop(pipe):
            pipe.send(arguments)

    def collect(self, timeout: float | None) -> list[Answer]:
        """Waits until one becomes free, by answering or by having started."""
        # More than one a core would only slow each other's start.
        while len(self._processes) < self._count and len(self._starting) < (os.cpu_count() or 1):
            self._start()
        answers = []
        ready: list[_Pipe] = wait(list(self._processes), timeout)
        for pipe in ready:
            with self._noticing_stop(pipe):
                message = pipe.recv()
            if pipe in self._starting:
                self._starting.remove(pipe)
                self.compiling_seconds = message
            else:
                answers.append(message)
            self._free.append(pipe)
        return answers

    def close(self) -> None:
        for process in self._processes.values():
            process.kill()
        for pipe, process in self._processes.items():
            process.join()
            pipe.close()

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe()
        process = context.Process(target=_serve, args=(theirs, self._prepare, self._work), daemon=True)
        process.start()
        theirs.close()
        self._processes[ours] = process
        self._starting.add(ours)

    @contextmanager
    def _noticing_stop(self, pipe: _Pipe) -> Iterator[None]:
        try:
            yield
        except (EOFError, OSError) as error:
            process = self._processes[pipe]
            process.join(5)
            status = process.exitcode or 0
            how = f"was killed by signal {-status}" if status < 0 else f"stopped with status {status}"
            raise WorkerStoppedError(f"worker process {process.pid} {how}") from error


def give_way() -> float:
    """A `prepare` for those that work behind a window, where there may be few cores."""
    if sys.platform != "win32":
        os.nice(10)
    return 0.0


def _serve(pipe: _Pipe, prepare: Callable[[], float], work: Callable[..., Any]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to report
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        pipe.send(prepare())
        while True:
            pipe.send(work(*pipe.recv()))


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
