"""A Tiled map's art, set on the land as it is now."""

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.map_art.model import MapArt, Stance
from game.render import ids
from game.render.meshes import instances, joined
from game.render.tile_art import RUN, Spheres, TileArt
from game.scene.art import Art
from game.scene.land.surface import build_land
from game.scene.map_meshes import map_meshes
from game.scene.picture_shapes import UPRIGHT, nearness
from game.sim.layout import Layout
from game.terrain import STEP, Terrain

# Units towards the camera, for depth only.
_ON_LEVEL_GROUND = 0.03
_ON_A_SLOPE = 0.45  # a picture is flat between its corners, and the ground under it may not be
_FOR_EACH_LAYER = 0.012
_MOST_LAYERS = 8
_BETWEEN_NEIGHBOURS = 0.001  # upright pictures in one row would otherwise fight over their depth


class MapPieces:
    """Where the ground is no longer what the map has, as after a trigger or an edit, our own look shows."""

    def __init__(self, art: Art, map_art: MapArt, terrain: Terrain) -> None:
        self.meshes = map_meshes(art, map_art)
        unchanged = _fitted(map_art.ground, terrain, 255) == terrain.ground
        painted = _fitted(map_art.colours, terrain, 0)
        self.land = build_land(terrain, art, painted * unchanged)
        rows, columns = map_art.ground.shape
        x, y = np.clip(map_art.feet, 0, (columns - 1, rows - 1)).astype(np.intp).T
        kept = np.flatnonzero((x < terrain.width) & (y < terrain.height))
        kept = kept[unchanged[y[kept], x[kept]]]
        meshes = self.meshes.of_kinds[map_art.which[kept]]
        places, solid = np.nonzero(meshes >= 0)
        order = kept[places]
        tiles = y[order] * terrain.width + x[order]
        pieces = self._instances(map_art, terrain, order, tiles, meshes[places, solid], solid == 1)
        pieces = joined([pieces, self._patches(art, (painted != 0) & ~unchanged & terrain.solid)])
        self.tile_art = self._with_bounds(pieces, terrain)
        gives_way = np.array([kind.stance is Stance.STANDS_BACK for kind in map_art.kinds], bool)
        self._low = np.flatnonzero(gives_way[map_art.which[order]])
        self._low_tiles = tiles[self._low]
        self._low_meshes = pieces["mesh"][self._low]

    def make_room(self, layout: Layout) -> None:
        """Tufts and bushes give way to a building. The canvas is redrawn for that building anyway."""
        built_on = layout.occupants.ravel()[self._low_tiles] > 0
        self.tile_art.pieces["mesh"][self._low] = np.where(built_on, self.meshes.nothing, self._low_meshes)

    def _patches(self, art: Art, changed: Mask) -> Array:
        """Our ground once more, since the pictures of the tiles around may lie over it."""
        y, x = np.nonzero(changed)
        return instances(
            art.marks["tile"],
            np.column_stack([x + 0.5, np.zeros(len(x)), y + 0.5]),
            id=ids.GROUND + y * changed.shape[1] + x,
            tint=self.land.colours[y, x] | 0xFF000000,
            draped=True,
            bias=_BETWEEN_NEIGHBOURS * 4,
        )

    @staticmethod
    def _instances(map_art: MapArt, terrain: Terrain, order: Array, tiles: Array, meshes: Array, solid: Mask) -> Array:
        asides = np.array([kind.aside for kind in map_art.kinds], np.float32).reshape(-1, 2)
        east, south = (map_art.feet[order] - asides[map_art.which[order]]).T
        lifts = np.array([kind.lift * UPRIGHT for kind in map_art.kinds], np.float32)[map_art.which[order]]
        draped = ~solid & (lifts == 0)
        level = np.ptp(terrain.height_range) == 0
        ground = terrain.height_range[0] * STEP if level else terrain.surface(east, south)
        apart = np.minimum(map_art.layers[order], _MOST_LAYERS) * _FOR_EACH_LAYER + tiles % 11 * _BETWEEN_NEIGHBOURS
        apart += np.array([nearness(kind) for kind in map_art.kinds])[map_art.which[order]]
        lying = np.where(_near_a_slope(terrain).ravel()[tiles], _ON_A_SLOPE, _ON_LEVEL_GROUND)
        return instances(
            meshes,
            np.column_stack([east, np.where(draped, 0, ground + lifts).astype(np.float32), south]),
            id=ids.SCENERY + tiles,
            draped=draped,
            bias=np.where(draped, lying, apart + _ON_LEVEL_GROUND),
        )

    def _with_bounds(self, pieces: Array, terrain: Terrain) -> TileArt:
        low, high = np.multiply(terrain.height_range, STEP)
        centres = pieces["origin"].copy()
        centres[pieces["draped"], 1] = (low + high) / 2
        radii = self.meshes.radii[pieces["mesh"]] + pieces["draped"] * np.float32((high - low) / 2)
        animated = np.isin(pieces["mesh"], self.meshes.animated)
        bounds = Spheres(centres[animated].astype(np.float64), radii[animated].astype(np.float64))
        return TileArt(pieces, _round_runs(centres, radii), pieces["mesh"][animated], bounds, bool(low == high))


def _round_runs(centres: Floats, radii: Floats) -> Spheres:
    starts = np.arange(0, len(centres), RUN)
    low, high = (extreme.reduceat(centres, starts).astype(np.float64) for extreme in (np.minimum, np.maximum))
    return Spheres((low + high) / 2, np.linalg.norm(high - low, axis=1) / 2 + np.maximum.reduceat(radii, starts))


def _fitted(grid: Array, terrain: Terrain, elsewhere: int) -> Array:
    """The editor may have given the level another size."""
    fitted = np.full(terrain.ground.shape, elsewhere, grid.dtype)
    fitted[: grid.shape[0], : grid.shape[1]] = grid[: terrain.height, : terrain.width]
    return fitted


def _near_a_slope(terrain: Terrain) -> Mask:
    sloping = np.pad(terrain.slope > 0, 1)
    across = sloping[:, :-2] | sloping[:, 1:-1] | sloping[:, 2:]
    return np.asarray(across[:-2] | across[1:-1] | across[2:])
