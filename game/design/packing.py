"""Starting a pack, zipping it and installing it."""

import io
import os
import re
import shutil
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from game.base.folders import data_folder, user_folder
from game.base.problems import InputError, Problem
from game.base.reading import is_file, read_bytes, read_text
from game.base.writing import make_folder, reporting_failure, write_bytes
from game.base.zips import Zip, name_key
from game.content.map_art_source import art_files_of
from game.content.opening import open_draft
from game.content.packs import library
from game.content.packs.art_files import load_models
from game.content.packs.contents import MANIFEST, Contents, root_in
from game.content.packs.manifest import id_of, read_manifest
from game.content.packs.pack import Pack
from game.content.toml.writing import written

_ALWAYS_PACKED = re.compile(
    r"(pack|rules|palette|landscapes)\.toml|(models|sounds|music)/.*|(readme|licen[cs]e|credits)[^/]*", re.I
)


def start_pack(folder: Path) -> None:
    """A copy of the example, named after the folder, which must be new or empty."""
    refuse_used_folder(folder)
    example = Contents(data_folder("assets") / "example")
    for inner in example.names:
        data = read_bytes(example.root / inner)
        if inner == MANIFEST:
            text = read_text(example.root / inner).replace('"Example"', written(name_for_pack(folder)), 1)
            data = text.encode(errors="replace")
        make_folder((folder / inner).parent)
        write_bytes(folder / inner, data)


def refuse_used_folder(folder: Path) -> None:
    with reporting_failure(folder):
        used = os.path.lexists(folder) and not (folder.is_dir() and all(p.name[0] == "." for p in folder.iterdir()))
    if used:
        raise InputError(Problem(str(folder), "already exists and isn't an empty folder. Choose another name."))


def name_for_pack(path: Path) -> str:
    """After its folder or its zip."""
    name = re.sub(r"(?i)[-_\s]+|\.zip$", " ", Path(os.path.realpath(path)).name).strip()[:50]
    if id_of(name) in ("", *library.BUILT_IN):
        name = f"my {id_of(name) or 'pack'}"
    return name[0].upper() + name[1:]


def zipped(pack: Pack) -> bytes:
    """With the files that it needs, and its readme, licence and credits. The same files give the same bytes."""
    contents = pack.manifest.contents
    needed = list(pack.levels)
    for level in pack.levels:
        draft = open_draft(level)
        needed += filter(is_file, draft.imported.files if draft.imported else art_files_of(draft.level))
        needed += filter(is_file, load_models(pack, draft.level.rules).files)
    roots = pack.root, pack.root.resolve()  # an art map is found by way of the second
    keys = {name_key(os.path.relpath(path, root)) for path in needed for root in roots}
    names = (name for name in contents.names if name_key(name) in keys or _ALWAYS_PACKED.fullmatch(name))
    return zip_of(pack.path, pack.id, {name: read_bytes(path) for name in names if (path := contents.find(name))})


def zip_of(path: Path, pack_id: str, files: Mapping[str, bytes]) -> bytes:
    """`path` is for messages."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        for name in sorted(files):
            entry = zipfile.ZipInfo(f"{pack_id}/{name}")
            entry.external_attr = 0o644 << 16
            file.writestr(entry, files[name], zipfile.ZIP_DEFLATED)
    Zip(path, data.getvalue())  # raises if it is past a limit
    return data.getvalue()


def install(pack: Pack) -> tuple[Path, Path | None]:
    """Returns where it is, and where the pack that it replaces is kept. A broken one raises `InputError`."""
    if pack.manifest.built_in:
        raise InputError(Problem(pack.id, "is built in, so there is nothing to install."))
    for level in pack.levels:
        open_draft(level).sound_level()
    load_models(pack)
    data = zipped(pack)
    target = user_folder("packs") / f"{pack.id}.zip"
    make_folder(target.parent)
    earlier = [path for path in library.installed_paths() if path == target or _id_at(path) == pack.id]
    kept = None
    with reporting_failure(target):
        if earlier == [target] and target.read_bytes() == data:
            return target, None
        for path in earlier:
            kept = _keep_aside(path, copy=path == target)
    write_bytes(target, data)
    return target, kept


def _id_at(path: Path) -> str | None:
    with suppress(InputError):
        return read_manifest(root_in(path) or path).id
    return None


def _keep_aside(path: Path, copy: bool) -> Path:
    folder = user_folder("replaced-packs")
    make_folder(folder)
    names = (folder / f"{path.stem}-{number}{path.suffix}" for number in range(1, 10**6))
    aside = next(name for name in names if not os.path.lexists(name))
    return Path(shutil.copy(path, aside) if copy else shutil.move(path, aside))
