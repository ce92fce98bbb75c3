"""Findings at their place in a file."""

from dataclasses import replace

from game.base.problems import Problem
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.terrain import Tile

ERROR = "error"
WARNING = "warning"


def as_written(document: Document, path: KeyPath) -> KeyPath:
    """As much of a path as the document has, with the keys in its own case."""
    found: list[str | int] = []
    value: object = document.data
    for step in path:
        if isinstance(value, dict) and (keys := [key for key in value if key.lower() == step]):
            found.append(keys[0])
            value = value[keys[0]]
        elif isinstance(value, list) and isinstance(step, int) and step < len(value):
            found.append(step)
            value = value[step]
        else:
            break
    return tuple(found)


def finding_at(
    document: Document, path: KeyPath, code: str, message: str, tile: Tile | None = None, severity: str = ERROR
) -> Problem:
    offset = document.span(as_written(document, path)).start
    return replace(document.problem_at(offset, message, tile, code), severity=severity)
