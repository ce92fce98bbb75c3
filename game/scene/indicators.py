"""Marks that the game itself shows: coming raids, goals, and where units are going."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from textwrap import shorten

import numpy as np

from game.base.arrays import Array
from game.base.lines import Line, Tone, capitalised
from game.content.rules import SUBTILE
from game.content.scenario.conditions import Area
from game.content.sides import ENEMY, NEUTRAL, TOWN, side_of
from game.render import ids
from game.render.meshes import chosen, instances, joined, turned
from game.scene.art import Art
from game.scene.bodies import Bodies
from game.scene.marks import centres, edged_rings, edges_of, marks, ribbon, rounded, trail
from game.scene.posing import breadths
from game.scene.posing_kernels import Poses
from game.scene.preview import Tag
from game.sim.entities import ATTACK, MOVE, Building, post_of
from game.sim.layout import Layout
from game.sim.systems import burning, economy, raids
from game.sim.systems.economy import Forecast
from game.sim.systems.goals import open_goals
from game.sim.systems.raids import Approach
from game.sim.world import DAY, World
from game.terrain import Tile
from game.words.amounts import describe_units
from game.words.fronts import describe_fronts
from game.words.goals import describe_goal

_MOST_ROUTES = 24
_MOST_NAMES = 30
_SIDE_TONES = {TOWN: Tone.GOOD, ENEMY: Tone.BAD, NEUTRAL: Tone.QUIET}
_ROUTE = 0xD8242C  # deeper than `Tone.BAD`, which is lost on sand and in autumn
_BANNER = 1.6  # its height


def raid_routes(
    art: Art, approaches: list[Approach], clock: float, tone: int = _ROUTE, opacity: int = 240
) -> list[Array]:
    routes = dict.fromkeys(approach.tiles for approach in approaches if len(approach.tiles) > 1)
    made = []
    marked: set[Tile] = set()
    for tiles in routes:
        points, band = _route(art, tiles, tone, opacity * 3 // 4)
        darts = trail(art, "chevron", points, tone, 0.68, 1.5, clock * 0.7, opacity)
        if marked:  # where routes share the way, one line of darts serves
            under = darts["origin"][:, ::2].astype(int).tolist()
            darts = chosen(darts, np.array([(x, y) not in marked for x, y in under], bool))
        made += [band, darts, edges_of(darts, 1.3)]
        marked.update(tiles)
    breaches = {building.at for approach in approaches for building in approach.breaks[:-1]}
    return [*made, marks(art, "brackets", centres(breaches), tone, opacity, 1.7, layer=4)]


@lru_cache(maxsize=64)
def _route(art: Art, tiles: tuple[Tile, ...], tone: int, opacity: int) -> tuple[Array, Array]:
    points = rounded(centres(tiles))
    return points, ribbon(art, points, tone, opacity, 0.11, layer=0)


def flags(art: Art, world: World, all_raids: bool, right: tuple[float, float]) -> tuple[list[Array], list[Array]]:
    """The banners of raid points and goals, spread along the view's `right`, and the rings under them."""
    tonight = list(
        dict.fromkeys(
            raid.start for raid in (world.setting.raids if all_raids else raids.raids_on(world.setting, world.day))
        )
    )
    later = {raid.start for raid in world.setting.raids if raid.night > world.day} - set(tonight)
    areas = goal_areas(world)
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


def goal_tags(world: World) -> list[Tag]:
    """Over the flags, and at the window's edge when those are out of view."""
    return [
        _over(
            world,
            goal.area.middle,
            _BANNER,
            Line(shorten(describe_goal(goal, world.level), 40, placeholder="…"), Tone.GOLD),
            True,
        )
        for _, goal in open_goals(world)
        if goal.area
    ]


def side_marks(art: Art, world: World, poses: Poses) -> list[Array]:
    """Under the units and buildings that look like the town's but aren't."""
    places = poses.feet[:, ::2]
    widths = breadths(art, world.rules)[world.units["kind"]]
    enemies = world.units_that("enemy")
    lookalikes = enemies & (world.units["side"] != 0)
    made = [marks(art, "ring", places[lookalikes], Tone.BAD, 220, widths[lookalikes] * 1.2, layer=1)]
    bystanders = ~enemies & ~world.units_that("own")
    made.append(marks(art, "ring", places[bystanders], Tone.QUIET, 220, widths[bystanders] * 1.2, layer=1))
    foreign = world.layout.derived(
        "foreign", lambda: [b for b in world.buildings.values() if b.side and not b.kind.own]
    )
    for tone, enemy in ((Tone.BAD, True), (Tone.QUIET, False)):
        tiles = [tile for building in foreign if building.kind.enemy == enemy for tile in building.tiles]
        made.append(marks(art, "tile", centres(tiles), tone, 130, 1.25, layer=1))
    return made


def selection_marks(art: Art, world: World, poses: Poses, selected: Collection[int]) -> list[Array]:
    """Rings under the selected, and a gold one under the hero at all times."""
    leading = world.units_that("leader") & world.units_that("own")
    sizes = breadths(art, world.rules)[world.units["kind"]] + 0.16
    places = poses.feet[:, ::2]
    made = [edged_rings(art, places[leading], Tone.GOLD, sizes[leading], layer=3)]
    if selected:
        ringed = np.isin(poses.ids, list(selected))
        made.append(edged_rings(art, places[ringed], Tone.GOOD, (sizes + 0.18 * leading)[ringed], layer=5))
    return made


