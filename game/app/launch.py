"""Starts the game in a window."""

import sys
from collections.abc import Callable

from game.app.hot_reload import HotReload
from game.app.navigation import AppNavigator
from game.app.warmup import warm_up
from game.base.problems import printable
from game.content.rules import Rules
from game.scene.art import Art
from game.scene.pack_art import load_art
from game.shell.loop import Loop
from game.shell.shell import Shell
from game.shell.window import open_window


class App:
    def __init__(self, art: Art) -> None:
        self.shell = Shell(art)
        self.navigator = AppNavigator(self.shell)
        self._hot_reload = HotReload(self.shell, self.navigator)
        self.loop = Loop(self.shell, self.navigator.quit, self._each_frame, self.navigator.take_file)

    def _each_frame(self, seconds: float) -> None:
        self._hot_reload.poll(seconds)
        self.navigator.playtester.step()


def launch(
    size: tuple[int, int], begin: Callable[[AppNavigator], None], map_art: bool = True, rules: Rules | None = None
) -> None:
    """`rules` are those of the first screen, if `begin` is sure to show one that isn't Classic's."""
    art = load_art(rules)
    open_window(size)
    if not warm_up(art):
        return
    app = App(art)
    app.shell.graphics.level_art.shown = map_art
    begin(app.navigator)
    app.loop.run()
    for text in app.shell.notices.messages.texts:
        print(printable(text), file=sys.stderr)
