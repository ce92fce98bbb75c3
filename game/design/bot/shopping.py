"""The turtle's day: it buys down a list, and puts its towers beside the raiders' route near the keep."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np

from game.content.kinds import BuildingKind
from game.content.rules import SUBTILE
from game.design.bot.catalogue import shoots
from game.design.bot.lists import ShoppingList
from game.design.bot.maps import best_tile, centre_of_town, distances_from, mask_of, sites, tiles_beside_keep
from game.design.bot.town import MOST_ACTS, Town
from game.design.bot.ways import streams_on
from game.design.script import Step
from game.sim.figures import is_wall
from game.sim.navigation.grid import as_tiles
from game.sim.world import World

Item = TypeVar("Item")

_LAST_STRETCH = 5  # tiles of the route before the keep
_NIGHTS = 3  # whose routes it looks at
_LEAST_YIELD = 3
_GROWING = ("food", "work", "house", "amenity")


def unused_kinds(world: World) -> frozenset[str]:
    """Walls, roads and soldiers who shoot."""
    rules = world.level.rules
    buildings = (k for k in rules.buildings.values() if is_wall(k) or (k.pace > 100 and k.stands_on == "slope"))
    return frozenset(kind.name for kind in (*buildings, *filter(shoots, rules.unit_kinds)))


class Shopper:
    def __init__(self, shopping: ShoppingList) -> None:
        self._opening = shopping.opening.split()
        self._routine = shopping.routine.split()
        self._place = 0  # in the routine

    def spend(self, town: Town) -> None:
        self._opening = [item for item in self._opening if _buy(town, item) is False]
        town.feed(recruits=True)
        town.pursue_goals()
        refusals = 0
        for _ in range(MOST_ACTS * len(self._routine)):
            refusals = 0 if _buy(town, self._routine[self._place]) else refusals + 1
            self._place = (self._place + 1) % len(self._routine)
            if refusals == len(self._routine):
                return


def _buy(town: Town, item: str) -> bool | None:
    """None if there is no such thing to buy, and False if not today."""
    catalogue = town.catalogue
    accounts = town.accounts
    sort = item.rstrip("0123456789")
    number = int(item[len(sort) :] or 1)
    if sort in _GROWING and accounts.days < 1:
        return None
    if sort in ("food", "work"):
        others = [kind for kind in catalogue.workplaces if kind is not catalogue.farm]
        kind = catalogue.farm if sort == "food" else _nth(others, number)
        if kind and not accounts.affords(kind.cost, kind.workers):
            return False
        if kind is None or (site := town.siting.workplace(kind)) is None or site.daily < _LEAST_YIELD:
            return None
        return (sort == "food" or town.provide(kind.cost, kind.workers)) and town.add_workplace(kind)
    if sort == "house":
        return town.provide({}, max(accounts.idle, 0) + 1)
    if sort == "amenity":
        offers = [(site.daily, kind) for kind in catalogue.amenities if (site := town.siting.amenity(kind))]
        return town.add_amenity(max(offers, key=lambda offer: offer[0])[1]) if offers else None
    if sort == "tower":
        return any(_build_tower(town, kind) for kind in catalogue.towers[::-1])
    if sort == "upgrade":
        return _upgrade(town, number)
    recruit = _nth(catalogue.recruits, number)
    return town.train(recruit) if recruit else None


def _nth(choices: Sequence[Item], number: int) -> Item | None:
    return choices[number - 1] if number <= len(choices) else None


def _build_tower(town: Town, kind: BuildingKind) -> bool:
    world = town.world
    assert kind.weapon is not None
    if not (town.accounts.can_keep(kind) and town.provide(kind.cost, kind.crew)):
        return False
    distance = distances_from(world, centre_of_town(world))
    cover = np.ones(distance.shape)
    trodden = mask_of(world, tiles_beside_keep(world))
    for stream in streams_on(world.layout, world.day, range(_NIGHTS)):
        if stream.way.breaks[-1].kind.heart:
            route = as_tiles(stream.way.tiles[-_LAST_STRETCH - 1 :])
            trodden |= mask_of(world, route)
            health = stream.count * stream.way.kind.health * 0.5**stream.later
            for tile in route[::2]:
                cover += health * (distances_from(world, tile) <= kind.weapon.range / SUBTILE - 1)
    free = (world.layout.occupants == 0) & ~trodden & world.layout.friends.region_mask(tiles_beside_keep(world))
    scores = sites(world, kind, free) * cover / (8 + distance)
    for _ in range(MOST_ACTS):
        x, y = best_tile(scores)
        if not scores[y, x]:
            break
        scores[y, x] = 0
        if not town.shuts_off(kind, (x, y)) and town.player.do(Step("build", kind.name, (x, y))):
            town.accounts.jobs += kind.crew
            town.accounts.income.subtract(kind.upkeep)
            return True
    return False


def _upgrade(town: Town, number: int) -> bool:
    """The oldest tower that it can."""
    for tower in town.world.layout.armed:
        if tower.kind.own and (new := _nth(town.catalogue.upgrades[tower.kind.name], number)):
            return town.accounts.affords(new.cost) and town.player.do(Step("upgrade", new.name, tower.at))
    return False
