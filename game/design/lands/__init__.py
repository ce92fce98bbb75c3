"""Frontier levels made from a seed, each on one kind of land."""

from game.design.lands.catalogue import LANDS as LANDS
from game.design.lands.catalogue import Land as Land
from game.design.lands.level import generate_land as generate_land
