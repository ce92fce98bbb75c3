"""Selecting with the left button."""

import math

import numpy as np

from game.base.lines import Tone
from game.geometry.ray import Point
from game.picking.backends import Pixel
from game.picking.policy import units_in_box
from game.play.player import Player
from game.play.selection import is_enemy
from game.play.tools.ruins import rebuilding_preview, ruin_under
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.sim.commands.kinds import Rebuild
from game.sim.entities import Building
from game.sim.world import DAY
from game.view.pointer import Pointer
from game.view.tool import Tool

_FURTHEST = 30_000  # pixels
_BOX_FROM = 6  # pixels that a click may slip before it is a drag


class SelectTool(Tool):
    def __init__(self, player: Player) -> None:
        self._player = player
        self._start: Pixel = (0, 0)
        self._anchor: Point | None = None  # the ground under it
        self._pressed_on = 0
        self._ruin: Building | None = None  # that was pressed on

    def press(self, pointer: Pointer, double: bool) -> None:
        world = self._player.world
        self._start = pointer.pixel
        self._anchor = pointer.ground_point
        self._pressed_on = pointer.entity_to_select
        self._ruin = self._ruin_to_rebuild(pointer)
        unit = world.unit(pointer.entity_to_select)
        self.dragging = not (double and unit is not None and world.kind_of(unit).own)
        if unit is not None and not self.dragging:
            self._take(
                world.units["id"][(world.units["kind"] == unit["kind"]) & world.units_that("own")].tolist(),
                pointer.shift,
            )

    def release(self, pointer: Pointer) -> None:
        if not self.dragging:
            return
        self.dragging = False
        world = self._player.world
        selection = self._player.selection
        if self._is_box(pointer):
            self._take(self._boxed(pointer), pointer.shift)
        elif self._ruin:
            self._player.do(Rebuild(self._ruin.at))
        elif not pointer.shift:
            selection.choose([self._pressed_on] if self._pressed_on else [])
        elif (unit := world.unit(self._pressed_on)) is not None and world.kind_of(unit).own:
            selection.toggle(world, self._pressed_on)

    def _ruin_to_rebuild(self, pointer: Pointer) -> Building | None:
        world = self._player.world
        is_clear = world.phase == DAY and not world.exists(pointer.entity_to_select)
        return ruin_under(world, pointer) if is_clear else None

    def _take(self, units: list[int], add: bool) -> None:
        if add:
            self._player.selection.add(self._player.world, units)
        else:
            self._player.selection.choose(units)

    def _corner(self, pointer: Pointer) -> Pixel:
        """The box's first, which stays on its ground while the view moves."""
        if self._anchor and (seen := pointer.source.camera.project(self._anchor)):
            i, j = np.clip(np.floor(seen), -_FURTHEST, _FURTHEST).astype(int).tolist()
            self._start = i, j
        return self._start

    def _is_box(self, pointer: Pointer) -> bool:
        return math.dist(self._corner(pointer), pointer.pixel) >= _BOX_FROM

    def _boxed(self, pointer: Pointer) -> list[int]:
        """Own units in the box. Villagers count only where there is no soldier."""
        world = self._player.world
        own = np.isin(
            world.units["id"], units_in_box(pointer.source, self._corner(pointer), pointer.pixel)
        ) & world.units_that("own")
        soldiers = own & ~world.units_that("worker")
        return list(world.units["id"][soldiers if soldiers.any() else own].tolist())

    def preview(self, pointer: Pointer) -> Preview:
        player = self._player
        world = self._player.world
        preview = Preview()
        if self.dragging and self._is_box(pointer):
            preview.box = self._corner(pointer), pointer.pixel
            preview.highlights = dict.fromkeys(self._boxed(pointer), Tone.GOOD)
        elif ruin := self._ruin_to_rebuild(pointer):
            preview.add(rebuilding_preview(player, ruin))
        elif entity := pointer.entity_to_select:
            preview.highlights[entity] = Tone.BAD if is_enemy(world, entity) else Tone.GOLD
        elif pointer.tile:
            preview.marks.append(tile_marks(player.art, [pointer.tile], Tone.PLAIN))
        return preview
