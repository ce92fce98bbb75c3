"""The level of Endless: a generated land, and raids that grow until the keep falls."""

from dataclasses import replace

import numpy as np

from game.content.level_text import level_text
from game.content.packs.manifest import DEFAULT_BASE
from game.content.packs.pack import built_in_pack
from game.design.lands.catalogue import LANDS
from game.design.lands.level import make_land
from game.design.lands.raids import bombards, climbs, crushes, flies, is_shielded, runs, shoots, smashes

_SIZE = (52, 52)
_NIGHTS = 40  # the last twenty bring thousands each
_STRENGTH = 0.8  # on the land's own
_EARLY = (runs, shoots, is_shielded)
_LATE = (smashes, bombards, flies, climbs)
_SCORE = {"night": 100, "raider": 1, "income": {"gold": 1}}
_BRIEFING = "The raids grow every night, and never stop. Nights held, raiders beaten and rents all score."


def endless_level(seed: str) -> str:
    """Its text. The seed sets the land, and the order in which the kinds of enemy first come."""
    random = np.random.default_rng([len(seed), *seed.encode(errors="replace")])
    lands = [land for land in LANDS.values() if land.shape]
    land = lands[random.integers(len(lands))]
    roles = [group[place] for group in (_EARLY, _LATE) for place in random.permutation(len(group))]
    land = replace(land, roles=(*roles, crushes), strength=land.strength * _STRENGTH, nights=_NIGHTS)
    terrain, data = make_land(land, _SIZE, random, built_in_pack(DEFAULT_BASE).rules)
    del data["goals"], data["ending"]
    data |= {"name": f"Endless: {seed}", "briefing": _BRIEFING, "rules": {"score": _SCORE}}
    return level_text(terrain, {"pack": DEFAULT_BASE, **data})
