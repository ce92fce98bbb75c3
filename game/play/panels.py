"""Lays out the panels of the play screen."""

import pygame

from game.base.lines import Line, Tone
from game.play import status
from game.play.choice_cards import draw_choice_cards
from game.play.command_button import command_button, previewed_button
from game.play.dialogue import draw_speech
from game.play.inspector import draw_inspector
from game.play.pace_panel import draw_pace
from game.play.requests import DismissHint, PlayRequest, PlayValues
from game.play.shortcuts import draw_shortcuts
from game.play.slots import ability_slots, building_slots
from game.sim.commands.kinds import EndDay, Rebuild, Redo, Repair, Undo
from game.sim.systems.hints import current_hint
from game.sim.world import DAY, PLAYING
from game.ui.gui import SIDE_WIDTH, Gui, button_row
from game.ui.toolbar import SLOT_WIDTH, draw_toolbar
from game.words.amounts import describe_goods

_ABILITY_WIDTH = 92


def draw_play_panels(gui: Gui, values: PlayValues) -> tuple[pygame.Rect, PlayRequest | None]:
    """All but the viewport's own. It also returns the place of those at the top left."""
    world = values.world
    top_left, from_shortcuts = draw_shortcuts(gui, values, status.draw_stock(gui, world))
    from_buttons = _draw_day_buttons(gui, values, status.draw_agenda(gui, world))
    from_toolbar = from_middle = None
    top = bottom = gui.inside.bottom
    if tools := building_slots(gui, values) if world.phase == DAY else ability_slots(values):
        toolbar, from_toolbar = draw_toolbar(
            gui, tools, values.tool, SLOT_WIDTH if world.phase == DAY else _ABILITY_WIDTH
        )
        top = toolbar.top
        if toolbar.left < gui.inside.left + gui.px(SIDE_WIDTH):
            bottom = top - gui.px(6)
    if world.outcome == PLAYING:
        from_middle = (draw_choice_cards if values.cards else _draw_speech_or_hint)(gui, values, top)
    left_side = pygame.Rect(top_left.bottomleft, (gui.px(SIDE_WIDTH), bottom - top_left.bottom))
    from_inspector = draw_inspector(gui, values, left_side)
    return top_left, from_shortcuts or from_buttons or from_toolbar or from_middle or from_inspector


def _draw_speech_or_hint(gui: Gui, values: PlayValues, bottom: int) -> PlayRequest | None:
    world = values.world
    if values.speeches:
        return "next_speech" if draw_speech(gui, values.speeches[0], len(values.speeches) > 1, bottom) else None
    number = current_hint(world, values.dismissed)
    if number is None or gui.has_tip:
        return None
    hint = world.level.hints[number]
    wanted = hint.until and world.rules.buildings.get(hint.until.who.word if hint.until.who else hint.until.subject)
    button = gui.shown.get(wanted.title) if wanted else None
    return DismissHint(number) if status.draw_hint(gui, hint.text, bottom, button) else None


def _draw_day_buttons(gui: Gui, values: PlayValues, agenda: pygame.Rect) -> PlayRequest | None:
    # The speeds keep away from End the day, which a click that comes just after dawn would otherwise hit.
    speeds = gui.rect(SIDE_WIDTH, 34, topright=(agenda.left - gui.px(6), agenda.top))
    asked: PlayRequest | None = draw_pace(gui, speeds, values.speed, values.paused, values.hurry)
    row = gui.rect(SIDE_WIDTH, 38, topleft=(agenda.left, agenda.bottom + gui.px(6)))
    tip = [
        Line(f"End the day ({values.key_name('end_day')})"),
        Line("Night falls, and nothing can be built until dawn.", Tone.QUIET),
    ]
    if command_button(gui, "End the day", row, values.plan(EndDay()), tip, primary=True, irreversible=True):
        asked = EndDay()
    row = gui.rect(SIDE_WIDTH, 28, topleft=(agenda.left, row.bottom + gui.px(4)))
    undo, redo, menu = button_row(gui, row, 3)
    if command_button(gui, "Undo", undo, values.plan(Undo()), [Line("Undo (Ctrl+Z)")]):
        asked = Undo()
    if command_button(gui, "Redo", redo, values.plan(Redo()), [Line("Redo (Ctrl+Y)")]):
        asked = Redo()
    tip = [Line("Menu (Esc)"), Line(f"{values.key_name('help')} lists the controls.", Tone.QUIET)]
    if gui.button("Menu", menu, tip=tip):
        asked = "menu"
    return _draw_mending(gui, values, row) or asked


def _draw_mending(gui: Gui, values: PlayValues, row: pygame.Rect) -> PlayRequest | None:
    """Under that row."""
    world = values.world
    asked = None
    for name, command, needed in (("Repair all", Repair(), world.damage), ("Rebuild all", Rebuild(), world.ruins)):
        if needed and (plan := values.plan(command)).could_stand:
            row = row.move(0, row.height + gui.px(4))
            label = f"{name}: {describe_goods(plan.cost, world.rules)}"
            asked = previewed_button(gui, values, name, row, command, [Line(label)], label=label) or asked
    return asked
