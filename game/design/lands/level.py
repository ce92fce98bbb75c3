"""From a land's name and a seed to a level's text."""

import tomllib

import numpy as np

from game.content.draft import Draft
from game.content.level_text import level_text
from game.content.packs.pack import Pack, built_in_pack
from game.design.generator import generate_level
from game.design.lands.catalogue import LANDS
from game.terrain import Terrain


def generate_land(
    land: str, size: tuple[int, int], seed: int, landscape: str = "", name: str = "", pack: Pack | None = None
) -> str:
    """`pack` is the one in whose folder it will lie."""
    rules = (pack or built_in_pack("frontier")).rules
    text = generate_level(size, seed)
    data, terrain = tomllib.loads(text), Draft(text, rules).level.terrain
    del data["map"]
    data |= {"name": name or data["name"], "landscape": landscape or LANDS[land].landscape}
    data |= {} if pack else {"pack": "frontier"}
    if land == "blank":
        del data["raids"], data["goals"]
        terrain = Terrain(np.zeros_like(terrain.ground), np.zeros_like(terrain.heights), rules.grounds)
    return level_text(terrain, data)
