"""Buildings as instances: set on the ground, and joined to their neighbours."""

import math
from collections.abc import Callable, Collection, Container, Iterable, Mapping
from dataclasses import astuple, dataclass
from functools import lru_cache

import numpy as np

from game.base.arrays import Array, Floats
from game.base.splicing import KeyedRows
from game.content.looks import Look
from game.content.models import NO_CLIP, Model
from game.content.rules import SUBTILE, Rules
from game.render import ids
from game.render.lens import Lens
from game.render.meshes import INSTANCE, chosen, instances, joined, turned
from game.render.project import in_view
from game.scene.art import Art, Figure
from game.scene.damage import Damage, damage_to
from game.sim.changes import differing
from game.sim.entities import Building
from game.sim.layout import Layout
from game.sim.systems.rents import neighbours, rent_from, rents
from game.terrain import SIDES, STEP, Terrain, Tile

Neighbour = Callable[[Tile], Building | None]
_Pivots = tuple[tuple[float, ...], ...]

_QUARTERS = turned(np.arange(4) * math.pi / 2).round()
_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))  # each follows the side of its number
_LARGEST_ON_A_DECK = 1.5  # tiles across; a wider mark, such as a range, lies mostly on other ground
_MOST_REMEMBERED = 20_000
_STILL, _CREW, _SPIN, _DOOR, _AIM, _CLIPS = range(6)  # the roles of parts
_MOTIONS = {"spin": _SPIN, "door": _DOOR, "aim": _AIM, "clips": _CLIPS}
_SWEEP = 2.0  # how far from its building's box a part may move
_MUZZLE = 0.7  # below its top, where a building with no `eye` shoots from


@dataclass(frozen=True, eq=False)
class _Standing:
    """One building's instances."""

    building: Building
    model: Model
    around: tuple[bool, ...]
    origin: tuple[float, float, float]
    turn: int
    parts: bytes
    roles: bytes  # one for each part
    pivots: _Pivots  # one for each that moves
    chimney: Floats | None
    box: tuple[float, ...]  # low, high, deck, load, roof and muzzle


class Town:
    """A layout's buildings. Every array is in order of their ids."""

    def __init__(
        self, art: Art, terrain: Terrain, standing: dict[int, _Standing], tables: dict[str, KeyedRows]
    ) -> None:
        self._art = art
        self._terrain = terrain
        self.standing = standing
        self.tables = tables
        (self.parts,) = tables["casters"].columns  # those that cast shadows
        (self.chimneys,) = tables["chimneys"].columns
        self.ids = tables["boxes"].keys  # this and the rest have a row for each building
        self.low, self.high = tables["boxes"].columns[:2]
        # What units stand on, the tint of what its workers carry, how tall it is, and where its shots leave from.
        self.decks, self.loads, self.roofs, self.muzzles = tables["boxes"].columns[2:]
        self.damages: dict[_Standing, Damage] = {}  # worked out when first asked for
        self.made_from: tuple[object, set[int]] = None, set()  # the last town's `standing`, and where this one differs

    def differing_from(self, standing: Mapping[int, object]) -> set[int]:
        """The ids for which that of another town isn't this one's."""
        return set(self.made_from[1]) if standing is self.made_from[0] else differing(standing, self.standing)

    def moving(self, motion: str, lens: Lens) -> tuple[Array, Floats]:
        """The parts near the view that have that motion, and for each its pivot, or else its clip."""
        parts, pivots, spheres = self.tables[motion].columns
        if not len(parts):
            return parts, pivots
        shown = in_view(lens, spheres[:, :3], spheres[:, 3])
        return chosen(parts, shown), pivots[shown]

    def fixed(self, keys: Iterable[int], uncrewed: Container[int]) -> Array:
        """Those parts of some buildings that never move, with their crews."""
        some = [self.standing[key] for key in keys]
        parts = np.frombuffer(b"".join([one.parts for one in some]), INSTANCE)
        roles = np.frombuffer(b"".join([one.roles for one in some]), np.uint8)
        crewed = np.repeat([one.building.id not in uncrewed for one in some], [len(one.roles) for one in some] or 0)
        return chosen(parts, (roles == _STILL) | (roles == _CREW) & crewed.astype(bool))

    def damage(self, key: int) -> Damage:
        one = self.standing[key]
        if one not in self.damages:
            shape = one.model, one.around, one.origin, one.turn
            self.damages[one] = damage_to(self._art, self._terrain, one.building, *shape)
        return self.damages[one]


