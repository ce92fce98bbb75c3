"""The commands that open a window. Their input is checked before it opens."""

import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.cli.inputs import art_of, game_of, start_of, view_of
from game.cli.status import CRASHED, FINE
from game.content.packs.pack import built_in_pack
from game.content.rules import Rules
from game.editor.open_level import OpenLevel
from game.record.archive import is_archive
from game.record.opening import locate
from game.record.replays import Replay
from game.shell.screen import Start
from game.shell.window import require_pygame_ce

if TYPE_CHECKING:
    from game.app.navigation import AppNavigator


def _launch(
    size: tuple[int, int],
    begin: Callable[["AppNavigator"], None] | None,
    map_art: bool = True,
    rules: Rules | None = None,
) -> int:
    require_pygame_ce()  # before pygame_gui is imported, which fails obscurely on the other pygame
    from game.app.launch import launch
    from game.shell.crashes import CrashError

    try:
        launch(size, begin, map_art, rules)
    except CrashError as crash:
        print(crash, file=sys.stderr)
        return CRASHED
    return FINE


def title(options: Namespace) -> int:
    return _launch((1280, 720), None, rules=built_in_pack("frontier").rules)


def play(options: Namespace) -> int:
    snapshot = start_of(options)
    path = locate(options.file, options.level)
    view = view_of(options, snapshot.world)
    art_of(options, snapshot.world)
    level = None if is_archive(path) else OpenLevel.being_played(path)

    start = Start(options.night or 1, options.stock, options.raids)
    return _launch(
        options.size, lambda navigator: navigator.begin(snapshot, level, view, start), not options.no_map_art
    )


def edit(options: Namespace) -> int:
    def create(navigator: "AppNavigator") -> None:
        navigator.title()
        navigator.show_menu("create")

    if options.file is None:
        return _launch(options.size, create, rules=built_in_pack("frontier").rules)
    path = locate(options.file, options.level)
    level = OpenLevel.of_level(game_of(options).world.level) if is_archive(path) else OpenLevel.open(path)
    view = view_of(options, level.history.reading.world)
    return _launch(options.size, lambda navigator: navigator.edit(level, view), not options.no_map_art)


def watch(options: Namespace, replay: Replay) -> int:
    view = view_of(options, replay.first.world)
    return _launch(options.size, lambda navigator: navigator.watch(replay, view), not options.no_map_art)
