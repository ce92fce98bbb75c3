"""The turtle's shopping lists. `python -m tests.benchmarks.shopping_lists` searches for better ones."""

from dataclasses import dataclass

# What a list can ask for. A number picks among the kinds that fit, in the order of the rules.
ITEMS = (
    "food",
    "work1",
    "work2",
    "work3",
    "house",
    "amenity",
    "tower",
    "upgrade1",
    "upgrade2",
    "fighter1",
    "fighter2",
)


@dataclass(frozen=True)
class ShoppingList:
    """Houses, farms and barracks are added when an item needs them."""

    opening: str  # bought once each, in order; what is too dear waits for another day
    routine: str  # then bought over and over, until the money runs out
    leash: int  # tiles from the keep within which the soldiers go out to fight
    abilities: tuple[int, int] = (0, 1)  # by their places among the leader's


BEST_LISTS = (
    ShoppingList(
        "work1 work1 tower work2 fighter1 fighter1 work1 tower work2 work1 amenity amenity amenity work1 work3",
        "upgrade2 tower fighter2 fighter1 upgrade1 tower fighter1",
        6,
    ),
    ShoppingList("work1 tower fighter1 work2 work1 tower fighter1 work3", "upgrade2 tower fighter1 fighter1", 8),
)
