"""The kinds of land."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Land:
    label: str
    about: str
    landscape: str  # unless another is asked for


LANDS = {
    "blank": Land("Blank", "Flat grass, with a keep and a hero.", "meadow"),
    "river": Land("River", "A bluff over a river, which raiders cross at the fords.", "marsh"),
    "pass": Land("Pass", "A valley behind a ridge, with ledges over its passes.", "mountain"),
    "island": Land("Island", "A crag in the sea, which raiders reach along sand bars.", "meadow"),
    "canyon": Land("Canyon", "A shelf between high walls, where gorges meet.", "canyon"),
}
