"""Marks that the game itself shows: coming raids, goals, and where units are going."""

import math
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from operator import attrgetter

import numpy as np

from game.base.arrays import Array, Floats, among
from game.base.lines import Line, Tone
from game.base.splicing import KeyedRows
from game.content.rules import SUBTILE
from game.content.scenario.conditions import Area
from game.render import ids
from game.render.lens import Lens
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.culling import may_show
from game.scene.marks import centres, edged_rings, marks, trail
from game.scene.posing import breadths
from game.scene.posing_kernels import Poses
from game.scene.preview import Tag
from game.sim.entities import ATTACK, MOVE, Building, post_of
from game.sim.layout import Layout
from game.sim.setting import Setting
from game.sim.systems.goals import open_goals
from game.sim.world import World
from game.terrain import Tile

_MOST_ROUTES = 24
_FLAG = 2.5  # how far from its foot a banner may show


@lru_cache(maxsize=1)
def raid_points(setting: Setting) -> tuple[Floats, Array]:
    """The map position and the night of each raid."""
    starts = np.fromiter(chain.from_iterable(map(attrgetter("start"), setting.raids)), np.float64).reshape(-1, 2)
    return starts + 0.5, np.fromiter(map(attrgetter("night"), setting.raids), np.int64)


def flags(art: Art, world: World, all_raids: bool, lens: Lens) -> tuple[list[Array], list[Array]]:
    """The banners of raid points and goals, spread across the view, and the rings under them."""
    near = np.flatnonzero(may_show(lens, raid_points(world.setting)[0], _FLAG)).tolist()
    areas = goal_areas(world)
    if not (near or areas):
        return [], []
    shown = [world.setting.raids[place] for place in near]
    tonight = list(dict.fromkeys(raid.start for raid in shown if all_raids or raid.night == world.day))
    later = {raid.start for raid in shown if raid.night > world.day} - set(tonight)
    right = lens.right
    goals = [area.middle for area in areas]
    axes = turned(math.atan2(right[1], right[0]) + math.pi / 4)  # they are modelled for the first view
    banners = [  # with a unit's id, which keeps their colours by night
        instances(
            art.figure(model).meshes[0],
            np.insert(centres(tiles), 1, 0, axis=1),
            axes,
            draped=True,
            opacity=255,
            id=ids.UNIT,
        )
        for model, tiles in (("raid_banner", tonight), ("goal_flag", goals))
        if tiles
    ]
    rings = ((tonight, Tone.BAD, 255), (later, Tone.BAD, 130), (goals, Tone.GOLD, 255))
    made = [marks(art, "ring", centres(tiles), tone, opacity, layer=3) for tiles, tone, opacity in rings]
    return banners, made + [area_outline(art, area, Tone.GOLD) for area in areas if area[:2] != area[2:]]


def goal_areas(world: World) -> list[Area]:
    """Where someone must still go."""
    return list(dict.fromkeys(filter(None, (part.area for _, goal in open_goals(world) for part in goal.with_parts()))))


def area_outline(art: Art, area: Area, tone: Tone) -> Array:
    left, top, right, bottom = np.add(area, (0, 0, 1, 1)).tolist()
    corners = [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]
    dots = trail(art, "disc", corners, tone, 0.2, 0.5, opacity=255)
    rims = marks(art, "disc", dots["origin"][:, ::2], Tone.SHADOW, 150, 0.3)  # so that they show on snow
    return joined([rims, dots])


def side_marks(art: Art, world: World, poses: Poses, lens: Lens) -> list[Array]:
    """Under the units and buildings that look like the town's but aren't."""
    enemies = world.units_that("enemy")
    lookalikes = enemies & (world.units["side"] != 0)
    bystanders = ~enemies & ~world.units_that("own")
    made = []
    for tone, which in ((Tone.BAD, lookalikes), (Tone.QUIET, bystanders)):
        if which.any():
            widths = breadths(art, world.rules)[world.units["kind"][which]]
            made.append(marks(art, "ring", poses.feet[which, ::2], tone, 220, widths * 1.2, layer=1))
    tiles, theirs = _foreign_tiles(world.layout).columns
    if len(tiles):
        shown = may_show(lens, tiles, 1)
        for tone, which in ((Tone.BAD, theirs), (Tone.QUIET, ~theirs)):
            made.append(marks(art, "tile", tiles[shown & which], tone, 130, 1.25, layer=1))
    return made


