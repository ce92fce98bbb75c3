"""Frames a second through the real loop, with its panels, while the camera turns."""

from game.content.packs.library import shipped_levels
from tests.benchmarks.hills import SIZE
from tests.benchmarks.timing import medians
from tests.make_pictures import evening_before
from tests.support.window import unseen_window


def frame_rates(art):
    with unseen_window(art, SIZE) as window:
        rates = {}

        def turning_frame():
            window.screen.viewport.controller.orbit(2, 0)
            window.frames()

        for name in (name for name in shipped_levels() if name[0].isdigit()):
            window.play(evening_before(name, 4)).hover((900, 500))
            rates[f"{name} by day"] = 1000 / medians(90, turning_frame)[0]
            window.key("n")
            window.wait(22)
            rates[f"{name} by night"] = 1000 / medians(90, turning_frame)[0]
    slowest = min(rates, key=rates.get)
    yield "fps_1080p", rates[slowest], f"the slowest case, {slowest}; the fastest gave {max(rates.values()):.0f}"
