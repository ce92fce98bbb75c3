"""One edit of a level, which is one undo."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from game.content.toml.positions import KeyPath
from game.terrain import Terrain


@dataclass(frozen=True)
class Change:
    """Every path is one of the level as it was before."""

    terrain: Terrain | None = None  # of any size, with the level's own grounds
    values: Mapping[KeyPath, Any] = field(default_factory=dict)  # None removes a key; a table is changed key by key
    added: Mapping[str, Sequence[dict[str, Any]]] = field(default_factory=dict)  # to the end of each list
    swapped: tuple[KeyPath, KeyPath] | None = None  # two items of one list, which take their comments along
    removed: Collection[KeyPath] = ()  # entries, or parts of a goal; a condition goes with the last of its parts
