"""From a pixel to what is under it."""

from game.picking.ground import pick_ground
from game.picking.hit import Hit

__all__ = ["Hit", "pick_ground"]