class TownBuilder:
    """Makes each town from the one before, so that a change costs what it touches."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._known: dict[tuple[object, ...], _Standing] = {}
        self._last: tuple[Layout, Mapping[int, int], Town] | None = None  # with its rents
        self.grown: list[Building] = []  # those that the last change gave the look of another rent

    def town(self, layout: Layout) -> Town:
        """The same one for as long as it looks the same."""
        if self._last and self._last[0] is layout:
            return self._last[2]
        if len(self._known) > len(layout.buildings) + _MOST_REMEMBERED:
            self._known.clear()
        earned = rents(layout)
        change = layout.changes_from(self._last[0]) if self._last else None
        if self._last and change is not None:
            _, earned_before, old = self._last
            repriced = differing(earned_before, earned)
            keys = {*change.keys, *layout.near(change.tiles, 1), *repriced}
        else:
            earned_before, repriced, keys = {}, set(), set(layout.buildings)
            old = Town(self._art, layout.terrain, {}, _tables([]))
        homes = [layout.buildings[key] for key in sorted(repriced) if key in earned_before and key in earned]
        self.grown = [b for b in homes if b.kind.look_at_rent(earned[b.id]) != b.kind.look_at_rent(earned_before[b.id])]
        self._last = layout, earned, self._updated(old, layout, earned, sorted(keys))
        return self._last[2]

    def _updated(self, old: Town, layout: Layout, earned: Mapping[int, int], keys: list[int]) -> Town:
        come = {}
        for building in filter(None, map(layout.buildings.get, keys)):
            kind, key = building.kind, building.id
            look = kind.look_at_rent(earned[key]) if key in earned else kind.look
            if (one := self._standing(building, look, layout.building_at, layout)) is not old.standing.get(key):
                come[key] = one
        gone = [key for key in keys if key in old.standing and (key in come or key not in layout.buildings)]
        if not (come or gone):
            return old
        standing, damages = old.standing.copy(), old.damages.copy()
        for key in gone:
            damages.pop(standing.pop(key), None)
        standing.update(come)
        tables = {name: old.tables[name].replaced(gone, rows) for name, rows in _tables(come.values()).items()}
        town = Town(self._art, layout.terrain, standing, tables)
        town.damages, town.made_from = damages, (old.standing, {*gone, *come})
        return town

    def parts(self, buildings: Iterable[Building], layout: Layout) -> Array:
        """Instances of buildings that need not be in the layout, joined to it and to each other."""
        planned = {building.at: building for building in buildings}

        def neighbour(tile: Tile) -> Building | None:
            return planned.get(tile) or layout.building_at(tile)

        made = (self._standing(b, _look_in(layout, b), neighbour, layout) for b in planned.values())
        return np.frombuffer(bytearray().join(one.parts for one in made), INSTANCE)

    def _standing(self, building: Building, look: Look, neighbour: Neighbour, layout: Layout) -> _Standing:
        kind = building.kind
        around = self._joined_around(building, look, neighbour, layout.terrain)
        corners = layout.terrain.corners(building.at, building.size)
        key = building.id, kind.name, look, building.at, building.turn, kind.size, kind.eye, around, corners.tobytes()
        if key not in self._known:
            self._known[key] = self._stand(building, look, around, corners.ravel().tolist(), layout.rules)
        return self._known[key]

    def _joined_around(
        self, building: Building, look: Look, neighbour: Neighbour, terrain: Terrain
    ) -> tuple[bool, ...]:
        """In the order of `AROUND`."""
        model = self._art.figure(look).model
        joins = model.joins
        if not joins:
            return ()
        ways = (*SIDES, *_CORNERS) if any(part.around for part in model.parts) else SIDES
        tiles = [(building.at[0] + dx, building.at[1] + dy) for dx, dy in ways]
        found = [(other := neighbour(tile)) is not None and joins_to(building, joins, other) for tile in tiles]
        sides, corners = found[:4], found[4:] or [False] * 4
        if "shore" in joins:
            land = [terrain.contains(tile) and bool(terrain.walkable[tile[1], tile[0]]) for tile in tiles[:4]]
            # Where it runs along the shore it keeps its rail, unless that is its only way off.
            sides = [sides[i] or (land[i] and (sides[i - 2] or land[i - 2] or sum(sides) < 2)) for i in range(4)]
        return tuple(state for pair in zip(sides, corners, strict=True) for state in pair)

    def _stand(
        self, building: Building, look: Look, around: tuple[bool, ...], corners: list[int], rules: Rules
    ) -> _Standing:
        figure = variant_at(self._art.figure(look), building.at)
        sides = around[::2]
        turn = building.turn
        model = figure.model
        x, y = (part / SUBTILE for part in building.centre)
        if model.aligns and any(sides):
            turn = int(sides[1] + sides[3] > sides[0] + sides[2])
        floor = max(corners, default=0) * STEP
        origin = (x, 0 if model.draped else floor, y)
        parts, roles, pivots = _assembled(figure, around, turn)
        parts = joined([parts])
        parts["origin"] += origin
        parts["id"] = ids.BUILDING + building.id
        left, top = building.at
        width, depth = building.size
        goods = [building.kind.gathers.resource] if building.kind.gathers else list(building.kind.yields)
        box = (
            left,
            min(corners, default=0) * STEP,
            top,
            left + width,
            floor + figure.high[1],
            top + depth,
            model.deck,
            0xFF000000 | self._art.colour(rules.resources[goods[0]].colour) if goods else 0,
            figure.high[1],
            floor + (building.kind.eye * STEP or figure.high[1] - _MUZZLE),
        )
        chimney = None if model.chimney is None else _QUARTERS[turn] @ model.chimney + (x, floor, y)
        return _Standing(building, model, around, origin, turn, parts.tobytes(), roles, pivots, chimney, box)


def _tables(standing: Collection[_Standing]) -> dict[str, KeyedRows]:
    """Of buildings in order of id."""
    keys = np.array([one.building.id for one in standing], np.int64)
    boxes = np.array([one.box for one in standing]).reshape(-1, 10)
    low, high = boxes[:, :3], boxes[:, 3:6]
    spheres = np.column_stack([(low + high) / 2, np.linalg.norm(high - low, axis=1) + _SWEEP])
    parts = np.frombuffer(b"".join([one.parts for one in standing]), INSTANCE)
    roles = np.frombuffer(b"".join([one.roles for one in standing]), np.uint8)
    owners = np.repeat(np.arange(len(keys)), np.array([len(one.roles) for one in standing], np.intp))
    pivots = np.array([pivot for one in standing for pivot in one.pivots], np.float64).reshape(-1, 3)
    motions = roles[roles >= _SPIN]
    casting = (roles == _STILL) | (roles == _SPIN) | (roles == _CLIPS)
    smoking = np.array([one.chimney is not None for one in standing], bool)
    chimneys = np.array([one.chimney for one in standing if one.chimney is not None]).reshape(-1, 3)
    tables = {
        "boxes": KeyedRows(keys, (low, high, *boxes[:, 6:].T)),
        "casters": KeyedRows(keys[owners[casting]], (chosen(parts, casting),)),
        "chimneys": KeyedRows(keys[smoking], (chimneys,)),
    }
    for name, role in _MOTIONS.items():
        rows = owners[roles == role]
        tables[name] = KeyedRows(keys[rows], (chosen(parts, roles == role), pivots[motions == role], spheres[rows]))
    return tables


@lru_cache(1024)
def _assembled(figure: Figure, around: tuple[bool, ...], turn: int) -> tuple[Array, bytes, _Pivots]:
    """Its instances at the origin, with their roles and pivots."""
    model = figure.model
    sides = around[::2]
    parts = list[Array]()
    roles = list[int]()
    pivots = []
    for part, mesh in zip(model.parts, figure.meshes, strict=True):
        turns = part.quarters(around, turn)
        role = _MOTIONS.get(part.motion, _CREW if part.shown == "crewed" else _STILL)
        placed = instances(mesh, np.zeros((len(turns), 3)), _QUARTERS[turns], draped=model.draped)
        if model.bends and any(sides[::2]) and any(sides[1::2]):
            placed = _arms(placed, sides, float(figure.high[2]))
        roles += [role] * len(placed)
        if role >= _SPIN:
            pivots += [astuple(model.clips.get("idle", NO_CLIP)) if role == _CLIPS else part.pivot] * len(placed)
        parts.append(placed)
    return joined(parts), bytes(roles), tuple(pivots)


def variant_at(figure: Figure, tile: Tile) -> Figure:
    """Always the same for a tile. Those side by side lie far apart in the list, and so differ in form."""
    share = (tile[0] * 0.4371 + tile[1] * 0.2873) % 1
    return (figure, *figure.variants)[int(share * (1 + len(figure.variants)))]


def _arms(straight: Array, sides: tuple[bool, ...], half_width: float) -> Array:
    """A straight length, shortened to reach from each joined side to just past the middle."""
    arms = joined([straight] * sum(sides))
    past = min(half_width, 0.5) * 0.98  # so that its end doesn't lie in the face of another arm
    axes = _QUARTERS[np.flatnonzero(sides)]
    arms["origin"] += axes[:, :, 0] * (0.5 - past) / 2
    arms["axes"] = axes * (0.5 + past, 1, 1)
    arms["bias"] = np.arange(len(arms)) * 0.002  # where their tops overlap, one must win
    return arms


def _look_in(layout: Layout, building: Building) -> Look:
    """As it would grow where it is."""
    return building.kind.look_at_rent(rent_from(building, neighbours(layout, building)))


def joins_to(building: Building, joins: Collection[str], other: Building) -> bool:
    """By its kind, by what it was upgraded from, by the model that it borrows, or by what that is used as."""
    look = other.kind.look
    return (
        other.kind.is_among(joins)
        or look.model in (*joins, building.kind.look.model)
        or f"any {look.use.role}" in joins
    )


def on_decks(marks: Array, town: Town, layout: Layout) -> Array:
    """Lifts, in place, the small marks that lie on a bridge or a road to where units stand on it."""
    if town.decks.any():
        rows, columns = layout.occupants.shape
        origins = marks["origin"]
        tiles = origins[:, ::2].astype(np.intp)
        occupants = layout.occupants[tiles[:, 1].clip(0, rows - 1), tiles[:, 0].clip(0, columns - 1)]
        lifted = np.flatnonzero((occupants > 0) & (marks["axes"][:, 1, 1] <= _LARGEST_ON_A_DECK))
        origins[lifted, 1] += town.decks[town.ids.searchsorted(occupants[lifted])]
    return marks
