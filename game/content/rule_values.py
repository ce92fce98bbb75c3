"""Reading the sorts of value that rules are made of."""

import re

from game.base.problems import nearest, quoted
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.content.toml.table import LARGEST, Table

_LONGEST_LABEL = 100


def read_names(table: Table, needed_key: str = "", most: int = LARGEST, plural: str = "") -> list[str]:
    """Of a table's entries. One without the `needed_key` is taken for a misspelling, if it is near another."""
    names = list(table)
    if len(names) > most:
        table.report(names[most], f"there are {len(names):,} {plural or table.path[-1]}, and the limit is {most}.")
        table.document.raise_problems()
    for name in names:
        if not re.fullmatch(r"[\w-]{1,32}", name):
            table.report(name, f"{quoted(name)} can't name a kind. Use one word of up to 32 letters.")
    whole = {
        n: None for n in names if isinstance(entry := table.raw(n, {}), dict) and needed_key in map(str.lower, entry)
    }
    misspelt = {name: close for name in names if name not in whole and (close := nearest(name, whole))}
    for name, close in misspelt.items():
        message = f'there is no {quoted(name)}. Did you mean "{close}"? A new kind needs {needed_key}.'
        table.report(name, message, code="unknown-kind")
    return [name for name in names if name not in misspelt]


def read_label(table: Table, key: str, default: str) -> str:
    return " ".join(table.text(key, default, longest=_LONGEST_LABEL).split()) or default


def read_colour_name(table: Table, key: str, default: str = "") -> str:
    """A name is looked up only for drawing, so that a save needs no palette."""
    colour = table.text(key, default).strip().lower()
    if re.fullmatch("[0-9a-f]{6}", colour) or not re.fullmatch(r"#[0-9a-f]{6}|[\w-]*", colour):
        table.report(key, f'{key} must be a colour such as "#80a040" or a name in the palette, not {quoted(colour)}.')
        return default
    return colour


def read_length(table: Table, key: str, default: float | None = None, high: float = 32) -> int:
    return round(table.number(key, default, high=high) * SUBTILE)


def read_ticks(table: Table, key: str, high: float = 3600) -> int:
    return round(table.number(key, low=0.05, high=high) * TICKS_PER_SECOND)


def read_speed(table: Table, key: str, high: float) -> int:
    return round(table.number(key, low=0.3, high=high) * SUBTILE / TICKS_PER_SECOND)
