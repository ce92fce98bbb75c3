"""A selection that has land as well as things."""

from collections.abc import Iterable

from game.content.scenario.conditions import Area
from game.content.toml.positions import KeyPath
from game.editor.items import extent
from game.editor.state import EditorState
from game.terrain import Terrain, Tile


class Region(frozenset[KeyPath]):
    """As `state.selected`, so that whoever selects something else drops the land too."""

    area: Area
    covered: tuple[Terrain, Terrain] | None  # the land as it was put down, and as it would be without it

    def __new__(cls, paths: Iterable[KeyPath], area: Area, covered: tuple[Terrain, Terrain] | None = None) -> "Region":
        region = super().__new__(cls, paths)
        region.area, region.covered = area, covered
        return region


def selected_area(state: EditorState) -> Area | None:
    return state.selected.area if isinstance(state.selected, Region) else None


def select_region(state: EditorState, area: Area) -> None:
    """With the things that lie wholly in it."""
    paths = (thing.path for thing in state.things.within(area) if holds(area, extent(thing)))
    state.selected = Region(paths, area)


def covered_land(state: EditorState) -> Terrain | None:
    """What the region was put down on, until the land is changed in another way."""
    covered = state.selected.covered if isinstance(state.selected, Region) else None
    return covered[1] if covered and covered[0] is state.terrain else None


def holds(outer: Area, inner: Area) -> bool:
    return outer.contains((inner.left, inner.top)) and outer.contains((inner.right, inner.bottom))


def whole_map(terrain: Terrain) -> Area:
    return Area(0, 0, terrain.width - 1, terrain.height - 1)


def size_of(area: Area) -> Tile:
    return area.right - area.left + 1, area.bottom - area.top + 1


def shifted(area: Area, east: int, south: int) -> Area:
    return Area(area.left + east, area.top + south, area.right + east, area.bottom + south)
