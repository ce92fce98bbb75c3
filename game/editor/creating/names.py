"""Names for new files and packs, which never take the place of another."""

import os
from collections.abc import Collection, Iterator
from itertools import count
from pathlib import Path

from game.base.problems import InputError, Problem, quoted
from game.content.packs.finding import own_packs
from game.content.packs.library import BUILT_IN
from game.content.packs.manifest import OWN_FILES, id_of
from game.content.packs.pack import Pack
from game.record.slots import file_stem

_LONGEST = 40  # leaves room for a number in a file's name and in a pack's id


def _numbered(name: str, joint: str) -> Iterator[str]:
    yield name
    yield from (f"{name}{joint}{number}" for number in count(2))


def free_path(folder: Path, name: str, suffix: str = "", taken: Collection[str] = ()) -> Path:
    """It differs in more than case from all that is there. `taken` are further stems to avoid."""
    used = {*OWN_FILES, *(path.name.lower() for path in folder.glob("*")), *(stem.lower() + suffix for stem in taken)}
    stem = file_stem(id_of(name.replace("'", ""))[:_LONGEST].rstrip("-") or "untitled")
    paths = (folder / f"{each}{suffix}" for each in _numbered(stem, "-"))
    return next(path for path in paths if path.name not in used and not os.path.lexists(path))


def free_level_path(folder: Path, name: str, pack: Pack | None) -> Path:
    return free_path(folder, name, ".toml", [path.stem for path in pack.levels] if pack else ())


def free_pack_name(name: str, base: Pack) -> str:
    taken = _taken_ids(base, None)
    name = name[:_LONGEST].strip() if id_of(name[:_LONGEST]) else "My pack"
    return next(each for each in _numbered(name, " ") if id_of(each) not in taken)


def require_pack_name(name: str, base: Pack, renamed: Pack | None = None) -> None:
    """Progress and installing go by a pack's id, so two of one's own must not share one."""
    if not id_of(name):
        raise InputError(Problem("Name", "give the pack a name, with a letter or a digit in it."))
    if owner := _taken_ids(base, renamed).get(id_of(name)):
        raise InputError(Problem("Name", f"{owner} is called {quoted(name)} already. Choose another name."))


def _taken_ids(base: Pack, but: Pack | None) -> dict[str, str]:
    own = {pack.id for pack in own_packs() if isinstance(pack, Pack)} - {but.id if but else ""}
    return (
        dict.fromkeys(own, "a pack of yours")
        | {pack.id: "its base" for pack in base.chain}
        | dict.fromkeys(BUILT_IN, "a built-in pack")
    )
