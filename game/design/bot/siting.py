"""Where the bot would put a building."""

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.kinds import BuildingKind
from game.content.rules import SUBTILE
from game.design.bot.script_player import ScriptPlayer
from game.design.script import Step
from game.scene.framing import home_tile
from game.sim.commands.consequences import Consequences, foresee
from game.sim.survey import grid_after_works, sites_for, tiles_gathered, window_sums
from game.sim.systems import economy, raids
from game.sim.world import World
from game.terrain import Tile

Site = tuple[Step, Consequences]

_TRIED = 5
_HORIZON = 40  # tiles from home beyond which nothing is worth building


def centre_of_town(world: World) -> Tile:
    heart = world.layout.heart
    return heart.tiles[len(heart.tiles) // 2] if heart else home_tile(world)


def tiles_beside_keep(world: World) -> list[Tile]:
    heart = world.layout.heart
    return heart.surroundings if heart else [home_tile(world)]


class SiteFinder:
    def __init__(self, player: ScriptPlayer, seed: int) -> None:
        self._player = player
        terrain = player.world.terrain
        x, y = centre_of_town(player.world)
        self._ys, self._xs = np.mgrid[: terrain.height, : terrain.width]
        self._distance = np.hypot(self._xs - x, self._ys - y)
        self._jitter = 1 + np.random.default_rng(seed).random(terrain.ground.shape) * (0.25 if seed else 0)
        self._refused: dict[tuple[object, ...], Mask] = {}

    def best(self, kind: BuildingKind, over_water: bool = False) -> Site | None:
        """The best place that is allowed, cost aside, and that cuts nothing off."""
        self._player.check_time()
        world = self._player.world
        layout = world.layout
        refused = self._refused.setdefault(
            (kind.name, world.ground_changes), np.zeros(world.terrain.ground.shape, bool)
        )
        grid = grid_after_works(world) if over_water or kind.stands_on == "water" else layout.friends
        free = grid.region_mask(tiles_beside_keep(world))
        if kind.grounds:  # which may be ground that nobody can walk on
            free = window_sums(free, (1, 1), max(kind.size)) > 0
        free &= (layout.occupants == 0) & (self._distance < _HORIZON)
        for x, y in filter(world.terrain.contains, tiles_beside_keep(world) if layout.heart else ()):
            free[y, x] = False
        scores = np.where(sites_for(world.terrain, kind, free) & ~refused, self._scores(kind) * self._jitter, 0)
        found: list[Site] = []
        for _ in range(60):
            y, x = divmod(int(scores.argmax()), scores.shape[1])
            if scores[y, x] <= 0 or len(found) >= (_TRIED if kind.gathers else 1):
                break
            scores[y, x] = 0
            step = Step("build", kind.name, (x, y))
            plan = self._player.plan(step)
            if plan.could_stand and not (ahead := foresee(world, plan)).cuts_off:
                found.append((step, ahead))
            else:
                refused[y, x] = True
        return max(found, key=lambda site: gain(site[1]), default=None)

    def _scores(self, kind: BuildingKind) -> Floats:
        if kind.gathers:
            return self._harvest_scores(kind)
        if kind.weapon:
            return self._cover_scores(kind)
        # Near home, off the raiders' way, and not on a farm's grass.
        trodden = window_sums(self._traffic() > 0, kind.size, 1)
        return np.asarray(1 / (4 + self._distance + 2 * trodden + 6 * window_sums(self._claimed(), kind.size)))

    def _claimed(self) -> Mask:
        claimed = np.zeros(self._distance.shape, bool)
        for harvest in economy.forecast(self._player.world).harvests.values():
            for x, y in harvest.tiles:
                claimed[y, x] = True
        return claimed

    def _harvest_scores(self, kind: BuildingKind) -> Floats:
        world = self._player.world
        gathers = kind.gathers
        town = self._player.world.rules.town
        assert gathers is not None
        fresh = economy.gatherable(world.layout, gathers, (slice(None), slice(None))) & ~self._claimed()
        kept = np.maximum(
            1 - np.maximum(self._distance - 2 - town.free_walk / SUBTILE, 0) * town.loss_per_tile / 1000, 0.25
        )
        in_the_way = window_sums(self._traffic() > 0, kind.size) > 0
        return np.asarray(tiles_gathered(world.terrain, kind, fresh) * kept * np.where(in_the_way, 0.7, 1))

    def _traffic(self) -> Array:
        """How much enemy health will cross each tile, counting tonight's most."""
        world = self._player.world
        traffic = np.zeros(self._distance.shape)
        for later in range(4):
            for approach in raids.approaches(world.layout, world.day + later):
                health = approach.kind.health * approach.raid.units[approach.kind.name] * 0.6**later
                for x, y in approach.tiles:
                    traffic[y, x] += health
                for x, y in approach.tiles[-2:-1]:  # where they stand and strike
                    traffic[y, x] += health * 12
        return traffic

    def _cover_scores(self, kind: BuildingKind) -> Floats:
        world = self._player.world
        weapon = kind.weapon
        traffic = self._traffic()
        assert weapon is not None
        steps = world.terrain.heights[:-1, :-1].astype(np.int64) - world.terrain.height_range[0]
        reach = np.minimum(weapon.range + steps * weapon.range_per_step, weapon.most_range) / SUBTILE - 0.5
        cover = np.full(traffic.shape, 1.0)
        most = max(int(reach.max()), 0)
        for y, x in np.argwhere((traffic > 0) & (self._distance < 16)).tolist():
            near = np.s_[max(y - most, 0) : y + most + 1, max(x - most, 0) : x + most + 1]
            cover[near] += traffic[y, x] * (np.hypot(self._xs[near] - x, self._ys[near] - y) <= reach[near])
        return np.asarray(cover * np.where(traffic > 0, 0.5, 1) / (12 + self._distance))


def gain(ahead: Consequences) -> int:
    """What the town would gain a day once the new building has its workers."""
    own = sum(ahead.harvest.potential.values()) if ahead.harvest else 0
    return own + sum(amount for change in ahead.others.values() for amount in change.values())
