"""The tool that takes up what is under the mouse, for one click."""

from collections.abc import Callable
from typing import NamedTuple

from game.base.lines import Line, Tone
from game.editor.map_entries import MapEntry
from game.editor.placement import Placement
from game.editor.state import EditorState
from game.editor.toolbar.pictures import ground_colour
from game.editor.toolbar.slots import CLEAR, RAID, Choice
from game.editor.tools.strokes import place_on, tile_of
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.terrain import Tile
from game.view.pointer import Pointer
from game.view.tool import Tool


class Sample(NamedTuple):
    label: str
    choice: Choice  # the slot that makes more of it
    tiles: list[Tile]
    number: int = 0  # a height or a colour
    thing: MapEntry | None = None


def sample_under(state: EditorState, pointer: Pointer, wanted: str) -> Sample | None:
    """`wanted` is the name of a tab. Any but those that change the land takes a thing, or failing that the ground."""
    if wanted not in ("Ground", "Height", "Colours") and (found := _thing_under(state, pointer)):
        return found
    terrain = state.terrain
    place = place_on(terrain, pointer)
    if place is None or not terrain.contains(tile := tile_of(place)):
        return None
    ground = terrain.ground_at(tile)
    if wanted == "Height":
        height = int(terrain.corners(tile).mean() + 0.5)
        return Sample(f"height {height}", Choice(wanted, "set_height"), [tile], height)
    if wanted == "Colours":
        own = 0 if terrain.colours is None else int(terrain.colours[tile[1], tile[0]])
        colour = (own or ground_colour(ground, state.art, state.art.landscape(state.level.landscape))) & 0xFFFFFF
        return Sample(f"#{colour:06x}", Choice(wanted, CLEAR), [tile], colour)
    return Sample(ground.label, Choice("Ground", ground.name), [tile])


def _thing_under(state: EditorState, pointer: Pointer) -> Sample | None:
    thing = Placement(state).thing_under(pointer)
    if thing and thing.table == "raids":
        choice = Choice("Units", RAID)
    elif (
        thing
        and thing.kind
        and (thing.table == "decorations" or thing.building(state.rules) or thing.unit(state.rules))
    ):
        choice = Choice(thing.table.capitalize(), thing.kind)
    else:
        return None
    return Sample(thing.label(state.rules), choice, list(filter(state.terrain.contains, thing.tiles)), thing=thing)


class EyedropperTool(Tool):
    def __init__(self, state: EditorState, wanted: Callable[[], str], take_up: Callable[[Sample], None]) -> None:
        self._state = state
        self._wanted = wanted
        self._take_up = take_up

    def press(self, pointer: Pointer, double: bool) -> None:
        if sample := sample_under(self._state, pointer, self._wanted()):
            self._take_up(sample)

    def preview(self, pointer: Pointer) -> Preview:
        sample = sample_under(self._state, pointer, self._wanted())
        if sample is None:
            return Preview()
        return Preview([tile_marks(self._state.art, sample.tiles, Tone.GOLD)], lines=[Line(f"Take up {sample.label}")])
