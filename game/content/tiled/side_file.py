"""The file beside a map in which a designer says what its layers and tiles mean, and which landscape it has."""

import json
import os
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from game.base.folders import side_file_of
from game.base.problems import nearest, quoted
from game.base.reading import is_file
from game.content.tiled.files import MapFiles
from game.content.tiled.model import SUFFIXES, Layer, TiledMap, Tileset
from game.content.toml.document import Document
from game.content.toml.positions import find_pieces
from game.content.toml.table import Table
from game.content.toml.writing import dotted_key, written_key
from game.terrain import MAX_HEIGHT

MAX_TILES_NAMED = 100_000
ART = ("flat", "upright", "hidden")

_RANGE = re.compile(r"\s*([0-9]{1,9})\s*(?:-\s*([0-9]{1,9})\s*)?")
_MOST_NAMES_SHOWN = 12
_KEY_LENGTHS = {"layers": 3, "tiles": 4}  # of a whole line


@dataclass(frozen=True)
class Said:
    """None where the file says nothing."""

    blocks: bool | None = None
    ground: int | None = None
    height: int | None = None
    blocks_outside: bool | None = None
    ignore: bool | None = None
    art: str | None = None  # one of `ART`

    def over(self, other: "Said") -> "Said":
        return Said(**{key: getattr(other, key) if value is None else value for key, value in vars(self).items()})


_NOTHING = Said()


class SideFile:
    """It says nothing if it is absent, and raises `InputError` if it has mistakes."""

    def __init__(
        self, files: MapFiles, tiled: TiledMap, grounds: Mapping[str, int], landscapes: Collection[str]
    ) -> None:
        self.path = files.side_file()
        self.landscape = ""
        self._grounds = grounds
        self._layer_names = Counter(layer.name.lower() for layer in tiled.layers)
        self._tilesets = dict.fromkeys(
            [*tiled.tilesets.values(), *(thing.tile[0] for thing in tiled.objects if thing.tile)]
        )
        self._layers: dict[str, Said] = {}
        self._tiles: dict[tuple[str, int | str], Said] = {}
        self._tiles_named = 0
        seen = Counter[str]()
        self._tileset_ordinals = {}
        for tileset in self._tilesets:
            seen[tileset.name.lower()] += 1
            self._tileset_ordinals[tileset] = seen[tileset.name.lower()]
        self._tileset_names = seen
        present = is_file(self.path) or os.path.exists(self.path)  # noqa: PTH110 - this one never raises
        self.misnamed = [] if present else _misnamed_beside(files.map, files.neighbours())
        if present:
            top = Table(Document.read(self.path))
            _refuse_lines_under_headers(top.document)
            self._read_layers(top.table("layers"), tiled.layers)
            self._read_tilesets(top.table("tiles"))
            self.landscape = top.choice("landscape", landscapes, "") if landscapes else top.text("landscape", "")
            top.finish()
            top.document.raise_problems()

    def of_layer(self, layer: Layer) -> Said:
        """With what is said of its groups."""
        said = _NOTHING
        for each in (*layer.parents, layer):
            for key in _keys(each.name, each.ordinal):
                said = self._layers[key].over(said) if key in self._layers else said
        return said

    def of_tile(self, tileset: Tileset, number: int) -> Said:
        said = _NOTHING
        for which in ("*", tileset.info(number).type.lower(), number):
            for key in _keys(tileset.name, self._tileset_ordinals[tileset]):
                said = self._tiles[key, which].over(said) if (key, which) in self._tiles else said
        return said

    def layer_line(self, layer: Layer, setting: str) -> str:
        """A whole line, which can be added to the file."""
        return f"`layers.{_key(layer.name, layer.ordinal, self._layer_names)}.{setting}`"

    def tiles_line(self, tileset: Tileset, numbers: Iterable[int], setting: str) -> str:
        runs = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
        ranges = [[number for _, number in run] for _, run in runs]
        which = ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in ranges)
        return f"`{self.tileset_key(tileset)}.{written_key(which)}.{setting}`"

    def tileset_key(self, tileset: Tileset) -> str:
        return f"tiles.{_key(tileset.name, self._tileset_ordinals[tileset], self._tileset_names)}"

    def _read_layers(self, table: Table, layers: list[Layer]) -> None:
        named: dict[str, list[Layer]] = {}
        for layer in layers:
            for key in _keys(layer.name, layer.ordinal):
                named.setdefault(key, []).append(layer)
        for key in table:
            if key not in named:
                _report_unknown(table, key, "the map has no layer", [layer.name for layer in layers])
                continue
            entry = _entry(table, key)
            self._layers[key] = _said(entry, self._grounds, "blocks", "blocks_outside", "ignore")
            for setting in ("ground", "height"):
                if setting in entry and not any(layer.kind in ("tilelayer", "group") for layer in named[key]):
                    entry.report(setting, f"only tile layers can have a {setting}, and {quoted(key)} is not one.")

    def _read_tilesets(self, table: Table) -> None:
        named: dict[str, list[Tileset]] = {}
        for tileset, ordinal in self._tileset_ordinals.items():
            for key in _keys(tileset.name, ordinal):
                named.setdefault(key, []).append(tileset)
        for key in table:
            if key in named:
                self._read_tiles(table.table(key), key, named[key])
            else:
                _report_unknown(table, key, "the map has no tileset", [tileset.name for tileset in self._tilesets])

    def _read_tiles(self, table: Table, name: str, tilesets: list[Tileset]) -> None:
        classes = {info.type.lower(): info.type for one in tilesets for info in one.tiles.values() if info.type}
        counted = all(tileset.count for tileset in tilesets)
        last = max(max([tileset.count - 1, *tileset.tiles]) for tileset in tilesets) if counted else None
        for key in table:
            ranges = [_RANGE.fullmatch(part) for part in key.split(",")]
            chosen: list[int | str] = []
            if all(ranges):
                chosen += self._numbers(table, key, list(filter(None, ranges)), last)
            elif key == "*" or key in classes:
                chosen.append(key)
            else:
                close = nearest(key, classes)
                advice = 'Name tiles by their class, by their ids, as in "4,7-9", or all of them by "*".'
                advice = f'Did you mean "{classes[close]}"?' if close else advice
                table.report(key, f"the tileset {quoted(name)} has no tiles called {quoted(key)}. {advice}")
                continue
            said = _said(_entry(table, key), self._grounds, "blocks")
            for which in chosen:
                self._tiles[name, which] = said.over(self._tiles.get((name, which), _NOTHING))

    def _numbers(self, table: Table, key: str, ranges: list[re.Match[str]], last: int | None) -> list[int]:
        ends = [sorted((int(match[1]), int(match[2] or match[1]))) for match in ranges]
        highest = max(high for _, high in ends)
        if last is not None and highest > last:
            table.report(key, f"there is no tile {highest} in this tileset. Its ids run from 0 to {last}.")
            return []
        self._tiles_named += sum(high - low + 1 for low, high in ends)
        if self._tiles_named > MAX_TILES_NAMED:
            table.report(key, f'this names more than the limit of {MAX_TILES_NAMED:,} tiles. Use a class, or "*".')
            table.document.raise_problems()
        return [number for low, high in ends for number in range(low, high + 1)]


