"""Puts a world, its effects and a tool's preview together into a scene."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from game.arrays import Array, Floats, Mask
from game.render import ids
from game.render.lighting import SUN_LEAN
from game.render.meshes import joined
from game.render.renderer import Scene
from game.scene import signs
from game.scene.ambience import Ambience
from game.scene.art import Art
from game.scene.daylight import backdrop_at, light_at
from game.scene.effects import Effects
from game.scene.land import build_land
from game.scene.marks import Preview, Tag, Tone, centres, marks
from game.scene.posing import UNIT_SCALE, Motion, Poses, arrow_parts, swing_about, unit_parts
from game.scene.town import Mason, Town
from game.sim import raids
from game.sim.layout import Layout
from game.sim.world import DAY, NIGHT, World
from game.terrain import Terrain, Tile

_TWILIGHT_SECONDS = 2.0
_FAINT_GRID, _BUILDING_GRID = 0.035, 0.14
_UNIT_RADIUS = 0.24
_GHOST_TINTS = {Tone.BAD: 0xB0, Tone.WARNING: 0x60}


@dataclass(frozen=True, eq=False)
class Bodies:
    """A box for every building and then every unit, as last drawn."""

    ids: Array
    low: Floats
    high: Floats
    is_unit: Mask


@dataclass(frozen=True, eq=False)
class Shot:
    """A scene, with what pickers and panels need to know of it."""

    scene: Scene
    bodies: Bodies
    tags: list[Tag]


class Stage:
    def __init__(self, art: Art, terrain: Terrain) -> None:
        self.art = art
        self.terrain = terrain
        self.land = build_land(terrain, art)
        self.calm = False  # for reduced motion: nothing moves that need not
        self._ambience = Ambience(art, self.land)
        self._mason = Mason(art, terrain)
        self.motion, self.effects = Motion(), Effects(art, self._mason)
        self._town: tuple[Layout, Town] | None = None
        self._darkness: float | None = None
        self._clock = 0.0

    def shoot(
        self,
        world: World,
        preview: Preview | None = None,
        selected: Collection[int] = (),
        seconds: float = 0.0,
        between: float = 1.0,
    ) -> Shot:
        """`seconds` have passed since the last shot, and `between` is how far on the next tick is."""
        art, preview, town = self.art, preview or Preview(), self._town_of(world)
        self._clock += seconds
        self.effects.advance(self._clock)
        poses = self.motion.poses(world, town, between, seconds, self._clock)
        units = unit_parts(art, world, poses)
        objects = joined([self._buildings(world, town), units])
        if not self.calm:
            self.effects.animate(objects)
        banners, rings = signs.flags(art, world, preview.all_raids)
        sights = [*banners, *self.effects.sights(world), arrow_parts(art, world, town, poses, between)]
        darkness = self._dim(world, seconds)
        scene = Scene(
            land=self.land,
            meshes=art.meshes,
            light=light_at(darkness),
            backdrop=backdrop_at(darkness, art.palette),
            grid=_BUILDING_GRID if preview.grid else _FAINT_GRID,
            foam=(0.85 + 0.25 * math.sin(self._ambient_clock * 1.3)) * (1 - 0.5 * darkness),
            casters=town.parts,
            objects=objects,
            marks=joined(
                [
                    self._ambience.glints(self._ambient_clock),
                    *self._unit_marks(world, poses, selected),
                    *self._raid_marks(world, preview),
                    *rings,
                    *preview.marks,
                    marks(art, "tile", centres(preview.gathered), Tone.GOLD, 150, 0.9),
                ]
            ),
            effects=joined([*sights, self.effects.smoke(town.chimneys, _fires(world, town), self._ambient_clock)]),
            ghosts=joined([self._ghost(world, index, preview) for index in range(len(preview.ghosts))]),
            silhouettes=_silhouettes(world, units),
            highlights=joined(
                [
                    _highlights(objects, dict.fromkeys(selected, Tone.PLAIN) | preview.highlights),
                    self._lit_scenery(preview.gathered),
                ]
            ),
        )
        return Shot(
            scene,
            self._bodies(world, town, poses),
            (signs.raid_tags(world) if preview.all_raids else signs.standing_tags(world))
            + self.effects.tags(world)
            + preview.tags,
        )

    @property
    def _ambient_clock(self) -> float:
        return 0.0 if self.calm else self._clock

    def _town_of(self, world: World) -> Town:
        if self._town is None or self._town[0] is not world.layout:
            self._town = world.layout, self._mason.town(world.layout)
            self._ambience.light_lamps(world.layout)
        return self._town[1]

    def _dim(self, world: World, seconds: float) -> float:
        wanted, change = float(world.phase == NIGHT), seconds / _TWILIGHT_SECONDS
        now = wanted if self._darkness is None else self._darkness
        self._darkness = min(max(wanted, now - change), now + change)
        return self._darkness

    def _buildings(self, world: World, town: Town) -> Array:
        parts = joined([town.parts])
        if len(town.spinning):
            spinning = parts[town.spinning]
            swing_about(spinning, town.pivots, self._ambient_clock * 1.2 + spinning["origin"][:, 0])
            parts[town.spinning] = spinning
        for key, damage in world.damage.items():
            soot = min(damage * 130 // world.buildings[key].kind.health, 130)
            parts["tint"][parts["id"] == ids.BUILDING + key] = soot << 24 | 0x3A3238
        return parts

    def _lit_scenery(self, tiles: Sequence[Tile]) -> Array:
        if not tiles:
            return joined([])
        scenery = self.land.scenery
        parts = scenery[np.isin(scenery["id"], [ids.SCENERY + y * self.terrain.width + x for x, y in tiles])]
        parts["unlit"], parts["tint"] = True, Tone.GOLD
        return parts

    def _ghost(self, world: World, index: int, preview: Preview) -> Array:
        buildings, tone = preview.ghosts[index]
        parts = self._mason.parts(buildings, world.layout)
        parts["tint"], parts["bias"] = _GHOST_TINTS.get(tone, 0x30) << 24 | tone, 0.02
        return parts

    def _unit_marks(self, world: World, poses: Poses, selected: Collection[int]) -> list[Array]:
        places, leader = poses.feet[:, ::2], world.leader()
        shadows = marks(self.art, "disc", places - np.multiply(SUN_LEAN, 0.12), Tone.SHADOW, 70, 0.55, layer=0)
        rings = marks(self.art, "ring", places[np.isin(poses.ids, list(selected))], Tone.GOOD, 255, 0.8, layer=5)
        followed = {*selected} if leader is None else {*selected, int(leader["id"])}
        foes = marks(self.art, "ring", places[world.units_that("enemy")], Tone.BAD, 200, 0.7, layer=1)
        return [
            shadows,
            foes,
            rings,
            *signs.unit_routes(self.art, world, poses, followed),
            *self.effects.ground_marks(),
        ]

    def _raid_marks(self, world: World, preview: Preview) -> list[Array]:
        if world.phase != DAY or preview.all_raids:
            return []
        now = raids.approaches(world.layout, world.day)
        if preview.approaches is None:
            return signs.raid_routes(self.art, now, Tone.BAD, self._ambient_clock)
        replaced = [approach for approach in now if approach not in preview.approaches]
        faded = signs.raid_routes(self.art, replaced, Tone.SHADOW, 0, 50)
        return signs.raid_routes(self.art, preview.approaches, Tone.BAD, self._ambient_clock) + faded

    def _bodies(self, world: World, town: Town, poses: Poses) -> Bodies:
        heights = np.array([self.art.figure(kind.model).high[1] for kind in world.rules.unit_kinds]) * UNIT_SCALE
        tall = heights[world.units["kind"]][:, None]
        wide = np.maximum(tall * 0.26, _UNIT_RADIUS) * (1, 0, 1)
        return Bodies(
            ids=np.concatenate([town.ids, poses.ids]),
            low=np.concatenate([town.low, poses.feet - wide]),
            high=np.concatenate([town.high, poses.feet + wide + tall * (0, 1, 0)]),
            is_unit=np.arange(len(town.ids) + len(poses.ids)) >= len(town.ids),
        )


def _fires(world: World, town: Town) -> Floats:
    burning = town.ids.searchsorted(
        [key for key, damage in world.damage.items() if damage * 2 > world.buildings[key].kind.health]
    )
    return np.asarray(town.low[burning] + (town.high[burning] - town.low[burning]) * (0.5, 0.7, 0.5))


def _silhouettes(world: World, units: Array) -> Array:
    tones = np.where(world.units_that("enemy"), Tone.BAD, np.where(world.units_that("worker"), Tone.QUIET, Tone.GOOD))
    parts = joined([units])
    parts["unlit"], parts["bias"] = True, 0.25  # so that a foot dipping into a slope isn't "hidden"
    parts["tint"] = tones[world.units["id"].searchsorted(parts["id"] & ids.NUMBER_MASK)]
    return parts


def _highlights(objects: Array, tones: dict[int, Tone]) -> Array:
    if not tones:
        return objects[:0]
    owners = objects["id"] & ids.NUMBER_MASK
    parts = objects[np.isin(owners, list(tones))]
    parts["unlit"], parts["tint"] = True, [tones[owner] for owner in (parts["id"] & ids.NUMBER_MASK).tolist()]
    return parts
