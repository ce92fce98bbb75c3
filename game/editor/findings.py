"""What `check` says of the level, in a panel and on the map."""

from collections.abc import Sequence

import pygame

from game.base.lines import Line, Tone
from game.base.problems import Problem
from game.design.check import check_draft
from game.editor.finding_places import place_of
from game.editor.part import Part, ShowEntry
from game.editor.state import EditorState
from game.scene.marks import fault_marks
from game.scene.preview import Preview
from game.ui.gui import SIDE_WIDTH, Gui
from game.view.pointer import Pointer

_MOST_FINDINGS = 4


class Findings(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._checked: object = None
        self._problems: list[Problem] = []

    @property
    def problems(self) -> list[Problem]:
        if self._checked is not self._state.revision:
            self._checked = self._state.revision
            self._problems = check_draft(self._state.draft)
        return self._problems

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        faulty = (each.tile for each in self.problems if each.tile and self._state.terrain.contains(each.tile))
        preview.marks.append(fault_marks(self._state.art, faulty))

    def draw_panels(self) -> None:
        if finding := _draw_findings(self._state.shell.gui, self.problems):
            self._go_to(finding)

    def _go_to(self, finding: Problem) -> None:
        state = self._state
        place = place_of(state.draft, finding)
        state.selected = frozenset([place.thing.path] if place.thing else [])
        if place.tile:
            state.look_at(place.tile)
        if place.thing is None and place.entry:
            state.ask(ShowEntry(*place.entry))
        elif place.thing is None:  # it can only be mended in the text
            state.tell(Line(str(finding), Tone.WARNING))


def _draw_findings(gui: Gui, findings: Sequence[Problem]) -> Problem | None:
    asked = None
    errors = sum(finding.severity == "error" for finding in findings)
    heading = Line("No findings", Tone.GOOD)
    if findings:
        heading = Line(f"Errors: {errors}. Warnings: {len(findings) - errors}.", Tone.WARNING)
    texts = [gui.words(_summary(finding), size=12, width=SIDE_WIDTH - 32) for finding in findings[:_MOST_FINDINGS]]
    place = gui.rect(SIDE_WIDTH, 38)
    place.height += sum(text.height + gui.px(12) for text in texts)
    room = gui.panel(place.move_to(bottomleft=gui.inside.bottomleft))
    y = gui.write(heading.text, heading.tone, bold=True, topleft=room.topleft).bottom + gui.px(4)
    for number, (finding, text) in enumerate(zip(findings, texts, strict=False), 1):
        cell = pygame.Rect(room.left, y, room.width, text.height + gui.px(8))
        tip = [Line(finding.severity.capitalize(), Tone.WARNING), Line(finding.message)]
        if gui.button(f"Finding {number}", cell, label="", tip=tip):
            asked = finding
        gui.surface.blit(text, cell.move(gui.px(6), gui.px(4)))
        y = cell.bottom + gui.px(4)
    return asked


def _summary(finding: Problem) -> str:
    text = finding.message.split(". ")[0]
    if finding.line:
        text = f"Line {finding.line}: {text}"
    return text if len(text) < 100 else text[:96] + "…"
