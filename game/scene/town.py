"""Buildings as instances: set on the ground, and joined to their neighbours."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.content.rules import SUBTILE, Rules
from game.render import ids
from game.render.meshes import INSTANCE, chosen, instances, joined, turned
from game.scene.art import Art
from game.sim.entities import Building
from game.sim.layout import Layout
from game.terrain import SIDES, STEP, Terrain, Tile

Neighbour = Callable[[Tile], Building | None]

_QUARTERS = turned(np.arange(4) * math.pi / 2).round()
_LARGEST_ON_A_DECK = 1.5  # tiles across; a wider mark, such as a range, lies mostly on other ground
_MOST_REMEMBERED = 20_000


@dataclass(frozen=True, eq=False)
class Town:
    """A layout's buildings. The last arrays have a row for each building, in order of id."""

    parts: Array
    still: Array  # those of the parts that never move
    spinning: Array  # and the others
    pivots: Floats  # one for each of those
    chimneys: Floats
    ids: Array
    low: Floats
    high: Floats
    decks: Floats
    loads: Floats  # the tint of what its workers carry


@dataclass(frozen=True)
class _Standing:
    parts: bytes
    pivots: tuple[tuple[int, tuple[float, ...]], ...]
    chimney: Floats | None
    box: tuple[float, ...]  # low, high, the deck's height and the load's tint


class TownBuilder:
    """Remembers each building's instances, so that a change costs little in a large town."""

    def __init__(self, art: Art, terrain: Terrain) -> None:
        self._art = art
        self._terrain = terrain
        self._known: dict[tuple[object, ...], _Standing] = {}

    def town(self, layout: Layout) -> Town:
        if len(self._known) > len(layout.buildings) + _MOST_REMEMBERED:
            self._known.clear()
        standing = [
            self._standing(building, layout.building_at, layout.rules) for building in layout.buildings.values()
        ]
        starts = np.cumsum([0] + [len(one.parts) // INSTANCE.itemsize for one in standing])
        spinning = [(starts[i] + part, pivot) for i, one in enumerate(standing) for part, pivot in one.pivots]
        boxes = np.array([one.box for one in standing]).reshape(-1, 8)
        parts = np.frombuffer(bytearray().join(one.parts for one in standing), INSTANCE)
        spins = np.isin(np.arange(len(parts)), [index for index, _ in spinning])
        return Town(
            parts=parts,
            still=chosen(parts, ~spins),
            spinning=chosen(parts, spins),
            pivots=np.array([pivot for _, pivot in spinning]).reshape(-1, 3),
            chimneys=np.array([one.chimney for one in standing if one.chimney is not None]).reshape(-1, 3),
            ids=np.array(list(layout.buildings), np.int64),
            low=boxes[:, :3],
            high=boxes[:, 3:6],
            decks=boxes[:, 6].copy(),
            loads=boxes[:, 7].copy(),
        )

    def parts(self, buildings: Iterable[Building], layout: Layout) -> Array:
        """Instances of buildings that need not be in the layout, joined to it and to each other."""
        planned = {building.at: building for building in buildings}
        made = (
            self._standing(b, lambda tile: planned.get(tile) or layout.building_at(tile), layout.rules)
            for b in planned.values()
        )
        return np.frombuffer(bytearray().join(one.parts for one in made), INSTANCE)

    def _standing(self, building: Building, neighbour: Neighbour, rules: Rules) -> _Standing:
        sides = self._joined_sides(building, neighbour)
        key = (
            building.id,
            building.kind.name,
            building.kind.look,
            building.at,
            building.turn,
            building.kind.size,
            sides,
        )
        if key not in self._known:
            self._known[key] = self._stand(building, sides, rules)
        return self._known[key]

    def _joined_sides(self, building: Building, neighbour: Neighbour) -> tuple[bool, ...]:
        joins = self._art.figure(building.kind.look).model.joins
        terrain = self._terrain
        if not joins:
            return ()
        tiles = [(building.at[0] + dx, building.at[1] + dy) for dx, dy in SIDES]
        sides = [(other := neighbour(tile)) is not None and _joins(building, joins, other) for tile in tiles]
        if "shore" in joins:
            land = [terrain.contains(tile) and bool(terrain.walkable[tile[1], tile[0]]) for tile in tiles]
            # Where it runs along the shore it keeps its rail, unless that is its only way off.
            sides = [sides[i] or (land[i] and (sides[i - 2] or land[i - 2] or sum(sides) < 2)) for i in range(4)]
        return tuple(sides)

    def _stand(self, building: Building, sides: tuple[bool, ...], rules: Rules) -> _Standing:
        figure = self._art.figure(building.kind.look)
        turn = building.turn
        model = figure.model
        x, y = (part / SUBTILE for part in building.centre)
        if model.aligns and any(sides):
            turn = int(sides[1] + sides[3] > sides[0] + sides[2])
        corners = self._terrain.corners(building.at, building.size) * STEP
        floor = float(corners.max(initial=0))
        origin = (x, 0 if model.draped else floor, y)
        owner = ids.BUILDING + building.id
        parts = list[Array]()
        pivots = []
        for part, mesh in zip(model.parts, figure.meshes, strict=True):
            turns = (
                [turn]
                if part.shown in ("always", "crewed")
                else [i for i, side in enumerate(sides) if side == (part.shown == "joined")]
            )
            if part.motion == "spin" and turns:
                pivots.append((sum(map(len, parts)), part.pivot))
            parts.append(instances(mesh, [origin] * len(turns), _QUARTERS[turns], id=owner, draped=model.draped))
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
        )
        chimney = None if model.chimney is None else _QUARTERS[turn] @ model.chimney + (x, floor, y)
        return _Standing(joined(parts).tobytes(), tuple(pivots), chimney, box)


def _joins(building: Building, joins: Collection[str], other: Building) -> bool:
    """By its kind or by the model that it borrows."""
    return other.kind.is_among(joins) or other.kind.look.model in (*joins, building.kind.look.model)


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
