"""A button for a command, which is enabled only if the command would be taken."""

from collections.abc import Sequence
from typing import Any

import pygame

from game.base.lines import Line, Tone
from game.content.kinds import Goods
from game.content.looks import Look
from game.play.requests import Consider, PlayRequest, PlayValues
from game.sim.commands.kinds import Command
from game.sim.commands.plan import Plan
from game.sim.world import World
from game.ui.gui import Gui
from game.words.reasons import describe_reason


def command_button(gui: Gui, name: str, place: pygame.Rect, plan: Plan, tip: Sequence[Line] = (), **style: Any) -> bool:
    if plan.refusal:
        tip = [*tip, Line(describe_reason(plan.refusal), Tone.WARNING)]
    return gui.button(name, place, enabled=plan.refusal is None, tip=tip, **style)


def previewed_button(
    gui: Gui, values: PlayValues, name: str, place: pygame.Rect, command: Command, tip: Sequence[Line], **style: Any
) -> PlayRequest | None:
    """While the mouse is on it, its tip and the map show what the command would lead to."""
    plan = values.plan(command)
    hovered = gui.is_hovered(place)
    if hovered and plan.could_stand:
        tip = [*tip, *values.consequences(plan)]
    if command_button(gui, name, place, plan, tip, **style):
        return command
    return Consider(command) if hovered else None


def price_tags(world: World, cost: Goods) -> list[tuple[Look, Line]]:
    return [
        (
            world.rules.resources[name].look,
            Line(str(amount), Tone.PLAIN if world.stock[name] >= amount else Tone.WARNING),
        )
        for name, amount in cost.items()
        if amount
    ]
