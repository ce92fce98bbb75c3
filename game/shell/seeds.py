"""The words from which Endless makes its land."""

import random
import unicodedata

from game.content.level import Level

LONGEST_SEED = 32
_NAMED = "Endless: "
_FIRST = (
    "amber ashen bold brave bright broad calm cold copper dark deep dusty early far golden grand green grey happy high "
    "hollow iron jolly late little lonely long lost lucky merry misty mossy north old proud quiet rainy red rocky "
    "royal rusty salty silver sleepy snowy stormy sunny swift wild windy"
)
_SECOND = (
    "acorn anvil apple badger barley beacon bramble brook candle castle clover crow falcon fern fox garden goose "
    "hammer harbour hawk hazel heron hill kettle lantern maple meadow mill moon oak otter owl pebble pine plum rabbit "
    "raven river robin saddle sparrow spring stone thistle tower valley wagon walnut willow wolf"
)


def plain_seed(typed: str) -> str:
    """Whatever its case, spacing or Unicode form. Words and numbers are parted by one space."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", typed).casefold())
    seen = "".join(letter for letter in folded if letter.isspace() or unicodedata.category(letter)[0] != "C")
    return " ".join(unicodedata.normalize("NFKC", seen).split())[:LONGEST_SEED].strip()


def land_key(seed: str) -> str:
    """Seeds that have the same one give the same land."""
    return plain_seed(seed).replace(" ", "")


def rolled_seed() -> str:
    return f"{random.choice(_FIRST.split())} {random.choice(_SECOND.split())} {random.randrange(10, 100)}"


def level_name(seed: str) -> str:
    return _NAMED + plain_seed(seed)


def seed_of(level: Level) -> str:
    """Or "" if it is no level of Endless. A save holds the seed nowhere else."""
    return plain_seed(level.name.removeprefix(_NAMED)) if level.name.startswith(_NAMED) else ""
