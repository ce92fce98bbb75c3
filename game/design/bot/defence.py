"""The planner's defences: it buys whichever lowers the risk of the coming nights most for its price."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.kinds import BuildingKind, Goods, UnitKind
from game.design.bot.accounts import Bill
from game.design.bot.army import companies
from game.design.bot.battle import Battle, Front
from game.design.bot.catalogue import shoots, total
from game.design.bot.maps import around, mask_of, sites, tiles_beside_keep
from game.design.bot.ring import ROWS, with_pieces
from game.design.bot.siting import walled
from game.design.bot.town import MOST_ACTS, Town
from game.design.bot.ways import NIGHTS_AHEAD, streams_on
from game.design.script import Step
from game.sim.entities import Building
from game.sim.navigation.grid import as_tiles
from game.sim.relief import DECK
from game.sim.systems import raids
from game.sim.systems.posts import posts_near
from game.sim.systems.routing import taken_posts
from game.terrain import Tile

_SITE_REACH = 6  # tiles from where raiders stop
_RATE_PER_GOOD = 0.35  # what a later day's purchases are expected to add, for each good that it earns
_SHARED_BY = 6  # recruits, for the price of the building that trains them
_WORTH_WAITING = 0.35  # a purchase must be this good against the best, which tomorrow may afford
_LATER_NIGHTS = 0.15  # their weight while tonight is unsafe
_ABILITIES = 1.4  # on what a leader does
_WALLS_FROM = 0.5  # the strain at which open ways are closed


@dataclass(frozen=True)
class _Purchase:
    name: str
    gain: float
    cost: Goods
    people: int
    make: Callable[[], bool]
    shared: Goods | None = None  # a part of the cost that later purchases gain by too


@dataclass
class _Choices:
    """A kind's possible places, and what it would add from each."""

    tiles: Array
    rates: Floats
    delays: Floats
    usable: Mask


