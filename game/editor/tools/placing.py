"""The tool that places buildings, units, raids and decorations."""

from typing import Any

from game.base.lines import Line, Tone, capitalised
from game.content.footprints import corner_for
from game.content.kinds import BuildingKind
from game.editor.adding import add
from game.editor.ghosts import ghosts_of
from game.editor.items import Item
from game.editor.map_entries import MapEntry
from game.editor.new_entries import new_decoration, new_raid
from game.editor.placement import Fit, Placement
from game.editor.state import EditorState
from game.editor.symmetry import flips
from game.editor.tools.drag import TileDrag
from game.scene.preview import Preview
from game.sim.commands.construction import drag_tiles
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool

_TAKEN_KEYS = ("health", "side", "scale", "tint", "units")  # of the thing that new ones are to be like


class PlaceTool(Tool):
    """Rows of roads and walls are dragged. With symmetry, each gets its mirror images."""

    def __init__(self, state: EditorState, table: str, kind: str, like: MapEntry | None = None) -> None:
        self._table = table
        self._kind = kind
        self._state = state
        self._turns = like.turn if like and table == "buildings" else 0
        self._side = like.side if like else ""
        taken = Item.of(like, state.entries(like.table)).keys if like else None
        self._taken = taken and {key: taken.get(key) for key in _TAKEN_KEYS}
        self._drag = TileDrag()
        self._placed: tuple[Tile, object] | None = None  # where a ghost would only hide what has just been placed
        self._keys: tuple[object, dict[str, Any]] = None, {}  # with the revision that they are for
        self._shown: tuple[object, Preview] = None, Preview()  # with what it follows from

    @property
    def _building(self) -> BuildingKind | None:
        return self._state.rules.buildings.get(self._kind) if self._table == "buildings" else None

    def _tile(self, pointer: Pointer) -> Tile | None:
        kind = self._building
        return pointer.tile_to_build(kind.replaces if kind else (), Placement(self._state).kind_of_building)

    def _ends(self, pointer: Pointer) -> tuple[Tile, Tile] | None:
        drag = self._drag if self.dragging else TileDrag()
        drag.follow(self._tile(pointer))
        return (drag.start, drag.end) if drag.start and drag.end else None

    def _new_keys(self) -> dict[str, Any]:
        state = self._state
        if self._keys[0] is not state.revision:
            keys: dict[str, Any] = {"kind": self._kind}
            if self._table == "decorations":
                keys = new_decoration(state.level, self._kind, (0, 0))
            elif self._table == "raids":
                keys = new_raid(state.level, (0, 0))
            else:
                keys |= {"at": None, "turn": None}  # so that they are written next
            self._keys = state.revision, keys | (self._taken or {})
        return self._keys[1]

    def _drawn(self, start: Tile, end: Tile) -> list[Item]:
        """The one at the mouse comes first."""
        kind = self._building
        keys = self._new_keys()
        turn = self._turns % 4
        if kind and kind.dragged:
            row = reversed(drag_tiles(start, end, turn))
            return [Item(MapEntry(self._table, -1, self._kind, at, side=self._side), keys) for at in row]
        if kind:
            at = corner_for(kind, turn, end)
            return [Item(MapEntry(self._table, -1, self._kind, at, kind.turned_size(turn), turn, self._side), keys)]
        item = Item(MapEntry(self._table, -1, self._kind, end, side=self._side), keys)
        for _ in range(self._turns):
            item = item.turned_in_place()
        return [item]

    def _with_images(self, drawn: list[Item]) -> list[Item]:
        """None lies on another, and a level has only one keep and one hero."""
        state = self._state
        building, unit = drawn[0].thing.building(state.rules), drawn[0].thing.unit(state.rules)
        if (building and building.heart) or (unit and unit.leader):
            return drawn
        items = drawn.copy()
        taken = {tile for item in drawn for tile in item.thing.tiles}
        for flip in flips(state.symmetry, (state.terrain.width, state.terrain.height)):
            for image in (item.mirrored(state.rules, flip) for item in drawn):
                if taken.isdisjoint(image.thing.tiles):
                    taken.update(image.thing.tiles)
                    items.append(image)
        return items

    def _planned(self, start: Tile, end: Tile) -> list[tuple[Item, Fit]]:
        """Without the pieces of a row, and the images, that are there already."""
        items = self._with_images(self._drawn(start, end))
        planned = list(zip(items, Placement(self._state).fits([item.thing for item in items]), strict=True))
        needed = [(item, fit) for item, fit in planned if not fit.present] or planned[:1]
        kind = self._building
        return planned[:1] if planned[0][1].faults and not (kind and kind.dragged) else needed

    def turn(self) -> None:
        self._turns = (self._turns + 1) % 8

    def press(self, pointer: Pointer, double: bool) -> None:
        stacks = double and self._table == "decorations"  # which need no room, so nothing else would refuse it
        if not stacks and (tile := self._tile(pointer)):
            self.dragging = True
            self._drag = TileDrag(tile)

    def move(self, pointer: Pointer) -> None:
        if self.dragging:
            self._drag.follow(self._tile(pointer))

    def release(self, pointer: Pointer) -> None:
        ends = self._ends(pointer) if self.dragging else None
        self.dragging = False
        if ends is None:
            return
        planned = self._planned(*ends)
        fitting = [(item, fit) for item, fit in planned if not fit.faults]
        fault = next((fault for _, fit in planned for fault in fit.faults.values()), "")
        if not fitting:
            self._state.tell(Line(fault, Tone.BAD))
        elif add(self._state, fitting):
            self._placed = ends[1], self._state.revision
            if fault:
                self._state.tell(Line(f"Placed {len(fitting)} of {len(planned)}. {fault}", Tone.WARNING))

    def preview(self, pointer: Pointer) -> Preview:
        state = self._state
        preview = Preview(grid=True)
        if (ends := self._ends(pointer)) and (self.dragging or (ends[1], state.revision) != self._placed):
            self._placed = None
            cause = ends, self._turns, state.symmetry, state.revision, state.art
            if self._shown[0] != cause:
                items, fits = zip(*self._planned(*ends), strict=True)
                ghosts = ghosts_of(state, items, fits, state.terrain)
                title = capitalised(items[0].thing.label(state.rules))
                ghosts.lines.insert(0, Line(title + (f" × {len(items)}" if len(items) > 1 else "")))
                self._shown = cause, ghosts
            preview.add(self._shown[1])
        return preview
