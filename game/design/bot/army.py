"""The bot's orders to its fighters, and its expeditions."""

from itertools import islice

import numpy as np

from game.base.arrays import Array, Mask
from game.content.rules import TICKS_PER_SECOND
from game.design.bot.aims import protected
from game.design.bot.casting import use_abilities
from game.design.bot.errands import Errand
from game.design.bot.maps import tiles_beside_keep
from game.design.bot.script_player import ScriptPlayer
from game.design.bot.strength import guard_strength, tiles_from
from game.design.script import Step, word_for
from game.sim.entities import ATTACK, IDLE, MOVE, rows_of, tile_of
from game.sim.systems import raids
from game.sim.systems.conditions import units_of
from game.sim.world import NIGHT, PLAYING, World
from game.terrain import Tile

_LOOK_INTERVAL = 1.0  # seconds between looks at the battle, about a person's pace
_LONGEST_MARCH = 600
_SKIRMISH = 5  # tiles within which an enemy stops a march
_SHELTERS = 120  # the tiles nearest the keep, among which the protected wait


def companies(world: World) -> dict[str, Array]:
    """Own fighters by kind, since a script orders a whole kind at once."""
    fighters = rows_of(world.units, world.units_that("damage") & world.units_that("own") & ~protected(world))
    kinds = world.rules.unit_kinds
    return {kinds[k].name: rows_of(fighters, fighters["kind"] == k) for k in np.unique(fighters["kind"]).tolist()}


class Army:
    def __init__(self, player: ScriptPlayer) -> None:
        self._player = player

    def _order_all(self, verb: str, tile: Tile) -> None:
        for name in companies(self._player.world):
            self.order(verb, name, tile)

    def order(self, verb: str, company: str, tile: Tile | None) -> None:
        world = self._player.world
        self._player.do(Step(verb, company, tile))
        kept_back = protected(world) & (world.units["kind"] == world.rules.unit_number(company))
        self._shelter(kept_back)  # since they got the order too

    def _send(self, chosen: Mask, tile: Tile) -> None:
        """By name where they have one, so that others of their kind stay."""
        world = self._player.world
        words = (word_for(world.name_of(int(u["id"]))) or world.kind_of(u).name for u in world.units[chosen])
        for word in dict.fromkeys(words):
            self._player.do(Step("move", word, tile))

    def _shelter(self, chosen: Mask) -> None:
        """Near the keep, and as far as can be from tonight's raiders."""
        if not chosen.any():
            return
        world = self._player.world
        grid = world.layout.friends
        door = next(filter(grid.is_open, tiles_beside_keep(world)), None)
        trodden = np.array([tile for way in raids.approaches(world.layout, world.day) for tile in way.tiles])
        if door:
            near = islice(grid.spread(door), _SHELTERS if len(trodden) else 1)
            self._send(chosen, max(near, key=lambda t: ((trodden - t) ** 2).sum(axis=1).min() if len(trodden) else 0))

    def shelter_the_protected(self) -> None:
        world = self._player.world
        if world.layout.heart and raids.raids_on(world.setting, world.day) and (chosen := protected(world)).any():
            self._shelter(chosen)
            self._until_arrived()

    def meet_the_largest_raid(self) -> None:
        """On its route, just before the keep."""
        world = self._player.world
        ways = [approach for approach in raids.approaches(world.layout, world.day) if approach.breaks]
        if ways and world.layout.heart:
            main = max(
                ways, key=lambda way: (way.breaks[-1].kind.heart, way.kind.health * way.raid.units[way.kind.name])
            )
            self._order_all("move", main.tiles[max(len(main.tiles) - 4, 0)])

    def _is_day(self) -> bool:
        """A trigger can bring the night at any time."""
        return self._player.world.outcome == PLAYING and self._player.world.phase != NIGHT

    def stand_by(self, ticks: int) -> None:
        """Let time pass by day, until a trigger fires."""
        fired = self._player.world.fired
        while ticks > 0 and self._is_day() and self._player.world.fired == fired:
            self._player.wait(min(ticks / TICKS_PER_SECOND, _LOOK_INTERVAL))
            ticks -= round(_LOOK_INTERVAL * TICKS_PER_SECOND)

    def _until_arrived(self) -> None:
        world = self._player.world
        for _ in range(_LONGEST_MARCH):
            if not self._is_day() or not (world.units["order"] == MOVE).any():
                return
            self._player.wait(_LOOK_INTERVAL)

    def _engage(self, enemies: Array) -> None:
        """Send each company that has nobody to fight at the nearest of `enemies`."""
        if not len(enemies):
            return
        for name, company in companies(self._player.world).items():
            if not (company["order"] == ATTACK).any() and (company["reload"] == 0).mean() > 0.5:
                middle = int(company["x"].mean()), int(company["y"].mean())
                self.order("attack", name, tile_of(enemies[tiles_from(enemies, middle).argmin()]))
        use_abilities(self._player)

    def run(self, errand: Errand) -> None:
        """The fighters clear the way for whoever else must go."""
        world = self._player.world
        if errand.foe or errand.aim.who is None or guard_strength(world, errand.place):
            self._march(errand)
        if errand.aim.area and not errand.is_over(world) and self._is_day():
            walkers = units_of(world, errand.aim.who) & world.units_that("own")
            has_marched = errand.aim.who is None and not protected(world)[walkers].any()
            if not (has_marched and world.units_that("damage")[walkers].all()):
                self._send(walkers, errand.place)
                self._until_arrived()

    def _march(self, errand: Errand) -> None:
        """Go together, fight whoever is met on the way, and raze the camp if there is one."""
        player = self._player
        world = self._player.world
        for _ in range(_LONGEST_MARCH):
            fighters = companies(world)
            if errand.is_over(world) or not fighters or not self._is_day():
                return
            army = np.concatenate(list(fighters.values()))
            enemies = world.units[world.units_that("enemy")]
            near = np.any([tiles_from(enemies, (unit["x"], unit["y"])) <= _SKIRMISH for unit in army], axis=0)
            grid = world.layout.friends
            near &= np.array([grid.region(tile_of(enemy)) == grid.region(tile_of(army[0])) for enemy in enemies], bool)
            if near.any():
                self._engage(enemies[near])
            elif (army["order"] == IDLE).all() and not self._advance(tile_of(army[0]), errand):
                return
            player.wait(_LOOK_INTERVAL)

    def _advance(self, here: Tile, errand: Errand) -> bool:
        """A few tiles at a time, so that the fast don't arrive alone. False if there is no further to go."""
        world = self._player.world
        grid = self._player.world.layout.friends
        route = grid.route(here, errand.place)
        leader = world.leader()
        if route is None:
            return False
        if len(route) > 9:
            self._order_all("move", (int(route[7, 0]), int(route[7, 1])))
        elif errand.camp:
            self._order_all("attack", errand.camp.at)
        elif (foe := world.unit(errand.foe)) is not None:
            self._order_all("attack", tile_of(foe))
        elif (
            errand.aim.who is None
            and leader is not None
            and world.kind_of(leader).name in companies(self._player.world)
        ):
            self._player.do(Step("move", world.kind_of(leader).name, errand.place))
        else:
            return False
        return True
