"""Rings the buttons that a hint speaks of."""

import re

import pygame

from game.base.lines import Tone
from game.content.rules import Rules
from game.content.scenario.conditions import Hint
from game.play.inspector import train_button, upgrade_button
from game.play.slots import folded_name
from game.ui import theme
from game.ui.gui import Gui

_NAMED_BUTTONS = ("End the day", "Repair all", "Rebuild all")


def draw_hint_rings(gui: Gui, hint: Hint, rules: Rules) -> None:
    """Call once the buttons are drawn."""
    for name in buttons_asked_for(hint, rules) & gui.shown.keys():
        pygame.draw.rect(gui.surface, theme.colour(theme.INK), gui.shown[name].inflate(2, 2), gui.px(4), gui.px(9))
        ring = gui.shown[name].inflate(gui.px(6), gui.px(6))
        pygame.draw.rect(gui.surface, theme.colour(Tone.GOLD), ring, gui.px(3), gui.px(10))


def buttons_asked_for(hint: Hint, rules: Rules) -> set[str]:
    """Those that make what it waits for, and those that it names. A folded group stands for its buildings."""
    awaited = {each.who.word if each.who else each.subject for each in (hint.until.with_parts() if hint.until else ())}
    buildings = [kind for kind in rules.buildable if kind.name in awaited]
    if buildings:
        buildings += [kind for kind in rules.buildable if re.search(rf"\b{re.escape(kind.title)}\b", hint.text)]
    return {
        *(name for name in _NAMED_BUTTONS if name in hint.text),
        *(name for kind in buildings for name in (kind.title, folded_name(kind.group))),
        *(upgrade_button(rules.buildings[name]) for name in awaited & rules.buildings.keys()),
        *(train_button(rules.units[name]) for name in awaited & rules.units.keys()),
    }
