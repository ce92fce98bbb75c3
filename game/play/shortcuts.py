"""The row under the stock: troops to select, choices that are still open, the dawn report and the boons taken."""

from typing import Literal

import pygame

from game.base.lines import Line, Tone
from game.play.choice_cards import boon_lines, can_choose_abilities, carried_abilities
from game.play.line_ups import LineUp, first_line_up
from game.play.requests import PlayRequest, PlayValues
from game.play.selection import troop
from game.play.watch_panels import WatchRequest
from game.sim.commands.calling import is_sandbox
from game.sim.commands.choices import ability_choices
from game.sim.world import DAY, PLAYING
from game.ui import theme
from game.ui.gui import Gui

_HEIGHT = 28
_TROOPS: dict[Literal["archers", "fighters"], int] = {"archers": 1, "fighters": 2}  # the fewest that get a button


def draw_shortcuts(gui: Gui, values: PlayValues, stock: pygame.Rect) -> PlayRequest | None:
    world = values.world
    places: list[pygame.Rect] = []

    def next_place(width: int) -> pygame.Rect:
        left = places[-1].right + gui.px(4) if places else stock.left
        places.append(gui.rect(width, _HEIGHT, topleft=(left, stock.bottom + gui.px(4))))
        return places[-1]

    asked: PlayRequest | None = None
    for who, fewest in _TROOPS.items():
        if (count := len(troop(world, who))) >= fewest:
            tip = [Line(f"Select all {who} ({values.key_name(who)})"), Line("Shift adds them.", Tone.QUIET)]
            if gui.button(f"All {who}", next_place(100), f"{who.title()}: {count}", tip=tip):
                asked = who
    if world.offer and world.phase == DAY and world.outcome == PLAYING:
        if gui.button("Choose a boon", next_place(126), primary=True):
            asked = "boons"
    elif can_choose_abilities(values):
        names = " and ".join(each.name for each in ability_choices(world) if each.key in carried_abilities(world))
        tip = [Line(names), Line("You can take others into this level instead.", Tone.QUIET)]
        if gui.button("Choose abilities", next_place(134), primary=not world.equipped, tip=tip):
            asked = "abilities"
    if world.phase == DAY and world.outcome == PLAYING and is_sandbox(world) and first_line_up(world.rules).units:
        tip = [Line("Call a raid"), Line("Choose who comes tonight, and where they enter.", Tone.QUIET)]
        calling = isinstance(values.tool, LineUp)
        if gui.button("Call a raid", next_place(100), selected=calling, tip=() if calling else tip):
            asked = "back" if calling else "call_raid"
    if values.watch.report and gui.button("Dawn report", next_place(_HEIGHT), sign="sun", tip=[Line("Dawn report")]):
        asked = WatchRequest("toggle_report")
    for number, name in enumerate(world.boons):
        boon = world.rules.boons[name]
        place = next_place(_HEIGHT)
        gui.panel(place, skin=theme.LABEL_SKIN)
        gui.surface.blit(gui.icon(boon.look, 24), gui.rect(24, 24, center=place.center))
        if gui.is_hovered(place):
            rules = world.level.rules
            for earlier in world.boons[:number]:
                rules = rules.with_boon(rules.boons[earlier])
            gui.explain(place, [Line(boon.title), *boon_lines(rules, name, world.level.lacking)])
    return asked
