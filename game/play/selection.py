"""What the player has selected, and the control groups."""

from collections.abc import Iterable

from game.sim.entities import Building
from game.sim.world import World


class Selection:
    """Any number of own units, or one other thing to look at."""

    def __init__(self, groups: dict[int, tuple[int, ...]]) -> None:
        self.ids: list[int] = []
        self._groups = groups

    def choose(self, entities: Iterable[int]) -> None:
        self.ids = list(dict.fromkeys(entities))

    def add(self, world: World, units: Iterable[int]) -> None:
        self.choose([*self.own_units(world), *units])

    def toggle(self, world: World, unit: int) -> None:
        own = self.own_units(world)
        self.choose([key for key in own if key != unit] if unit in own else [*own, unit])

    def forget_the_gone(self, world: World) -> None:
        if self.ids:
            alive = set(world.units["id"].tolist())
            self.ids = [key for key in self.ids if key in alive or key in world.buildings]

    def own_units(self, world: World) -> list[int]:
        own = set(world.units["id"][world.units_that("own")].tolist())
        return [key for key in self.ids if key in own]

    def building(self, world: World) -> Building | None:
        return world.buildings.get(self.ids[0]) if self.ids else None

    def commanded(self, world: World) -> tuple[int, ...]:
        """Who takes an order: the selected units, or else the hero."""
        leader = world.leader()
        return tuple(self.own_units(world)) or (() if leader is None else (int(leader["id"]),))

    def store_group(self, world: World, number: int) -> int:
        self._groups[number] = tuple(self.own_units(world))
        return len(self._groups[number])

    def recall_group(self, world: World, number: int) -> None:
        self.choose(self._groups.get(number, self.ids))
        self.forget_the_gone(world)


def troop(world: World, name: str) -> list[int]:
    """The town's "archers", or else its fighters: all who strike with a blade, the hero among them."""
    armed = world.units_that("own") & world.units_that("damage")
    return list(world.units["id"][armed & (world.units_that("arrows") == (name == "archers"))].tolist())


def is_enemy(world: World, entity: int) -> bool:
    kind = world.kind_with_id(entity)
    return kind is not None and kind.enemy
