"""Plays in this tree or the release's, whichever is on the path. It answers each line with a frame's milliseconds."""

import gc
import statistics
import sys
import time

from tests.make_pictures import evening_before
from tests.support.window import Window

RELEASED = sys.argv[1] == "released"


def opened():
    if RELEASED:
        from game.scene.art import Art

        return Window(Art.load(), (1920, 1080))
    from game.scene.pack_art import load_art

    return Window(load_art(), (1920, 1080))


def turning_frame(window):
    viewport = window.screen.viewport
    start = time.perf_counter()
    (viewport.rig if RELEASED else viewport.controller).orbit(2, 0)
    window.frames()
    return (time.perf_counter() - start) * 1000


def answer(window, verb, name=""):
    if verb == "day":
        window.play(evening_before(name, 4)).hover((900, 500))
        gc.collect()
        gc.freeze()  # as both games do
    elif verb == "night":
        window.key("n")
        window.wait(22)
    return statistics.median(turning_frame(window) for _ in range(15))


if __name__ == "__main__":
    window = opened()
    for line in sys.stdin:
        print(answer(window, *line.split()), flush=True)
