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
    """By a row near the top, where a progress screen has one colour."""
    pixels = np.memmap(folder / "Xvfb_screen0", np.uint32, "r")[-_SIZE[0] * _SIZE[1] :].reshape(_SIZE[::-1])
    return len(np.unique(pixels[150])) > 20


def _seconds(tree, cache, words, display=None):
    """Until it ends, or shows a landscape on the display."""
    with tempfile.TemporaryDirectory() as home:
        environment = environment_for(tree, home, display) | {"NUMBA_CACHE_DIR": str(cache)}
        start = time.perf_counter()
        with subprocess.Popen([sys.executable, "-m", "game", *words], cwd=home, env=environment) as process:
            while display and not _shows_a_landscape(cache.parent):
                assert process.poll() is None
                time.sleep(0.05)
            assert display or process.wait() == 0
            taken = time.perf_counter() - start
            process.terminate()
    return taken


def first_starts(art):
    """Each begins with an empty cache of kernels. Python's own files are compiled already."""
    trees = ROOT, released_tree()
    for tree in trees:
        subprocess.run([sys.executable, "-m", "compileall", "-q", tree / "game"], check=True)
    with tempfile.TemporaryDirectory() as folder, x_display(_SIZE, "-fbdir", folder) as display:
        yield "first_title_seconds", _seconds(ROOT, Path(folder, "title"), [], display), "at most 3"
        cases = {"render": (["render", _LEVEL, "-o", "picture.png"], None), "play": (["play", _LEVEL], display)}
        for name, (words, shown_on) in cases.items():
            ours, theirs = (_seconds(tree, Path(folder, name), words, shown_on) for tree in trees)
            yield f"first_{name}_over_release", ours / theirs, f"{ours:.1f} s against {theirs:.1f} s; at most 0.7"
        yield "later_play_seconds", _seconds(ROOT, Path(folder, "play"), *cases["play"]), "from the cache"


def commands(art):
    def command(*words):
        return partial(subprocess.run, [sys.executable, *words], cwd=ROOT, check=True, capture_output=True)

    bare, helped, told = medians(
        5, command("-c", ""), command("-m", "game", "--help"), command("-m", "game", "info", "sandbox")
    )
    yield "help_ms", helped, f"Python alone takes {bare:.0f} ms"
    yield "info_ms", told, "tilehold info sandbox"
