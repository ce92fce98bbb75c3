"""The command line: parses, calls and prints."""

from game.cli.main import main

__all__ = ["main"]
