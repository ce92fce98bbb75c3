"""A titled frame of text, fields and buttons: every menu and dialog is one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

import pygame

from game.base.lines import Line, Tone
from game.base.problems import printable
from game.ui.choices import Action as Action
from game.ui.choices import Choice as Choice
from game.ui.choices import draw_choice
from game.ui.gui import Gui, button_row
from game.ui.menu_anchor import Anchor
from game.ui.menu_body import BUTTON, GAP, Body, TableRow, draw_group_heading, draw_table_row, grid, grouped
from game.ui.menu_focus import Focus, Stop
from game.ui.menu_frames import Frame
from game.ui.menu_parts import Block, Part
from game.ui.pictures import Illustration, ask_for_another_frame, draw_illustration

_PITCH = BUTTON + GAP
_TABLE_ROW = 23
_GROUPED_ROW = 35
_CALM_FRAMES = 8
_TABS_IN_A_ROW = 5
_TABBED_TOP = 40
_WIDER = (500, 640, 1000)
_WIDEST_IN_FOOTER = 200
_ILLUSTRATED = 0.58  # of the width
_ILLUSTRATION_SHAPE = 0.6


@dataclass
class Menu:
    title: str
    lines: Sequence[Line] = ()
    choices: Sequence[Choice] = ()  # in pages, if there are many
    footer: Sequence[Choice] = ()  # side by side, on every page
    tabs: Sequence[Choice] = ()  # under the title; the primary one is the one that is shown
    table: Sequence[TableRow] = ()  # in place of choices
    above: Sequence[Part] = ()  # the lines. Where there is too little room, the last parts are left out
    below: Sequence[Part] = ()
    fields: dict[str, str] = field(default_factory=dict)  # label and text, kept up to date as the player types
    beside: Mapping[str, Sequence[Choice]] = field(default_factory=dict)  # buttons at the end of a field, by its label
    illustration: Illustration | None = None  # at the left of the fields and choices
    refused: str = ""  # the label of a field to mark
    refocus: bool = False  # that field takes the focus, once
    width: int = 340
    columns: int = 1
    fields_in_columns: bool = True
    card_lines: int = 0  # if the choices are cards, the lines that their notes get. Only those on show are asked for
    frame: Frame = field(default_factory=Frame)
    modal: bool = True  # otherwise it stands aside, and playing on closes it
    closable: bool = True
    page: int = 0
    calm_frames: int = 0  # since it was opened, or a key or button was pressed
    focus: Focus = field(default_factory=Focus)
    anchor: Anchor = field(default_factory=Anchor)
    place: pygame.Rect = field(default_factory=pygame.Rect)  # where it was last drawn
    on_key: Callable[[int], None] | None = None  # takes the next key's scancode
    on_close: Action | None = None  # by Esc
    update: Callable[[float], None] | None = None  # gets each frame's seconds, before the world is drawn
    each_frame: Callable[[], bool] | None = None  # after it is drawn; returns whether it waits for something
    typed: dict[str, str] = field(default_factory=dict)  # the fields as last drawn, so that a change to one shows

    @property
    def default(self) -> Choice | None:
        """What Enter chooses, until the keyboard is on another."""
        offered = (*(() if self.card_lines else self.choices), *self.footer)
        return next((choice for choice in offered if choice.primary), None)

    def turn_page(self, step: int) -> None:
        self.page += step


def draw_menu(gui: Gui, menu: Menu) -> Choice | None:
    """Returns the choice that was clicked."""
    frame = menu.frame
    width, texts, blocks = _wrapped(gui, menu)
    room = frame.room(gui).height
    inner = max(gui.px(width) - 2 * gui.px(frame.rim), 1)
    aside = round(inner * _ILLUSTRATED) if menu.illustration else 0
    inner = max(inner - aside, 1)
    fixed = sum(each.height for each in texts) + sum(each.height for each in blocks) + _fixed_height(gui, menu)
    body = _body(gui, menu, (inner, room - fixed))
    if body.pages > 1:
        fixed += gui.px(_PITCH)
        body = _body(gui, menu, (inner, room - fixed))
    form = _field_rows(menu) * gui.px(_PITCH) + body.height
    taller = max(min(round(aside * _ILLUSTRATION_SHAPE) - form, room - fixed - body.height), 0)
    fixed += taller
    least, most = map(gui.px, frame.header)
    grown = min(max(room - fixed - body.height, 0), most - least)
    place = pygame.Rect(0, 0, gui.px(width), fixed + body.height + grown).move_to(center=gui.area.center)
    place.height -= gui.px(frame.below)
    if menu.tabs:  # so that they stay under the mouse when one holds less than another
        place.top = min(place.top, gui.inside.top + gui.px(_TABBED_TOP))
    menu.place = place = menu.anchor.hold(gui, frame.position(gui, place, menu.modal))
    if menu.modal:
        frame.veil(gui)
    else:
        gui.block(place)
    rows = _Rows(gui, menu, place.inflate(-2 * gui.px(frame.rim), -2 * gui.px(frame.rim)))
    frame.draw(gui, place, rows.take(least + grown), menu.title)
    rows.draw_tabs()
    rows.draw_blocks(blocks[: len(menu.above)])
    rows.draw_texts(texts)
    rows.draw_blocks(blocks[len(menu.above) :])
    with rows.beside_illustration(aside, form + taller):
        rows.draw_fields()
        rows.draw_body(body)
    rows.draw_footer()
    _draw_focus(gui, menu.focus)
    if not rows.chosen:
        _work_on_pictures(menu)
        if menu.each_frame and menu.each_frame():
            ask_for_another_frame()
    return rows.chosen


def _field_rows(menu: Menu) -> int:
    return -(-len(menu.fields) // menu.columns) if menu.fields_in_columns else len(menu.fields)


def _fixed_height(gui: Gui, menu: Menu) -> int:
    """Of all but its lines, its parts and its body."""
    rows = -(-len(menu.tabs) // _TABS_IN_A_ROW) + _field_rows(menu) + bool(menu.footer)
    frame = menu.frame
    return rows * gui.px(_PITCH) + gui.px(2 * frame.rim + frame.header[0] + 2 * GAP * bool(menu.lines) + frame.below)


def _wrapped(gui: Gui, menu: Menu) -> tuple[float, list[pygame.Surface], list[Block]]:
    """Its width, lines and parts. What would push the buttons out of the window widens it, and then is cut short."""
    frame = menu.frame
    rows = -(-len(menu.choices) // menu.columns) if menu.above or menu.below else bool(menu.choices)
    room = frame.room(gui).height - _fixed_height(gui, menu) - gui.px(_PITCH) * rows
    fits = max(gui.inside.width / gui.scale, 200)
    for width in dict.fromkeys(min(max(menu.width, wider), fits) for wider in (0, *_WIDER)):
        inner = width - 2 * frame.rim
        texts = [
            gui.words(line.text, frame.ink(line.tone), frame.text_size, width=inner, long=True) for line in menu.lines
        ]
        blocks = [part.laid_out(gui, inner, frame.ink) for part in (*menu.above, *menu.below)]
        wanted = sum(text.height for text in texts)
        if wanted + sum(block.height for block in blocks) <= room:
            return width, texts, blocks
    blocks = blocks[: _fitting([block.height for block in blocks], room - min(wanted, room // 2))]
    room -= sum(block.height for block in blocks)
    return width, texts[: max(_fitting([text.height for text in texts], room), 1)], blocks


def _fitting(heights: Sequence[int], room: int) -> int:
    return sum(total <= room for total in accumulate(heights))


def _body(gui: Gui, menu: Menu, room: tuple[int, int]) -> Body:
    if menu.table:
        return grouped(gui, [row.group for row in menu.table], _TABLE_ROW, menu.columns, room, menu.page)
    if menu.choices and not menu.card_lines and menu.choices[0].group:
        return grouped(gui, [choice.group for choice in menu.choices], _GROUPED_ROW, menu.columns, room, menu.page)
    return grid(gui, len(menu.choices), menu.columns, room, menu.page, menu.card_lines)


def _draw_focus(gui: Gui, focus: Focus) -> None:
    if focus.at and focus.at not in focus.stops:  # its page was turned
        focus.begin_at(None)
    if focus.at:
        ring = focus.stops[focus.at][1].inflate(gui.px(6), gui.px(6))
        pygame.draw.rect(gui.surface, "white", ring, max(gui.px(2), 2), gui.px(9))


def _work_on_pictures(menu: Menu) -> None:
    """One step a frame, and none while the player is busy or before the menu has been seen."""
    cards = (choice.card for choice, _ in menu.focus.stops.values() if choice.card)
    if pending := next((card.picture for card in cards if card.picture.pending), None):
        if menu.calm_frames >= _CALM_FRAMES:
            pending.work_on()
        ask_for_another_frame()
    menu.calm_frames += 1


class _Rows:
    """Draws a menu's parts from the top down, and notes its buttons."""

    def __init__(self, gui: Gui, menu: Menu, room: pygame.Rect) -> None:
        self.chosen: Choice | None = None
        self._gui = gui
        self._menu = menu
        self._room = room
        self._y = room.top
        menu.focus.stops = {}

    def take(self, height: int) -> pygame.Rect:
        self._y += height
        return pygame.Rect(self._room.left, self._y - height, self._room.width, height)

    def _cells(self, count: int, columns: int, widest: int | None = None) -> list[pygame.Rect]:
        gui = self._gui
        cells = []
        for _ in range(0, count, columns):
            row = self.take(gui.px(_PITCH))
            width = min(gui.px(widest) * columns, row.width) if widest else row.width
            cells += button_row(gui, pygame.Rect(0, 0, width, gui.px(BUTTON)).move_to(midtop=row.midtop), columns)
        return cells[:count]

    def _offer(self, stop: Stop, choice: Choice, cell: pygame.Rect) -> None:
        self._menu.focus.stops[stop] = choice, cell
        self.chosen = draw_choice(self._gui, choice, cell, self._menu.card_lines) or self.chosen

    def draw_tabs(self) -> None:
        tabs = self._menu.tabs
        cells = self._cells(len(tabs), min(len(tabs) or 1, _TABS_IN_A_ROW), _WIDEST_IN_FOOTER)
        for number, (tab, cell) in enumerate(zip(tabs, cells, strict=True)):
            self._menu.focus.stops["tabs", number] = tab, cell
            if self._gui.button(tab.name, cell, selected=tab.primary):
                self.chosen = tab

    def draw_texts(self, texts: Sequence[pygame.Surface]) -> None:
        centred = self._menu.frame.centred or self._menu.card_lines
        for text in texts:
            row = self.take(text.height)
            self._gui.surface.blit(text, text.get_rect(midtop=row.midtop) if centred else row)
        self._y += self._gui.px(2 * GAP) * bool(texts)

    def draw_blocks(self, blocks: Sequence[Block]) -> None:
        for block in blocks:
            block.draw(self.take(block.height))

    def draw_fields(self) -> None:
        gui, menu = self._gui, self._menu
        columns = menu.columns if menu.fields_in_columns else 1
        for label, cell in zip(menu.fields, self._cells(len(menu.fields), columns), strict=True):
            self._draw_beside(label, cell)
            entry = pygame.Rect(0, 0, cell.width - gui.px(100), cell.height).move_to(topright=cell.topright)
            refused = label == menu.refused
            gui.write(label, Tone.WARNING if refused else Tone.QUIET, most=gui.px(96), midleft=cell.midleft)
            name = f"{menu.title}: {label}"
            typed = gui.field(name, entry, menu.fields[label], refused and menu.refocus)
            if typed == menu.typed.get(label) != menu.fields[label]:
                gui.fields.replace_text(name, typed := printable(menu.fields[label]))
            menu.fields[label] = menu.typed[label] = typed
        menu.refocus = False

    def _draw_beside(self, label: str, cell: pygame.Rect) -> None:
        """They take their room from the end of `cell`. Each shows its note, if it has one, for its name."""
        gui = self._gui
        for number, choice in reversed(list(enumerate(self._menu.beside.get(label, ())))):
            text = choice.note or choice.name
            width = min(max(gui.words(text, bold=True).width + gui.px(22), cell.height), cell.width // 4)
            place = pygame.Rect(cell.right - width, cell.top, width, cell.height)
            cell.width -= width + gui.px(3)
            self._menu.focus.stops[f"beside {label}", number] = choice, place
            if gui.button(choice.name, place, text):
                self.chosen = choice

    @contextmanager
    def beside_illustration(self, width: int, height: int) -> Iterator[None]:
        whole, top, gap = self._room, self._y, self._gui.px(GAP)
        if self._menu.illustration:
            place = pygame.Rect(whole.left, top, width - 2 * gap, height - gap)
            draw_illustration(self._gui, self._menu.illustration, place)
        self._room = pygame.Rect(whole.left + width, whole.top, whole.width - width, whole.height)
        yield
        self._room, self._y = whole, max(self._y, top + height)

    def draw_body(self, body: Body) -> None:
        gui, menu = self._gui, self._menu
        corner = self.take(body.height).topleft
        for text, place in body.headings:
            draw_group_heading(gui, text, place.move(corner))
        for number, (index, cell) in enumerate(body.cells.items()):
            if menu.table:
                draw_table_row(gui, menu.table[index], cell.move(corner))
            else:
                self._offer(("choices", number), menu.choices[index], cell.move(corner))
        menu.page %= body.pages
        if body.pages > 1:
            back, middle, on = self._cells(3, 3, 130)
            self._offer(("pages", 0), Choice("Previous", partial(menu.turn_page, -1)), back)
            gui.write(f"{menu.page + 1} of {body.pages}", Tone.QUIET, center=middle.center)
            self._offer(("pages", 1), Choice("Next", partial(menu.turn_page, 1)), on)

    def draw_footer(self) -> None:
        footer = self._menu.footer
        cells = self._cells(len(footer), len(footer) or 1, _WIDEST_IN_FOOTER)
        for number, (choice, cell) in enumerate(zip(footer, cells, strict=True)):
            self._offer(("footer", number), choice, cell)
