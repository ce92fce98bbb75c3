"""The part of the editor that opens the panels, makes their edits and outlines their places."""

from itertools import product

import pygame

from game.base.arrays import Array
from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError
from game.content.scenario.conditions import Area
from game.editor.dock import dock_place
from game.editor.forms.entry_list import EntryList
from game.editor.forms.first_places import on_map
from game.editor.forms.level_panel import LevelPanel
from game.editor.forms.panel import Panel
from game.editor.forms.pickers import Picker
from game.editor.forms.raid_table import RaidTable
from game.editor.forms.rules_panel import RulesPanel
from game.editor.forms.sentence_lists import Goals, Hints, Triggers
from game.editor.forms.sheet import Edit, Outcome, Refusal, Sheet
from game.editor.forms.thing_panel import TABLES, ThingPanel
from game.editor.forms.vocabulary import Vocabulary
from game.editor.part import Part, Request, ShowEntry
from game.editor.state import EditorState
from game.scene.art import Art
from game.scene.indicators import area_outline
from game.scene.marks import region_marks
from game.scene.preview import Preview, Tag
from game.ui import theme
from game.view.pointer import Pointer

_HEAD = 32
_MOST_PLACES = 48
_MOST_FILLED = 400  # tiles


class Forms(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        lists = {each.table: each(state) for each in (RaidTable, Goals, Hints, Triggers)}
        self._panels: dict[str, Panel] = {
            **lists,
            "level": LevelPanel(state),
            "rules": RulesPanel(state),
            "properties": ThingPanel(state),
        }
        self._vocabulary: Vocabulary | None = None
        self._subject: object = None
        self._refusal: Refusal | None = None
        self._outcome = Outcome()
        self._outlines: dict[tuple[Area, Tone, object], Array] = {}

    def act(self, request: Request) -> bool:
        state = self._state
        match request:
            case ShowEntry(table, number) if table in TABLES:
                state.selected = frozenset([(table, number)])
                state.docked = "properties"
            case ShowEntry(table, number) if isinstance(panel := self._panels.get(table), EntryList):
                panel.open(number)
                state.docked = table
            case "back" if state.docked in self._panels:
                state.docked = ""
            case str() if request in self._panels:
                state.docked = "" if state.docked == request else request
            case _:
                return False
        return True

    def draw_panels(self) -> None:
        state = self._state
        self._outcome = outcome = Outcome()
        if panel := self._panels.get(state.docked):
            if self._vocabulary is None or self._vocabulary.revision is not state.revision:
                self._vocabulary, self._refusal = Vocabulary(state), None
            panel.follow(own_edit=False)
            if self._subject != (panel, panel.subject):
                self._subject, self._refusal = (panel, panel.subject), None
                self._stop_picking()
            wants_view, panel.wants_view = panel.wants_view, False
            panel.draw(Sheet(self._vocabulary, self._draw_frame(panel), self._refusal, outcome))
            if wants_view:
                self._bring_into_view(outcome.places)
        if isinstance(state.borrowed_tool, Picker) and state.borrowed_tool.field not in outcome.fields:
            self._stop_picking()
        if panel and outcome.edit:
            self._make(panel, outcome.edit)

    def _draw_frame(self, panel: Panel) -> pygame.Rect:
        """Returns the room under its title."""
        gui = self._state.shell.gui
        room = gui.panel(dock_place(gui))
        close = gui.rect(26, 26, topright=room.topright)
        gui.write(panel.title, theme.CREAM, 17, bold=True, midleft=(room.left, close.centery))
        if gui.button("Close", close, sign="close"):
            self._state.docked = ""
        return pygame.Rect(room.left, room.top + gui.px(_HEAD), max(room.width, 1), max(room.height - gui.px(_HEAD), 0))

    def _stop_picking(self) -> None:
        if isinstance(self._state.borrowed_tool, Picker):
            self._state.borrowed_tool = None

    def _make(self, panel: Panel, edit: Edit) -> None:
        state = self._state
        self._refusal = None
        self._stop_picking()
        try:
            if not edit.forced:
                state.apply_if_no_worse(edit.change)
            elif not state.apply(edit.change):
                return
        except InputError as error:
            first = error.problems[0]
            emptied = edit.typed == "" and first.code == "missing-key"
            message = "This can't be left empty." if emptied else capitalised(first.message)
            self._refusal = Refusal(edit.field, message, edit.typed)
            state.shell.gui.refuse_entry()
            return
        panel.follow(own_edit=True)
        if edit.then:
            edit.then()
        self._subject = panel, panel.subject

    def _bring_into_view(self, places: list[Area]) -> None:
        """The view stays if one of them shows already."""
        state = self._state
        gui, camera = state.shell.gui, state.viewport.controller.view.camera
        clear = pygame.Rect(0, 0, dock_place(gui).left, gui.area.height).inflate(-gui.px(120), -gui.px(240))
        pixels = (camera.project_many([state.terrain.centre(area.middle)])[0].tolist() for area in places)
        if places and not any(clear.left < x < clear.right and clear.top < y < clear.bottom for x, y in pixels):
            state.look_at(places[0].middle)

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        state, outcome = self._state, self._outcome
        known, self._outlines = self._outlines, {}
        for place in list(dict.fromkeys([*outcome.pointed, *outcome.places]))[:_MOST_PLACES]:
            area, tone = on_map(state, place), Tone.PLAIN if place in outcome.pointed else Tone.GOOD
            key = area, tone, state.art
            self._outlines[key] = known[key] if key in known else _outline(state.art, area, tone)
            preview.marks.append(self._outlines[key])
        if outcome.pointed:
            point = state.terrain.centre(on_map(state, outcome.pointed[0]).middle)
            preview.tags.append(Tag(point, Line("Here"), above=True, pinned=True))


def _outline(art: Art, area: Area, tone: Tone) -> Array:
    columns, rows = range(area.left, area.right + 1), range(area.top, area.bottom + 1)
    if len(columns) * len(rows) > _MOST_FILLED:
        return area_outline(art, area, tone)
    return region_marks(art, set(product(columns, rows)), tone, 90)
