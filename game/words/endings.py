"""A few figures of a game that is over, each with what it counts."""

from game.sim.systems import economy
from game.sim.world import Tally, World

Fact = tuple[str, str]


def victory_facts(world: World) -> list[Fact]:
    nights = world.day - 1
    raiders = sum(sum(raid.units.values()) for raid in world.setting.raids if raid.night <= nights)
    return _those_above_zero(
        (nights, "night held", "nights held"),
        (raiders, "raider beaten", "raiders beaten"),
        (
            sum(building.kind.own and not building.kind.dragged for building in world.buildings.values()),
            "building",
            "buildings",
        ),
        (economy.population(world), "person", "people"),
    )


def defeat_facts(world: World) -> list[Fact]:
    """The tally is of the last day and night."""
    return _those_above_zero(
        (world.day - 1, "night held", "nights held"),
        (world.tally.get(Tally.ENEMIES_SLAIN, 0), "slain since dawn", "slain since dawn"),
        (int(world.units_that("enemy").sum()), "enemy left", "enemies left"),
        (world.tally.get(Tally.BUILDINGS_LOST, 0), "building fell", "buildings fell"),
    )


def _those_above_zero(*counts: tuple[int, str, str]) -> list[Fact]:
    return [(f"{count:,}", one if count == 1 else many) for count, one, many in counts if count > 0]
