"""The fields of one form, drawn in a flow. It gathers the edit that they ask for, and the places that they name."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

import pygame

from game.base.lines import Line, Tone
from game.content.scenario.conditions import Area
from game.editor.change import Change
from game.editor.forms.node import Node, Values
from game.editor.forms.pickers import Picker
from game.editor.forms.vocabulary import Vocabulary
from game.ui import theme
from game.ui.inputs.drop_down import ARROW_ROOM, Invent, Option, Options, drop_down
from game.ui.inputs.flow import ROW, Flow
from game.ui.inputs.stepper import STEP_BUTTON, Steps, number_box
from game.ui.inputs.text_box import BoxStyle, box_height, shown_text, text_box

LABEL_WIDTH = 84
MARGIN = 24  # at the right of a line that has a button there
_LEAST_NUMBER = 28
_NOTE_HEIGHT = 60


@dataclass(frozen=True)
class Edit:
    field: str
    change: Change
    typed: str | None = None
    then: Callable[[], None] | None = None  # once it is made
    forced: bool = False  # it is made even if it brings a mistake


@dataclass
class Refusal:
    field: str
    message: str
    typed: str | None  # which the field goes on showing
    seen: bool = False


@dataclass
class Outcome:
    """Of drawing a panel once."""

    edit: Edit | None = None
    places: list[Area] = field(default_factory=list)
    pointed: list[Area] = field(default_factory=list)  # those of the field under the mouse
    fields: set[str] = field(default_factory=set)


class Sheet:
    def __init__(self, vocabulary: Vocabulary, room: pygame.Rect, refusal: Refusal | None, outcome: Outcome) -> None:
        self.vocabulary = vocabulary
        self.state = vocabulary.state
        self.gui = self.state.shell.gui
        self.flow = Flow(self.gui, room)
        self.outcome = outcome
        self.refusal = refusal
        self.fills = False  # widgets take the rest of their line
        self.last_place = pygame.Rect()
        self._typed: str | None = None

    def within(self, room: pygame.Rect) -> "Sheet":
        return Sheet(self.vocabulary, room, self.refusal, self.outcome)

    @property
    def height(self) -> int:
        self.flow.next_line()
        return self.flow.y - self.flow.room.top

    def write(self, name: str, values: Values, then: Callable[[], None] | None = None) -> None:
        """For the field of that name, which says why if it is refused."""
        self.outcome.edit = Edit(name, Change(values=values), self._typed, then)

    def ask(self, name: str, change: Change, then: Callable[[], None] | None = None, forced: bool = False) -> None:
        self.outcome.edit = Edit(name, change, None, then, forced)

    def row(self, label: str, right: float = 0, width: float = LABEL_WIDTH, tone: int = Tone.QUIET) -> pygame.Rect:
        """Begins a line with a label and one wide field."""
        self.flow.begin(right=right)
        self.fills = True
        return self.flow.label(label, width, tone)

    def paragraph(self, indent: float = 0, right: float = 0, above: float = 0) -> None:
        self.flow.begin(indent, right, above)
        self.fills = False

    def heading(self, text: str) -> None:
        self.paragraph(above=4 if self.flow.y > self.flow.room.top else 0)
        self.flow.words(text, theme.BRASS, bold=True)

    def pass_over(self, title: str, height: float) -> bool:
        """Leaves so much room in place of a sentence, if that is out of view and not in use."""
        self.flow.next_line()
        room = pygame.Rect(self.flow.room.left, self.flow.y, self.flow.room.width, self.gui.px(height))
        tool, focus = self.state.borrowed_tool, self.gui.focus or self.gui.ended
        in_use = [tool.field if isinstance(tool, Picker) else "", focus.name if focus else ""]
        above = self.gui.surface.get_clip().height  # since the sentence may be higher than its room
        if self.gui.is_visible(room.union(room.move(0, above))) or any(
            re.match(rf"{title}\b", each) for each in in_use
        ):
            return False
        self.flow.y = room.bottom
        return True

    def _room(self, name: str, width: int, height: int = 0, place: pygame.Rect | None = None) -> pygame.Rect:
        self._typed = None
        self.last_place = place or self.flow.take(self.flow.rest if self.fills else width, height)
        self.outcome.fields.add(name)
        if self.refusal and self.refusal.field == name:
            self.flow.note(self.refusal.message, Tone.WARNING)
            if not self.refusal.seen:
                self.gui.wanted_in_view = self.last_place.union(self.last_place.move(0, self.gui.px(_NOTE_HEIGHT)))
                self.refusal.seen = True
        return self.last_place

    def _held(self, name: str, text: str) -> tuple[str, bool]:
        refusal = self.refusal
        return (
            (refusal.typed, True) if refusal and refusal.field == name and refusal.typed is not None else (text, False)
        )

    def choice(self, name: str, shown: Option, options: Options, invent: Invent | None = None) -> Option | None:
        gui = self.gui
        sample = 20 if shown.icon is not None or shown.colour is not None else 0
        place = self._room(name, gui.words(shown.label).width + gui.px(ARROW_ROOM + sample))
        return drop_down(gui, name, place, shown, options, invent)

    def menu(self, name: str, sign: str, tip: str, options: Options, at: pygame.Rect | None = None) -> Option | None:
        """A list under a small button."""
        place = self._room(name, 0, place=at or self.flow.take(self.gui.px(ROW - 3)))
        return drop_down(self.gui, name, place, Option(""), options, sign=sign, tip=[Line(tip)])

    def sign(self, name: str, sign: str, tip: Sequence[Line], at: pygame.Rect, enabled: bool = True) -> bool:
        place = self._room(name, 0, place=at)
        return self.gui.button(name, place, enabled=enabled, sign=sign, tip=tip, skins=theme.FLAT_BUTTON)

    def button(self, name: str, label: str = "", enabled: bool = True, tip: str = "") -> bool:
        gui = self.gui
        place = self._room(name, gui.words(label or name, bold=True).width + gui.px(18))
        return gui.button(name, place, label or name, enabled=enabled, tip=[Line(tip)] * bool(tip))

    def number(
        self, name: str, text: str, value: float, steps: Steps, hint: str = "", wrong: bool = False, width: int = 0
    ) -> float | str | None:
        gui = self.gui
        text, refused = self._held(name, text)
        words = gui.words(shown_text(gui, name, text) or hint).width + gui.px(10)
        wanted = width or max(words, gui.px(_LEAST_NUMBER)) + 2 * gui.px(STEP_BUTTON)
        place = self._room(name, wanted, place=self.flow.take(width) if width else None)
        given = number_box(gui, name, place, text, value, steps, hint, wrong or refused)
        self._typed = None if given is None or not gui.ended else str(given)
        return given

    def text(self, name: str, text: str, style: BoxStyle, least_lines: int = 1, wrong: bool = False) -> str | None:
        """One that wraps has lines of its own."""
        gui = self.gui
        text, refused = self._held(name, text)
        shown = shown_text(gui, name, text)
        if style.wraps:
            self.fills = False
            place = self._room(name, self.flow.width, box_height(gui, shown, self.flow.width, style, least_lines))
        else:
            place = self._room(name, gui.px(130))
        if gui.focus and gui.focus.name == name and len(shown) >= 0.9 * style.longest:
            self.flow.note(f"{len(shown):,} of at most {style.longest:,} characters")
        self._typed = text_box(gui, name, place, text, style, wrong or refused)
        return self._typed

    def picker(self, name: str) -> Picker | None:
        """The one that this field has on the map."""
        tool = self.state.borrowed_tool
        return tool if isinstance(tool, Picker) and tool.field == name else None

    def place_button(self, name: str, label: str, tone: int) -> bool:
        gui = self.gui
        place = self._room(name, gui.words(label).width + gui.px(32))
        clicked = gui.button(name, place, "", selected=bool(self.picker(name)), skins=theme.CHOICE_BUTTON)
        sign = gui.glyph("target", 14, theme.BRASS, midleft=(place.left + gui.px(6), place.centery))
        most = max(place.right - sign.right - gui.px(6), 1)
        gui.write(label, tone, most=most, midleft=(sign.right + gui.px(5), place.centery))
        return clicked

    def outline(self, areas: Sequence[Area]) -> None:
        """The places of the field that was drawn last."""
        self.outcome.places += areas
        if self.gui.is_hovered(self.last_place):
            self.outcome.pointed += areas

    def stray_keys(self, node: Node, known: Collection[str], indent: float = 0) -> None:
        """Those that mean nothing here, each with a button that removes it."""
        for key in dict.fromkeys([*(key for key in node.data if key not in known), *node.doubled]):
            self.paragraph(indent, MARGIN)
            if self.sign(name := node.field(f"remove {key}"), "close", [Line("Remove it")], self.flow.margin()):
                self.write(name, node.setting({key: None}))
            what = "Given twice" if key in known else "Unknown"
            self.flow.label(f"{what}: {key} = {node.text(key)}", self.flow.width / self.gui.scale, Tone.BAD)
