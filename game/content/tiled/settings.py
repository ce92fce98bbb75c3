"""A Tiled map's own properties as a level's keys."""

import re
from pathlib import Path
from typing import Any

from game.base.problems import InputError, Problem, from_newer_release, quoted
from game.content.rules import Rules
from game.content.rules_file import laid_over
from game.content.tiled.marks import lowered
from game.content.tiled.model import Properties
from game.content.tiled.properties import parsed, unescaped
from game.content.toml.document import Document
from game.content.toml.table import Table

MAP_FORMAT = 2  # the value of the property "tilehold"
TEXTS = ("name", "about", "briefing", "ending", "landscape")
TABLES = ("buildings", "units", "raids", "goals", "triggers", "decorations")  # the lists that objects add to
# A resource with one of these names is given in "stock".
MAP_PROPERTIES = (
    *("tilehold", "pack", "rules", "stock", "hints", "survive", "heights_east", "heights_south"),
    *TEXTS,
    *TABLES,
)
_LATER_PROPERTIES = ("briefing", "ending", "landscape", "stock", *TABLES)


class MapSettings:
    """Only a map that asks for it is read `in_full`. Others may use the same words for their own ends."""

    def __init__(self, path: Path, properties: Properties) -> None:
        self._path = path
        self._given = unescaped(lowered(properties))
        digits = re.fullmatch(r"(\d{1,9})(\.0)?", str(self._given.get("tilehold")).strip())
        version = int(digits[1]) if digits else 1
        if version > MAP_FORMAT:
            raise InputError(Problem(str(path), from_newer_release("map", version, MAP_FORMAT)))
        self.is_ours = "tilehold" in self._given
        self.in_full = version == MAP_FORMAT
        self.pack = str(self._given.get("pack") or "")
        self.nights = self._given.get("survive")
        self._read = {key: value for key, value in self._given.items() if self.in_full or key not in _LATER_PROPERTIES}

    def unread(self, chosen_pack: str) -> list[str]:
        keys = [key for key in self._given if key not in self._read]
        return list(map(quoted, [*keys, "pack"] if self.pack and not chosen_pack else keys))

    def rules_over(self, base: Rules) -> Rules:
        """They are needed first, since they say which grounds, objects and resources are the game's."""
        if not self._read.get("rules"):
            return base
        top = Table(Document(str(self._path), {"rules": self._toml("rules")}))
        rules = laid_over(base, top.table("rules"), base.origin)
        top.document.raise_problems()
        return rules

    def level_keys(self, rules: Rules) -> dict[str, Any]:
        read = self._read
        data: dict[str, Any] = {"name": self._path.stem} | {key: str(read[key]) for key in TEXTS if key in read}
        if not data.get("landscape", True):  # as Tiled gives a property that is not filled in
            del data["landscape"]
        if stock := {
            key: read[key] for key in (*rules.resources, "people") if key in read and key not in MAP_PROPERTIES
        }:
            data["stock"] = stock
        for key in filter(read.get, ("stock", "rules", "hints", *TABLES)):
            data[key] = self._toml(key)
            if key in TABLES and not isinstance(data[key], list):
                raise InputError(Problem(str(self._path), f"in its property {quoted(key)}, start each with [[{key}]]."))
        if stock and isinstance(data["stock"], dict):
            data["stock"] = data["stock"] | stock
        return data

    def _toml(self, key: str) -> Any:
        """With its header or without, or as one table in braces."""
        text = str(self._read[key])
        text = f"{key} = {text}" if text.startswith("{") else text
        values = parsed(text, self._path, f"its property {quoted(key)}")
        return values.get(key, values)
