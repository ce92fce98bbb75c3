"""Tiles and heights, in integers. These names are for the layers above, and are not public."""

from game.terrain.grid import COLOURED as COLOURED
from game.terrain.grid import MAX_HEIGHT as MAX_HEIGHT
from game.terrain.grid import MAX_SIDE as MAX_SIDE
from game.terrain.grid import MAX_SLOPE as MAX_SLOPE
from game.terrain.grid import SIDES as SIDES
from game.terrain.grid import STEP as STEP
from game.terrain.grid import Changes as Changes
from game.terrain.grid import Terrain as Terrain
from game.terrain.grid import Tile as Tile
from game.terrain.grounds import Ground as Ground
from game.terrain.grounds import GroundKind as GroundKind
from game.terrain.shaping import corners_of as corners_of
from game.terrain.shaping import limit_slopes as limit_slopes
from game.terrain.shaping import middle_of_largest_area as middle_of_largest_area
