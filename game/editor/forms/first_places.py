"""Where a new sentence's tile or area lies, until the designer picks another."""

import math

import numpy as np

from game.content.scenario.conditions import Area
from game.editor.state import EditorState
from game.terrain import Tile

_MOST_TRIED = 400
_NEAR = 24  # tiles


def open_tile(state: EditorState) -> Tile:
    """One that can be walked and has nothing on it, near the middle of the view."""
    x, y = middle = on_map(state, Area.between(state.middle_tile(), state.middle_tile())).middle
    near = on_map(state, Area(x - _NEAR, y - _NEAR, x + _NEAR, y + _NEAR))
    walkable = state.terrain.walkable
    tiles = np.argwhere(walkable[near.slices])[:, ::-1] + (near.left, near.top)
    if not len(tiles):
        tiles = np.argwhere(walkable)[:, ::-1]
    nearest = tiles[np.argsort(np.hypot(*(tiles - middle).T), kind="stable")[:_MOST_TRIED]].tolist()
    return next(((x, y) for x, y in nearest if not state.things.at((x, y))), middle)


def raid_start(state: EditorState) -> Tile:
    """The last raid's, or else the tile of the map's edge that is furthest from the keep and leads to it."""
    terrain, raids = state.terrain, state.level.raids
    if raids and terrain.contains(raids[-1].start) and terrain.walkable[raids[-1].start[::-1]]:
        return raids[-1].start
    layout, home = state.world.layout, area_of_home(state).middle
    edge = [(x, y) for x in range(terrain.width) for y in (0, terrain.height - 1)]
    edge += [(x, y) for y in range(terrain.height) for x in (0, terrain.width - 1)]
    edge.sort(key=lambda tile: -math.dist(tile, home))
    fitting = (tile for tile in edge if terrain.walkable[tile[::-1]] and layout.leads_to_keep(tile))
    return next((tile for tile in fitting if not state.things.at(tile)), None) or open_tile(state)


def area_in_view(state: EditorState) -> Area:
    """Round the one thing that is selected, if there is one."""
    thing = state.things.get(*state.selected) if len(state.selected) == 1 else None
    x, y = thing.at if thing and thing.table in ("buildings", "units") else open_tile(state)
    return on_map(state, Area(x - 1, y - 1, x + 1, y + 1))


def area_of_home(state: EditorState) -> Area:
    for placed in state.level.buildings:
        if (kind := state.rules.building_kind(placed.kind, placed.side)).heart:
            (x, y), (width, height) = placed.at, kind.turned_size(placed.turn)
            return on_map(state, Area(x - 1, y - 1, x + width, y + height))
    return area_in_view(state)


def on_map(state: EditorState, area: Area) -> Area:
    last = state.terrain.width - 1, state.terrain.height - 1
    return Area(*np.clip(area, 0, last * 2).tolist())
