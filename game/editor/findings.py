"""What `check` says of the level, in a panel and on the map. It runs in the background."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

import pygame

from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError, Problem
from game.content.scenario.conditions import Area
from game.editor.finding_places import Finding, findings_of, place_of
from game.editor.map_entries import MapEntry
from game.editor.part import Part, ShowEntry
from game.editor.state import EditorState
from game.scene.marks import fault_marks
from game.scene.preview import Preview, Tag
from game.shell.background import Job
from game.terrain import STEP
from game.ui.gui import SIDE_WIDTH, Gui
from game.view.pointer import Pointer

_PAGE = 3
_BRIEF = 72  # letters, which are two lines
_LONGEST = 140
_RED_REACH = 96  # tiles from the middle of the view
_SNAP = 16
_MOST_NAMED = 8


class Findings(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._found: list[Finding] = []
        self._checked: object = None  # the revision that they are of
        self._job: tuple[Job[list[Finding]], object] | None = None
        self._page = 0
        self._red: tuple[object, Preview] | None = None

    @property
    def problems(self) -> list[Problem]:
        return [finding.problem for finding in self._found]

    @property
    def _checking(self) -> bool:
        return self._checked is not self._state.revision

    def update(self, seconds: float) -> None:
        """One check at a time, so that quick edits don't pile them up."""
        state = self._state
        self._take_result()
        if self._checking and self._job is None and not state.tool.dragging:
            self._job = state.shell.background.start(findings_of, replace(state.draft)), state.revision
            self._take_result()

    def _take_result(self) -> None:
        if self._job and self._job[0].done:
            job, self._checked = self._job
            self._job = None
            try:
                self._found = job.result()
            except InputError as error:
                self._found = [Finding(problem, ()) for problem in error.problems]

    def close(self) -> None:
        if self._job:
            self._job[0].drop()
        self._job = None

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        state = self._state
        x, y = (part // _SNAP * _SNAP for part in state.middle_tile())
        key = state.revision, self._checked, state.art, x, y
        if self._red is None or self._red[0] != key:
            self._red = key, self._in_red(Area(x - _RED_REACH, y - _RED_REACH, x + _RED_REACH, y + _RED_REACH))
        preview.marks += self._red[1].marks
        preview.tags += self._red[1].tags
        preview.highlights = preview.highlights | self._red[1].highlights

    def _in_red(self, area: Area) -> Preview:
        """What can't stand where it is shows at once. The rest waits for the check."""
        state = self._state
        things = state.things.misplaced(area)
        tiles = {tile for thing in things for tile in thing.tiles}
        tiles |= set() if self._checking else {problem.tile for problem in self.problems if problem.tile}
        highlights = dict.fromkeys(filter(None, map(state.things.id_of, things)), Tone.BAD)
        outside = islice((thing for thing in things if not state.terrain.contains(thing.at)), _MOST_NAMED)
        made = [fault_marks(state.art, filter(state.terrain.contains, sorted(tiles)))]
        return Preview(made, highlights=highlights, tags=list(map(self._tag_off_the_map, outside)))

    def _tag_off_the_map(self, thing: MapEntry) -> Tag:
        """It has no land to be drawn on. The tag is where the mouse can take hold of it."""
        x, y = thing.at[0] + 0.5, thing.at[1] + 0.5
        words = Line(f"{capitalised(thing.label(self._state.rules))}, off the map", Tone.BAD)
        return Tag((x, self._state.terrain.height_range[0] * STEP, y), words, pinned=True)

    def draw_panels(self) -> None:
        asked = _draw_findings(self._state.shell.gui, self._found, self._page, self._checking)
        if asked == "more":
            self._page += 1
        elif isinstance(asked, int):
            self._go_to(self._found[asked])

    def _go_to(self, finding: Finding) -> None:
        state = self._state
        place = place_of(state, finding)
        state.selected = frozenset([place.thing.path] if place.thing else [])
        if place.tile:
            state.look_at(place.tile)
        if place.thing:
            state.ask("arrange")
            if not state.terrain.contains(place.thing.at):
                state.tell(Line("It is off the map, and now selected. Cut and paste it, or delete it."))
        elif place.entry:
            state.ask(ShowEntry(*place.entry))
        else:
            state.tell(Line(str(finding.problem), Tone.WARNING))


def _draw_findings(gui: Gui, found: Sequence[Finding], page: int, checking: bool) -> int | str | None:
    """Returns the place of the one that was clicked, or "more"."""
    asked: int | str | None = None
    problems = [finding.problem for finding in found]
    errors = sum(problem.severity == "error" for problem in problems)
    heading = Line("Checking…", Tone.QUIET) if checking else Line("No findings", Tone.GOOD)
    if problems:
        heading = Line(
            f"Errors: {errors}. Warnings: {len(problems) - errors}.", Tone.QUIET if checking else Tone.WARNING
        )
    pages = max(-(-len(problems) // _PAGE), 1)
    shown = range(len(problems))[page % pages * _PAGE :][:_PAGE]
    texts = [gui.words(_summary(found[place]), size=12, width=SIDE_WIDTH - 32) for place in shown]
    frame = gui.rect(SIDE_WIDTH, 38 + 28 * (pages > 1))
    frame.height += sum(text.height + gui.px(12) for text in texts)
    room = gui.panel(frame.move_to(bottomleft=gui.inside.bottomleft))
    y = gui.write(heading.text, heading.tone, bold=True, topleft=room.topleft).bottom + gui.px(4)
    for place, text in zip(shown, texts, strict=True):
        cell = pygame.Rect(room.left, y, room.width, text.height + gui.px(8))
        tip = [Line(problems[place].severity.capitalize(), Tone.WARNING), Line(capitalised(problems[place].message))]
        if gui.button(f"Finding {place + 1}", cell, label="", tip=tip):
            asked = place
        gui.surface.blit(text, cell.move(gui.px(6), gui.px(4)))
        y = cell.bottom + gui.px(4)
    more = pygame.Rect(room.left, y, room.width, gui.px(24))
    if pages > 1 and gui.button("More findings", more, f"More ({page % pages + 1} of {pages})"):
        asked = "more"
    return asked


def _summary(finding: Finding) -> str:
    """Its cause too, if that is short."""
    sentences = finding.problem.message.removesuffix(".").split(". ")
    text = capitalised(two if len(two := ". ".join(sentences[:2])) < _BRIEF else sentences[0])
    match finding.path:
        case (str(table), int(number), *_) if table.lower() in ("goals", "hints", "triggers"):
            text = f"{table[:-1].capitalize()} {number + 1}: {text}"
    return text if len(text) < _LONGEST else text[: _LONGEST - 4] + "…"