def name_tags(world: World, bodies: Bodies) -> list[Tag]:
    """Over the first that lives of each name."""
    tags = []
    for name, keys in islice(world.names.items(), _MOST_NAMES):
        key = next(filter(world.exists, keys), None)
        if key is not None and (kind := world.kind_with_id(key)):
            row = int((bodies.ids == key).argmax())
            x, _, y = ((bodies.low[row] + bodies.high[row]) / 2).tolist()
            line = Line(capitalised(name), _SIDE_TONES[side_of(kind)])
            tags.append(Tag((x, float(bodies.high[row, 1]) + 0.2, y), line, 0.9, above=True))
    return tags


def _over(world: World, tile: Tile, lift: float, line: Line, pinned: bool = False) -> Tag:
    x, height, y = world.terrain.centre(tile)
    return Tag((x, height + lift, y), line, pinned=pinned, above=True)


def building_tag(world: World, building: Building, line: Line, lift: float = 1.1) -> Tag:
    x, y = (part / SUBTILE for part in building.centre)
    return Tag((x, float(world.terrain.surface(x, y)) + lift, y), line)


def flame_tag(world: World, building: Building, exposed: bool) -> Tag:
    """Faint, if raiders must first break through something."""
    tag = building_tag(world, building, Line("Will burn" if exposed else "May burn", Tone.BAD), 1.0)
    return replace(tag, flame=True, opacity=1.0 if exposed else 0.4)


def raid_tags(world: World) -> list[Tag]:
    lines = (
        (raid, Line(f"Night {raid.night}: {describe_units(raid.units, world.rules)}", Tone.WARNING))
        for raid in reversed(world.setting.raids)
    )
    return [_over(world, raid.start, _BANNER, line) for raid, line in lines]


def unit_routes(art: Art, world: World, poses: Poses, unit_ids: Collection[int]) -> list[Array]:
    if not world.routes:
        return []
    made = []
    ends = list[Tile]()
    marching = np.flatnonzero(np.isin(poses.ids, list(unit_ids)) & (world.units["order"] == MOVE))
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
    attacking = world.units[world.units["order"] == ATTACK]
    targets = {target for key, target in attacking[["id", "target"]].tolist() if key in unit_ids}
    targets |= {order for key in unit_ids for order in world.queues.get(key, ()) if isinstance(order, int)}
    if not targets:
        return []
    tiles = [tile for key in targets & world.buildings.keys() for tile in world.buildings[key].tiles]
    places = np.concatenate([poses.feet[np.isin(poses.ids, list(targets)), ::2], centres(tiles)])
    return [edged_rings(art, places, Tone.GOLD, 0.95, "brackets")]


class DayTags:
    """By day: who comes tonight, and which buildings are idle or in danger. They are kept until the town changes."""

    def __init__(self) -> None:
        self._made_for: tuple[Layout, int, Forecast] | None = None
        self._tags: list[Tag] = []

    def of(self, world: World) -> list[Tag]:
        if world.phase != DAY:
            return []
        key = (world.layout, world.day, economy.forecast(world))
        if key != self._made_for:
            self._made_for = key
            self._tags = _coming_tags(world) + _trouble_tags(world) + _target_tags(world) + _burning_tags(world)
        return self._tags


def _coming_tags(world: World) -> list[Tag]:
    fronts = describe_fronts(world.setting, world.day)
    return [_over(world, tile, _BANNER, Line(text, Tone.BAD), pinned=True) for tile, text in fronts.items()]


def _trouble_tags(world: World) -> list[Tag]:
    troubles = dict.fromkeys(sorted(economy.cut_off(world.layout)), "Cut off")
    for key, harvest in economy.forecast(world).harvests.items():
        if harvest.workers < harvest.needs and any(harvest.potential.values()):
            troubles[key] = "Short of workers" if harvest.workers else "No workers"
    troubles |= dict.fromkeys(sorted(economy.uncrewed(world)), "No crew")
    troubles |= dict.fromkeys(world.unpaid, "Upkeep unpaid")
    return [
        _over(world, world.buildings[key].tiles[-1], 1.3, Line(text, Tone.WARNING)) for key, text in troubles.items()
    ]


def _target_tags(world: World) -> list[Tag]:
    """Over what raiders come for instead of the keep, since no flame warns of that."""
    attackers: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for way in raids.approaches(world.layout, world.day):
        if way.breaks and not way.breaks[-1].kind.heart:
            attackers[way.breaks[-1].id][way.kind.name] += way.raid.units[way.kind.name]
    return [
        building_tag(
            world, world.buildings[key], Line(f"Target of {describe_units(units, world.rules)}", Tone.BAD), 1.9
        )
        for key, units in attackers.items()
    ]


def _burning_tags(world: World) -> list[Tag]:
    danger = burning.danger(world.layout, world.day)
    return [flame_tag(world, world.buildings[key], key in danger.exposed) for key in sorted(danger.all)]
