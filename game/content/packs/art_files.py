"""Reading a pack's models, and what is known of its sounds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from threading import Lock

from cachetools import LRUCache, cached

from game.base.problems import InputError, Problem
from game.base.watching import stamps_of
from game.base.zips import name_key
from game.content.looks import ARROW, Look, Use
from game.content.meshes.opening import holds_settings, is_toml
from game.content.meshes.solid_file import read_solids
from game.content.models import Model
from game.content.packs.imports import Budget, Cost, import_models
from game.content.packs.model_files import ModelFile
from game.content.packs.model_names import FOLDER
from game.content.packs.pack import Pack
from game.content.palette import Palette
from game.content.rules import Rules
from game.content.toml.document import Document

SOUND_NAMES = (
    *("place", "remove", "refuse", "order", "shot", "hit", "blast", "dusk", "dawn", "done", "speech"),
    *("upgrade", "rebuild", "boon", "coins", "doors"),
    *("attack_alert", "keep_alarm", "raid_horn"),
    *("torch", "fire", "bolt", "lob", "sizzle", "crash", "windup", "slam", "spear", "heal"),
)
MUSIC_NAMES = ("title", "day", "night")  # each may go on with "-" and anything


@dataclass(frozen=True, eq=False)
class PackModels:
    solids: Mapping[str, Model]
    fitted: Mapping[tuple[str, Use], Model]  # those from other programs' files, for each use that is made of them
    files: tuple[Path, ...]  # that they were read from
    warnings: tuple[Problem, ...]


def load_models(pack: Pack, rules: Rules | None = None) -> PackModels:
    """Those of solids, and the imported ones that landscapes and the rules use, by default the pack's own."""
    looks = list(_looks_shown(pack, rules or pack.rules))
    found = {name: pack.model_files.find(name) for name in (*_always_read(pack), *(look.model for look in looks))}
    files = {name: file for name, file in found.items() if file}
    budget = Budget()
    solids = {}
    problems: list[Problem] = []
    for name, file in files.items():
        try:
            model = solids_in(file, pack.palette)
        except InputError as error:
            problems += error.problems
            continue
        if model:
            solids[name] = model
            forms = (model, *model.variants)
            budget.spend(file.path, Cost(sum(len(part.mesh.faces) for form in forms for part in form.parts)))
    if problems:
        raise InputError(*dict.fromkeys(problems))
    # The game asks for some models, such as "ruin", by itself, and a pack may replace any of them.
    named = {look.model for look in looks}
    looks += [Look(name) for name in _built_in_names(pack) if name not in named]
    uses = list(dict.fromkeys((look.model, look.use) for look in looks if look.model not in solids))
    imports = import_models([(files[name], _with_stature(pack, name, use)) for name, use in uses], budget)
    readings = [each.reading for each in imports]
    return PackModels(
        solids,
        {use: each.model for use, each in zip(uses, imports, strict=True)},
        tuple({file.path: None for file in files.values()} | {path: None for each in readings for path in each.files}),
        tuple(dict.fromkeys(warning for each in readings for warning in each.warnings)),
    )


def _with_stature(pack: Pack, name: str, use: Use) -> Use:
    """So that a brute stays larger than a villager."""
    files = (each.model_files.find(name) for each in reversed(pack.chain) if use.is_unit and each.manifest.built_in)
    if (file := next(filter(None, files), None)) and (replaced := solids_in(file, pack.palette)):
        body = (part for part in replaced.parts if part.motion != "strike")
        return replace(use, stature=max((float(part.mesh.poses[0, :, 1].max()) for part in body), default=0))
    return use


def _looks_shown(pack: Pack, rules: Rules) -> Iterator[Look]:
    """A stand-in takes the place of one whose model is missing."""
    look: Look | None
    scenery = [name for ground in rules.grounds for name in ground.scenery]
    scenery += [name for landscape in pack.landscapes.values() for name in landscape.models]
    for look in (*rules.looks, ARROW, *map(Look, scenery)):
        while look and look.model not in pack.model_files:
            look = look.stand_in
        if look:
            yield look


def _always_read(pack: Pack) -> Iterator[str]:
    """Our own kind of model is small, and a level may name any."""
    for each in pack.chain:
        inner = (name_key(name).split("/") for name in each.manifest.contents.names)
        yield from (
            name.removesuffix(".toml") for *above, name in inner if above == [FOLDER] and name.endswith(".toml")
        )


def _built_in_names(pack: Pack) -> Iterator[str]:
    return _always_read(next(each for each in reversed(pack.chain) if each.manifest.built_in))


def solids_in(file: ModelFile, palette: Palette) -> Model | None:
    """None if it is to be imported. A base's are coloured by the pack's palette too."""
    return _solids(file.path, file.namesake is not None, palette) if is_toml(file.path) else None


def _state(path: Path, has_namesake: bool, palette: Palette) -> tuple[object, ...]:
    return path.absolute(), *stamps_of([path]).values(), has_namesake, frozenset(palette.items())


@cached(LRUCache(1024), _state, Lock())
def _solids(path: Path, has_namesake: bool, palette: Palette) -> Model | None:
    document = Document.read(path)
    return None if holds_settings(document, has_namesake) else read_solids(document, palette)
