"""Warms up, then goes through every screen, and prints how many kernels were ready and which came late."""

import json
import sys
import tempfile
from contextlib import chdir

from game.app.warmup import WarmUp
from game.base.jit import Compiled
from game.content.packs.library import shipped_levels
from game.editor.overlays.catalogue import OVERLAYS
from game.scene.pack_art import load_art
from game.shell.settings import QUALITIES
from tests.stress.events import Monkey
from tests.support.window import RIGHT, unseen_window
from tests.support.worlds import battle


def compiled():
    modules = [module for name, module in sys.modules.items() if name.startswith("game.")]
    kernels = [value.dispatcher for module in modules for value in vars(module).values() if isinstance(value, Compiled)]
    return {f"{kernel.__name__}{types}" for kernel in kernels for types in kernel.signatures}


def play_everything(window):
    window.navigator.title()
    window.frames()
    window.press_button("Levels")
    for quality in QUALITIES:
        window.shell.graphics.renderer.quality = quality
        window.play(battle(), perspective=quality == "medium").key("f3")
        window.drag((300, 100), (760, 450))
        window.click(window.pixel((9, 9)), RIGHT)
        window.wait(2)
    window.play(battle(40), zoom=12).wait(10)
    window.navigator.open(shipped_levels()["sandbox"])
    for digit in "1234567890":
        window.key(digit)
        window.drag((500, 250), (560, 280))
    window.key("f2")
    for button in ("Overlays", *OVERLAYS, "Overlays", "Water", "Fill"):
        window.press_button(button)
    window.click((500, 250))
    for seed in range(5):
        window.shell.screens.close_menus()
        window.navigator.open_level = None
        Monkey(window, seed).run(300)


if __name__ == "__main__":
    art = load_art()
    with tempfile.TemporaryDirectory() as folder, chdir(folder), unseen_window(art, (1024, 600)) as window:
        WarmUp().show_progress()
        ready = compiled()
        play_everything(window)
    print(json.dumps([len(ready), sorted(compiled() - ready)]))
