"""What a kind of ground is. A pack's rules say which there are."""

from dataclasses import dataclass
from enum import IntEnum


class Ground(IntEnum):
    """The numbers of the grounds that every pack inherits. A pack's own follow them."""

    GRASS = 0
    SAND = 1
    WATER = 2
    FOREST = 3
    ROCK = 4
    VOID = 5


@dataclass(frozen=True)
class GroundKind:
    name: str
    symbol: str
    label: str
    walkable: bool
    water: bool  # it is drawn wet, and carries what stands on water
    solid: bool  # otherwise it is a hole in the land
    colour: str  # each colour is "#rrggbb" or a name in the palette
    pace: int = 100  # walking speed across it, in percent
    only_for: tuple[str, ...] | None = None  # the buildings that it carries, if not all
    gives: tuple[str, ...] = ()  # resources that any workplace for them gathers here
    cover: int = 0  # steps up to which it stops shots that need sight
    dry_colour: str = ""
    lush_colour: str = ""
    deep_colour: str = ""
    scenery: tuple[str, ...] = ()  # models, of which a tile gets one
    scenery_percent: int = 100
    scenery_tint: str = ""
    icon: str = ""

    def carries(self, building: str) -> bool:
        return self.only_for is None or building in self.only_for
