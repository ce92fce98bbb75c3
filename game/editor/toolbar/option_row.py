"""The row in which a tool's options are set."""

from collections.abc import Sequence

import pygame

from game.base.lines import Line, Tone
from game.content.palette import colour_in
from game.editor.state import EditorState
from game.editor.toolbar.pictures import Swatch, draw_picture
from game.editor.tools.options import Colour, Number, OneOf, Option
from game.editor.top_bar import tip
from game.ui.gui import Gui
from game.ui.inputs.stepper import Steps, number_box
from game.ui.inputs.text_box import BoxStyle, text_box

_NUMBER_WIDTH = 76
_COLOUR_WIDTH = 130
_PARTING = 16


def cells(gui: Gui, row: pygame.Rect, widths: Sequence[int], gap: float) -> list[pygame.Rect]:
    """From the left, and narrower where they don't fit."""
    squeeze = min((row.width - gui.px(gap) * (len(widths) - 1)) / sum(widths), 1)
    places = []
    x = row.left
    for width in widths:
        places.append(pygame.Rect(x, row.top, max(int(width * squeeze), 1), row.height))
        x = places[-1].right + gui.px(gap)
    return places


def button_width(gui: Gui, label: str) -> int:
    return gui.words(label, bold=True).width + gui.px(18)


def draw_options(state: EditorState, options: Sequence[Option], size: Number | None, row: pygame.Rect) -> None:
    """`size` is the one that the brush's keys change."""
    gui = state.shell.gui
    keys = " and ".join(map(state.shell.controls.key_name, ("smaller_brush", "larger_brush")))
    for option, place in zip(options, cells(gui, row, [_width(gui, each) for each in options], _PARTING), strict=True):
        match option:
            case Number():
                _draw_number(gui, option, place, keys if option is size else "")
            case OneOf():
                _draw_choices(gui, option, place)
            case Colour():
                _draw_colour(state, option, place)


def _width(gui: Gui, option: Option) -> int:
    match option:
        case Number():
            return gui.words(option.name).width + gui.px(_NUMBER_WIDTH + 6)
        case OneOf():
            return sum(button_width(gui, name) + gui.px(2) for name in option.choices)
        case Colour():
            return gui.px(_COLOUR_WIDTH)


def _draw_number(gui: Gui, number: Number, place: pygame.Rect, keys: str) -> None:
    box = pygame.Rect(0, 0, min(gui.px(_NUMBER_WIDTH), place.width), place.height).move_to(topright=place.topright)
    gui.write(number.name, Tone.QUIET, most=max(box.left - place.left, 1), midleft=place.midleft)
    steps = Steps(number.low, number.high, number.stride)
    given = number_box(gui, number.name, box, str(number.value), number.value, steps)
    gui.explain(place, tip(number.name, keys, number.about, f"From {number.low} to {number.high}. Click it to type."))
    if isinstance(given, int | float):
        number.value = min(max(round(given), number.low), number.high)


def _draw_choices(gui: Gui, option: OneOf, place: pygame.Rect) -> None:
    places = cells(gui, place, [button_width(gui, name) for name in option.choices], 2)
    for (name, about), cell in zip(option.choices.items(), places, strict=True):
        if gui.button(name, cell, selected=option.value == name, tip=tip(name, "", about)):
            option.value = name


def _draw_colour(state: EditorState, colour: Colour, place: pygame.Rect) -> None:
    gui = state.shell.gui
    chip, box = cells(gui, place, [place.height, place.width - place.height], 4)
    if colour.value is not None:
        draw_picture(gui, Swatch(colour.value), chip)
    text = "" if colour.value is None else f"#{colour.value:06x}"
    typed = text_box(gui, "Colour", box, text, BoxStyle("#rrggbb", number=True))
    gui.explain(place, tip("Colour", "", "Type #rrggbb or a name in the palette, or Alt+click the land."))
    if typed is None:
        return
    typed = typed.strip().lower()
    found = [value for name in (typed, f"#{typed}") if (value := colour_in(name, state.art.palette)) is not None]
    if found or not typed:
        colour.value = found[0] & 0xFFFFFF if found else None
    else:
        state.tell(Line(f'"{typed}" is not a colour such as #80a040, nor a name in the palette.', Tone.BAD))
