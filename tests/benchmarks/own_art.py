"""A designer's art in the real loop: how soon a saved model shows, and frames on a painted map."""

import gc
import shutil
import statistics
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from game.design.packing import start_pack
from tests.benchmarks.hills import SIZE
from tests.benchmarks.knights import KNIGHT
from tests.benchmarks.timing import milliseconds
from tests.support.outside import DATA
from tests.support.window import unseen_window

VILLAGE = DATA / "tiled" / "flare" / "frontier" / "frontier_outpost.tmx"


def figures(art):
    with tempfile.TemporaryDirectory() as folder, unseen_window(art, SIZE) as window:
        start_pack(pack := Path(folder, "frost"))
        model = Path(shutil.copy(KNIGHT, pack / "models" / "hero.glb"))
        window.navigator.open(pack / "one.toml")
        window.frames(5)
        gc.freeze()  # as the game does once it has started
        yield "reload_seconds", statistics.median(_reload(window, model) for _ in range(7)), "at most 1"
        window.navigator.open(VILLAGE)
        window.frames(5)
        camera = window.screen.viewport.controller
        camera.view = replace(camera.view, zoom=64)
        moves = {"pan": lambda: camera.pan(4, 2), "turn": lambda: setattr(camera, "view", _turned(camera.view))}
        for name, move in moves.items():
            frames = (milliseconds(lambda move=move: (move(), window.frames())) for _ in range(90))
            yield f"painted_map_{name}_ms", statistics.median(frames), "with panels, on both cores"


def _turned(view):
    return replace(view, yaw=view.yaw + 4)


def _reload(window, model):
    """From saving it until a frame has been drawn with it."""
    before = window.shell.graphics.art
    model.write_bytes(KNIGHT.read_bytes())
    saved = last = time.perf_counter()
    while window.shell.graphics.art is before:
        now = time.perf_counter()
        window.frames(1, now - last)
        last = now
    return time.perf_counter() - saved