class Defence:
    """For one day."""

    def __init__(self, town: Town) -> None:
        self._town = town
        self._world = town.world
        self._player = town.player
        self._catalogue = town.catalogue
        self._ring = town.plan.ring
        self._strategy = town.strategy
        self._unposted: set[str] = set()  # kinds whose recruits couldn't be sent anywhere
        self._daily_growth = max(town.accounts.earnings, 50) * _RATE_PER_GOOD
        self._survey()
        weights = np.ones(len(self._battle.fronts))
        offers = self._purchases(weights, float(self._battle.risk(weights))) if len(weights) else ()
        values = [
            (each.gain / (_bulk(each.cost) - _bulk(each.shared or {}) * 0.8 + 4 * each.people + 1), each)
            for each in offers
            if each.people
        ]
        best = max((value for value, _ in values), default=0)
        town.accounts.expect_to_buy(
            [Bill(each.cost, each.people, (value / best) ** 2) for value, each in values if value > 0]
        )

    def _survey(self) -> None:
        """Tonight's raids meet the town as it is, and later ones meet the closed ring."""
        world = self._world
        nights = range(1, min(self._town.accounts.days + 1, NIGHTS_AHEAD))
        streams = streams_on(world.layout, world.day, range(1))
        streams += streams_on(walled(world, self._catalogue, self._ring), world.day, nights)
        self._battle = battle = Battle(world.layout, streams)
        self._choices: dict[str, _Choices] = {}
        self._upgrades: dict[tuple[int, str], Floats] = {}
        self._near = around(mask_of(world, (front.contact for front in battle.fronts)), _SITE_REACH)
        self._trodden = mask_of(world, (t for s in streams if not s.way.kind.flies for t in as_tiles(s.way.tiles)))
        battle.rates += battle.by_stream(battle.later * battle.share_of_night()) * self._daily_growth
        for tower in world.layout.armed:
            if tower.kind.own and tower.id not in world.unpaid:
                battle.rates += battle.from_tower(tower.kind, np.array([tower.at]))[0]
        for name, company in companies(world).items():
            self._count(*self._from_company(world.rules.units[name], _posts(company)))

    def _count(self, rates: Floats, delays: Floats | float = 0) -> None:
        self._battle.rates += rates
        self._battle.delays += delays

    def _from_posts(self, kind: UnitKind, tiles: Array, deck: int = 0) -> tuple[Floats, Floats]:
        """On later nights a soldier may be at any front."""
        battle = self._battle
        assert kind.weapon is not None
        rates, delays = battle.from_post(kind, tiles, deck)
        later = battle.later > 0
        anywhere = battle.from_post(kind, np.array([front.behind for front in battle.fronts], int).reshape(-1, 2))
        shares = battle.share_of_night() * 0.5
        roaming = battle.effect(kind.weapon) * 0.6 if shoots(kind) else anywhere[0].max(axis=0, initial=0)
        rates = np.where(battle.by_stream(later), rates * 0.4 + roaming * battle.by_stream(shares), rates)
        return rates, np.where(later, delays * 0.4 + anywhere[1].max(axis=0, initial=0) * shares, delays)

    def _from_company(self, kind: UnitKind, posts: Array) -> tuple[Floats, Floats]:
        rates, delays = self._from_posts(kind, posts)
        scale = _ABILITIES if kind.leader and (kind.ability or kind.abilities) else 1
        return rates.sum(axis=0) * scale, delays.sum(axis=0)

    def strain(self, nights: int = 1) -> float:
        """The worst of that many nights."""
        return float(self._battle.strains()[self._battle.later < nights].max(initial=0))

    def close_ways(self, caution: float) -> None:
        """Wall off each stretch of the ring that tonight's raiders would walk through, if all can be paid for."""
        world = self._world
        ring = self._ring
        if self.strain() * caution * self._strategy.walls < _WALLS_FROM:
            return
        closing = np.zeros_like(ring.gates)
        pieces: list[Building] = []
        for _ in np.unique(ring.stretches):
            layout = with_pieces(world.layout, pieces)
            walkers = (way for way in raids.approaches(layout, world.day) if not (way.kind.flies or way.kind.climbs))
            gaps = mask_of(world, (tile for way in walkers for tile in way.tiles if layout.enemies.is_open(tile)))
            crossed = np.isin(ring.stretches, ring.stretches[gaps & (ring.rows == 1)]) & (ring.rows == 1)
            if not (crossed & ~closing).any():
                break
            closing |= crossed
            pieces = ring.unbuilt(world, self._catalogue, closing)
        if pieces:
            self._build_walls(pieces)

    def _build_walls(self, pieces: list[Building]) -> bool:
        if not self._town.accounts.affords(total(piece.kind.cost for piece in pieces)):
            return False
        kinds = dict.fromkeys(piece.kind.name for piece in pieces)
        built = [self._player.build_along(name, [p.at for p in pieces if p.kind.name == name]) for name in kinds]
        self._survey()
        return all(built)

    def _post_at(self, front: Front, kind: UnitKind) -> Tile:
        layout = self._world.layout
        if not (shoots(kind) and kind.climbs):
            return front.behind
        walkways = np.argwhere((layout.relief[DECK] > 0) & (self._ring.rows <= 1))[:, ::-1]
        gaps = np.hypot(*(walkways - front.contact).T)
        if not len(gaps) or gaps.min() > _SITE_REACH:
            return front.behind
        return as_tiles(walkways)[int(gaps.argmin())]

    def regroup(self, names: set[str] | None = None) -> None:
        """An order goes to a whole kind, so each either stays at its posts or goes to one front."""
        world = self._world
        battle = self._battle
        tonight = (battle.later == 0).astype(float)
        coming = battle.by_stream(battle.share_of_night()) * (0 if names else self._daily_growth)
        for name, company in sorted(companies(world).items(), key=lambda item: -len(item[1])):
            if names is not None and name not in names:
                continue
            kind = world.rules.units[name]
            rates, delays = now = self._from_company(kind, _posts(company))
            self._count(-rates, -delays)
            best: tuple[float, Tile | None, tuple[Floats, Floats]]
            best = float(battle.risk(tonight, rates + coming, delays)) * (1.02 if shoots(kind) else 1.3), None, now
            taken = taken_posts(world, np.isin(world.units["id"], company["id"]))
            for front in (front for front in battle.fronts if not front.later):
                goal = self._post_at(front, kind)
                if world.layout.grid(kind).is_open(goal):
                    added = self._from_company(
                        kind, np.array(posts_near(world.layout, kind, goal, len(company), taken))
                    )
                    if (risk := float(battle.risk(tonight, added[0] + coming, added[1]))) < best[0]:
                        best = risk, goal, added
            self._count(*best[2])
            if best[1]:
                self._player.do(Step("move", name, best[1]))
        self._choices = {}

    def post_recruits(self) -> None:
        if self._unposted:
            self._survey()
            self.regroup(self._unposted)

    def buy(self, caution: float | None, nights: int = 1) -> None:
        """Until that many nights are safe enough, or without a `caution`, while anything is worth its price."""
        accounts = self._town.accounts
        failed: set[str] = set()
        for _ in range(MOST_ACTS):
            self._player.check_time()
            if not self._battle.fronts or (caution is not None and self.strain(nights) * caution <= 1):
                return
            weights = np.where(self._battle.later < nights, 1, 1 if caution is None else _LATER_NIGHTS)
            prices = accounts.prices()
            person = self._town.price_of_person()
            ranked = []
            for each in self._purchases(weights, float(self._battle.risk(weights))):
                price = sum(prices[name] * amount for name, amount in each.cost.items()) + each.people * person
                price -= sum(prices[name] * amount for name, amount in (each.shared or {}).items()) * (
                    1 - 1 / _SHARED_BY
                )
                if each.gain > 0 and each.name not in failed:
                    ranked.append((each.gain / max(price, 1e-6), each))
            ranked.sort(key=lambda pair: -pair[0])
            spare = caution is None and accounts.days > 0
            least = ranked[0][0] * _WORTH_WAITING if ranked and spare else 0
            good = (each for value, each in ranked if value >= least and not (spare and self._is_needed(each.cost)))
            best = next((each for each in good if accounts.affords(each.cost, each.people)), None)
            if best is None:
                return
            if not best.make():
                failed.add(best.name)

    def _is_needed(self, cost: Goods) -> bool:
        """For an aim."""
        return any(cost.get(name) for name in self._town.accounts.needs)

    def _purchases(self, weights: Floats, risk: float) -> Iterator[_Purchase]:
        style = self._strategy
        catalogue = self._catalogue
        accounts = self._town.accounts

        def best_of(choices: _Choices) -> tuple[int, float]:
            places = np.flatnonzero(choices.usable)
            if not len(places):
                return 0, 0
            gains = risk - self._battle.risk(weights, choices.rates[places], choices.delays[places])
            return int(places[gains.argmax()]), float(gains.max())

        for base in filter(accounts.can_keep, catalogue.towers):
            for kind in (base, *(new for new in catalogue.upgrades[base.name] if new.weapon)):
                place, gain = best_of(self._tower_choices(base, kind))
                cost = total((base.cost, kind.cost)) if kind is not base else kind.cost
                build = partial(self._build_tower, base, kind, place, cost)
                yield _Purchase(kind.name, gain * style.towers, cost, kind.crew, build)
        yield from self._tower_upgrades(weights, risk)
        for recruit in catalogue.recruits:
            if steps := self._town.trainer_steps(recruit):
                choices = self._post_choices(recruit)
                place, gain = best_of(choices)
                shared = total(kind.cost for kind in steps[1])
                perch = self._perch(recruit, as_tiles(choices.tiles)[place]) if gain else None
                cost = total((recruit.cost, shared, perch.cost if perch else {}))
                gain *= style.archers if shoots(recruit) else style.fighters
                yield _Purchase(recruit.name, gain, cost, 1, partial(self._train, recruit, place), shared)
        yield from self._thicker_walls(weights, risk)

    def _free_tiles(self) -> Mask:
        """Near a front, and behind the ring or on its inner row."""
        world = self._world
        streets = self._town.plan.streets
        bare = (world.layout.occupants == 0) & self._ring.inside & ~self._ring.lanes
        bare &= world.layout.friends.region_mask(tiles_beside_keep(world)) & ~mask_of(world, tiles_beside_keep(world))
        return np.asarray(bare & self._near & ~(streets.streets & streets.district))

    def _tower_choices(self, base: BuildingKind, kind: BuildingKind) -> _Choices:
        if kind.name not in self._choices:
            world = self._world
            walls = [b.at for b in world.buildings.values() if b.kind.own and b.kind.is_among(base.replaces)]
            backing = mask_of(world, walls) & (self._ring.rows <= 1) & self._near
            manned = mask_of(world, taken_posts(world)) & (world.layout.relief[DECK] > 0)
            tiles = np.argwhere(sites(world, base, (self._free_tiles() | backing) & ~manned))[:, ::-1]
            rates = self._battle.from_tower(kind, tiles)
            xs, ys = tiles.T
            blows = around(~self._ring.inside & world.layout.enemies.weights[1:-1, 1:-1].astype(bool), 1)
            struck = np.where(blows if self._ring.rows.any() else self._trodden, 0.8, 1)[ys, xs]
            delays = np.zeros((len(tiles), len(self._battle.fronts)))
            self._choices[kind.name] = _Choices(tiles, rates * struck[:, None], delays, np.ones(len(tiles), bool))
        return self._choices[kind.name]

    def _use(self, tile: Tile) -> None:
        for choices in self._choices.values():
            choices.usable &= (choices.tiles != tile).any(axis=1)

    def _build_tower(self, base: BuildingKind, kind: BuildingKind, place: int, cost: Goods) -> bool:
        choices = self._choices[kind.name]
        tile = as_tiles(choices.tiles)[place]
        if self._town.shuts_off(base, tile):
            self._use(tile)
            return True
        if not self._town.provide(cost, kind.crew):
            return False
        self._use(tile)
        if self._player.do(Step("build", base.name, tile)):
            if kind is not base:
                self._player.do(Step("upgrade", kind.name, tile))
            self._town.accounts.jobs += kind.crew
            self._town.accounts.income.subtract(kind.upkeep)
            self._count(choices.rates[place])
        return True

    def _tower_upgrades(self, weights: Floats, risk: float) -> Iterator[_Purchase]:
        battle = self._battle
        towers = (tower for tower in self._world.layout.armed if tower.kind.own)
        pairs = [(tower, new) for tower in towers for new in self._catalogue.upgrades[tower.kind.name] if new.weapon]
        for tower, new in pairs:
            if (tower.id, new.name) not in self._upgrades:
                before, after = (battle.from_tower(kind, np.array([tower.at]))[0] for kind in (tower.kind, new))
                self._upgrades[tower.id, new.name] = after - before
        if pairs:
            changes = np.array([self._upgrades[tower.id, new.name] for tower, new in pairs])
            gains = risk - battle.risk(weights, np.maximum(changes, -battle.rates))
            for (tower, new), change, gain in zip(pairs, changes, gains.tolist(), strict=True):
                make = partial(self._upgrade, tower, new, change)
                crew = max(new.crew - tower.kind.crew, 0)
                yield _Purchase(f"{new.name} {tower.id}", gain * self._strategy.towers, new.cost, crew, make)

    def _upgrade(self, tower: Building, new: BuildingKind, change: Floats) -> bool:
        crew = max(new.crew - tower.kind.crew, 0)
        if not (self._town.provide(new.cost, crew) and self._player.do(Step("upgrade", new.name, tower.at))):
            return False
        self._town.accounts.jobs += crew
        self._count(np.maximum(change, -self._battle.rates))
        return True

    def _perch(self, kind: UnitKind, tile: Tile) -> BuildingKind | None:
        """The piece of wall to build for a shooter to stand on."""
        wall = self._catalogue.wall
        wanted = wall and wall.walkway and kind.climbs and shoots(kind)
        return wall if wanted and not self._world.layout.building_at(tile) else None

    def _post_choices(self, kind: UnitKind) -> _Choices:
        if kind.name not in self._choices:
            world = self._world
            wall = self._catalogue.wall
            deck = wall.walkway if wall else 0
            if shoots(kind):
                free = sites(world, wall, self._free_tiles()) if wall and deck and kind.climbs else self._free_tiles()
                free |= (world.layout.relief[DECK] > 0) & self._near & kind.climbs
                tiles = np.argwhere(free & ~mask_of(world, taken_posts(world)))[:, ::-1]
            else:
                tiles = np.array([front.behind for front in self._battle.fronts if not front.later or self._quiet])
            tiles = tiles.reshape(-1, 2).astype(np.int64)
            rates, delays = self._from_posts(kind, tiles, deck if shoots(kind) else 0)
            self._choices[kind.name] = _Choices(tiles, rates, delays, np.ones(len(tiles), bool))
        return self._choices[kind.name]

    @property
    def _quiet(self) -> bool:
        return bool(self._battle.later.all())

    def _train(self, kind: UnitKind, place: int) -> bool:
        choices = self._choices[kind.name]
        tile = as_tiles(choices.tiles)[place]
        if perch := self._perch(kind, tile):
            if self._town.shuts_off(perch, tile):
                self._use(tile)
                return True
            if not self._town.provide(total((kind.cost, perch.cost)), 1):
                return False
            self._player.do(Step("build", perch.name, tile))
        if not self._town.train(kind, tile):
            return False
        if not self._world.rallies:
            self._unposted.add(kind.name)
        if shoots(kind):
            self._use(tile)
        self._count(choices.rates[place], choices.delays[place])
        return True

    def _thicker_walls(self, weights: Floats, risk: float) -> Iterator[_Purchase]:
        """Another row on each stretch that raiders will have to break."""
        world = self._world
        ring = self._ring
        battle = self._battle
        wall = self._catalogue.wall
        if wall is None:
            return
        stretches = np.array([0 if front.flying else ring.stretches[front.contact[::-1]] for front in battle.fronts])
        unbuilt = (world.layout.enemies.weights[1:-1, 1:-1] > 0) & (ring.rows > 0)
        for number in np.unique(stretches[stretches > 0]).tolist():
            stretch = ring.stretches == number
            row = int(ring.rows[stretch & unbuilt].min(initial=ROWS + 1))
            if 1 < row <= ROWS and (pieces := ring.unbuilt(world, self._catalogue, stretch & (ring.rows == row))):
                gain = risk - float(battle.risk(weights, 0, battle.wall_delay(wall.health) * (stretches == number)))
                cost = total(piece.kind.cost for piece in pieces)
                make = partial(self._build_walls, pieces)
                yield _Purchase(f"row {row} of {number}", gain * self._strategy.walls, cost, 0, make)


def _bulk(cost: Goods) -> int:
    return sum(cost.values())


def _posts(company: Array) -> Array:
    return np.column_stack([company["post_x"], company["post_y"]])
