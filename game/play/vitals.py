"""The health of the keep, the hero and a boss, which is always on show."""

import math
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pygame

from game.base.arrays import Mask
from game.base.lines import Line, Tone, capitalised
from game.content.kinds import Kind
from game.play.portraits import draw_health, draw_medallion
from game.sim.entities import tile_of
from game.sim.world import World
from game.terrain import Tile
from game.ui import theme
from game.ui.gui import SIDE_WIDTH, Gui

_MEDALLION = 46
_PITCH = 47
_MOST_LEADERS = 2
_STRUCK_FOR = 0.7  # seconds
_DRAIN = 3.0  # the part of a bar that was just lost shrinks by e this many times a second
_LEAST_DRAIN = 0.02
_PLATE = replace(theme.PANEL_SKIN, radius=8, shadow=5)
_STRUCK_PLATE = replace(_PLATE, top=0x8E2620, bottom=0x561516, edge=Tone.BAD)


@dataclass(frozen=True)
class Vital:
    key: int  # 0 for one that is gone
    name: str
    kind: Kind
    health: int = 0
    full: int = 1
    tile: Tile | None = None
    fate: str = ""  # of one that is gone

    @property
    def share(self) -> float:
        return min(max(self.health / self.full, 0), 1)


def vitals_of(world: World) -> list[Vital]:
    found = []
    if keep := world.layout.heart:
        name = capitalised(world.name_of(keep.id)) or keep.kind.title
        middle = keep.tiles[len(keep.tiles) // 2]
        found.append(Vital(keep.id, name, keep.kind, world.health_of(keep), keep.kind.health, middle))
    else:
        placed = (world.rules.buildings[each.kind] for each in world.level.buildings)
        found += [Vital(0, kind.title, kind, fate="Destroyed") for kind in placed if kind.heart][:1]
    leaders = _of_units(world, world.units_that("leader"), _MOST_LEADERS)
    fallen = (world.rules.unit_kinds[number] for number in world.fallen)
    leaders += [Vital(0, kind.title, kind, fate="Fallen, back at dawn") for kind in fallen]
    is_boss = np.array([kind.boss for kind in world.rules.unit_kinds])[world.units["kind"]]
    return found + leaders[:_MOST_LEADERS] + _of_units(world, is_boss & world.units_that("enemy"), 1)


def _of_units(world: World, chosen: Mask, most: int) -> list[Vital]:
    vitals = []
    for row in np.flatnonzero(chosen)[:most].tolist():
        unit = world.units[row]
        kind = world.kind_of(unit)
        name = capitalised(world.name_of(int(unit["id"]))) or kind.title
        full = max(kind.health, int(unit["full_health"]))
        vitals.append(Vital(int(unit["id"]), name, kind, int(unit["health"]), full, tile_of(unit)))
    return vitals


@dataclass
class _Reaction:
    share: float
    trailing: float  # what the bar held a moment ago
    struck: float = 0.0  # seconds left


class Vitals:
    def __init__(self) -> None:
        self.shown: list[Vital] = []
        self._reactions: dict[int, _Reaction] = {}

    def update(self, world: World, seconds: float) -> None:
        self.shown = vitals_of(world)
        before = self._reactions
        self._reactions = {}
        for vital in self.shown:
            reaction = self._reactions[vital.key] = before.get(vital.key) or _Reaction(vital.share, vital.share)
            reaction.struck = _STRUCK_FOR if vital.share < reaction.share else max(reaction.struck - seconds, 0)
            drained = (_DRAIN * (reaction.trailing - vital.share) + _LEAST_DRAIN) * seconds
            reaction.share = vital.share
            reaction.trailing = max(reaction.trailing - drained, vital.share)

    def draw(self, gui: Gui, steady: bool) -> tuple[pygame.Rect, Vital | None]:
        """At the top left. Returns its place, and the one that was clicked. A `steady` one doesn't shake."""
        place = gui.rect(SIDE_WIDTH, _PITCH * len(self.shown), topleft=gui.inside.topleft)
        clicked = None
        for number, vital in enumerate(self.shown):
            row = gui.rect(SIDE_WIDTH, _MEDALLION, topleft=(place.left, place.top + gui.px(_PITCH * number - 2)))
            tip = [Line(vital.name), Line(vital.fate or "Click to go there.", Tone.QUIET)]
            if gui.button(f"Look at {vital.name}", row, "", tip=tip, skins=None):
                clicked = vital
            _draw_vital(gui, row, vital, self._reactions[vital.key], steady)
        return place, clicked


def _draw_vital(gui: Gui, row: pygame.Rect, vital: Vital, reaction: _Reaction, steady: bool) -> None:
    plate = row.inflate(-gui.px(_MEDALLION / 2), -gui.px(6)).move_to(right=row.right)
    red = reaction.struck or vital.kind.enemy
    gui.plate(plate, _STRUCK_PLATE if red else _PLATE)
    shake = 0 if steady or vital.kind.enemy else gui.px(4 * reaction.struck * math.sin(reaction.struck * 45))
    medallion = gui.rect(_MEDALLION, _MEDALLION, topleft=(row.left + shake, row.top))
    draw_medallion(gui, medallion, vital.kind.look, Tone.BAD if red else theme.BRASS, bool(vital.fate))
    left = row.left + gui.px(_MEDALLION + 5)
    right = plate.right - gui.px(9)
    middle = plate.top + gui.px(12)
    if vital.fate:
        gui.glyph("skull", 22, center=medallion.center)
        gui.write(vital.name, theme.DISABLED, 14, bold=True, most=right - left, midleft=(left, middle))
        gui.write(vital.fate, Tone.WARNING, 12, bold=True, most=right - left, midleft=(left, middle + gui.px(15)))
        return
    place = pygame.Rect(left, plate.top + gui.px(4), right - left, plate.height)
    shown = vital.name, vital.health, vital.full, reaction.trailing
    face = pygame.Rect(left, place.top - gui.px(1), place.width, gui.px(32))
    gui.paint_kept(face, (shown, bool(red), shake), partial(draw_health, gui, place, *shown))
