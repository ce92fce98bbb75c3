"""The art for a game's rules: its pack's, or stand-ins where that is missing or broken."""

from dataclasses import dataclass
from pathlib import Path
from threading import Lock

from cachetools import LRUCache, cached

from game.base.problems import InputError
from game.base.watching import stamps_of
from game.content.models import Model
from game.content.packs.art_files import art_files, load_models
from game.content.packs.finding import built_in_base, pack_from
from game.content.packs.pack import Pack, classic_rules
from game.content.palette import Palette
from game.content.rules import Rules
from game.scene.art import Art

_MOST_NAMED = 5


@dataclass(frozen=True)
class PackArt:
    art: Art
    sounds: dict[str, Path]
    music: dict[str, Path]
    notice: str = ""  # of what is missing
    error: InputError | None = None  # which keeps the pack's own art out


def art_for(rules: Rules) -> PackArt:
    """Raises `InputError` only if the built-in art is broken."""
    error = None
    try:
        if pack := pack_from(rules.origin):
            art = _art(pack, rules)
            return PackArt(art, pack.sound_files, pack.music_files, _missing(art, rules))
        notice = f"The pack {rules.origin.name} is not installed, so its art is missing and stand-ins are shown."
    except InputError as broken:
        error = broken
        notice = f"The art of the pack {rules.origin.name} can't be read, so stand-ins are shown."
    base = built_in_base(rules.origin)
    palette, models = _palette_and_models(base)
    palette = {**palette, **{name: colour & 0xFFFFFF for name, colour in rules.origin.colours.items()}}
    return PackArt(Art(palette, models, rules.looks), base.sound_files, base.music_files, notice, error)


def load_art(rules: Rules | None = None) -> Art:
    """By default for `classic`. A mistake in a file raises `InputError`."""
    found = art_for(rules or classic_rules())
    if found.error:
        raise found.error
    return found.art


def _missing(art: Art, rules: Rules) -> str:
    names = [name for name in rules.models if not art.has_model(name)]
    listed = ", ".join(names[:_MOST_NAMED]) + (" and more" if len(names) > _MOST_NAMED else "")
    return f"Stand-ins are shown for missing models: {listed}." if names else ""


def _state_of_files(pack: Pack) -> tuple[object, ...]:
    return tuple(stamps_of(art_files(pack)).items())


@cached(LRUCache(4), lambda pack, rules: (_state_of_files(pack), rules.looks, rules.grounds), Lock())
def _art(pack: Pack, rules: Rules) -> Art:
    return Art(*_palette_and_models(pack), rules.looks)


@cached(LRUCache(4), _state_of_files, Lock())
def _palette_and_models(pack: Pack) -> tuple[Palette, dict[str, Model]]:
    return pack.palette, load_models(pack)
