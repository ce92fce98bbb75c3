"""What raiders will burn. It is settled at dusk, so they throw their torches at nothing that wasn't shown."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array
from game.base.slices import give_way, in_slices
from game.content.kinds import Weapon
from game.content.rules import SUBTILE
from game.sim.changes import boxes_near
from game.sim.entities import ARMS, UNIT_EYE, arms_row, rows_of
from game.sim.layout import Layout, boxes_of
from game.sim.shots import Land, first_in_sight
from game.sim.systems import raids
from game.sim.world import World


@dataclass(frozen=True)
class Danger:
    exposed: frozenset[int]  # passed before the raiders have anything to break
    behind_walls: frozenset[int]  # passed only once they have broken through

    @property
    def all(self) -> frozenset[int]:
        return self.exposed | self.behind_walls


def danger(layout: Layout, night: int) -> Danger:
    return layout.derived(("danger", night), lambda: _danger(layout, night))


def _danger(layout: Layout, night: int) -> Danger:
    boxes = boxes_of(in_slices(layout.those("burning", lambda b: b.kind.burns and b.kind.own), 256))
    exposed: set[int] = set()
    passed: set[int] = set()
    for torch, tiles, unhindered in torch_ways(layout, night) if len(boxes) else ():
        give_way()
        near = rows_of(
            boxes, boxes_near(boxes, tiles[:, 0], tiles[:, 1], max(torch.range, torch.most_range) // SUBTILE + 2)
        )
        firsts = first_in_reach(layout, torch, tiles, near)
        passed.update(near["id"][firsts >= 0].tolist())
        exposed.update(near["id"][(firsts >= 0) & (firsts < unhindered)].tolist())
    return Danger(frozenset(exposed), frozenset(passed - exposed))


def torch_ways(layout: Layout, night: int) -> Iterator[tuple[Weapon, Array, int]]:
    """Each torch, the tiles that it is carried over, and how many of them come before anything must be broken."""
    for way in {(way.kind.name, way.raid.start): way for way in raids.approaches(layout, night)}.values():
        if way.kind.torch and way.tiles:
            tiles = np.array(way.tiles, np.int64)
            closed = np.flatnonzero(layout.grid(way.kind).weights[tiles[:, 1] + 1, tiles[:, 0] + 1] <= 0)
            yield way.kind.torch, tiles[:-1], int(closed.min(initial=len(tiles)))


def first_in_reach(layout: Layout, torch: Weapon | None, tiles: Array, boxes: Array) -> Array:
    """For each box, the place of the first of the tiles from which the torch hits it, or -1."""
    firsts = np.empty(len(boxes), np.int64)
    arms = np.array([arms_row(torch, UNIT_EYE)], ARMS)
    first_in_sight(Land(layout.relief, layout.occupants), arms, tiles, boxes, firsts)
    return firsts


def settle(world: World) -> None:
    """Call at dusk, and when a raid is added at night."""
    world.endangered = tuple(sorted(danger(world.layout, world.day).all.union(world.endangered)))


def kindling(world: World) -> Array:
    """The boxes of the endangered buildings that no wall protects by now."""
    layout = world.layout

    def find() -> Array:
        exposed = danger(layout, world.day).exposed if world.endangered else ()
        return boxes_of(layout.buildings[key] for key in world.endangered if key in exposed)

    return layout.derived(("kindling", world.day, world.endangered), find)
