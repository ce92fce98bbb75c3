"""Which thing the mouse is on, where things may stand, and their ghosts."""

import numpy as np

from game.base.lines import Line, Tone
from game.content.draft import Draft
from game.content.footprints import Flaw, describe_ground_fault, ground_faults, walking_fault
from game.content.kinds import BuildingKind
from game.content.rules import Rules
from game.content.scenario.conditions import Area
from game.editor.map_entries import MapEntry, map_entries
from game.editor.state import EditorState
from game.scene.art import Art
from game.scene.indicators import area_outline
from game.scene.marks import fault_marks, tile_marks
from game.scene.preview import Preview
from game.sim.entities import Building
from game.terrain import Terrain, Tile
from game.view.pointer import Pointer

_CLOTH_HEIGHT = 1.1
_CLOTH_REACH = 0.45


class Placement:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self.tell = state.tell

    @property
    def art(self) -> Art:
        return self._state.art

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def draft(self) -> Draft:
        return self._state.draft

    @property
    def terrain(self) -> Terrain:
        return self._state.terrain

    def thing_under(self, pointer: Pointer) -> MapEntry | None:
        """What is drawn at the pixel, or else what the file puts on the tile, even if it may not stand there."""
        level = self.draft.level
        things = map_entries(self.draft)
        # A world numbers the level's buildings from 1, and then its units.
        drawn = [("buildings", b.entry) for b in level.buildings] + [("units", unit.entry) for unit in level.units]
        key = drawn[pointer.entity - 1] if 0 < pointer.entity <= len(drawn) else None
        exact = next((thing for thing in things if thing.path == key), None)
        on_tile = (thing for thing in reversed(things) if pointer.tile in thing.tiles)
        return exact or self.banner_under(pointer) or self._decoration_under(pointer) or next(on_tile, None)

    def _decoration_under(self, pointer: Pointer) -> MapEntry | None:
        """A tall one is drawn over other tiles than its own."""
        hit = pointer.exact if self.draft.level.decorations else None
        if hit is None or hit.tile == pointer.tile:
            return None
        things = reversed(map_entries(self.draft))
        return next((thing for thing in things if thing.table == "decorations" and thing.at == hit.tile), None)

    def banner_under(self, pointer: Pointer) -> MapEntry | None:
        """The raid or the goal whose banner it is. Banners have no ids, so they are found by nearness."""
        flagged = (thing for thing in reversed(map_entries(self.draft)) if thing.table == "raids" or thing.area)
        things = [thing for thing in flagged if self.terrain.contains(thing.tiles[0])]
        if not things or not pointer.over_world:
            return None
        camera = pointer.source.camera
        cloths = np.add([self.terrain.centre(thing.tiles[0]) for thing in things], (0, _CLOTH_HEIGHT, 0))
        gaps = np.linalg.norm(camera.project_many(cloths) - pointer.pixel, axis=1) / camera.pixels_per_unit(cloths)
        near = np.flatnonzero(gaps < _CLOTH_REACH)
        return things[near[gaps[near].argmin()]] if len(near) else None

    def kind_of_building(self, key: int) -> str:
        buildings = self.draft.level.buildings
        return buildings[key - 1].kind if 0 < key <= len(buildings) else ""

    def replaced_by(self, thing: MapEntry) -> list[MapEntry]:
        """As in play, where a new gate takes the place of a wall of the town's."""
        kind = thing.building(self.rules)
        if thing.entry >= 0 or kind is None or not kind.replaces:
            return []
        tiles = set(thing.tiles)
        under = (old for old in map_entries(self.draft) if old.kind in kind.replaces and tiles.intersection(old.tiles))
        return [old for old in under if (old_kind := old.building(self.rules)) and old_kind.own == kind.own]

    def faults(self, thing: MapEntry) -> dict[Tile, str]:
        """Why a thing shouldn't stand where it says."""
        if not _needs_room(thing):
            corners = filter(None, (thing.at, thing.to))
            return {tile: Flaw.OFF_MAP.value for tile in corners if not self.terrain.contains(tile)}
        rules = self.rules
        kind = thing.building(rules)
        leaving = {old.path for old in (thing, *self.replaced_by(thing))}
        faults: dict[Tile, str] = {}
        tiles = set(thing.tiles)
        carried = False  # by a building, such as a bridge
        for other in map_entries(self.draft):
            if (shared := tiles.intersection(other.tiles)) and other.path not in leaving and _needs_room(other):
                other_kind = other.building(rules)
                if self._bars(kind, other) or self._bars(other_kind, thing):
                    faults |= dict.fromkeys(shared, f"The {other.label(rules)} is in the way.")
                carried = carried or other_kind is not None
        if kind:
            on_ground = ground_faults(self.terrain, kind, thing.at, thing.turn)
            return {tile: describe_ground_fault(fault, kind.label) for tile, fault in on_ground.items()} | faults
        underfoot = None if carried else walking_fault(self.terrain, thing.at)
        return {thing.at: describe_ground_fault(underfoot, thing.label(rules))} if underfoot else faults

    def _bars(self, building: BuildingKind | None, thing: MapEntry) -> bool:
        unit = thing.unit(self.rules)
        enemy = unit.enemy if unit else thing.table == "raids"
        return building is not None and (thing.table == "buildings" or not building.lets_through(enemy))

    def show(self, preview: Preview, things: list[MapEntry]) -> None:
        """Add ghosts of things, and what is wrong with them."""
        faults = {tile: fault for thing in things for tile, fault in self.faults(thing).items()}
        tone = Tone.BAD if faults else Tone.PLAIN
        on_map = self.terrain.contains
        buildings = [
            Building(0, kind, t.at, t.turn) for t in things if (kind := t.building(self.rules)) and on_map(t.at)
        ]
        preview.ghosts.append((buildings, tone))
        preview.marks.append(
            tile_marks(self.art, filter(on_map, (tile for thing in things for tile in thing.tiles)), tone)
        )
        for thing in things:
            self.outline(preview, thing, Tone.BAD if faults else Tone.GOLD)
        preview.marks.append(fault_marks(self.art, filter(on_map, faults)))
        preview.lines += [Line(fault, Tone.BAD) for fault in list(faults.values())[:1]]

    def outline(self, preview: Preview, thing: MapEntry, tone: Tone) -> None:
        """Add the edge of a goal's area, as far as it is on the map."""
        if thing.to and (area := thing.area):
            last = self.terrain.width - 1, self.terrain.height - 1
            preview.marks.append(area_outline(self.art, Area(*np.clip(area, 0, last * 2).tolist()), tone))


def _needs_room(thing: MapEntry) -> bool:
    """A decoration never does, and a goal only where someone must stand on its one tile."""
    return thing.table not in ("goals", "decorations") or (thing.area is not None and thing.to is None)
