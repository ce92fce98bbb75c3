"""The tools that place, arrange and erase buildings, units, raids and decorations."""

from collections.abc import Callable

from game.base.lines import Line, Tone, capitalised
from game.content.footprints import corner_for
from game.content.kinds import BuildingKind
from game.editor.edits import with_entries, with_moved, with_value, without
from game.editor.entry_fields import new_decoration, usual_enemy
from game.editor.map_entries import MapEntry, entries
from game.editor.placement import Placement
from game.editor.state import EditorState
from game.editor.tools.drag import TileDrag
from game.scene.marks import centres, fault_marks, marks, tile_marks
from game.scene.preview import Preview
from game.sim.commands.construction import drag_tiles
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool


class PlaceTool(Tool):
    """Adds a building, a unit, a raid or a decoration. Rows of roads and walls are dragged."""

    def __init__(self, state: EditorState, table: str, kind: str) -> None:
        self._table = table
        self._kind = kind
        self._state = state
        self._turn = 0
        self._drag = TileDrag()

    @property
    def _building(self) -> BuildingKind | None:
        return self._state.draft.level.rules.buildings.get(self._kind) if self._table == "buildings" else None

    def _tile(self, pointer: Pointer) -> Tile | None:
        kind = self._building
        return pointer.tile_to_build(kind.replaces if kind else (), Placement(self._state).kind_of_building)

    def _things(self, pointer: Pointer) -> list[MapEntry]:
        kind = self._building
        drag = self._drag if self.dragging else TileDrag()
        drag.follow(self._tile(pointer))
        tile = drag.end
        if drag.start is None or tile is None:
            return []
        if kind is None:
            return [MapEntry(self._table, -1, self._kind, tile)]
        if kind.dragged:
            return [MapEntry(self._table, -1, self._kind, at) for at in drag_tiles(drag.start, tile, self._turn)]
        return [
            MapEntry(
                self._table,
                -1,
                self._kind,
                corner_for(kind, self._turn, tile),
                kind.turned_size(self._turn),
                self._turn,
            )
        ]

    def turn(self) -> None:
        self._turn = (self._turn + 1) % 4

    def press(self, pointer: Pointer, double: bool) -> None:
        stacks = double and self._table == "decorations"  # which need no room, so nothing else would refuse it
        if not stacks and (tile := self._tile(pointer)):
            self.dragging = True
            self._drag = TileDrag(tile)

    def move(self, pointer: Pointer) -> None:
        if self.dragging:
            self._drag.follow(self._tile(pointer))

    def release(self, pointer: Pointer) -> None:
        state = self._state
        things = self._things(pointer) if self.dragging else []
        self.dragging = False
        draft = state.draft
        fitting = [thing for thing in things if not Placement(self._state).faults(thing)]
        if things and not fitting:
            state.tell(Line(next(iter(Placement(self._state).faults(things[0]).values())), Tone.BAD))
        if fitting:
            if replaced := [old for thing in fitting for old in Placement(self._state).replaced_by(thing)]:
                draft = without(draft, list(dict.fromkeys(replaced)))
            placed = with_entries(draft, self._table, [self._entry(thing) for thing in fitting])
            state.selected = frozenset([(self._table, len(entries(placed, self._table)) - len(fitting))])
            state.commit(placed)

    def _entry(self, thing: MapEntry) -> dict[str, object]:
        level = self._state.draft.level
        if self._table == "decorations":
            return new_decoration(level, self._kind, thing.at)
        if self._table != "raids":
            return {"kind": thing.kind, "at": list(thing.at)} | ({"turn": thing.turn} if thing.turn else {})
        night = max((raid.night for raid in level.raids), default=0) + 1
        return {"night": night, "from": list(thing.at), "units": dict.fromkeys(usual_enemy(level), 1 + 2 * night)}

    def preview(self, pointer: Pointer) -> Preview:
        preview = Preview(grid=True)
        things = self._things(pointer)
        if things:
            title = capitalised(things[0].label(self._state.rules))
            preview.lines.append(Line(title + (f" × {len(things)}" if len(things) > 1 else "")))
            Placement(self._state).show(preview, things)
        return preview


