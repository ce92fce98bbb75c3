"""Whole commands, with and without compiled kernels."""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from tests.benchmarks.release import environment_for, released_tree
from tests.benchmarks.timing import medians
from tests.support.outside import ROOT
from tests.support.xvfb import x_display

_LEVEL = "1-first-steps"
_SIZE = 1280, 720


def _shows_a_landscape(folder):
    """By part of a row at the upper left, where a progress screen has one colour."""
    pixels = np.memmap(folder / "Xvfb_screen0", np.uint32, "r")[-_SIZE[0] * _SIZE[1] :].reshape(_SIZE[::-1])
    return len(np.unique(pixels[100, :400])) > 20


def _seconds(tree, cache, *words):
    """Until it ends, or shows a landscape on a display of its own."""
    with tempfile.TemporaryDirectory() as home, x_display(_SIZE, "-fbdir", home) as display:
        environment = environment_for(tree, home, display) | {"NUMBA_CACHE_DIR": str(cache)}
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, "-m", "game", *words], cwd=home, env=environment) as process:
            while process.poll() is None and not _shows_a_landscape(Path(home)):
                time.sleep(0.05)
            taken = time.perf_counter() - start
            assert not process.returncode
            process.terminate()
    return taken


def first_starts(art):
    """Each begins with an empty cache of kernels. Python's own files are compiled already."""
    trees = ROOT, released_tree()
    for tree in trees:
        subprocess.run([sys.executable, "-m", "compileall", "-q", tree / "game"], check=True)
    with tempfile.TemporaryDirectory() as folder:
        yield "first_title_seconds", _seconds(ROOT, Path(folder, "title")), "at most 3"
        for name, *more in (("render", "-o", "picture.png"), ("play",)):
            caches = [Path(folder, f"{name}-{number}") for number in range(3)]
            rounds = [[_seconds(tree, cache, name, _LEVEL, *more) for tree in trees] for cache in caches]
            ours, theirs = np.median(rounds, axis=0)
            yield f"first_{name}_over_release", ours / theirs, f"{ours:.1f} s against {theirs:.1f} s; at most 0.7"
        yield "later_play_seconds", _seconds(ROOT, caches[0], "play", _LEVEL), "from the cache"


def commands(art):
    def command(*words):
        return partial(subprocess.run, [sys.executable, *words], cwd=ROOT, check=True, capture_output=True)

    bare, helped, told = medians(
        5, command("-c", ""), command("-m", "game", "--help"), command("-m", "game", "info", "sandbox")
    )
    yield "help_ms", helped, f"Python alone takes {bare:.0f} ms"
    yield "info_ms", told, "tilehold info sandbox"
