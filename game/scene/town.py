"""Buildings as instances: set on the ground, and joined to their neighbours."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import astuple, dataclass
from functools import cache, lru_cache, partial

import numpy as np

from game.base.arrays import Array, Floats
from game.content.looks import Look
from game.content.models import NO_CLIP
from game.content.rules import SUBTILE, Rules
from game.render import ids
from game.render.meshes import INSTANCE, chosen, instances, joined, turned
from game.scene.art import Art, Figure
from game.scene.damage import Damage, damage_to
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
_MUZZLE = 0.7  # below its top, where a building with no `eye` shoots from


@dataclass(frozen=True, eq=False)
class Town:
    """A layout's buildings. The last arrays have a row for each building, in order of id."""

    parts: Array  # those that cast shadows
    still: Array  # those that never move
    crews: Array  # those shown only while it has its crew
    moving: dict[str, tuple[Array, Floats]]  # by motion: the parts, and for each its pivot, or else its clip
    looks: dict[int, Look]  # of the buildings that grow
    chimneys: Floats
    ids: Array
    low: Floats
    high: Floats
    decks: Floats
    loads: Floats  # the tint of what its workers carry
    roofs: Floats  # how tall it is
    muzzles: Floats  # the height that its shots leave from
    damages: list[Callable[[], Damage]]  # worked out when first asked for

    def damage(self, key: int) -> Damage:
        return self.damages[int(self.ids.searchsorted(key))]()


@dataclass(frozen=True)
class _Standing:
    parts: bytes
    roles: bytes  # one for each part
    pivots: _Pivots  # one for each that moves
    chimney: Floats | None
    box: tuple[float, ...]  # low, high, deck, load, roof and muzzle
    damage: Callable[[], Damage]


class TownBuilder:
    """Remembers each building's instances, so that a change costs little in a large town."""

    def __init__(self, art: Art, terrain: Terrain) -> None:
        self._art = art
        self._terrain = terrain
        self._known: dict[tuple[object, ...], _Standing] = {}

    def town(self, layout: Layout) -> Town:
        if len(self._known) > len(layout.buildings) + _MOST_REMEMBERED:
            self._known.clear()
        looks = {key: layout.buildings[key].kind.look_at_rent(rent) for key, rent in rents(layout).items()}
        standing = [
            self._standing(building, looks.get(key, building.kind.look), layout.building_at, layout.rules)
            for key, building in layout.buildings.items()
        ]
        boxes = np.array([one.box for one in standing]).reshape(-1, 10)
        parts = np.frombuffer(bytearray().join(one.parts for one in standing), INSTANCE)
        roles = np.frombuffer(b"".join(one.roles for one in standing), np.uint8)
        pivots = np.array([pivot for one in standing for pivot in one.pivots]).reshape(-1, 3)
        motions = roles[roles >= _SPIN]
        return Town(
            parts=chosen(parts, np.isin(roles, (_STILL, _SPIN, _CLIPS))),
            still=chosen(parts, roles == _STILL),
            crews=chosen(parts, roles == _CREW),
            moving={name: (chosen(parts, roles == role), pivots[motions == role]) for name, role in _MOTIONS.items()},
            looks=looks,
            chimneys=np.array([one.chimney for one in standing if one.chimney is not None]).reshape(-1, 3),
            ids=np.array(list(layout.buildings), np.int64),
            low=boxes[:, :3],
            high=boxes[:, 3:6],
            decks=boxes[:, 6].copy(),
            loads=boxes[:, 7].copy(),
            roofs=boxes[:, 8],
            muzzles=boxes[:, 9],
            damages=[one.damage for one in standing],
        )

    def parts(self, buildings: Iterable[Building], layout: Layout) -> Array:
        """Instances of buildings that need not be in the layout, joined to it and to each other."""
        planned = {building.at: building for building in buildings}
        made = (
            self._standing(
                b, _look_in(layout, b), lambda tile: planned.get(tile) or layout.building_at(tile), layout.rules
            )
            for b in planned.values()
        )
        return np.frombuffer(bytearray().join(one.parts for one in made), INSTANCE)

    def _standing(self, building: Building, look: Look, neighbour: Neighbour, rules: Rules) -> _Standing:
        around = self._joined_around(building, look, neighbour)
        key = (
            building.id,
            building.kind.name,
            look,
            building.at,
            building.turn,
            building.kind.size,
            building.kind.eye,
            around,
        )
        if key not in self._known:
            self._known[key] = self._stand(building, look, around, rules)
        return self._known[key]

    def _joined_around(self, building: Building, look: Look, neighbour: Neighbour) -> tuple[bool, ...]:
        """In the order of `AROUND`."""
        model = self._art.figure(look).model
        joins = model.joins
        terrain = self._terrain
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

    def _stand(self, building: Building, look: Look, around: tuple[bool, ...], rules: Rules) -> _Standing:
        figure = variant_at(self._art.figure(look), building.at)
        sides = around[::2]
        turn = building.turn
        model = figure.model
        x, y = (part / SUBTILE for part in building.centre)
        if model.aligns and any(sides):
            turn = int(sides[1] + sides[3] > sides[0] + sides[2])
        corners = self._terrain.corners(building.at, building.size) * STEP
        floor = float(corners.max(initial=0))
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
            float(corners.min(initial=floor)),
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
        damage = partial(damage_to, self._art, self._terrain, building, model, around, origin, turn)
        return _Standing(parts.tobytes(), roles, pivots, chimney, box, cache(damage))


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