class ArrangeTool(Tool):
    """Selects, drags and turns what is on the map. A double click asks for its form."""

    def __init__(self, state: EditorState, open_form: Callable[[MapEntry], None]) -> None:
        self._state = state
        self._open_form = open_form
        self._drag = TileDrag()

    def press(self, pointer: Pointer, double: bool) -> None:
        thing = Placement(self._state).thing_under(pointer)
        self._state.selected = frozenset([thing.path] if thing else [])
        self.dragging = thing is not None and not double
        self._drag = TileDrag(pointer.tile)
        if thing and double:
            self._open_form(thing)

    def move(self, pointer: Pointer) -> None:
        if self.dragging:
            self._drag.follow(pointer.tile)

    def _carried(self, pointer: Pointer) -> MapEntry | None:
        self.move(pointer)
        thing = next(iter(self._state.selection), None)
        start = self._drag.start
        end = self._drag.end
        if not (self.dragging and thing and start and end) or start == end:
            return None
        return thing.moved(end[0] - start[0], end[1] - start[1])

    def release(self, pointer: Pointer) -> None:
        state = self._state
        carried = self._carried(pointer)
        self.dragging = False
        if carried and (faults := Placement(self._state).faults(carried)):
            state.tell(Line(next(iter(faults.values())), Tone.BAD))
        elif carried:
            state.commit(with_moved(state.draft, carried))

    def turn(self) -> None:
        thing = next(iter(self._state.selection), None)
        draft = self._state.draft
        if thing and thing.table == "buildings":
            self._state.commit(with_value(draft, (*thing.path, "turn"), (thing.turn + 1) % 4 or None))
        elif thing and thing.table == "decorations":
            turn = next((each.turn for each in draft.level.decorations if each.entry == thing.entry), 0)
            self._state.commit(with_value(draft, (*thing.path, "turn"), (turn + 45) % 360 or None))

    def preview(self, pointer: Pointer) -> Preview:
        state = self._state
        preview = Preview(grid=self.dragging)
        if carried := self._carried(pointer):
            Placement(self._state).show(preview, [carried])
        elif pointer.entity:
            preview.highlights[pointer.entity] = Tone.GOLD
        elif banner := Placement(self._state).banner_under(pointer):
            preview.marks.append(tile_marks(state.art, banner.tiles, Tone.PLAIN))
        elif tile := pointer.tile:
            preview.marks.append(tile_marks(state.art, [tile], Tone.PLAIN))
        for thing in state.selection:
            Placement(self._state).outline(preview, thing, Tone.GOOD)
            preview.marks.append(
                marks(
                    state.art,
                    "frame",
                    centres(filter(state.terrain.contains, thing.tiles)),
                    Tone.GOOD,
                    size=1.15,
                    layer=6,
                )
            )
        return preview


class EraseTool(Tool):
    sweeps = True

    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._swept: dict[MapEntry, None] = {}

    def press(self, pointer: Pointer, double: bool) -> None:
        self.dragging = True
        self._swept = {}
        self.move(pointer)

    def move(self, pointer: Pointer) -> None:
        if self.dragging and (thing := Placement(self._state).thing_under(pointer)):
            self._swept[thing] = None

    def release(self, pointer: Pointer) -> None:
        if self.dragging:
            self.dragging = False
            self._state.selected = frozenset()
            self._state.commit(without(self._state.draft, list(self._swept)))

    def preview(self, pointer: Pointer) -> Preview:
        things = filter(None, (*(self._swept if self.dragging else ()), Placement(self._state).thing_under(pointer)))
        tiles = filter(self._state.terrain.contains, (tile for thing in things for tile in thing.tiles))
        return Preview([fault_marks(self._state.art, tiles)], highlights={pointer.entity: Tone.BAD})
