"""Lays out the panels of the play screen."""

import pygame

from game.base.lines import Line, Tone
from game.play import status
from game.play.agenda import draw_agenda
from game.play.choice_cards import draw_choice_cards
from game.play.command_button import command_button, previewed_button, price_tags
from game.play.dialogue import draw_speech
from game.play.hint_rings import draw_hint_rings
from game.play.inspector import draw_inspector, least_inspector_height
from game.play.line_ups import LineUp
from game.play.pace_panel import draw_pace
from game.play.raid_panel import draw_raid_panel
from game.play.requests import DismissHint, PlayRequest, PlayValues
from game.play.shortcuts import draw_shortcuts
from game.play.slots import ability_slots, building_slots
from game.play.watch_panels import draw_watch_panels
from game.shell.viewport.minimap import MINIMAP_HEIGHT
from game.sim.commands.kinds import EndDay, Rebuild, Redo, Repair, Undo
from game.sim.systems.hints import current_hint
from game.sim.world import DAY, PLAYING
from game.ui import theme
from game.ui.gui import SIDE_WIDTH, Gui, button_row
from game.ui.toolbar import SLOT_WIDTH, draw_prices, draw_toolbar
from game.words.amounts import describe_goods

_ABILITY_WIDTH = 92
_GAP = 5


def draw_play_panels(gui: Gui, values: PlayValues) -> tuple[pygame.Rect, PlayRequest | None]:
    """All but the viewport's own. It also returns the place of those at the top left."""
    world = values.world
    from_shortcuts = draw_shortcuts(gui, values, status.draw_stock(gui, world, values.surveyed))
    from_right = _draw_right_side(gui, values)
    from_toolbar = from_middle = None
    top = bottom = gui.inside.bottom
    if tools := building_slots(gui, values) if world.phase == DAY else ability_slots(values):
        toolbar, from_toolbar = draw_toolbar(
            gui, tools, values.tool, SLOT_WIDTH if world.phase == DAY else _ABILITY_WIDTH
        )
        top = toolbar.top - gui.px(6)
        if toolbar.left < gui.inside.left + gui.px(SIDE_WIDTH):
            bottom = top - gui.px(4)
    has_room = world.outcome == PLAYING and not (values.cards or values.speeches)
    hint = current_hint(world, values.dismissed) if has_room else None
    if world.outcome == PLAYING:
        from_middle = (
            draw_choice_cards(gui, values, top) if values.cards else _draw_speech_or_hint(gui, values, hint, top)
        )
    inspector = least_inspector_height(gui, values) if values.watch.report_is_open else 0
    top_left, from_watch = draw_watch_panels(gui, values.watch, world.rules, bottom - inspector - gui.px(6))
    left_side = pygame.Rect(top_left.bottomleft, (gui.px(SIDE_WIDTH), bottom - top_left.bottom))
    if isinstance(values.tool, LineUp):
        from_inspector = draw_raid_panel(gui, world.rules, values.tool, left_side, values.raid_scroll)
    else:
        from_inspector = draw_inspector(gui, values, left_side)
    if hint is not None:
        draw_hint_rings(gui, world.level.hints[hint], world.rules)
    return top_left, from_shortcuts or from_right or from_toolbar or from_middle or from_watch or from_inspector


def _draw_speech_or_hint(gui: Gui, values: PlayValues, hint: int | None, bottom: int) -> PlayRequest | None:
    if values.speeches:
        return "next_speech" if draw_speech(gui, values.speeches[0], len(values.speeches) > 1, bottom) else None
    if hint is not None and status.draw_hint(gui, values.world.level.hints[hint].text, bottom):
        return DismissHint(hint)
    return None


def _draw_right_side(gui: Gui, values: PlayValues) -> PlayRequest | None:
    # The speeds keep away from End the day, which a click that comes just after dawn would otherwise hit.
    speeds = gui.rect(SIDE_WIDTH - 50, 30, topleft=(gui.inside.right - gui.px(SIDE_WIDTH), gui.inside.top))
    asked: PlayRequest | None = draw_pace(gui, speeds, values.speed, values.paused, values.hurry)
    tip = [Line("Menu (Esc)"), Line(f"{values.key_name('help')} lists the controls.", Tone.QUIET)]
    if gui.button("Menu", gui.rect(42, 30, topright=gui.inside.topright), tip=tip, sign="menu"):
        asked = "menu"
    bottom = gui.inside.bottom - gui.px(MINIMAP_HEIGHT + _GAP)
    if values.world.phase == DAY:
        row = gui.rect(SIDE_WIDTH, 40, bottomright=(gui.inside.right, bottom))
        asked = _draw_day_buttons(gui, values, row) or asked
        bottom, mending = _draw_mending(gui, values, row.top - gui.px(_GAP))
        asked = mending or asked
    top = speeds.bottom + gui.px(_GAP)
    room = pygame.Rect(speeds.left, top, gui.px(SIDE_WIDTH), bottom - top)
    _, from_agenda = draw_agenda(gui, values.world, room, values.surveyed, values.key_name("bestiary"))
    return asked or from_agenda


def _draw_day_buttons(gui: Gui, values: PlayValues, row: pygame.Rect) -> PlayRequest | None:
    asked: PlayRequest | None = None
    undo, redo = button_row(gui, gui.rect(72, 40, topleft=row.topleft), 2)
    if command_button(gui, "Undo", undo, values.plan(Undo()), [Line("Undo (Ctrl+Z)")], sign="undo"):
        asked = Undo()
    if command_button(gui, "Redo", redo, values.plan(Redo()), [Line("Redo (Ctrl+Y)")], sign="redo"):
        asked = Redo()
    tip = [
        Line(f"End the day ({values.key_name('end_day')})"),
        Line("Night falls, and nothing can be built until dawn.", Tone.QUIET),
    ]
    end = gui.rect(SIDE_WIDTH - 80, 40, topright=row.topright)
    if command_button(gui, "End the day", end, values.plan(EndDay()), tip, primary=True, irreversible=True):
        asked = EndDay()
    return asked


def _draw_mending(gui: Gui, values: PlayValues, bottom: int) -> tuple[int, PlayRequest | None]:
    """Upwards from `bottom`. It also returns where the room above them ends."""
    world = values.world
    asked = None
    for name, command, needed in (("Repair all", Repair(), world.damage), ("Rebuild all", Rebuild(), world.ruins)):
        if needed and (plan := values.plan(command)).could_stand:
            row = gui.rect(SIDE_WIDTH, 28, bottomright=(gui.inside.right, bottom))
            bottom = row.top - gui.px(_GAP)
            tip = [Line(f"{name}: {describe_goods(plan.cost, world.rules)}")]
            asked = previewed_button(gui, values, name, row, command, tip, label="") or asked
            room = row.inflate(-gui.px(18), 0).move(0, -gui.px(1))
            label = gui.write(name, theme.DISABLED if plan.refusal else theme.CREAM, bold=True, midleft=room.midleft)
            draw_prices(gui, price_tags(world, plan.cost), room.right - label.right - gui.px(4), midright=room.midright)
    return bottom, asked
