"""Starts the game in a window."""

import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial

from game.app.first_title import FirstTitleScreen
from game.app.hot_reload import HotReload
from game.app.navigation import AppNavigator
from game.app.warmup import WarmUp
from game.base.problems import printable
from game.content.rules import Rules
from game.scene.art import Art
from game.scene.pack_art import stand_in_art
from game.shell.loop import Loop
from game.shell.shell import Shell
from game.shell.window import open_window


class App:
    def __init__(self, art: Art) -> None:
        self.shell = Shell(art)
        self.navigator = AppNavigator(self.shell)
        self._hot_reload = HotReload(self.shell, self.navigator)
        self.loop = Loop(self.shell, self.navigator.quit, self._each_frame, self.navigator.take_file)

    def show_first_title(self, warm_up: WarmUp) -> None:
        title = FirstTitleScreen(self.shell, warm_up)
        title.show(self.navigator)
        self.loop.take_file = lambda path: title.when_ready(partial(self.navigator.take_file, path))

    def _each_frame(self, seconds: float) -> None:
        if not isinstance(self.shell.screens.current, FirstTitleScreen):  # which shows no art
            self._hot_reload.poll(seconds)
        self.navigator.playtester.step()


def launch(
    size: tuple[int, int],
    begin: Callable[[AppNavigator], None] | None,
    map_art: bool = True,
    rules: Rules | None = None,
) -> None:
    """`begin` shows the first screen, if that isn't the title. `rules` are that screen's, if they aren't Classic's."""
    open_window(size)
    with closing(WarmUp(rules)) as warm_up:
        at_once = begin is None and warm_up.compiles
        if not (at_once or warm_up.show_progress()):
            return
        app = App(stand_in_art() if at_once else warm_up.art)
        app.shell.graphics.level_art.shown = map_art
        if at_once:
            app.show_first_title(warm_up)
        else:
            (begin or AppNavigator.title)(app.navigator)
        app.loop.run()
    for text in app.shell.notices.messages.texts:
        print(printable(text), file=sys.stderr)
