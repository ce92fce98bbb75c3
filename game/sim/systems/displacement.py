"""No unit stays on a tile that is closed to it, however that came about."""

import numpy as np

from game.base.arrays import Record
from game.sim import versions
from game.sim.entities import HOLD, IDLE, position_of, tile_centre, tile_of
from game.sim.events import Event, EventType
from game.sim.systems import deaths
from game.sim.world import World
from game.terrain import Tile


def leave_closed_tiles(world: World, events: list[Event]) -> None:
    """Call after buildings change or units come. Each goes to the nearest open tile, or falls if the map has none."""
    if world.simulation < versions.LEAVING_CLOSED_TILES:
        return
    stranded = np.flatnonzero(~world.on_open_tiles())
    for index in stranded.tolist():
        unit = world.units[index]
        kind = world.kind_of(unit)
        if nearest := world.layout.grid(kind).nearest_open(tile_of(unit)):
            _put(unit, max(nearest, key=world.layout.leads_to_keep))
        else:
            events.append(Event(EventType.HIT, position_of(unit), int(unit["id"]), int(unit["health"]), kind))
            unit["health"] = 0
    if (world.units["health"][stranded] == 0).any():
        deaths.remove_the_dead(world, events)


def _put(unit: Record, tile: Tile) -> None:
    unit["x"], unit["y"] = tile_centre(tile)
    if unit["walking"] or unit["order"] not in (IDLE, HOLD):
        unit["wants_route"] = 1
    else:
        unit["post_x"], unit["post_y"] = tile
