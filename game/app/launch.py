"""Starts the game in a window."""

import sys
from collections.abc import Callable

from game.app.menus import Menus
from game.app.play import PlayScreen
from game.app.shell import Shell
from game.app.warmup import warm_up
from game.app.watch import WatchScreen
from game.app.window import open_window
from game.content.problems import printable
from game.scene.art import Art


def assemble(art: Art) -> Menus:
    """The whole app, on a window that is already open."""
    return Menus(Shell(art), PlayScreen, WatchScreen)


def launch(size: tuple[int, int], begin: Callable[[Menus], None]) -> None:
    art = Art.load()
    open_window(size)
    if not warm_up(art):
        return
    menus = assemble(art)
    begin(menus)
    shell = menus.shell
    shell.run()
    for text in shell.messages.texts:
        print(printable(text), file=sys.stderr)
