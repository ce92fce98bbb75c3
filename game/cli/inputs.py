"""Turns parsed options into the game's own values."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from game.base.problems import InputError, Problem
from game.content.draft import Draft
from game.geometry.view import View
from game.record.archive import is_archive
from game.record.opening import locate, open_game
from game.record.session import Snapshot
from game.scene.framing import home_tile
from game.sim.world import World
from game.terrain import Tile

if TYPE_CHECKING:
    from game.scene.art import Art

_MOST_WARNINGS = 5


def game_of(options: Namespace) -> Snapshot:
    return open_game(locate(options.file, options.level), tell_of_import)


def tell_of_import(draft: Draft) -> None:
    if draft.imported is None:
        return
    summary = draft.imported.summary
    warnings = draft.imported.warnings
    lines = [f"{summary}."] if summary else []
    lines += [f"warning: {warning.message}" for warning in warnings[:_MOST_WARNINGS]]
    if len(warnings) > _MOST_WARNINGS:
        lines.append(f"{len(warnings) - _MOST_WARNINGS} more warnings; `tilehold check` lists them.")
    for line in lines:
        print(Problem(draft.file, line), file=sys.stderr)


def files_of(draft: Draft) -> list[Path]:
    """All that it was read from."""
    return [Path(draft.file), *(draft.imported.files if draft.imported else ())]


def start_of(options: Namespace) -> Snapshot:
    """The game with --night, --stock and --raids applied."""
    return open_game(locate(options.file, options.level), tell_of_import, options.night, options.stock, options.raids)


def art_of(options: Namespace, world: World) -> "Art":
    """A mistake in it refuses a level, but a save is shown with stand-ins."""
    from game.scene.pack_art import art_for

    found = art_for(world.rules)
    if found.error and not is_archive(Path(options.file)):
        raise found.error
    if found.notice:
        print(Problem(options.file, f"warning: {found.notice}"), file=sys.stderr)
    return found.art


def on_map(options: Namespace, world: World, tile: Tile) -> Tile:
    if not world.terrain.contains(tile):
        extent = f"Its tiles run from 0,0 to {world.terrain.width - 1},{world.terrain.height - 1}."
        raise InputError(Problem(options.file, f"tile {tile[0]},{tile[1]} is off the map. {extent}"))
    return tile


def view_of(options: Namespace, world: World) -> View:
    target = world.terrain.centre(on_map(options, world, options.look_at or home_tile(world)))
    return View(target, options.size, options.zoom, options.yaw, options.pitch, options.perspective)
