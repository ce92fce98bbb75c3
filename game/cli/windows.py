"""The commands that open a window. Their input is checked before it opens."""

from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.app.window import require_pygame_ce
from game.cli.inputs import game_of, view_of
from game.cli.main import FINE
from game.record.replays import Replay

if TYPE_CHECKING:
    from game.app.menus import Menus


def _launch(size: tuple[int, int], begin: Callable[["Menus"], None]) -> int:
    require_pygame_ce()  # before pygame_gui is imported, which fails obscurely on the other pygame
    from game.app.launch import launch

    launch(size, begin)
    return FINE


def title(options: Namespace) -> int:
    return _launch((1280, 720), lambda menus: menus.title())


def play(options: Namespace) -> int:
    snapshot = game_of(options)
    view = view_of(options, snapshot.world)
    return _launch(options.size, lambda menus: menus.play(snapshot, view))


def watch(options: Namespace, replay: Replay) -> int:
    view = view_of(options, replay.first.world)
    return _launch(options.size, lambda menus: menus.watch(replay, view))
