"""Lays out the panels of the play screen."""

import math
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Literal

import pygame

from game.base.lines import Line, Tone
from game.content.kinds import BuildingKind
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.content.scenario.triggers import Say
from game.play import status
from game.play.command_button import command_button
from game.play.dialogue import draw_speech
from game.play.inspector import draw_inspector
from game.play.pace_panel import PaceRequest, draw_pace
from game.sim.commands.kinds import Command, EndDay, Redo, Repair, Undo
from game.sim.commands.plan import Plan
from game.sim.systems.hints import current_hint
from game.sim.world import DAY, PLAYING, World
from game.ui.gui import SIDE_WIDTH, Gui, button_row
from game.ui.toolbar import Slot, digit_key, draw_toolbar
from game.words.amounts import describe_goods


@dataclass(frozen=True)
class DismissHint:
    number: int


# A kind of building asks for its tool. Text is an action, as a key would ask for.
ToolChoice = BuildingKind | Literal["demolish", "aim"]
PlayRequest = Command | ToolChoice | PaceRequest | DismissHint | Literal["menu", "next_speech"]


@dataclass(frozen=True)
class PlayValues:
    world: World
    selected: Sequence[int]
    tool: ToolChoice | None
    speed: int
    paused: bool
    speeches: Sequence[Say]  # the first is shown
    dismissed: Container[int]  # hints
    plan: Callable[[Command], Plan]  # a dry run
    key_name: Callable[[str], str]


def draw_play_panels(gui: Gui, values: PlayValues) -> PlayRequest | None:
    """All but the stock and the viewport's own."""
    world = values.world
    from_buttons = _draw_day_buttons(gui, values, status.draw_agenda(gui, world))
    from_toolbar = None
    top = gui.inside.bottom
    if tools := _building_slots(values) if world.phase == DAY else _ability_slots(values):
        toolbar, from_toolbar = draw_toolbar(gui, tools, values.tool)
        top = toolbar.top
    from_words = _draw_speech_or_hint(gui, values, top) if world.outcome == PLAYING else None
    from_inspector = draw_inspector(gui, world, values.selected, values.plan, values.key_name)
    return from_buttons or from_toolbar or from_words or from_inspector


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
    asked: PlayRequest | None = draw_pace(gui, speeds, values.speed, values.paused)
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
    if values.world.damage and (repair := values.plan(Repair())).could_stand:
        label = f"Repair all: {describe_goods(repair.cost, values.world.rules)}"
        if command_button(gui, "Repair all", row.move(0, row.height + gui.px(4)), repair, label=label):
            asked = Repair()
    return asked


def _building_slots(values: PlayValues) -> list[Slot[ToolChoice]]:
    rules = values.world.rules
    key = values.key_name("demolish")
    tip = [Line(f"Demolish ({key})"), Line(f"Gives back {rules.town.refund_percent}% of the cost.", Tone.QUIET)]
    buildings = (_building_slot(kind, digit_key(place), values.world) for place, kind in enumerate(rules.buildable))
    return [*buildings, Slot("Demolish", "demolish", key, "demolish", tip)]


def _building_slot(kind: BuildingKind, key: str, world: World) -> Slot[ToolChoice]:
    name = kind.title
    tip = [
        Line(f"{name} ({key})" if key else name),
        Line(describe_goods(kind.cost, world.rules), Tone.GOLD),
        Line(kind.about, Tone.QUIET),
    ]
    if kind.workers:
        tip.append(Line(f"Workers: {kind.workers}"))
    if kind.upkeep:
        tip.append(Line(f"Upkeep: {describe_goods(kind.upkeep, world.rules)} a day"))
    if world.is_locked(kind):
        return Slot(
            name, kind.look, key, kind, [*tip, Line("Not unlocked yet.", Tone.WARNING)], note="locked", dim=True
        )
    if kind.dragged:
        tip.append(Line("Drag to build a row."))
    prices = [
        (
            world.rules.resources[resource].look,
            Line(str(amount), Tone.PLAIN if world.stock[resource] >= amount else Tone.WARNING),
        )
        for resource, amount in kind.cost.items()
    ]
    return Slot(name, kind.look, key, kind, tip, prices)


def _ability_slots(values: PlayValues) -> list[Slot[ToolChoice]]:
    leader = values.world.leader()
    if leader is None:
        return []
    kind = values.world.kind_of(leader)
    if (ability := kind.ability) is None:
        return []
    key = values.key_name("ability")
    effect = f"{ability.damage} damage around a spot up to {ability.range // SUBTILE} tiles from the hero."
    tip = [Line(f"{ability.name} ({key})"), Line(effect, Tone.QUIET), Line(f"Point at the ground and press {key}.")]
    wait = math.ceil(int(leader["recharge"]) / TICKS_PER_SECOND)
    return [Slot("Ability", kind.look, key, "aim", tip, note=f"{wait} s" if wait else "ready")]
