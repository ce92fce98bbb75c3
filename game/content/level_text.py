"""Writing a level's text."""

from typing import Any

import numpy as np

from game.base.arrays import Array
from game.content.grids import HEIGHT_SYMBOLS, ground_legend, ground_symbols
from game.content.toml.writing import section, sections, written
from game.terrain import Terrain

_LISTS = ("buildings", "units", "raids", "goals", "hints", "triggers", "decorations")
# What format 2 added.
_NEWER_KEYS = ("pack", "briefing", "ending", "triggers", "art", "decorations", "landscape")
_NEWER_RULES = ("resources", "grounds")
_NEWER_IN_ENTRIES = {
    "buildings": ("name", "health", "side"),
    "units": ("name", "health", "side"),
    "goals": ("text", "optional", "who", "to"),
    "hints": ("when",),
}
_FIRST_GOALS = ("survive", "stock", "population", "build", "destroy", "reach")


def grid_rows(values: Array, symbols: str) -> list[str]:
    return [row.tobytes().decode("utf-32-le") for row in np.frombuffer(symbols.encode("utf-32-le"), "<u4")[values]]


def colour_rows(colours: Array) -> list[str]:
    return [" ".join(f"{colour & 0xFFFFFF:06x}" if colour else "-" for colour in row) for row in colours.tolist()]


def grid_source(rows: list[str]) -> str:
    return "'''\n" + "\n".join(rows) + "\n'''"


def _oldest_format(data: dict[str, Any]) -> int:
    """So that older releases open what they can, and say why they can't open the rest."""
    newer = [
        *map(data.get, _NEWER_KEYS),
        *(key.lower() in _NEWER_RULES for key in data.get("rules", ())),
        *(
            key.lower() in keys
            for table, keys in _NEWER_IN_ENTRIES.items()
            for entry in data.get(table, ())
            for key in entry
        ),
        *(str(goal.get("kind", "reach")).lower() not in _FIRST_GOALS for goal in data.get("goals", ())),
        *(isinstance(hint.get("until"), dict) for hint in data.get("hints", ())),
    ]
    return 2 if any(newer) else 1


def level_text(terrain: Terrain, data: dict[str, Any]) -> str:
    """A new file. `data` holds the level's other keys."""
    symbols = ground_symbols(terrain.grounds)
    legend = "   ".join(ground_legend(terrain.grounds)).replace("_ void", "_ void (no ground)")
    plain = {key: value for key, value in data.items() if key != "format" and not isinstance(value, dict | list)}
    plain = {"format": _oldest_format(data)} | plain
    text = "".join(f"{key} = {written(value)}\n" for key, value in plain.items())
    text += f"\n[map]\n# {legend}\nground = {grid_source(grid_rows(terrain.ground, symbols))}\n"
    if terrain.heights.any():
        text += (
            f"# One digit (0-9, a-z) a corner\nheights = {grid_source(grid_rows(terrain.heights, HEIGHT_SYMBOLS))}\n"
        )
    if terrain.colours is not None:
        text += f"colours = {grid_source(colour_rows(terrain.colours))}\n"
    text += section("[stock]", data["stock"]) if "stock" in data else ""
    text += "".join(section(f"[[{key}]]", entry) for key in _LISTS for entry in data.get(key, ()))
    return text + (sections(("rules",), data["rules"], depth=2) if data.get("rules") else "")
