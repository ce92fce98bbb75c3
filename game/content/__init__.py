"""Levels, rules and models, and where their files are."""

from game.content.opening import load_level
from game.content.problems import InputError

__all__ = ["InputError", "load_level"]
