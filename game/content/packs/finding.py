"""From a path, an id or a save's note to a pack."""

import os
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from game.base.folders import data_folder, own_packs_folder
from game.base.problems import InputError
from game.content.packs import library
from game.content.packs.contents import has_manifest, lies_within, root_in
from game.content.packs.manifest import DEEPEST_LEVEL, id_of, read_manifest
from game.content.packs.pack import Pack, built_in_pack
from game.content.rules import CLASSIC, PackOrigin


def pack_at(path: Path) -> Pack | None:
    """If the path is a zip, a pack.toml or a folder with one."""
    root = root_in(path)
    return None if root is None else _with_root(root)


def _with_root(root: Path) -> Pack:
    for pack_id, folder in library.BUILT_IN.items():
        if os.path.realpath(root) == os.path.realpath(data_folder("assets") / folder):
            return built_in_pack(pack_id)
    return Pack.of(read_manifest(root))


def pack_with_id(name: str) -> Pack | None:
    manifest = library.manifest_with_id(id_of(name))
    return Pack.of(manifest) if manifest else None


def pack_around(level: Path) -> Pack | None:
    """The built-in pack that lists it, or the one whose pack.toml is nearest above it."""
    if lies_within(level, data_folder("levels")):
        return next((pack for pack in map(built_in_pack, library.BUILT_IN) if place_in(pack, level) is not None), None)
    whole = Path(os.path.abspath(level))  # noqa: PTH100 - a link lies where it is, not where it leads
    for depth, folder in enumerate(whole.parents[: DEEPEST_LEVEL + 1]):
        if has_manifest(folder):
            return _with_root(folder if level.is_absolute() else Path(os.path.normpath(level.parent / ("../" * depth))))
    return None


def place_in(pack: Pack, level: Path) -> int | None:
    """In its order of levels."""
    wanted = os.path.realpath(level)
    return next((place for place, path in enumerate(pack.levels) if os.path.realpath(path) == wanted), None)


def pack_from(origin: PackOrigin) -> Pack | None:
    """None if it has gone. Raises `InputError` if it is there and broken."""
    if origin.is_local and os.path.exists(origin.path):  # noqa: PTH110 - this one never raises
        pack = pack_at(Path(origin.path))
        if pack:
            return pack
    return pack_with_id(origin.id)


def pack_or_its_base(origin: PackOrigin) -> Pack:
    with suppress(InputError):
        if pack := pack_from(origin):
            return pack
    return built_in_base(origin)


def built_in_base(origin: PackOrigin) -> Pack:
    return built_in_pack(origin.built_in if origin.built_in in library.BUILT_IN else CLASSIC)


def listed_packs() -> list[Pack | tuple[Path, InputError]]:
    """Built-in and installed. A broken one is its path and its mistake."""
    return [*map(built_in_pack, library.BUILT_IN), *_read_each(library.installed_paths())]


def own_packs() -> list[Pack | tuple[Path, InputError]]:
    """Those that are being made in the user folder. No id finds them, so they are no base until they are installed."""
    return _read_each(path for path in sorted(own_packs_folder().glob("[!.]*")) if path.is_dir() and has_manifest(path))


def _read_each(paths: Iterable[Path]) -> list[Pack | tuple[Path, InputError]]:
    packs: list[Pack | tuple[Path, InputError]] = []
    for path in paths:
        try:
            packs.append(_with_root(root_in(path) or path))
        except InputError as error:
            packs.append((path, error))
    return packs
