"""Which things the mouse is on, and where things may stand."""

import math
from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

import numpy as np

from game.base.arrays import Floats
from game.content.entries.placing import named_tile
from game.content.footprints import Flaw, describe_ground_fault, ground_faults, walking_fault
from game.content.kinds import BuildingKind
from game.content.scenario.conditions import Area
from game.content.toml.positions import KeyPath
from game.editor.map_entries import MapEntry
from game.editor.state import EditorState
from game.picking.backends import PickSource, Pixel
from game.terrain import MAX_SIDE, STEP, Terrain, Tile
from game.terrain.areas import area_around, clusters
from game.view.pointer import Pointer

_CLOTH_HEIGHT = 1.1
_CLOTH_REACH = 0.45
_BOXED_HEIGHT = 0.3  # above the ground, of the point of a thing that a box must hold


class Fit(NamedTuple):
    """How a thing would stand where it says."""

    faults: dict[Tile, str]
    replaces: list[MapEntry]  # as in play, where a new gate takes the place of a wall of the town's
    present: bool  # a building like it is there already, or one that stands in for it


class Placement:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._rules = state.rules

    def thing_under(self, pointer: Pointer) -> MapEntry | None:
        """What is drawn at the pixel, or else what the file puts on the tile, even if it may not stand there."""
        if not pointer.over_world:
            return None
        if pointer.entity and (drawn := self._state.things.with_id(pointer.entity)):
            return drawn
        return self._banner_under(pointer) or self._decoration_under(pointer) or self._last_on_tile(pointer)

    def _last_on_tile(self, pointer: Pointer) -> MapEntry | None:
        """Over void or beside the map too, where one may have been left."""
        point = pointer.ground_point
        tile = pointer.tile or (point and (math.floor(point[0]), math.floor(point[2])))
        return next(reversed(self._state.things.at(tile)), None) if tile else None

    def _decoration_under(self, pointer: Pointer) -> MapEntry | None:
        """A tall one is drawn over other tiles than its own."""
        hit = pointer.exact
        if hit is None or hit.tile == pointer.tile:
            return None
        return next(
            (thing for thing in reversed(self._state.things.at(hit.tile)) if thing.table == "decorations"), None
        )

    def _banner_under(self, pointer: Pointer) -> MapEntry | None:
        """The raid or the goal whose banner it is. Banners have no ids, so they are found by nearness."""
        terrain = self._state.terrain
        near = self._state.things.within(_area_seen(pointer.source, [pointer.pixel], _CLOTH_HEIGHT))
        things = [
            each for each in reversed(near) if (each.table == "raids" or each.area) and terrain.contains(each.tiles[0])
        ]
        if not things:
            return None
        camera = pointer.source.camera
        cloths = _points_over(terrain, things, _CLOTH_HEIGHT)
        gaps = np.linalg.norm(camera.project_many(cloths) - pointer.pixel, axis=1) / camera.pixels_per_unit(cloths)
        close = np.flatnonzero(gaps < _CLOTH_REACH)
        return things[close[gaps[close].argmin()]] if len(close) else None

    def things_in_box(self, source: PickSource, corner: Pixel, opposite: Pixel) -> list[MapEntry]:
        """Of the window."""
        corners = [(i, j) for i in (corner[0], opposite[0]) for j in (corner[1], opposite[1])]
        things = self._state.things.within(_area_seen(source, corners, _BOXED_HEIGHT))
        if not things:
            return []
        points = _points_over(self._state.terrain, things, _BOXED_HEIGHT)
        places = source.camera.project_many(points)
        slack = source.camera.pixels_per_unit(points)[:, None] * 0.2
        inside = (places >= np.minimum(corner, opposite) - slack) & (places <= np.maximum(corner, opposite) + slack)
        return [things[number] for number in np.flatnonzero(inside.all(axis=1))]

    def joined_to(self, first: MapEntry) -> list[MapEntry]:
        """It and all of its kind that touch it, one after another, such as a whole wall."""
        found = {first.path: first}
        waiting = [first]
        while waiting:
            x, y = (thing := waiting.pop()).at
            for other in self._state.things.within(Area(x - 1, y - 1, x + thing.size[0], y + thing.size[1])):
                if (other.table, other.kind) == (first.table, first.kind) and other.path not in found:
                    found[other.path] = other
                    waiting.append(other)
        return list(found.values())

    def kind_of_building(self, key: int) -> str:
        thing = self._state.things.with_id(key)
        return thing.kind if thing and thing.table == "buildings" else ""

    def fits(
        self, things: Sequence[MapEntry], leaving: Container[KeyPath] = (), terrain: Terrain | None = None
    ) -> list[Fit]:
        """If they came together onto that land, and those `leaving` were gone."""
        terrain = terrain or self._state.terrain
        standing = self._standing_under(things, leaving)
        decks = {tile for thing in things if thing.table == "buildings" for tile in thing.tiles}
        return [self._fit(thing, terrain, standing, decks) for thing in things]

    def _standing_under(self, things: Sequence[MapEntry], leaving: Container[KeyPath]) -> dict[Tile, list[MapEntry]]:
        on_map = self._state.terrain.contains
        tiles = {tile for thing in things if _needs_room(thing) for tile in thing.tiles if on_map(tile)}
        x, y = np.array(list(tiles), np.int64).reshape(-1, 2).T
        near: dict[KeyPath, MapEntry] = {}
        for these in clusters(x, y):  # one area round a long L or mirror images would hold most of the level
            left, top, right, bottom = area_around(x[these], y[these])
            near |= {each.path: each for each in self._state.things.within(Area(left, top, right - 1, bottom - 1))}
        standing = defaultdict(list)
        for path, other in near.items():
            if path not in leaving and _needs_room(other):
                for tile in other.tiles:
                    standing[tile].append(other)
        return standing

    def _fit(self, thing: MapEntry, terrain: Terrain, standing: dict[Tile, list[MapEntry]], decks: set[Tile]) -> Fit:
        if not _needs_room(thing):
            corners = filter(None, (thing.at, thing.to))
            return Fit({tile: Flaw.OFF_MAP.value for tile in corners if not terrain.contains(tile)}, [], False)
        rules = self._rules
        kind = thing.building(rules)
        new = thing.entry < 0
        faults: dict[Tile, str] = {}
        replaces = []
        present = False
        carried = thing.at in decks  # by a building, such as a bridge
        for tile in thing.tiles:
            for other in standing.get(tile, ()):
                other_kind = other.building(rules)
                carried = carried or other_kind is not None
                if new and kind and other_kind and other.at == thing.at:
                    present = present or kind.name in (other.kind, *other_kind.replaces)
                if new and kind and other_kind and other.kind in kind.replaces and other_kind.own == kind.own:
                    replaces.append(other)
                elif self._bars(kind, other) or self._bars(other_kind, thing):
                    faults[tile] = f"The {other.label(rules)} is in the way."
        if kind:
            on_ground = ground_faults(terrain, kind, thing.at, thing.turn)
            faults = {tile: describe_ground_fault(fault, kind.label) for tile, fault in on_ground.items()} | faults
            if new and (surplus := self.why_no_more(kind)):
                faults = dict.fromkeys(thing.tiles, surplus)
        elif not carried and (underfoot := walking_fault(terrain, thing.at)):
            faults = {thing.at: describe_ground_fault(underfoot, thing.label(rules))}
        return Fit(faults, replaces, present)

    def why_no_more(self, kind: BuildingKind) -> str:
        """Nothing, if the level may have another."""
        heart = self._state.world.layout.heart if kind.heart else None
        return (
            f"There is already a {heart.kind.label}, at {named_tile(heart.at)}. A level has only one." if heart else ""
        )

    def _bars(self, building: BuildingKind | None, thing: MapEntry) -> bool:
        if building is None:
            return False
        unit = thing.unit(self._rules)
        return thing.table == "buildings" or not building.lets_through(unit.enemy if unit else thing.table == "raids")


