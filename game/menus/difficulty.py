"""Choosing how hard the campaign and Endless are."""

from game.shell.records import DIFFICULTIES
from game.shell.shell import Shell


def choose_difficulty(shell: Shell, name: str) -> None:
    shell.settings.difficulty = name
    shell.preferences.keep()


def describe_difficulty(name: str) -> str:
    more = DIFFICULTIES[name] - 100
    return f"Raids are {abs(more)}% {'larger' if more > 0 else 'smaller'}." if more else "Raids are their usual size."