def _foreign_tiles(layout: Layout) -> KeyedRows:
    """Their middles, and whether each is the enemy's."""

    def rows(buildings: Iterable[Building]) -> KeyedRows:
        found = [(b.id, *tile, b.kind.enemy) for b in buildings if b.side and not b.kind.own for tile in b.tiles]
        table = np.array(sorted(found), np.int64).reshape(-1, 4)
        return KeyedRows(table[:, 0], (table[:, 1:3] + 0.5, table[:, 3] > 0))

    return layout.carried(
        "foreign",
        lambda: rows(layout.buildings.values()),
        lambda old, change: old.replaced(change.keys, rows(change.come)),
    )


def selection_marks(art: Art, world: World, poses: Poses, selected: Collection[int]) -> list[Array]:
    """Rings under the selected, and a gold one under the hero at all times."""
    leading = world.units_that("leader") & world.units_that("own")
    sizes = breadths(art, world.rules)[world.units["kind"]] + 0.16
    places = poses.feet[:, ::2]
    made = [edged_rings(art, places[leading], Tone.GOLD, sizes[leading], layer=3)]
    if selected:
        ringed = among(poses.ids, selected)
        made.append(edged_rings(art, places[ringed], Tone.GOOD, (sizes + 0.18 * leading)[ringed], layer=5))
    return made


def building_tag(world: World, building: Building, line: Line, lift: float = 1.1) -> Tag:
    x, y = (part / SUBTILE for part in building.centre)
    return Tag((x, float(world.terrain.surface(x, y)) + lift, y), line)


def flame_tag(world: World, building: Building, exposed: bool) -> Tag:
    """Faint, if raiders must first break through something."""
    tag = building_tag(world, building, Line("Will burn" if exposed else "May burn", Tone.BAD), 1.0)
    return replace(tag, flame=True, opacity=1.0 if exposed else 0.4)


def unit_routes(art: Art, world: World, poses: Poses, unit_ids: Collection[int]) -> list[Array]:
    if not (world.routes and unit_ids):
        return []
    made = []
    ends = list[Tile]()
    marching = np.flatnonzero(among(poses.ids, unit_ids) & (world.units["order"] == MOVE))
    for count, index in enumerate(marching.tolist()):
        key = int(poses.ids[index])
        post = post_of(world.units[index])
        stops = (post, *(order for order in world.queues.get(key, ()) if not isinstance(order, int)))
        ends += stops
        if count < _MOST_ROUTES:
            legs = np.array(world.routes.get(key, ()), np.float64).reshape(-1, 2) / SUBTILE
            corners = np.concatenate([poses.feet[index : index + 1, ::2], legs, centres(stops)])
            made.append(trail(art, "disc", corners, Tone.PLAIN, 0.11, 0.36))
    return [*made, edged_rings(art, centres(ends), Tone.PLAIN, 0.5)]


def attack_targets(art: Art, world: World, poses: Poses, unit_ids: Collection[int]) -> list[Array]:
    """Brackets round the enemies that these units have been told to attack, now or later."""
    targets = set(world.units["target"][among(poses.ids, unit_ids) & (world.units["order"] == ATTACK)].tolist())
    targets |= {order for key in unit_ids for order in world.queues.get(key, ()) if isinstance(order, int)}
    if not targets:
        return []
    tiles = [tile for key in targets & world.buildings.keys() for tile in world.buildings[key].tiles]
    places = np.concatenate([poses.feet[among(poses.ids, targets), ::2], centres(tiles)])
    return [edged_rings(art, places, Tone.GOLD, 0.95, "brackets")]
