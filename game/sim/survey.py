"""Questions about the land that the checker, the editor and the bot all ask."""

import numpy as np

from game.base.arrays import Array, Mask
from game.content.footprints import suits
from game.content.kinds import BuildingKind
from game.sim.navigation.grid import PLAIN, Grid
from game.sim.relief import GROUND, QUARTERS, bare_relief
from game.sim.world import World
from game.terrain import MAX_SLOPE, Terrain

_WORKS_WEIGHT = 3 * PLAIN  # the weight of a tile that must first be bridged or cleared


def window_sums(values: Array, size: tuple[int, int], reach: int = 0) -> Array:
    """For each north-west corner, the sum over a footprint and `reach` tiles round it."""
    rows, columns = values.shape
    width = size[0] + 2 * reach
    height = size[1] + 2 * reach
    totals = np.pad(values.astype(np.int64), ((reach + 1, height), (reach + 1, width))).cumsum(axis=0).cumsum(axis=1)
    top = totals[:rows]
    bottom = totals[height : height + rows]
    return np.asarray((bottom - top)[:, width : width + columns] - (bottom - top)[:, :columns])


def tiles_gathered(terrain: Terrain, kind: BuildingKind, useful: Mask) -> Array:
    """For each north-west corner, how many of the `useful` tiles a workplace there would reach."""
    gathers = kind.gathers
    assert gathers is not None
    steps = bare_relief(terrain)[GROUND] // QUARTERS
    if np.ptp(steps) <= gathers.within_steps:
        return window_sums(useful, kind.size, gathers.reach)
    counts = np.zeros(steps.shape, np.int64)
    for height in np.unique(steps):
        level_enough = np.abs(steps - height) <= gathers.within_steps
        np.copyto(counts, window_sums(useful & level_enough, kind.size, gathers.reach), where=steps == height)
    return counts


def sites_for(terrain: Terrain, kind: BuildingKind, free: Mask | bool = True) -> Mask:
    """The north-west corners where the land can carry an unturned building, on tiles that are all `free`."""
    return sites_on(terrain, kind, terrain.where(lambda ground: suits(ground, kind)) & free)


def sites_on(terrain: Terrain, kind: BuildingKind, suitable: Mask) -> Mask:
    """As `sites_for`, given the tiles whose ground suits it."""
    if kind.stands_on != "water":
        suitable = suitable & (terrain.slope <= MAX_SLOPE)
    width, height = kind.size
    sites = window_sums(suitable, kind.size) == width * height
    if kind.stands_on == "level":
        padded = np.pad(terrain.heights, ((0, height), (0, width)), mode="edge")
        shifts = [(dx, dy) for dx in range(width + 1) for dy in range(height + 1)]
        corners = [padded[dy : dy + terrain.height, dx : dx + terrain.width] for dx, dy in shifts]
        sites &= np.ptp(corners, axis=0) <= MAX_SLOPE
    return np.asarray(sites)


def unlocked_kinds(world: World) -> list[BuildingKind]:
    """Those that the town may build now."""
    return [kind for kind in world.rules.buildable if kind.own and not world.is_locked(kind)]


def bridge_kind(world: World) -> BuildingKind | None:
    return next((k for k in unlocked_kinds(world) if k.stands_on == "water" and k.passes != "nobody"), None)


def grid_after_works(world: World) -> Grid:
    """Where friends could walk after bridging water and clearing buildings."""
    layout = world.layout
    bridge = bridge_kind(world)

    def build() -> Grid:
        weights = layout.friends.weights.copy()
        inside = weights[1:-1, 1:-1]
        if bridge:
            bridgeable = layout.terrain.where(lambda ground: suits(ground, bridge))
            inside[bridgeable & (inside == 0) & (layout.occupants == 0)] = -_WORKS_WEIGHT
        removable = [b.id for b in layout.buildings.values() if layout.rules.is_demolishable(b.kind) or b.kind.enemy]
        inside[np.isin(layout.occupants, removable) & (inside == 0)] = -10 * _WORKS_WEIGHT
        return Grid(weights)

    return layout.derived(("after works", bridge and bridge.name), build)
