"""A clip on its way to another place: what is shown meanwhile, and putting it down."""

from functools import cached_property
from typing import Any

import numpy as np

from game.base.lines import Line, Tone, counted
from game.content.footprints import Flaw
from game.content.scenario.conditions import Area
from game.content.toml.positions import KeyPath
from game.editor.adding import add
from game.editor.change import Change
from game.editor.ghosts import MOST_GHOSTS, ghosts_of, region_outline
from game.editor.items import Item, extent
from game.editor.map_entries import PLACE_KEYS
from game.editor.placement import Fit, Placement
from game.editor.selection.clip import Clip
from game.editor.selection.footprints import Footprints
from game.editor.selection.land import laid, rise_to_meet, vacated
from game.editor.selection.region import Region, covered_land, holds, shifted, size_of, whole_map
from game.editor.state import EditorState
from game.scene.marks import marks
from game.scene.preview import Preview
from game.terrain import Terrain, Tile

_MOST_SHOWN_LIVE = 64 * 64  # tiles; of more land only the edge is shown until it is put down
_MOVING_KEYS = ("at", "from", "to", "turn", "offset")


class Carried:
    """Copies, held by their middle."""

    def __init__(self, state: EditorState, clip: Clip) -> None:
        self.underway: Terrain | None = None  # as of the last preview
        self._state = state
        self._clip = clip
        self._mouse: Tile | None = None
        self._own_heights = False
        self._leaving: frozenset[KeyPath] = frozenset()
        self._nearest: tuple[Clip, list[Item], Footprints] | None = None  # to the mouse, and all
        self._shown: tuple[object, Preview] = None, Preview()  # with what it follows from

    @property
    def _grip(self) -> Tile:
        """The clip's tile that is under the mouse."""
        return self._clip.area.middle

    @property
    def _bare(self) -> Terrain:
        """The land without it."""
        return self._state.terrain

    def follow(self, tile: Tile, own_heights: bool) -> None:
        self._mouse = tile
        self._own_heights = own_heights

    def turn(self) -> None:
        self._clip = self._clip.turned(self._state.rules)

    def mirror(self, across: bool) -> None:
        self._clip = self._clip.mirrored(self._state.rules, across)

    def _offset(self) -> Tile:
        """It stays on the map, unless it is larger."""
        area = self._clip.area
        terrain = self._state.terrain
        (x, y), (grip_x, grip_y) = self._mouse or self._grip, self._grip
        east = _limited(x - grip_x, -area.left, terrain.width - 1 - area.right)
        return east, _limited(y - grip_y, -area.top, terrain.height - 1 - area.bottom)

    def _place(self) -> Area:
        return shifted(self._clip.area, *self._offset())

    def corners(self) -> list[tuple[float, float, float]]:
        """Points on the ground around it."""
        terrain = self.underway or self._state.terrain
        place = self._place()
        return [terrain.centre((x, y)) for x in (place.left, place.right) for y in (place.top, place.bottom)]

    def _rise(self) -> int:
        land = self._clip.land
        return rise_to_meet(self._bare, land, self._place()[:2]) if land and not self._own_heights else 0

    def _land(self) -> Terrain | None:
        return self._clip.land and laid(self._bare, self._clip.land, self._place()[:2], self._rise())

    def _fits(self, items: list[Item], terrain: Terrain | None) -> list[Fit]:
        return Placement(self._state).fits([item.thing for item in items], self._leaving, terrain)

    def _landed(self) -> list[Item]:
        east, south = self._offset()
        return [item.moved(east, south) for item in self._clip.items]

    def preview(self) -> Preview:
        state = self._state
        cause = self._clip, self._offset(), self._own_heights, state.revision, state.art
        if self._mouse and self._shown[0] != cause:
            self._shown = cause, self._ghosts()
        return self._shown[1]

    def _ghosts(self) -> Preview:
        """Only the things nearest the mouse have models and are checked, so that thousands cost little more."""
        state = self._state
        clip = self._clip
        if self._nearest is None or self._nearest[0] is not clip:
            footprints = Footprints([item.thing for item in clip.items])
            self._nearest = (
                clip,
                [clip.items[n] for n in footprints.nearest_things(self._grip, MOST_GHOSTS)],
                footprints,
            )
        _, nearest, footprints = self._nearest
        east, south = self._offset()
        live = clip.land is None or clip.land.ground.size <= _MOST_SHOWN_LIVE
        self.underway = self._land() if live else None
        terrain = self.underway or state.terrain
        items = [item.moved(east, south) for item in nearest]
        fits = self._fits(items, terrain) if live else [Fit({}, [], False)] * len(items)
        preview = ghosts_of(state, items, [fit._replace(faults={}) if fit.present else fit for fit in fits], terrain)
        if len(items) < len(clip.items):
            places = np.add(footprints.nearest_places(self._grip), (east, south))
            on_map = ((places > 0) & (places < (terrain.width, terrain.height))).all(axis=1)
            preview.marks.append(marks(state.art, "frame", places[on_map], Tone.PLAIN, 200, layer=1))
        if clip.land:
            preview.marks.append(region_outline(state.art, terrain, self._place(), Tone.PLAIN))
        lines = [Line(self._title())]
        if rise := self._rise():
            steps = f"{counted(abs(rise), 'step')} {'higher' if rise > 0 else 'lower'}"
            lines.append(Line(f"{steps}, to meet the land. Shift keeps its heights."))
        preview.lines[:0] = lines
        return preview

    def _title(self) -> str:
        key = self._state.shell.controls.key_name
        return f"Click to paste. {key('rotate')} turns, {key('mirror')} mirrors."

    def put_down(self) -> bool:
        """Returns whether it was. If not, it has said why."""
        state = self._state
        everywhere = whole_map(state.terrain)
        land = self._land()
        landed = self._without_repeats(self._landed()) if land else self._landed()
        items = [item for item in landed if holds(everywhere, extent(item.thing))]
        planned = list(zip(items, self._fits(items, land), strict=True))
        new = [(item, fit) for item, fit in planned if not fit.present]
        if land is None and all(fit.faults for _, fit in planned):
            return self._refuse(_first_fault([fit for _, fit in planned]) or Flaw.OFF_MAP.value)
        place, bare = self._place(), self._bare
        if not add(state, new, land):
            return False
        if land:
            on_map = Area(*np.clip(place, 0, everywhere[2:] * 2).tolist())
            own = set(map(_identity, self._landed()))
            paths = (item.thing.path for item in self._items_there() if _identity(item) in own)
            state.selected = Region(paths, on_map, (state.terrain, bare))
        if outside := len(landed) - len(items):
            state.tell(Line(f"Left out {counted(outside, 'thing')} beyond the edge of the map.", Tone.WARNING))
        self._warn([fit for _, fit in new])
        return True

    def _without_repeats(self, items: list[Item]) -> list[Item]:
        """So that a region can be pasted again over its last copy."""
        there = set(map(_identity, self._items_there()))
        return [item for item in items if _identity(item) not in there]

    def _items_there(self) -> list[Item]:
        state = self._state
        entries = {table: state.entries(table) for table in PLACE_KEYS}
        return [Item.of(thing, entries[thing.table]) for thing in state.things.within(self._place())]

    def _refuse(self, reason: str) -> bool:
        self._state.tell(Line(reason, Tone.BAD))
        return False

    def _warn(self, fits: list[Fit]) -> None:
        if count := sum(bool(fit.faults) for fit in fits):
            self._state.tell(Line(f"{counted(count, 'thing')} can't stand there. {_first_fault(fits)}", Tone.WARNING))


