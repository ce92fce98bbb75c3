"""A table of the level's file as a form sees it: in any spelling, and with any mistakes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.content.toml.table import LARGEST, Table
from game.content.toml.writing import written
from game.editor.toml_data import same
from game.terrain import Tile

Values = dict[KeyPath, Any]  # as a `Change` takes them


@dataclass(frozen=True)
class Node:
    paths: tuple[KeyPath, ...]  # several, for a selection
    data: dict[str, Any]  # by key in lower case
    title: str = ""  # with which the names of its fields begin
    mixed: frozenset[str] = frozenset()  # the keys in which the tables of a selection differ
    doubled: tuple[str, ...] = ()  # the keys that are given twice, in different cases

    @classmethod
    def of(cls, path: KeyPath, table: Any, title: str = "") -> "Node":
        """Whatever is no table counts as an empty one."""
        keys = [key.lower() for key in table] if isinstance(table, dict) else []
        doubled = tuple(key for key in dict.fromkeys(keys) if keys.count(key) > 1)
        return cls((path,), lowered(table), title, doubled=doubled)

    @classmethod
    def of_several(cls, tables: Mapping[KeyPath, Any], keys: Sequence[str], title: str = "") -> "Node":
        first, *others = map(lowered, tables.values())
        mixed = frozenset(key for key in keys if not all(same(first.get(key), other.get(key)) for other in others))
        return cls(tuple(tables), {key: first[key] for key in keys if key in first and key not in mixed}, title, mixed)

    @property
    def path(self) -> KeyPath:
        return self.paths[0]

    def field(self, key: str) -> str:
        """The name of that key's widget."""
        return f"{self.title}: {key.replace('_', ' ')}"

    def inner(self, key: str, title: str = "") -> "Node":
        return Node.of((*self.path, key), self.data.get(key), title or self.title)

    def items(self, key: str, title: str) -> list["Node"]:
        """Of a list of tables, or a table by itself."""
        value = self.data.get(key)
        if isinstance(value, list):
            return [Node.of((*self.path, key, n), item, f"{title}{n + 1}") for n, item in enumerate(value)]
        return [self.inner(key, f"{title}1")] if isinstance(value, dict) else []

    def setting(self, values: Mapping[str, Any]) -> Values:
        return {(*path, key): value for path in self.paths for key, value in values.items()}

    def word(self, key: str) -> str:
        return as_word(self.data.get(key, ""))

    def text(self, key: str) -> str:
        return as_text(self.data.get(key, ""))

    def number(self, key: str) -> float | None:
        return as_number(self.data.get(key))

    def tile(self, key: str) -> Tile | None:
        return Table(Document("", self.data)).tile(key) if key in self.data else None


def lowered(table: Any) -> dict[str, Any]:
    """Like the level reader, it takes the first of any case."""
    found: dict[str, Any] = {}
    for key, value in table.items() if isinstance(table, dict) else ():
        found.setdefault(key.lower(), value)
    return found


def as_word(value: Any) -> str:
    """As names and kinds are compared."""
    return " ".join(str(value).lower().split())


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else written(value)


def as_number(value: Any) -> float | None:
    document = Document("", {"n": value})
    number = Table(document).number("n", low=-LARGEST) if value is not None else None
    return None if document.problems else number
