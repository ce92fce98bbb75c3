"""The editor's playtests: their panel, and what they show on the map."""

from game.editor.playtesting.part import Playtesting

__all__ = ["Playtesting"]