def _needs_room(thing: MapEntry) -> bool:
    """A decoration never does, and a goal only where someone must stand on its one tile."""
    return thing.table not in ("goals", "decorations") or (thing.area is not None and thing.to is None)


def _points_over(terrain: Terrain, things: Sequence[MapEntry], height: float) -> Floats:
    """Their middles."""
    blocks = np.array([(*(thing.area.middle if thing.area else thing.at), *thing.size) for thing in things])
    x, y = (blocks[:, :2] + blocks[:, 2:] / 2).T
    return np.stack([x, terrain.surface(x, y) + height, y], axis=1)


def _area_seen(source: PickSource, pixels: Sequence[Pixel], above: float) -> Area:
    """It holds every tile that has a point, that far above it, between the pixels."""
    origins, directions = source.camera.rays(pixels)
    levels = np.multiply(source.terrain.height_range, STEP) + above + (-_CLOTH_REACH, _CLOTH_REACH)
    distances = (levels[:, None] - origins[:, 1]) / np.minimum(directions[:, 1], -1e-6)  # the sky is far away
    places = (origins + distances[..., None] * directions)[..., ::2].reshape(-1, 2).clip(-MAX_SIDE, 2 * MAX_SIDE)
    (left, top), (right, bottom) = np.floor([places.min(axis=0) - 1, places.max(axis=0) + 1]).astype(int).tolist()
    return Area(left, top, right, bottom)
