"""The named colours of a pack's `palette.toml`."""

import re
from collections.abc import Mapping
from pathlib import Path

from game.base.problems import nearest, quoted
from game.content.toml.document import Document
from game.content.toml.table import Table

Palette = Mapping[str, int]

_NEEDED_COLOURS = ("cliff", "turf", "earth", "sky_top", "sky_bottom", "night_top", "night_bottom")
_UNKNOWN = 0xA0A0A0
_HEX = "#[0-9a-fA-F]{6}"


def read_palette(path: Path, base: Palette) -> Palette:
    document = Document.read(path)
    table = Table(document)
    palette = {**base, **{name: read_colour(table, name, {}) for name in table}}
    for name in _NEEDED_COLOURS:
        if name not in palette:
            table.report(name, f'the colour "{name}" is missing, and the land is drawn with it.')
    document.raise_problems()
    return palette


def read_colour(table: Table, key: str, palette: Palette) -> int:
    value = table.raw(key, "")
    if isinstance(value, str) and re.fullmatch(_HEX, value):
        return int(value[1:], 16)
    if not palette:
        table.report(key, f'{key} must be a colour such as "#80a040".')
        return 0
    if isinstance(value, str) and value.strip() and value not in palette and not nearest(value, palette):
        # The names are too many to list.
        table.report(key, f'unknown colour {quoted(value)}. Write one such as "#80a040", or a name in the palette.')
        return 0
    return palette.get(table.choice(key, palette), 0)


def colour_in(name: str, palette: Palette) -> int | None:
    """None if it is neither "#rrggbb" nor a name in the palette."""
    return int(name[1:], 16) if re.fullmatch(_HEX, name) else palette.get(name)


def colour_of(name: str, palette: Palette) -> int:
    """Of "#rrggbb" or a name, as rules give it. A name that has gone with its pack is grey."""
    return int(name[1:], 16) if name.startswith("#") else palette.get(name, _UNKNOWN)
