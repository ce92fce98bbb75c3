"""Levels, rules and models, and where their files are."""

from game.content.level_file import load_level
from game.content.problems import InputError

__all__ = ["InputError", "load_level"]