class Moved(Carried):
    """The selection itself. Without a `grip` it is turned or mirrored where it is."""

    def __init__(self, state: EditorState, clip: Clip, grip: Tile | None = None) -> None:
        super().__init__(state, clip)
        self._source = clip
        self._held_by = grip
        self._own_heights = True
        self._leaving = state.selected

    @property
    def _grip(self) -> Tile:
        return self._held_by or self._source.area.middle

    @cached_property
    def _bare(self) -> Terrain:
        return covered_land(self._state) or vacated(self._state.terrain, self._source.area)

    @property
    def _unchanged(self) -> bool:
        return self._clip is self._source and self._offset() == (0, 0)

    def _rise(self) -> int:
        return 0 if self._unchanged else super()._rise()

    def _title(self) -> str:
        east, south = self._offset()
        ways = ((east, "east"), (-east, "west"), (south, "south"), (-south, "north"))
        return ", ".join(f"{tiles} {way}" for tiles, way in ways if tiles > 0) or "Where it was"

    def put_down(self) -> bool:
        state = self._state
        if self._unchanged:
            return True
        place = self._place()
        if self._clip.area != self._source.area and not holds(whole_map(state.terrain), place):
            width, height = size_of(place)
            return self._refuse(f"Turned, it is {width}×{height} tiles, which the map has no room for.")
        land = self._land()
        items = self._landed()
        fits = self._fits(items, land)
        if self._held_by and land is None and all(fit.faults for fit in fits):
            return self._refuse(_first_fault(fits))
        values: dict[KeyPath, Any] = {}
        for old, new in zip(self._source.items, items, strict=True):
            before, after = old.entry(), new.entry()
            values |= {
                (*old.thing.path, key): after.get(key) for key in _MOVING_KEYS if after.get(key) != before.get(key)
            }
        if land and land.matches(state.terrain):
            land = None
        if (land or values) and not state.apply(Change(land, values)):
            return False
        if self._clip.land:
            state.selected = Region(self._leaving, place, (state.terrain, self._bare))
        self._warn(fits)
        return True


def _identity(item: Item) -> tuple[object, ...]:
    return item.thing.table, item.thing.kind, extent(item.thing), str(item.keys.get("night"))


def _limited(value: int, low: int, high: int) -> int:
    return min(max(value, low), high) if low <= high else value


def _first_fault(fits: list[Fit]) -> str:
    return next((fault for fit in fits for fault in fit.faults.values()), "")
