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
    ShoppingList(  # found on millers-ford, and the best on crown-hill
        "tower tower amenity tower work1 tower fighter2 fighter2 amenity fighter2 work1 amenity work2 work1 amenity "
        "tower fighter2 work3 upgrade1 tower tower work2 tower tower",
        "amenity fighter1 amenity tower fighter1 tower work1 work3 fighter1 fighter2 tower food upgrade1 fighter2 "
        "work3 amenity",
        14,
        (0, 2),
    ),
    ShoppingList(  # found on raven-pass
        "tower tower tower fighter2 fighter2 amenity upgrade1 work1 amenity work1 work3 tower fighter2 fighter2 "
        "amenity house food work2 work1 upgrade1 house fighter2 work3 tower fighter2 upgrade1 tower food",
        "upgrade1 fighter1 fighter2 fighter1 work3 amenity fighter1 work3 fighter1 tower work3 fighter1 amenity food",
        14,
        (1, 3),
    ),
    ShoppingList(  # found on red-steps
        "tower tower fighter2 amenity work1 amenity tower tower work1 work3 tower fighter2 amenity food fighter2 "
        "work1 work2 work1 work3 work1 work3 tower fighter2 fighter2 upgrade1 food",
        "upgrade1 fighter1 house fighter1 fighter1 fighter1 fighter1 tower work3 amenity food",
        14,
        (1, 3),
    ),
    ShoppingList(  # found on wolf-tarn
        "fighter1 fighter2 tower house work3 work1 tower fighter2 fighter2 fighter2 tower amenity work1 work2 work1 "
        "amenity tower work1 tower fighter2 work1 work1 work2 tower tower",
        "upgrade2 amenity tower tower amenity amenity tower tower food amenity work3 work3 fighter2 food fighter1 "
        "upgrade1 fighter2 work3",
        11,
        (0, 1),
    ),
    ShoppingList(  # found on 3-high-ground
        "work2 tower work1 food tower",
        "tower fighter1 fighter1",
        6,
        (0, 2),
    ),
    ShoppingList(  # found on 4-the-greenwood
        "work1 tower upgrade2 work2 work3 tower house work1 tower work1 work3 food food",
        "work3 upgrade1 food fighter1 upgrade1 work2 upgrade1 upgrade2 upgrade2 fighter2 food tower fighter1 fighter1 "
        "work3 fighter1 fighter1 upgrade2",
        11,
        (0, 2),
    ),
    ShoppingList(  # found on 6-the-siege
        "work1 tower work2 food tower upgrade1 fighter1",
        "fighter1 work3 upgrade2 work3 upgrade1 tower fighter1 fighter1 fighter1 house work3 fighter1 upgrade2",
        11,
        (0, 2),
    ),
)
