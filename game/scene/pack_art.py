"""The art for a game's rules: its pack's, or stand-ins where that is missing or broken."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from threading import Lock

from cachetools import LRUCache, cached

from game.base.folders import data_folder
from game.base.problems import InputError, Problem
from game.content.landscapes import Landscape
from game.content.meshes.solid_file import read_solids
from game.content.packs.art_files import PackModels, load_models
from game.content.packs.finding import built_in_base, pack_from
from game.content.packs.pack import built_in_pack, classic_rules
from game.content.palette import Palette
from game.content.rules import Rules
from game.content.toml.document import Document
from game.scene.art import STAND_IN, Art

_MOST_NAMED = 5


@dataclass(frozen=True)
class PackArt:
    art: Art
    sounds: dict[str, Path]
    music: dict[str, Path]
    notice: str = ""  # of what is missing
    error: InputError | None = None  # which keeps the pack's own art out
    files: tuple[Path, ...] = ()  # that its models were read from


def art_for(rules: Rules) -> PackArt:
    """Raises `InputError` only if the built-in art is broken."""
    error = None
    try:
        if pack := pack_from(rules.origin):
            models = load_models(pack, rules)
            art = _art(pack.palette, models, rules, pack.landscapes)
            notice = " ".join(filter(None, [_missing(art, rules), _first_of(models.warnings)]))
            return PackArt(art, pack.sound_files, pack.music_files, notice, files=models.files)
        notice = f"The pack {rules.origin.name} is not installed, so its art is missing and stand-ins are shown."
    except InputError as broken:
        error = broken
        notice = f"The art of the pack {rules.origin.name} can't be read, so stand-ins are shown."
    base = built_in_base(rules.origin)
    palette = {**base.palette, **{name: colour & 0xFFFFFF for name, colour in rules.origin.colours.items()}}
    art = Art(palette, load_models(base).solids, rules.looks, landscapes=base.landscapes)
    return PackArt(art, base.sound_files, base.music_files, notice, error)


def load_art(rules: Rules | None = None) -> Art:
    """By default for `classic`. A mistake in a file raises `InputError`."""
    found = art_for(rules or classic_rules())
    if found.error:
        raise found.error
    return found.art


@cache
def stand_in_art() -> Art:
    """It shows everything as the stand-in, and takes no time to make."""
    palette = built_in_pack().palette
    model = read_solids(Document.read(data_folder("assets") / "models" / f"{STAND_IN}.toml"), palette)
    return Art(palette, {STAND_IN: model})


def _missing(art: Art, rules: Rules) -> str:
    names = [name for name in rules.models if not art.has_model(name)]
    listed = ", ".join(names[:_MOST_NAMED]) + (" and more" if len(names) > _MOST_NAMED else "")
    return f"Stand-ins are shown for missing models: {listed}." if names else ""


def _first_of(warnings: tuple[Problem, ...]) -> str:
    if not warnings:
        return ""
    more = f" `tilehold check` lists {len(warnings) - 1} more." if warnings[1:] else ""
    return f"{replace(warnings[0], file=Path(warnings[0].file).name)}{more}"


def _state(
    palette: Palette, models: PackModels, rules: Rules, landscapes: Mapping[str, Landscape]
) -> tuple[object, ...]:
    """A model is the same object until its files change."""
    shapes = *models.solids.items(), *models.fitted.items()
    return frozenset(palette.items()), *shapes, rules.looks, rules.grounds, repr(landscapes)


@cached(LRUCache(4), _state, Lock())
def _art(palette: Palette, models: PackModels, rules: Rules, landscapes: Mapping[str, Landscape]) -> Art:
    return Art(palette, models.solids, rules.looks, models.fitted, landscapes)
