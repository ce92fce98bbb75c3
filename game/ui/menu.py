"""A titled panel of text, fields and buttons: every menu and dialog is one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import pygame

from game.base.lines import Line, Tone
from game.ui import fonts
from game.ui.gui import Gui, button_row

Action = Callable[[], object]

_BUTTON = 34
_GAP = 6
_RIM = 18
_ROW = 22
_TITLE = 40
_CARD = 212
_NOTE = 51  # room for three lines under a picture
_TABS_IN_A_ROW = 5
_TABBED_TOP = 40
_WIDEST = 1000


@dataclass(frozen=True)
class Choice:
    name: str
    action: Action
    note: str = ""  # shown at the button's right, or under a picture
    primary: bool = False
    picture: Callable[[tuple[int, int]], pygame.Surface | None] | None = None
    irreversible: bool = False


@dataclass
class Menu:
    title: str
    lines: Sequence[Line] = ()
    choices: Sequence[Choice] = ()  # in pages, if there are many
    footer: Sequence[Choice] = ()  # side by side, on every page
    tabs: Sequence[Choice] = ()  # under the title; the primary one is the one that is shown
    table: Sequence[tuple[str, str]] = ()  # in two columns of pairs
    fields: dict[str, str] = field(default_factory=dict)  # label and text, kept up to date as the player types
    refused: str = ""  # the label of a field to mark
    refocus: bool = False  # that field takes the focus, once
    width: int = 340
    columns: int = 1
    modal: bool = True  # otherwise it stands aside, and playing on closes it
    closable: bool = True
    page: int = 0
    place: pygame.Rect = field(default_factory=pygame.Rect)  # where it was last drawn
    on_key: Callable[[int], None] | None = None  # takes the next key's scancode

    @property
    def default(self) -> Choice | None:
        """What Enter chooses."""
        return next((choice for choice in (*self.choices, *self.footer) if choice.primary), None)


def draw_menu(gui: Gui, menu: Menu) -> Choice | None:
    """Returns the choice that was clicked."""
    width, texts = _wrapped(gui, menu)
    tall = _CARD if any(choice.picture for choice in menu.choices) else _BUTTON
    table_rows = -(-len(menu.table) // 2)
    field_rows = -(-len(menu.fields) // menu.columns)
    tab_rows = -(-len(menu.tabs) // _TABS_IN_A_ROW)
    fixed = sum(text.height for text in texts) + gui.px(
        2 * _RIM + _TITLE + _GAP + table_rows * _ROW + (tab_rows + field_rows + bool(menu.footer)) * (_BUTTON + _GAP)
    )
    pitch = gui.px(tall + _GAP)
    rows = -(-len(menu.choices) // menu.columns)
    paged = bool(rows) and fixed + rows * pitch > gui.inside.height
    if paged:
        fixed += gui.px(_BUTTON + _GAP)
        rows = max((gui.inside.height - fixed) // pitch, 1)
    place = pygame.Rect(0, 0, gui.px(width), fixed + rows * pitch).move_to(center=gui.area.center)
    if menu.tabs:  # so that they stay under the mouse when one holds less than another
        place.top = min(place.top, gui.inside.top + gui.px(_TABBED_TOP))
    if not menu.modal:
        place.left = gui.inside.left
    if menu.modal:
        gui.surface.fill((170, 180, 205), special_flags=pygame.BLEND_RGB_MULT)
    menu.place = place
    gui.panel(place)
    room = place.inflate(-gui.px(2 * _RIM), -gui.px(2 * _RIM))
    gui.write(menu.title, size=24, bold=True, most=room.width, topleft=room.topleft)
    y = room.top + gui.px(_TITLE)

    def next_row(count: int, height: int = _BUTTON) -> list[pygame.Rect]:
        nonlocal y
        y += gui.px(height + _GAP)
        return button_row(gui, pygame.Rect(room.left, y - gui.px(height + _GAP), room.width, gui.px(height)), count)

    chosen = None
    for tab, cell in zip(menu.tabs, [cell for _ in range(tab_rows) for cell in next_row(_TABS_IN_A_ROW)], strict=False):
        if gui.button(tab.name, cell, selected=tab.primary):
            chosen = tab
    for text in texts:
        gui.surface.blit(text, (room.left, y))
        y += text.height
    y = _draw_table(gui, menu.table, room, y, table_rows) + gui.px(_GAP)
    cells = [cell for _ in range(field_rows) for cell in next_row(menu.columns)]
    for label, cell in zip(menu.fields, cells, strict=False):
        entry = pygame.Rect(0, 0, cell.width - gui.px(100), cell.height).move_to(topright=cell.topright)
        refused = label == menu.refused
        gui.write(label, Tone.WARNING if refused else Tone.QUIET, most=gui.px(96), midleft=cell.midleft)
        menu.fields[label] = gui.field(f"{menu.title}: {label}", entry, menu.fields[label], refused and menu.refocus)
    menu.refocus = False
    cells = [cell for _ in range(rows) for cell in next_row(menu.columns, tall)]
    pages = -(-len(menu.choices) // len(cells)) if cells else 1
    menu.page %= pages or 1
    chosen = _draw_choices(gui, menu.choices[menu.page * len(cells) :], cells) or chosen
    if paged:
        back, middle, on = next_row(3)
        if gui.button("Previous", back):
            menu.page -= 1
        gui.write(f"{menu.page + 1} of {pages}", Tone.QUIET, center=middle.center)
        if gui.button("Next", on):
            menu.page += 1
    return _draw_choices(gui, menu.footer, next_row(len(menu.footer) or 1)) or chosen


def _wrapped(gui: Gui, menu: Menu) -> tuple[float, list[pygame.Surface]]:
    """Its width and its lines. Text that would push the buttons out of the window widens it, and then is cut short."""
    room = gui.inside.height - gui.px(2 * _RIM + _TITLE + _BUTTON + 2 * _GAP)
    for width in (menu.width, max(menu.width, min(_WIDEST, gui.inside.width / gui.scale))):
        texts = [gui.words(line.text, line.tone, width=width - 2 * _RIM, long=True) for line in menu.lines]
        fitting = sum(total <= room for total in accumulate(text.height for text in texts))
        if fitting == len(texts):
            break
    return width, texts[: max(fitting, 1)]


def _draw_choices(gui: Gui, choices: Sequence[Choice], cells: Sequence[pygame.Rect]) -> Choice | None:
    chosen = None
    for choice, cell in zip(choices, cells, strict=False):
        if _draw_choice(gui, choice, cell):
            chosen = choice
    return chosen


def _draw_table(gui: Gui, table: Sequence[tuple[str, str]], room: pygame.Rect, y: int, rows: int) -> int:
    for index, (key, meaning) in enumerate(table):
        x = room.left + index // rows * room.width // 2
        top = y + gui.px(index % rows * _ROW)
        gui.write(key, Tone.GOLD, 13, bold=True, most=gui.px(140), topleft=(x, top))
        gui.write(meaning, size=13, most=room.width // 2 - gui.px(150), topleft=(x + gui.px(144), top))
    return y + gui.px(rows * _ROW)


def _draw_choice(gui: Gui, choice: Choice, cell: pygame.Rect) -> bool:
    plain = not choice.note and not choice.picture
    clicked = gui.button(
        choice.name, cell, None if plain else "", primary=choice.primary and plain, irreversible=choice.irreversible
    )
    room = cell.inflate(-gui.px(16), -gui.px(12))
    if choice.picture:
        if picture := choice.picture((room.width, room.height - gui.px(_NOTE + 23))):
            gui.surface.blit(picture, room)
        gui.write(choice.name, bold=True, most=room.width, bottomleft=(room.left, room.bottom - gui.px(_NOTE)))
        about = gui.words(choice.note, Tone.QUIET, 12, width=room.width / gui.scale)
        shown = 3 * fonts.font(gui.px(12)).get_linesize()
        gui.surface.blit(about, (room.left, room.bottom - gui.px(_NOTE)), (0, 0, room.width, shown))
        gui.explain(cell, [Line(choice.name), Line(choice.note, Tone.QUIET)] if about.height > shown else ())
    elif not plain:
        note = gui.write(choice.note, Tone.QUIET, 13, most=room.width * 3 // 5, midright=room.midright)
        gui.write(choice.name, bold=True, most=note.left - room.left - gui.px(8), midleft=room.midleft)
    return clicked
