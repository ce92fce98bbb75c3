"""Where the camera starts."""

from game.sim.entities import tile_of
from game.sim.world import World
from game.terrain import Tile


def home_tile(world: World) -> Tile:
    """The hero's tile, or else the keep's, or else the middle of the map."""
    leader, heart = world.leader(), world.layout.heart
    if leader is not None:
        return tile_of(leader)
    return heart.tiles[len(heart.tiles) // 2] if heart else (world.terrain.width // 2, world.terrain.height // 2)
