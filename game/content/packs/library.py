"""The packs that are known by their ids: those built in, and those installed in the user folder."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from game.base.folders import data_folder, user_folder
from game.base.problems import InputError
from game.content.packs.contents import root_in
from game.content.packs.manifest import Manifest, read_manifest
from game.content.rules import CLASSIC

# The folder of each under `assets` and `levels`.
BUILT_IN = {CLASSIC: "", "frontier": "frontier"}


def built_in_manifest(pack_id: str) -> Manifest:
    return read_manifest(data_folder("assets") / BUILT_IN[pack_id], data_folder("levels") / BUILT_IN[pack_id])


def installed_paths() -> list[Path]:
    paths = sorted(user_folder("packs").glob("[!.]*"))
    return [path for path in paths if path.suffix.lower() == ".zip" or path.is_dir()]


def known_manifests() -> Iterator[Manifest]:
    """Without those that are broken."""
    yield from map(built_in_manifest, BUILT_IN)
    for path in installed_paths():
        with suppress(InputError):
            yield read_manifest(root_in(path) or path)


def manifest_with_id(pack_id: str) -> Manifest | None:
    return next((manifest for manifest in known_manifests() if manifest.id == pack_id), None)


def shipped_levels() -> dict[str, Path]:
    return {path.stem: path for pack_id in BUILT_IN for path in built_in_manifest(pack_id).levels}
