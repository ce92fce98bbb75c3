"""The panel in which the player makes up a raid to call."""

import pygame

from game.base.lines import Line, Tone, capitalised
from game.content.kinds import UnitKind
from game.content.rules import Rules
from game.content.things import MAX_UNITS
from game.play.line_ups import LineUp, pack_line_ups
from game.play.requests import PlayRequest
from game.ui import theme
from game.ui.gui import PADDING, Gui, button_row
from game.ui.inputs.drop_down import Option, drop_down
from game.ui.inputs.scrolling import Scroll, scrolled_rows
from game.ui.inputs.stepper import stepper
from game.words.changes import describe_fighter

_ROW = 26
_HEAD = 58  # the title and the list of nights
_FOOT = 54  # the buttons and what to do next
_STEPPER = 78


def draw_raid_panel(gui: Gui, rules: Rules, line_up: LineUp, room: pygame.Rect, scroll: Scroll) -> PlayRequest | None:
    """At the top of `room`. Returns the changed line-up, or "back" to be closed."""
    kinds = [kind for kind in rules.unit_kinds if kind.enemy]
    frame = gui.px(_HEAD + _FOOT + 2 * PADDING)
    top = room.top + gui.px(6)
    rows = min(len(kinds), max((room.bottom - top - frame) // gui.px(_ROW), 2))
    inside = gui.panel(pygame.Rect(room.left, top, room.width, frame + rows * gui.px(_ROW)))
    asked: PlayRequest | None = None

    gui.write("Call a raid", Tone.GOLD, 16, bold=True, topleft=inside.topleft)
    if gui.button("Close the raid", gui.rect(22, 22, topright=inside.topright), sign="close"):
        asked = "back"
    nights = pygame.Rect(inside.left, inside.top + gui.px(27), inside.width, gui.px(_ROW))
    shown = Option(line_up.source) if line_up.source else Option("Take a level's night…", tone=Tone.QUIET)
    if chosen := drop_down(gui, "Night to copy", nights, shown, lambda: _nights(rules, line_up)):
        asked = chosen.value

    listed = pygame.Rect(inside.left, inside.top + gui.px(_HEAD), inside.width, rows * gui.px(_ROW))
    counts = dict(line_up.units)
    for number, place in scrolled_rows(gui, listed, scroll, len(kinds), gui.px(_ROW)):
        kind = kinds[number]
        if (count := _draw_kind(gui, kind, counts.get(kind.name, 0), place)) != counts.get(kind.name, 0):
            asked = line_up.with_count(kind.name, count)

    buttons = pygame.Rect(inside.left, listed.bottom + gui.px(6), inside.width, gui.px(_ROW))
    asked = _draw_resizing(gui, line_up, buttons) or asked
    advice = "Click the land where they enter." if line_up.units else "Choose who comes."
    gui.write(advice, Tone.QUIET, 12, most=inside.width, midbottom=inside.midbottom)
    return asked


def _nights(rules: Rules, current: LineUp) -> list[Option]:
    return [Option(each.source, each, each.size, ticked=each == current) for each in pack_line_ups(rules)]


def _draw_kind(gui: Gui, kind: UnitKind, count: int, place: pygame.Rect) -> int:
    disc = gui.rect(22, 22, midleft=place.midleft)
    gui.plate(disc, theme.ICON_DISC)
    gui.surface.blit(gui.icon(kind.look, 22), disc)
    box = gui.rect(_STEPPER, _ROW - 3, midright=place.midright)
    name, left = capitalised(kind.plural), disc.right + gui.px(6)
    tone = Tone.PLAIN if count else Tone.QUIET
    gui.write(name, tone, 13, bold=bool(count), most=box.left - left, midleft=(left, place.centery))
    tip = [Line(name), Line(kind.about, Tone.QUIET), *map(Line, (f"Health {kind.health}", *describe_fighter(kind)))]
    gui.explain(pygame.Rect(place.topleft, (box.left - place.left, place.height)), [line for line in tip if line.text])
    return stepper(gui, f"Number of {kind.plural}", box, count, 0, MAX_UNITS)


def _draw_resizing(gui: Gui, line_up: LineUp, row: pygame.Rect) -> LineUp | None:
    resized = {
        "Clear": (),
        "Halve": tuple((name, -(-count // 2)) for name, count in line_up.units),
        "Double": tuple((name, min(2 * count, MAX_UNITS)) for name, count in line_up.units),
    }
    asked = None
    for (name, units), place in zip(resized.items(), button_row(gui, row, len(resized)), strict=True):
        if gui.button(name, place, enabled=units != line_up.units):
            asked = LineUp(units)
    return asked
