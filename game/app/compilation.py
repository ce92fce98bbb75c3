"""Fills the kernels' cache from several processes, since the threads of one would share numba's lock."""

import gc
import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Iterable
from contextlib import closing, suppress

from game.app import kernel_stages
from game.app.kernel_stages import FOR_A_PICTURE, STAGES
from game.base.jit import is_missing_from_cache

_MOST_PROCESSES = 4  # with more, the longest stage would still take as long


def usable_cores() -> int:
    return min(os.cpu_count() or 1, _MOST_PROCESSES)


class Compilation:
    """Whatever a process fails to compile is compiled when it is first called, so no failure here matters."""

    def __init__(self, stages: Iterable[str]) -> None:
        self.stages = [name for name in stages if is_missing_from_cache(STAGES[name].kernel)]
        self._waiting = iter(self.stages)
        self._begun: dict[str, float] = {}  # when; an infinite time ago, once it is over
        self._processes: list[subprocess.Popen[str]] = []
        self._threads: list[threading.Thread] = []

    @property
    def share_done(self) -> float:
        """With a guess for the stages that are under way, which keeps growing on a slow computer."""
        now = time.monotonic()
        lengths = {name: STAGES[name].seconds for name in self.stages}
        left = sum(each / (1 + (now - self._begun.get(name, now)) / each) for name, each in lengths.items())
        return 1 - left / sum(lengths.values()) if lengths else 1.0

    def start(self, processes: int) -> None:
        # Not by multiprocessing, which would run the main file of a program that calls `game.cli.main` again.
        command = [sys.executable, "-P", "-m", kernel_stages.__name__]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        for _ in self.stages[:processes]:
            process = subprocess.Popen(
                command,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                text=True,
            )
            self._processes.append(process)
            self._threads.append(threading.Thread(target=self._keep_busy, args=(process,), daemon=True))
            self._threads[-1].start()

    def _keep_busy(self, process: "subprocess.Popen[str]") -> None:
        assert process.stdin and process.stdout
        with suppress(OSError), process:
            for name in self._waiting:
                self._begun[name] = time.monotonic()
                print(name, file=process.stdin, flush=True)
                if not process.stdout.readline():
                    return
                self._begun[name] = -math.inf
            process.kill()  # freeing its objects one by one would take a while

    def take_part(self) -> None:
        """Compile here too, until no stage is waiting."""
        gc.disable()
        try:
            for name in self._waiting:
                STAGES[name].run()
        finally:
            gc.enable()

    def wait(self) -> None:
        for thread in self._threads:
            thread.join()

    def close(self) -> None:
        for process in self._processes:
            process.kill()


def compile_for_a_picture() -> None:
    with closing(Compilation(FOR_A_PICTURE)) as compilation:
        compilation.start(usable_cores() - 1)
        compilation.take_part()
        compilation.wait()
