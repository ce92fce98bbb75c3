"""The selection in words, and as marks on the map."""

from game.base.lines import Tone, capitalised, counted
from game.editor.ghosts import goal_outline, region_outline
from game.editor.map_entries import MapEntry
from game.editor.selection.footprints import Footprints
from game.editor.selection.region import selected_area, size_of
from game.editor.state import EditorState
from game.scene.marks import marks
from game.scene.preview import Preview

_MOST_LIT = 150
_VIEW_STEP = 8  # tiles that the view may move before other things count as nearest


class ShownSelection:
    """For one selection of one revision, so that a frame doesn't go through its things."""

    def __init__(self, state: EditorState) -> None:
        self.selected = state.selected
        self.revision = state.revision
        self.things = state.selection
        self.summary = _summary(state, self.things)
        self._state = state
        self._footprints = Footprints(self.things)
        self._goal_areas = [thing.area for thing in self.things if thing.to and thing.area]
        self._shown: tuple[object, Preview] = None, Preview()  # with what it follows from

    def preview(self) -> Preview:
        state = self._state
        x, y = state.middle_tile()
        cause = x // _VIEW_STEP, y // _VIEW_STEP, state.art
        if self._shown[0] != cause:
            art, terrain = state.art, state.terrain
            made = [marks(art, "frame", self._footprints.nearest_places((x, y)), Tone.GOOD, size=1.15, layer=6)]
            made += [goal_outline(art, terrain, area, Tone.GOOD) for area in self._goal_areas]
            if area := selected_area(state):
                made.append(region_outline(art, terrain, area, Tone.GOOD))
            drawn = filter(None, map(state.things.id_of, self.things if len(self.things) <= _MOST_LIT else ()))
            self._shown = cause, Preview(made, highlights=dict.fromkeys(drawn, Tone.GOOD))
        return self._shown[1]


def _summary(state: EditorState, things: list[MapEntry]) -> str:
    if area := selected_area(state):
        return "{}×{} tiles".format(*size_of(area)) + f", {counted(len(things), 'thing')}" * bool(things)
    if len(things) < 2:
        return capitalised(things[0].label(state.rules)) if things else ""
    kind = things[0].building(state.rules) or things[0].unit(state.rules)
    if kind and len({(thing.table, thing.kind) for thing in things}) == 1:
        return f"{len(things):,} {kind.plural}"
    tables = {thing.table for thing in things}
    return f"{len(things):,} {tables.pop() if len(tables) == 1 else 'things'}"
