"""Sending climbers onto a wall."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from game.base.arrays import among
from game.base.lines import Line, Tone
from game.play.player import Player
from game.play.previews.sights import seen_and_hidden, sight_lines
from game.scene.marks import sight_marks
from game.scene.preview import Preview
from game.sim.commands import applying, planning
from game.sim.commands.kinds import Move
from game.sim.entities import post_of, rows_of, tile_of
from game.sim.sight import unit_sight
from game.sim.systems import raids
from game.sim.systems.posts import walkway_tiles
from game.sim.world import World
from game.terrain import Tile
from game.view.pointer import Pointer
from game.words.reasons import describe_reason

_STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def wall_under(world: World, pointer: Pointer) -> Tile | None:
    """The walkway whose model, or whoever stands on it, is drawn at the cursor; not the ground behind that."""
    walkways = walkway_tiles(world.layout)
    hit = pointer.exact if walkways else None
    if hit is None:
        return None
    building = world.buildings.get(hit.object or 0)
    unit = world.unit(hit.object or 0)
    tile = hit.tile if unit is None else tile_of(unit)
    if building and tile not in building.tiles:
        tile = building.at
    return tile if tile in walkways and not world.buildings[world.layout.occupants[tile[::-1]]].kind.enemy else None


def climbers_among(world: World, ids: Sequence[int]) -> list[int]:
    if not ids:
        return []
    keys = world.units["id"]
    return list(keys[among(keys, ids) & world.units_that("climbs") & world.units_that("own")].tolist())


def _stretch(world: World, start: Tile, end: Tile) -> list[Tile]:
    """The walkways from one to the other along the wall, past what is set into it. If none leads there, both ends."""
    walkways = walkway_tiles(world.layout)
    came_from = {start: start}
    waiting = deque([start])
    while waiting and end not in came_from:
        x, y = here = waiting.popleft()
        for tile in ((x + dx, y + dy) for dx, dy in _STEPS):
            building = world.layout.building_at(tile)
            if tile not in came_from and building and (tile in walkways or building.kind.weapon):
                came_from[tile] = here
                waiting.append(tile)
    way = [end]
    while way[-1] != start:
        way.append(came_from.get(way[-1], start))
    return [tile for tile in reversed(way) if tile in walkways]


def lining_moves(world: World, ids: Sequence[int], start: Tile, end: Tile, queued: bool = False) -> list[Move]:
    """Climbers spread evenly from start to end. Those who find no place there, or can't climb, go to its middle."""
    tiles = _stretch(world, start, end) if start != end else []
    climbers = rows_of(world.units, np.isin(world.units["id"], climbers_among(world, ids)))[: len(tiles)]
    if len(climbers) < 2:
        return [Move(tuple(ids), end, queued)]
    along = climbers["x"] * (end[0] - start[0]) + climbers["y"] * (end[1] - start[1])
    in_order = climbers["id"][np.argsort(along, kind="stable")].tolist()
    places = np.rint(np.linspace(0, len(tiles) - 1, len(in_order))).astype(int).tolist()
    moves = [Move((key,), tiles[place], queued) for key, place in zip(in_order, places, strict=True)]
    rest = tuple(key for key in ids if key not in in_order)
    return moves + [Move(rest, tiles[len(tiles) // 2], queued)] * bool(rest)


def lining_preview(player: Player, moves: Sequence[Move]) -> Preview:
    """Where the climbers would stand, and what they would see from there."""
    world = player.world
    trial = world.copy()  # each move takes places from the next
    posts: dict[int, Tile] = {}
    warnings: dict[Line, None] = {}
    for move in moves:
        plan = planning.plan(trial, move)
        if not plan.refusal:
            applying.apply_alone(trial, plan)
        posts |= {order.unit: order.post for order in plan.orders}
        if reason := plan.refusal or plan.warning:
            warnings[Line(describe_reason(reason), Tone.WARNING)] = None
    keys = climbers_among(world, [key for move in moves for key in move.units])
    units = rows_of(world.units, np.isin(world.units["id"], keys))
    stands = [(world.kind_of(unit), posts.get(int(unit["id"]), post_of(unit))) for unit in units]
    walls = [wall for _, tile in stands if (wall := world.layout.building_at(tile)) and wall.kind.walkway]
    preview = Preview(highlights={wall.id: Tone.GOLD for wall in walls})
    preview.lines = [Line(f"Right click: {len(walls)} onto the wall"), *warnings]
    if armed := [(kind, kind.weapon, tile) for kind, tile in stands if kind.weapon and kind.weapon.arrows]:
        sights = [unit_sight(world.layout, kind, tile) for kind, _, tile in armed]
        preview.marks.append(sight_marks(player.art, *seen_and_hidden(sights)))
        surveyed = player.surveyed
        preview.lines += sight_lines(armed[0][1], sights, raids.approaches(surveyed.layout, surveyed.day))
    return preview
