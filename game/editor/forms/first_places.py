"""Where a new sentence's tile or area lies, until the designer picks another."""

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
