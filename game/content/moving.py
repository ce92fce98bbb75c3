"""What a level must say of its rules and its art to keep them when it is written somewhere else."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from game.base.problems import InputError
from game.content.draft import Draft
from game.content.landscapes import DEFAULT_LANDSCAPE
from game.content.level import Level
from game.content.map_art_source import art_map_files, map_files_in
from game.content.packs.contents import lies_within
from game.content.packs.finding import pack_around, pack_or_its_base, pack_with_id, place_in
from game.content.packs.pack import Pack, built_in_pack
from game.content.palette import Palette
from game.content.tiled.files import MapFiles


def keys_to_carry(level: Level, destination: Path | None) -> dict[str, Any]:
    """The values that `pack`, `rules` and `landscape` must be given there, each in place of any that the level has now.

    A level that a pack lists can't choose another, so there `pack` is not carried, and that pack's kinds stay.
    """
    home = pack_or_its_base(level.rules.origin)
    base = pack_around(destination) if destination else None
    keys: dict[str, Any] = {}
    if not (base and destination and place_in(base, destination) is not None):
        named = level.source.get("pack")
        base = pack_with_id(str(named)) if named else base or built_in_pack()
        if base is None or base.origin != home.origin:
            known = nearest_known_pack(level)
            keys = {} if base and base.origin == known.origin else {"pack": known.id}
            base = known
    return keys | keys_over(level, base)


def keys_over(level: Level, base: Pack) -> dict[str, Any]:
    """The values that `rules` and `landscape` must be given in a level of that pack."""
    return _rules_to_carry(level, base) | _landscape_to_carry(level, base)


def _landscape_to_carry(level: Level, base: Pack) -> dict[str, Any]:
    """One that stays behind with its pack gives way to the nearest of its bases."""
    known = base.rules.landscapes
    if not known or level.landscape in known:
        return {}
    bases: tuple[str, ...] = ()
    with suppress(InputError, KeyError):  # its pack is broken, or has gone
        bases = pack_or_its_base(level.rules.origin).landscapes[level.landscape].bases
    return {"landscape": next(filter(known.__contains__, bases), DEFAULT_LANDSCAPE)}


def _rules_to_carry(level: Level, base: Pack) -> dict[str, Any]:
    """The key `rules`, if its own would not give the same over that base."""
    rules = _differences(level.rules.source, base.rules.source)
    if not _differences(rules, level.source.get("rules")):
        return {}
    return {"rules": _with_colours_spelled(rules, _new_colours(level, base))}


def art_to_carry(draft: Draft) -> MapFiles | None:
    """Of the art map that a copy of the level should name."""
    if draft.imported is None:
        return art_map_files(draft.level)
    return map_files_in(pack_around(Path(draft.file)), Path(draft.file)) if draft.imported.has_art else None


def art_name_at(art_map: Path, destination: Path) -> str:
    """How a level written there names the map, or nothing if that level's pack doesn't hold it."""
    pack = pack_around(destination)
    if pack and not pack.manifest.built_in and not lies_within(art_map, pack.root):
        return ""
    whole = Path(os.path.realpath(art_map.parent), art_map.name)
    with suppress(ValueError):  # on another drive
        return Path(os.path.relpath(whole, os.path.realpath(destination.parent))).as_posix()
    return whole.as_posix()


def nearest_known_pack(level: Level) -> Pack:
    """Its own or a base, that its id finds. An installed copy counts only while it has the same rules."""
    pack = pack_or_its_base(level.rules.origin)
    for each in reversed(pack.chain):
        with suppress(InputError):
            if (known := pack_with_id(each.id)) and known.rules.source == each.rules.source:
                return known
    return pack.chain[0]


def _differences(wanted: dict[str, Any], base: object) -> dict[str, Any]:
    """What gives `wanted` when it is laid over `base`."""
    given = {key.lower(): value for key, value in base.items()} if isinstance(base, dict) else {}
    found: dict[str, Any] = {}
    for key, value in wanted.items():
        old = given.get(key.lower())
        if isinstance(value, dict) and isinstance(old, dict):
            found |= {key: inner} if (inner := _differences(value, old)) else {}
        elif value != old:
            found[key] = value
    return found


def _new_colours(level: Level, base: Pack) -> Palette:
    with suppress(InputError):  # a broken palette doesn't stop a level from being played
        return dict(level.rules.origin.colours.items() - base.palette.items())
    return {}


def _with_colours_spelled(rules: dict[str, Any], palette: Palette) -> dict[str, Any]:
    """The palette stays behind with its pack."""
    spelled = dict(rules)
    for key, value in rules.items():
        if isinstance(value, dict):
            spelled[key] = _with_colours_spelled(value, palette)
        elif key.lower().endswith(("colour", "tint")) and (name := str(value).strip().lower()) in palette:
            spelled[key] = f"#{palette[name]:06x}"
    return spelled
