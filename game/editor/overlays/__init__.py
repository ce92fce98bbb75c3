"""The editor's overlays: facts about the level, drawn on the ground near the view."""

from game.editor.overlays.catalogue import OVERLAYS
from game.editor.overlays.part import Overlays

__all__ = ["OVERLAYS", "Overlays"]
