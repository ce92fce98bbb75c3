"""The pictures on the cards of levels, saves and replays. Each is drawn from its file, and kept until that changes."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
import pygame
from cachetools import LRUCache, cached

from game.base.arrays import Array
from game.base.problems import InputError
from game.geometry.view import View
from game.scene.framing import home_tile
from game.scene.pack_art import art_for
from game.shell.background import Background
from game.shell.cards.picture_cache import Stamp, keep_picture, kept_picture, stamp_of
from game.sim.world import World
from game.ui.pictures import LazyPicture, Steps
from game.view.world_view import Graphics, picture_of

_SIZE = (640, 384)
_IN_MEMORY = 32
_LEVEL_TILES = 30  # across the picture
_TOWN_TILES = 13


@cached(LRUCache(_IN_MEMORY), lambda background, path, read, of_town: (background, stamp_of(path)))
def picture_for(background: Background, path: Path, read: Callable[[Path], World], of_town: bool) -> LazyPicture:
    """From near the town, or else from where much of the level shows. `read` is pickled."""
    stamp = stamp_of(path)
    return LazyPicture(kept_picture(stamp, _SIZE) or _waiting(background, stamp, read, of_town))


def surface_of(pixels: Array) -> pygame.Surface:
    return pygame.image.frombytes(pixels.tobytes(), (pixels.shape[1], pixels.shape[0]), "RGB")


def _waiting(background: Background, stamp: Stamp, read: Callable[[Path], World], of_town: bool) -> Steps:
    job = background.start(_draw, stamp[0], read, of_town)
    while not job.done:
        yield
    try:
        pixels, lasting = job.result()
    except InputError:  # opening it will say why
        return None
    picture = surface_of(pixels)
    if lasting:
        keep_picture(stamp, picture)
    return picture


def _draw(path: Path, read: Callable[[Path], World], of_town: bool) -> tuple[Array, bool]:
    """With whether its art will stay as it is."""
    world = read(path)
    found = art_for(world.level.rules)
    lasting = not (found.notice or world.level.rules.origin.path or world.level.art)
    return picture_of(Graphics(found.art), world, _view(world, of_town)), lasting


def draw_land(world: World) -> Array:
    """As a level's card shows it."""
    return picture_of(Graphics(art_for(world.level.rules).art), world, _view(world, of_town=False))


def _view(world: World, of_town: bool) -> View:
    terrain = world.terrain
    heart = world.layout.heart
    home = np.array(heart.tiles[len(heart.tiles) // 2] if heart else home_tile(world))
    town = [building.at for building in world.buildings.values() if building.kind.own]
    towards = np.median(town, axis=0) if of_town and town else np.array([terrain.width, terrain.height]) // 2
    x, y = ((home + 2 * towards) // 3).astype(int).tolist()
    across = min(_TOWN_TILES if of_town else _LEVEL_TILES, (terrain.width + terrain.height) / 2)
    return View(terrain.centre((x, y)), _SIZE, _SIZE[0] / across, pitch=32, perspective=True)
