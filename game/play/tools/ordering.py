"""Giving orders with the right button."""

from game.base.lines import Line, Tone
from game.play.player import Player
from game.play.selection import is_enemy
from game.play.tools.walls import climbers_among, lining_moves, lining_preview, wall_under
from game.scene.preview import Preview
from game.sim.commands.kinds import Attack, Move, Rally
from game.sim.entities import Building
from game.sim.world import DAY
from game.terrain import Tile
from game.view.pointer import Pointer

_FOLLOW_FROM = 0.2  # seconds that the right button is down before it is being held


class OrderGesture:
    """The right button. While it is held, those who were sent somewhere follow the cursor.

    On a wall, climbers are sent when it is let go, to line the stretch that it was dragged along.
    """

    def __init__(self, player: Player) -> None:
        self._player = player
        self._following: Tile | None = None
        self._held = 0.0
        self._stretch: tuple[Tile, Tile] | None = None
        self._shown: tuple[object, Preview] = None, Preview()

    def _rallying(self) -> Building | None:
        world = self._player.world
        building = self._player.selection.building(world)
        return building if building and building.kind.rally and building.kind.own and world.phase == DAY else None

    def _wall_to_climb(self, pointer: Pointer) -> Tile | None:
        world = self._player.world
        ids = self._player.selection.commanded(world)
        return wall_under(world, pointer) if climbers_among(world, ids) else None

    def preview(self, pointer: Pointer) -> Preview | None:
        """Only for a rally point, or a wall that the selection would climb."""
        world = self._player.world
        if building := self._rallying():
            return self._rally_preview(building, pointer)
        wall = self._wall_to_climb(pointer)
        stretch = self._stretch or (wall and (wall, wall))
        if stretch is None or (not self._stretch and is_enemy(world, pointer.entity)):
            return None
        ids = self._player.selection.commanded(world)
        key = world.layout, world.day, ids, stretch, len(self._player.session.log.commands)
        if key != self._shown[0]:
            self._shown = key, lining_preview(self._player, lining_moves(world, ids, *stretch))
        return self._shown[1]

    def _rally_preview(self, building: Building, pointer: Pointer) -> Preview | None:
        world = self._player.world
        if pointer.entity == building.id:
            text = "Right click: no rally point" if building.id in world.rallies else ""
        elif wall_under(world, pointer):
            text = "Right click: rally on the wall"
        else:
            text = "Right click: rally here" if pointer.tile and not pointer.entity else ""
        return Preview(lines=[Line(text, Tone.QUIET)]) if text else None

    def press(self, pointer: Pointer) -> None:
        player = self._player
        if is_enemy(player.world, pointer.entity):
            player.do(Attack(player.selection.commanded(player.world), pointer.entity, pointer.shift))
        elif building := self._rallying():
            own_tile = building.at if pointer.entity == building.id else None
            if tile := own_tile or wall_under(player.world, pointer) or pointer.tile:
                self.send(tile)
        elif wall := self._wall_to_climb(pointer):
            self._stretch = wall, wall
        elif pointer.tile and self.send(pointer.tile, pointer.shift) and not pointer.shift:
            self._following = pointer.tile
            self._held = 0.0

    def send(self, tile: Tile, queued: bool = False, quietly: bool = False) -> bool:
        player = self._player
        if building := self._rallying():
            return player.do(Rally(building.at, tile), quietly)
        return player.do(Move(player.selection.commanded(player.world), tile, queued), quietly)

    def hold(self, pointer: Pointer, seconds: float) -> None:
        self._held += seconds
        self._drag_along_wall(pointer)
        if self._held >= _FOLLOW_FROM:
            self._follow(pointer)

    def release(self, pointer: Pointer | None) -> None:
        if pointer and self._held >= _FOLLOW_FROM:
            self._follow(pointer)
        if pointer and (stretch := self._drag_along_wall(pointer)):
            world = self._player.world
            for move in lining_moves(world, self._player.selection.commanded(world), *stretch, pointer.shift):
                self._player.do(move)
        self._following = self._stretch = None

    def _drag_along_wall(self, pointer: Pointer) -> tuple[Tile, Tile] | None:
        if self._stretch:
            self._stretch = self._stretch[0], wall_under(self._player.world, pointer) or self._stretch[1]
        return self._stretch

    def _follow(self, pointer: Pointer) -> None:
        if self._following and pointer.tile and pointer.tile != self._following:
            self._following = pointer.tile
            self.send(pointer.tile, quietly=True)
