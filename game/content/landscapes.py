"""How a level's land looks: its colours, what grows on it, its light and its weather. None of it changes play."""

from collections.abc import Mapping
from dataclasses import dataclass, field

DEFAULT_LANDSCAPE = "meadow"
WEATHER_KINDS = ("snow", "leaves", "rain", "dust", "fireflies")


@dataclass(frozen=True)
class Hour:
    """The colours of one time of day. A light of 0x808080 shows a colour at half its brightness."""

    sun: int
    shade: int  # the light from the sky, which is all that reaches a shadow
    sky: int  # high above the horizon


@dataclass(frozen=True)
class Growth:
    """What stands on one kind of ground."""

    scenery: tuple[str, ...] | None = None  # models in place of the ground's own
    litter: tuple[str, ...] = ()  # small models, such as tufts, which can't be picked
    litter_percent: int = 0  # how many there are to a hundred tiles


@dataclass(frozen=True)
class Outskirts:
    """The world beyond the map's border, which ends in the colour `distance`."""

    ground: str = "forest"  # what open land turns into; with water the map is an island
    rise: int = 0  # steps by which its hills climb
    landmarks: tuple[str, ...] = ()  # large models, set far out


@dataclass(frozen=True)
class Weather:
    kind: str  # one of WEATHER_KINDS
    colours: tuple[int, ...]
    percent: int = 100  # of the usual amount
    when: str = "always"  # or "day" or "night"


@dataclass(frozen=True, eq=False)
class Landscape:
    name: str
    label: str
    day: Hour
    dusk: Hour
    night: Hour
    colours: Mapping[str, int] = field(default_factory=dict)  # in place of the palette's, for the land alone
    grounds: Mapping[str, Growth] = field(default_factory=dict)  # by the ground's name
    outskirts: Outskirts = Outskirts()
    weather: tuple[Weather, ...] = ()
    bases: tuple[str, ...] = ()  # the nearest first

    @property
    def models(self) -> tuple[str, ...]:
        grown = (name for growth in self.grounds.values() for name in (*(growth.scenery or ()), *growth.litter))
        return tuple(dict.fromkeys([*grown, *self.outskirts.landmarks]))


# For art that is made without a pack.
PLAIN_LANDSCAPE = Landscape(
    DEFAULT_LANDSCAPE,
    "Meadow",
    day=Hour(0xAD9161, 0x94A3C2, 0xA9D3DC),
    dusk=Hour(0xD89648, 0x6874A4, 0x8A7FA8),
    night=Hour(0x44607E, 0x26387A, 0x111A36),
)
