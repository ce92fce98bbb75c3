"""Where units go when a command closes the tiles that they stand on."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from game.content.rules import SUBTILE
from game.sim import versions
from game.sim.commands.plan import Plan
from game.sim.entities import rows_of, tile_of
from game.sim.layout import Layout
from game.sim.navigation.legs import free_tiles
from game.sim.reasons import Cause, Reason
from game.sim.systems.routing import TakenPosts
from game.sim.world import World
from game.terrain import Tile


def with_units_moved(world: World, plan: Plan, closed: set[Tile]) -> Plan:
    """Each steps to the nearest tile that stays open, and if it can, to one that leads to the keep."""
    width = world.terrain.width
    standing = world.units["y"] // SUBTILE * width + world.units["x"] // SUBTILE
    in_the_way = rows_of(world.units, np.isin(standing, [y * width + x for x, y in closed]))
    if not len(in_the_way):
        return plan
    after = world.layout.changed(plan.builds, plan.removes)
    taken = TakenPosts(world)
    steps: dict[int, Tile] = {}
    warning = None
    for unit in in_the_way:
        kind = world.kind_of(unit)
        tile = tile_of(unit)
        grid = world.layout.grid(kind)
        if after.grid(kind).is_open(tile):  # it climbs, or flies
            continue
        free = free_tiles(grid, tile, 1, taken, closed)
        if not free:
            return replace(plan, refusal=Reason(Cause.NO_ROOM_TO_STEP_ASIDE, kind.label), faults=(tile,))
        if after.heart and kind.own and not after.leads_to_keep(free[0]):
            if world.simulation >= versions.STEPPING_TOWARDS_THE_KEEP and world.layout.leads_to_keep(tile):
                free = free_tiles(grid, tile, 1, taken, _AwayFromKeep(after)) or free
            if not kind.worker and not after.leads_to_keep(free[0]):
                warning = Reason(Cause.CUT_OFF, kind.label)
        steps[int(unit["id"])] = free[0]
        taken.add(free[0])
    return replace(plan, steps_aside=steps, warning=warning or plan.warning)


@dataclass(frozen=True)
class _AwayFromKeep:
    layout: Layout

    def __contains__(self, tile: object) -> bool:
        return not self.layout.leads_to_keep(cast(Tile, tile))
