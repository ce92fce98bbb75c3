"""Imports the models of a pack that a game uses, and keeps each until one of its files changes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Lock

from cachetools import LRUCache

from game.base.problems import InputError, Problem
from game.base.texture import Texture
from game.base.watching import Stamps, stamps_of
from game.content.looks import Use
from game.content.meshes.importing import Plan, imported, plan
from game.content.meshes.opening import Opened, open_model
from game.content.models import Model
from game.content.packs.model_files import ModelFile
from game.content.packs.named_files import file_named

MAX_TRIANGLES = 1_000_000
MAX_TEXELS = 50_000_000
MAX_POSED_VERTICES = 10_000_000


@dataclass(frozen=True, eq=False)
class Reading:
    """The files that a model was read from."""

    files: tuple[Path, ...]  # also those that are missing
    stamps: Stamps
    listing: list[str] | None  # of the pack, if one was missing: it may turn up in another case
    warnings: tuple[Problem, ...]

    def is_current(self, file: ModelFile) -> bool:
        return stamps_of(self.files) == self.stamps and (self.listing is None or self.listing == file.contents.names)


@dataclass(frozen=True, eq=False)
class Cost:
    triangles: int
    posed_vertices: int = 0
    textures: frozenset[Texture] = frozenset()


@dataclass(frozen=True, eq=False)
class Import:
    model: Model
    reading: Reading
    cost: Cost


class Budget:
    """What all of a pack's models may cost."""

    def __init__(self) -> None:
        self._triangles = self._posed_vertices = 0
        self._textures: set[Texture] = set()

    def spend(self, path: Path, cost: Cost) -> None:
        self._triangles += cost.triangles
        self._posed_vertices += cost.posed_vertices
        self._textures |= cost.textures
        texels = sum(texture.pixels[..., 0].size for texture in self._textures)
        for spent, most, what in (
            (self._triangles, MAX_TRIANGLES, "triangles. Simplify the models, or use fewer"),
            (texels, MAX_TEXELS, "pixels of texture. Make the images smaller"),
            (self._posed_vertices, MAX_POSED_VERTICES, "vertices in animation frames. Simplify the models that move"),
        ):
            if spent > most:
                raise InputError(Problem(str(path), f"takes the pack past the limit of {most:,} {what}."))


_kept = LRUCache[object, Import](256)
_lock = Lock()


def open_in_pack(file: ModelFile) -> tuple[Opened, Reading]:
    files = dict.fromkeys(filter(None, (file.path, file.namesake)))
    stamps = stamps_of(files)  # taken before reading, so that a save meanwhile is noticed

    def find(holder: Path, written: str, what: str) -> Path:
        path = file_named(file.contents, file.path, holder, written, what)
        if path not in files:
            files[path] = None
            stamps.update(stamps_of([path]))
        return path

    opened = open_model(file.path, file.namesake, find)
    listing = file.contents.names if len(stamps) < len(files) else None
    return opened, Reading(tuple(files), stamps, listing, opened.source.warnings)


def import_models(wanted: Iterable[tuple[ModelFile, Use]], budget: Budget) -> list[Import]:
    """All are read and counted before any is worked on, so that too much is refused quickly."""
    keys = []
    key: object
    done: dict[object, Import] = {}
    planned: dict[object, tuple[Plan, Reading, Cost]] = {}
    problems: list[Problem] = []
    open_once = cache(open_in_pack)  # a file may have several uses
    for file, use in wanted:
        keys.append(key := (file.path, file.path.absolute(), file.namesake, use))
        if key in done or key in planned:
            continue
        with _lock:
            kept = _kept.get(key)
        if kept and kept.reading.is_current(file):
            done[key] = kept
        else:
            try:
                opened, reading = open_once(file)
            except InputError as error:
                problems += error.problems
                continue
            made = plan(opened, use)
            planned[key] = made, reading, cost_of(made)
        budget.spend(file.path, done[key].cost if key in done else planned[key][2])
    if problems:
        raise InputError(*dict.fromkeys(problems))
    for key, (made, reading, cost) in planned.items():
        done[key] = Import(imported(made), reading, cost)
        with _lock:
            _kept[key] = done[key]
    return [done[key] for key in keys]


def cost_of(made: Plan) -> Cost:
    return Cost(made.triangles, made.posed_vertices, frozenset(p.texture for p in made.pieces if p.texture))
