"""The pictures on the cards of levels, saves and replays. Each is drawn from its file, and kept until that changes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pygame
from cachetools import LRUCache, cached

from game.base.problems import InputError
from game.geometry.view import View
from game.render.renderer import Renderer
from game.scene.framing import home_tile
from game.scene.pack_art import art_for
from game.sim.world import World
from game.ui.pictures import LazyPicture
from game.view.world_view import Graphics, picture_of

_SIZE = (640, 384)
_KEPT = 40
_LEVEL_TILES = 22  # across the picture
_TOWN_TILES = 13

Stamp = tuple[Path, int, int]


def stamp_of(path: Path) -> Stamp:
    """It changes when the file does, or the zip that holds it."""
    for stored in (path, *path.parents):
        try:
            status = stored.stat()
        except (OSError, ValueError):
            continue
        return path, status.st_mtime_ns, status.st_size
    return path, 0, 0


@cached(LRUCache(_KEPT), lambda path, read, of_town: stamp_of(path))
def picture_for(path: Path, read: Callable[[], World], of_town: bool) -> LazyPicture:
    """From near the town, or else from where much of the level shows."""
    return LazyPicture(partial(_drawn, read, of_town))


def _drawn(read: Callable[[], World], of_town: bool) -> pygame.Surface | None:
    try:
        world = read()
        graphics = Graphics(art_for(world.level.rules).art, Renderer())
        pixels = picture_of(graphics, world, _view(world, of_town))
    except InputError:  # opening it will say why
        return None
    return pygame.image.frombytes(pixels.tobytes(), _SIZE, "RGB")


def _view(world: World, of_town: bool) -> View:
    terrain = world.terrain
    heart = world.layout.heart
    home = np.array(heart.tiles[len(heart.tiles) // 2] if heart else home_tile(world))
    town = [building.at for building in world.buildings.values() if not building.kind.enemy]
    towards = np.median(town, axis=0) if of_town and town else np.array([terrain.width, terrain.height]) // 2
    x, y = ((home + towards) // 2).astype(int).tolist()
    across = min(_TOWN_TILES if of_town else _LEVEL_TILES, (terrain.width + terrain.height) / 2)
    return View(terrain.centre((x, y)), _SIZE, _SIZE[0] / across, pitch=32, perspective=True)
