"""Puts a world, its effects and a tool's preview together into a scene."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from game.base.arrays import Array, Mask, among
from game.base.lines import Tone
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.content.map_art.model import MapArt
from game.geometry import Camera
from game.render import ids
from game.render.lens import Lens, all_seeing_lens, camera_lens
from game.render.meshes import CHUNK, Land, chosen, in_runs, joined
from game.render.project import in_view
from game.render.scene import Scene
from game.scene import indicators, tags
from game.scene.afflictions import fires, stun_stars
from game.scene.art import Art
from game.scene.bodies import Bodies, bodies_of
from game.scene.countryside import Countryside
from game.scene.decorations import Decorations
from game.scene.effects import Effects
from game.scene.fittings import Fittings
from game.scene.footing import under_feet
from game.scene.marks import centres, marks
from game.scene.melee import blow_parts
from game.scene.particles import chimney_smoke
from game.scene.posing import OUTLINES, SELECTED_OUTLINE, UnitMotion
from game.scene.posing_kernels import Poses
from game.scene.preview import Preview, Tag
from game.scene.routes import Routes
from game.scene.ruins import Ruins
from game.scene.shots import missile_parts, warning_marks
from game.scene.town import Town, TownBuilder, on_decks
from game.scene.town_animation import TownAnimation
from game.scene.weather import weather_parts
from game.sim.layout import Layout
from game.sim.systems import economy
from game.sim.world import DAY, NIGHT, World
from game.terrain import Terrain, Tile

_TWILIGHT_SECONDS = 2.0
_SMOKE_REACH = 1.5
_GHOST_TINTS = {Tone.BAD: 0xB0, Tone.WARNING: 0x60}


@dataclass(frozen=True, eq=False)
class BuiltScene:
    """A scene, with what pickers and panels need to know of it."""

    scene: Scene
    bodies: Bodies
    tags: list[Tag]


class SceneBuilder:
    def __init__(
        self, art: Art, terrain: Terrain, map_art: MapArt | None = None, landscape: str = DEFAULT_LANDSCAPE
    ) -> None:
        self.art = art
        self.map_art = map_art
        self.terrain = terrain
        self.landscape = landscape
        self._countryside = Countryside(art, terrain, art.landscape(landscape), map_art)
        self.fixed_darkness: float | None = None  # in place of the world's own, from 0 by day to 1 at night
        self.reduced_motion = False  # nothing moves that need not
        self.paused = False  # smoke, sails and strides stop, but what was begun plays out
        self.settled = False  # nothing of that is left
        self._town_builder = TownBuilder(art)
        self._town_animation = TownAnimation()
        self._decorations = Decorations(art)
        self._town: tuple[Layout, Town] | None = None
        self._name_tags = tags.NameTags()
        self.reset_animation()

    @property
    def land(self) -> Land:
        return self._countryside.land

    def take_terrain(self, terrain: Terrain) -> bool:
        """At the cost of what has changed. Returns False, and does nothing, if it needs a new builder."""
        if terrain is self.terrain:
            return True
        if not self._countryside.can_take(terrain):
            return False
        if len(terrain.changes_from(self.terrain).heights):
            self._ruins = Ruins(self.art)
        self._countryside.take(terrain)
        self.terrain = terrain
        return True

    def reset_animation(self) -> None:
        """The next scene follows from its world alone."""
        self.motion = UnitMotion(self.art, self.land)
        self.effects = Effects(self.art, self._town_builder)
        self.fittings = Fittings()
        self._ruins = Ruins(self.art)
        self._darkness: float | None = None
        self._clock = self._unpaused_clock = 0.0

    def build(
        self,
        world: World,
        preview: Preview | None = None,
        selected: Collection[int] = (),
        seconds: float = 0.0,
        between: float = 1.0,
        camera: Camera | None = None,
    ) -> BuiltScene:
        """`seconds` have passed since the last scene, and `between` is how far on the next tick is.

        With a camera, what moves outside its view is left out.
        """
        art = self.art
        preview = preview or Preview()
        town = self.town_of(world)
        lens = camera_lens(camera) if camera else all_seeing_lens()
        self._clock += seconds
        self._unpaused_clock += 0 if self.paused else seconds
        self.effects.advance(self._clock)
        self.effects.calm = self.reduced_motion
        poses = self.motion.poses(world, town, between, seconds, self.reduced_motion)
        self.effects.knock_back(poses)
        units, shadows = self.motion.figures(world, town, poses, lens, seconds, self._unpaused_clock)
        if selected:
            units["outline"][_owned_by(units, selected) & (units["outline"] == 0)] = SELECTED_OUTLINE
        bodies = bodies_of(self.art, world, town, poses)
        fittings = self.fittings.parts(world, town, math.inf if self.reduced_motion else seconds, lens)
        surveyed = preview.surveyed or world
        empty = frozenset[int]() if preview.all_raids else economy.uncrewed(surveyed)
        empty = empty.union(world.unpaid) if world.unpaid else empty
        rising = {} if self.reduced_motion else self.effects.rising()
        standing, moving = self._town_animation.pose(world, town, rising, empty, self._ambient_clock, fittings, lens)
        darkness = self._dim(world, seconds)
        flames, firelight = fires(art, world, town, darkness, self._ambient_clock, lens)
        with_ruins = self._ruins.added_to(standing, world, self.effects.collapsing)
        embers, emberlight = self._ruins.smouldering(darkness, self._ambient_clock)
        banners, rings = indicators.flags(art, world, preview.all_raids, lens)
        effect_parts, effect_marks = self.effects.shown(world, lens)
        passing = [*banners, *effect_parts, missile_parts(art, world, town, poses, between)]
        passing += [flames, embers, stun_stars(art, world, bodies, self._ambient_clock)]
        passing += [] if self.reduced_motion else [blow_parts(art, self.motion.blows, poses)]
        if not self.reduced_motion and (struck := self.effects.struck()):
            units["tint"][_owned_by(units, struck)] = 0x70FFFFFF
        chimneys = town.chimneys[in_view(lens, town.chimneys, _SMOKE_REACH)]
        if not self.reduced_motion:
            landscape = art.landscape(world.level.landscape)
            passing.append(weather_parts(art, landscape, self.terrain, camera, self._ambient_clock, darkness))
        self.settled = darkness == (world.phase == NIGHT) and not self.effects.playing and self.fittings.at_rest
        ground_marks = joined(
            [
                shadows,
                under_feet(joined(self._unit_marks(world, poses, selected, lens)), poses),
                *effect_marks,
                *warning_marks(art, world, between),
                *self._raid_marks(world, preview, lens),
                *rings,
                *preview.marks,
                marks(art, "tile", centres(preview.gathered), Tone.GOLD, 150, 0.9),
            ]
        )
        scene = replace(
            self._countryside.scene(darkness, self._ambient_clock, preview.grid),
            outlines=OUTLINES,
            casters=town.parts,
            standing=with_ruins,
            decorations=self._decorations.shown(world),
            objects=joined([moving, units]),
            marks=joined([firelight, emberlight, on_decks(ground_marks, town, world.layout)]),
            effects=joined([*passing, chimney_smoke(art, chimneys, self._ambient_clock)]),
            ghosts=self._ghosts(world, preview),
            highlights=joined(
                [
                    *_highlights((standing, moving, units), dict.fromkeys(selected, Tone.PLAIN) | preview.highlights),
                    self._lit_scenery(preview.gathered),
                ]
            ),
        )
        return BuiltScene(scene, bodies, self._tags(world, preview, bodies, lens))

    def _tags(self, world: World, preview: Preview, bodies: Bodies, lens: Lens) -> list[Tag]:
        names = self._name_tags.of(world, bodies, lens)
        if preview.all_raids:
            raids = [] if preview.hides_raid_tags else tags.raid_tags(world, lens, preview.pointed_at)
            return raids + names + self.effects.tags(world) + preview.tags
        surveyed = None if preview.hides_day_tags else _surveyed_today(world, preview)
        by_day = tags.DayTags.of(surveyed).shown(lens) if surveyed else []
        return by_day + names + tags.goal_tags(world) + self.effects.tags(world) + preview.tags

    def bodies(self, world: World) -> Bodies:
        """For picking where nothing is drawn."""
        town = self.town_of(world)
        return bodies_of(self.art, world, town, self.motion.poses(world, town, 1.0))

    @property
    def _ambient_clock(self) -> float:
        return 0.0 if self.reduced_motion else self._unpaused_clock

    def town_of(self, world: World) -> Town:
        if self._town is None or self._town[0] is not world.layout:
            self._town = world.layout, self._town_builder.town(world.layout)
            self.effects.grow(self._town_builder.grown)
            self._countryside.follow(world.layout)
        return self._town[1]

    def _dim(self, world: World, seconds: float) -> float:
        if self.fixed_darkness is not None:
            return self.fixed_darkness
        wanted = float(world.phase == NIGHT)
        change = seconds / _TWILIGHT_SECONDS
        now = wanted if self._darkness is None else self._darkness
        self._darkness = min(max(wanted, now - change), now + change)
        return self._darkness

    def _lit_scenery(self, tiles: Sequence[Tile]) -> Array:
        if not tiles:
            return joined([])
        columns = self.land.chunk_spans.shape[1]
        chunks = sorted({y // CHUNK * columns + x // CHUNK for x, y in tiles})
        near = in_runs(self.land.scenery, self.land.scenery_runs[chunks])
        parts = chosen(near, _owned_by(near, [y * self.terrain.width + x for x, y in tiles]))
        parts["unlit"] = True
        parts["tint"] = Tone.GOLD
        return parts

    def _ghosts(self, world: World, preview: Preview) -> Array:
        buildings = ((self._town_builder.parts(some, world.layout), tone) for some, tone in preview.ghosts)
        groups = [*buildings, *preview.figures]
        parts = joined([group for group, _ in groups])
        tints = [_GHOST_TINTS.get(tone, 0x30) << 24 | tone for _, tone in groups]
        parts["tint"] = np.repeat(tints, [len(group) for group, _ in groups] or 0)
        parts["bias"] = 0.02
        return parts

    def _unit_marks(self, world: World, poses: Poses, selected: Collection[int], lens: Lens) -> list[Array]:
        leader = world.leader()
        followed = {*selected} if leader is None else {*selected, int(leader["id"])}
        return [
            *indicators.side_marks(self.art, world, poses, lens),
            *indicators.selection_marks(self.art, world, poses, selected),
            *indicators.unit_routes(self.art, world, poses, followed),
            *indicators.attack_targets(self.art, world, poses, followed),
        ]

    def _raid_marks(self, world: World, preview: Preview, lens: Lens) -> list[Array]:
        surveyed = _surveyed_today(world, preview)
        routes = preview.routes or (surveyed and Routes.of(surveyed.layout, world.day))
        if not routes:
            return []
        made = routes.on_the_ground(self.art, lens, self._ambient_clock)
        made += routes.in_the_air(self.art, world.layout, lens, self._ambient_clock)
        if preview.old_routes:
            made += preview.old_routes.on_the_ground(self.art, lens, 0, Tone.SHADOW, 70)
        return made


def _surveyed_today(world: World, preview: Preview) -> World | None:
    """The world whose routes and dangers are shown. By night and in the editor there is none."""
    surveyed = preview.surveyed or world
    same_day = world.phase == surveyed.phase == DAY and surveyed.day == world.day
    return surveyed if same_day and not preview.all_raids else None


def _owned_by(parts: Array, numbers: Collection[int]) -> Mask:
    return among(parts["id"] & ids.NUMBER_MASK, numbers)


def _highlights(groups: Sequence[Array], tones: dict[int, Tone]) -> Iterator[Array]:
    for tone in sorted(set(tones.values())):
        owners = [owner for owner, its_tone in tones.items() if its_tone == tone]
        for group in groups:
            parts = chosen(group, _owned_by(group, owners))
            parts["unlit"] = True
            parts["tint"] = tone
            parts["outline"] = 0
            yield parts
