"""Where the camera starts."""

from dataclasses import replace

import numpy as np

from game.geometry.ray import Point
from game.geometry.view import View
from game.scene.art import Art
from game.sim.entities import tile_of
from game.sim.world import World
from game.terrain import STEP, Terrain, Tile

_CLEAR = ((0.21, 0.17), (0.79, 0.72))  # the corners of the part of a window that panels leave free, as shares of it
_LEAST_OVERVIEW = 22.0


def home_tile(world: World) -> Tile:
    """The hero's tile, or else the keep's, or else the middle of the map."""
    leader = world.leader()
    heart = world.layout.heart
    if leader is not None:
        return tile_of(leader)
    return heart.tiles[len(heart.tiles) // 2] if heart else (world.terrain.width // 2, world.terrain.height // 2)


def with_keep_clear(art: Art, world: World, view: View) -> View:
    """Slid as little as brings the whole keep out from under the panels, if its target stays clear of them too."""
    keep = world.layout.heart
    if keep is None:
        return view
    ground = world.terrain.centre(keep.at)[1]
    (x, y), (width, depth) = keep.at, keep.size
    points: list[Point] = [(x + across, ground, y + down) for across in (0, width) for down in (0, depth)]
    points += [(x + width / 2, ground + art.figure(keep.kind.look).high[1], y + depth / 2), view.target]
    places = view.camera.project_many(np.array(points))
    first, last = np.multiply(_CLEAR, view.viewport)
    least, most = places.max(axis=0) - last, places.min(axis=0) - first
    return view.panned(*np.clip(0, least, most).round().tolist()) if (least <= most).all() else view


def whole_map(terrain: Terrain, viewport: tuple[int, int]) -> View:
    """The default angle, zoomed so that all the land shows."""
    across = (terrain.width + terrain.height) / 2
    low, high = terrain.height_range
    zoom = min(viewport[0] / (across + 1), viewport[1] / (across / 2 + (high - low) * STEP * 0.62 + 2))
    return View((terrain.width / 2, (low + (high - low) / 3) * STEP, terrain.height / 2), viewport, zoom)


def overview(world: World, viewport: tuple[int, int]) -> View:
    """All the land if it is small, and otherwise as much around the hero as can still be worked on."""
    view = whole_map(world.terrain, viewport)
    if view.zoom < _LEAST_OVERVIEW / 2:
        view = replace(view, target=world.terrain.centre(home_tile(world)))
    return replace(view, zoom=max(view.zoom, _LEAST_OVERVIEW))
