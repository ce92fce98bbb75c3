"""Making packs, and putting levels into them. No file that is there is ever replaced."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from game.base.problems import InputError, Problem
from game.base.reading import is_file, read_bytes
from game.base.writing import make_folder, write_bytes
from game.content.draft import Draft
from game.content.moving import art_to_carry, keys_over
from game.content.opening import open_draft
from game.content.packs.contents import MANIFEST, lies_within
from game.content.packs.finding import place_in
from game.content.packs.manifest import read_manifest
from game.content.packs.pack import Pack
from game.content.rules import CLASSIC
from game.content.tiled.importing import is_tiled
from game.content.toml.writing import written
from game.design.art_copying import copy_art_beside, name_in_pack, write_files
from game.editor.creating.manifest_edits import list_level, require_room_for, set_keys
from game.editor.creating.names import free_level_path, free_path
from game.editor.open_level import OpenLevel
from game.editor.toml_edits import text_with_keys


def start_pack(folder: Path, name: str, base: Pack, level_name: str, text: str) -> Path:
    """In a new folder within `folder`. Returns its one level."""
    root = free_path(folder, name)
    level = free_level_path(root, level_name, None)
    write_files(root, {level.name: text.encode(), MANIFEST: _manifest(name, base, [level.name])})
    return level


def _manifest(name: str, base: Pack, levels: Sequence[str]) -> bytes:
    lines = [
        f"name = {written(' '.join(name.split()))}",
        f"base = {written(base.id)}  # whose rules and art it starts from",
        f"levels = {written(list(levels))}  # in the order they are played",
    ]
    return "".join(f"{line}\n" for line in lines).encode(errors="replace")


def add_new_level(pack: Pack, path: Path, text: str) -> None:
    require_room_for(pack, path)
    with _removed_on_failure(path):
        make_folder(path.parent)
        write_bytes(path, text.encode(errors="replace"))
        list_level(pack, path)


@contextmanager
def _removed_on_failure(new_file: Path) -> Iterator[None]:
    try:
        yield
    except InputError:
        with suppress(OSError):
            new_file.unlink()
        raise


def add_file(pack: Pack, source: Path) -> Path:
    """One from outside is copied in, with the rules and the art that it had. Returns what is listed."""
    if place_in(pack, source) is not None:
        raise InputError(Problem(pack.name, f"already lists {source.name}."))
    draft = open_draft(source)
    assert draft.level
    if lies_within(source, pack.root) and pack.manifest.contents.find(name_in_pack(source, pack.root)):
        list_level(pack, source)
        return source
    path = free_level_path(pack.root, source.stem, pack)
    require_room_for(pack, path)
    add_new_level(pack, path, _text_in(pack, path, draft))
    return path


def _text_in(pack: Pack, path: Path, draft: Draft) -> str:
    chose_no_rules = draft.imported and not draft.imported.is_ours and draft.rules.origin.id == CLASSIC
    keys: dict[str, Any] = {"pack": None} | ({} if chose_no_rules else keys_over(draft.level, pack))
    if art := art_to_carry(draft):
        keys["art"] = copy_art_beside(art, path, pack.manifest.contents) if is_file(art.map) else None
    return text_with_keys(draft.text, keys)


def pack_of_level(folder: Path, name: str, base: Pack, level: OpenLevel) -> None:
    """The level is saved into a new pack, and is edited there from now on. Its old file stays as it was."""
    level.save(start_pack(folder, name, base, level.draft.stem, level.draft.text))


def copy_pack(folder: Path, name: str, pack: Pack, level: OpenLevel) -> Path:
    """A built-in pack becomes the copy's base. Returns the open level's place there, which gets its unsaved work."""
    root = free_path(folder, name)
    if pack.manifest.built_in:
        shelf = pack.levels[0].parent
        names = {path: name_in_pack(path, shelf) for path in pack.levels}
        files = {inner: read_bytes(path) for path, inner in names.items()}
        files[MANIFEST] = _manifest(name, pack, list(names.values()))
    else:
        shelf, contents = pack.root, pack.manifest.contents
        files = {inner: read_bytes(path) for inner in contents.names if (path := contents.find(inner))}
    write_files(root, files)
    copy = Pack.of(read_manifest(root))
    if copy.name != name:
        set_keys(copy, {"name": name})
    assert level.path
    path = root / name_in_pack(level.path, shelf)
    if not is_tiled(path):
        level.save(path)
    return path