def _misnamed_beside(map_path: Path, neighbours: list[Path]) -> list[Path]:
    """Files whose names are nearly that of the map's side file. A backup, as in .toml.bak, is put aside on purpose."""
    nearly = re.compile(rf"{re.escape(map_path.stem)}(\.\w+)?[._ -]tilehold(\.(toml|tml|txt))*", re.I)
    nearby = [path for path in neighbours if path.name.lower().startswith(map_path.stem.lower())]
    taken = {side_file_of(path) for path in nearby if path.suffix.lower() in SUFFIXES}  # by other maps
    return sorted(path for path in nearby if nearly.fullmatch(path.name) and path not in taken)


def _refuse_lines_under_headers(document: Document) -> None:
    """A whole line, added at the end of the file, becomes part of the last header's table."""
    headers = [piece for piece in find_pieces(document.text or "")[1:] if piece.header]
    paths = {header.path for header in headers}
    for header in headers:
        for line in header.items:
            key = line.path[len(header.path) :]
            whole = len(key) == _KEY_LENGTHS.get(str(key[0]).lower())
            if not whole or len(line.path) == _KEY_LENGTHS.get(str(line.path[0]).lower()):
                continue
            advice = f"Move it above {'that' if header is headers[0] else 'the first'} header."
            for length in range(1, len(key)):
                if key[:length] in paths:  # TOML lets no key above a header add to its table
                    advice = f"Write only {dotted_key(key[length:])} as its key, under [{dotted_key(key[:length])}]."
            message = f"this line is read as part of [{dotted_key(header.path)}]. {advice}"
            document.report_at(line.key, message, None, "unknown-key")
    document.raise_problems()


def _keys(name: str, ordinal: int) -> tuple[str, str]:
    """The one for all of that name, and the one for this alone."""
    return name.lower(), f"{name.lower()}#{ordinal}"


def _key(name: str, ordinal: int, names: Counter[str]) -> str:
    key = f"{name}#{ordinal}" if names[name.lower()] > 1 else name
    return written_key(key) if key.isprintable() else json.dumps(key)


def _entry(table: Table, key: str) -> Table:
    if isinstance(table.raw(key), dict):
        return table.table(key)
    example = ".".join(map(written_key, (*table.path_to(key), "blocks")))
    table.report(key, f"say what {quoted(key)} means, as in {example} = true.")
    return Table(table.document, {}, table.path_to(key))


def _said(entry: Table, grounds: Mapping[str, int], *flags: str) -> Said:
    given = {key: entry.flag(key) for key in flags if key in entry}
    said = Said(
        blocks=given.get("blocks"),
        ground=grounds.get(entry.choice("ground", grounds, "")),
        height=entry.integer("height", high=MAX_HEIGHT) if "height" in entry else None,
        blocks_outside=given.get("blocks_outside"),
        ignore=given.get("ignore"),
        art=entry.choice("art", ART, "") or None,
    )
    if said.blocks and said.blocks_outside:
        entry.report("blocks_outside", "with both blocks and blocks_outside nothing can be walked on. Remove one.")
    entry.finish()
    return said


def _report_unknown(table: Table, key: str, lack: str, names: list[str]) -> None:
    spellings = {name.lower(): name for name in names}
    close = nearest(key, spellings)
    listed = ", ".join(map(quoted, list(spellings.values())[:_MOST_NAMES_SHOWN])) or "none"
    listed += " and others" if len(spellings) > _MOST_NAMES_SHOWN else ""
    advice = f"It has {listed}." if close is None else f'Did you mean "{spellings[close]}"?'
    table.report(key, f"{lack} {quoted(table.path_to(key)[-1])}. {advice}", code="unknown-kind")
