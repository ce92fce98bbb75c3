"""Where units who are sent to a tile will stand. Climbers line a wall if they are sent to one, and else keep off it."""

import numpy as np

from game.content.kinds import UnitKind
from game.sim.layout import Layout
from game.sim.navigation.grid import as_tiles
from game.sim.navigation.legs import free_tiles
from game.sim.relief import DECK
from game.terrain import Tile

_ALONG_WALL = 8  # tiles from the goal


def walkway_tiles(layout: Layout) -> frozenset[Tile]:
    return layout.derived("walkways", lambda: frozenset(as_tiles(np.argwhere(layout.relief[DECK])[:, ::-1])))


def posts_near(layout: Layout, kind: UnitKind, goal: Tile, count: int, taken: set[Tile]) -> list[Tile]:
    """The goal must be open to the kind."""
    grid = layout.grid(kind)
    walkways = walkway_tiles(layout) if kind.climbs else frozenset()
    if goal not in walkways:
        return free_tiles(grid, goal, count, taken, walkways)
    reach = range(-_ALONG_WALL, _ALONG_WALL + 1)
    gaps = sorted((dx * dx + dy * dy, (goal[0] + dx, goal[1] + dy)) for dx in reach for dy in reach)
    near = [tile for _, tile in gaps if tile not in taken and grid.region(tile) == grid.region(goal)]
    posts = [tile for tile in near if tile in walkways][:count]
    if len(posts) < count:
        ground = sorted(
            (tile for tile in near if tile not in walkways), key=lambda tile: not layout.leads_to_keep(tile)
        )
        posts += (ground + [goal] * count)[: count - len(posts)]
    return posts
