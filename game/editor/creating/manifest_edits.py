"""Changes to a `pack.toml`, which keep its comments, its encoding and its line endings."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from game.base.problems import InputError, Problem, quoted
from game.base.reading import decode_text, encode_like, read_bytes
from game.base.writing import write_bytes
from game.content.packs.contents import MANIFEST
from game.content.packs.manifest import MAX_LEVELS, read_manifest
from game.content.packs.pack import Pack
from game.content.toml.positions import find_pieces
from game.design.art_copying import name_in_pack
from game.editor.splices import Splice, spliced
from game.editor.toml_edits import Editable, text_with_keys

_LEVELS = ("levels",)
_LONE_ITEM = re.compile(r"([ \t]*,)?(?P<comment>[ \t]*(#.*)?)$", re.M)


def set_keys(pack: Pack, keys: Mapping[str, str]) -> None:
    """An empty one is taken out."""
    _rewrite(pack.root, lambda text: text_with_keys(text, {key: value or None for key, value in keys.items()}))


def list_level(pack: Pack, level: Path) -> None:
    """As its last. The file must be there."""
    name = name_in_pack(level, pack.root)
    require_room_for(pack, level)

    def change(text: str) -> str:
        manifest = Editable(text)
        levels = manifest.get(_LEVELS)
        return manifest.append("levels", [name]) if isinstance(levels, list) else manifest.set(_LEVELS, [levels, name])

    _rewrite(pack.root, change)


def require_room_for(pack: Pack, level: Path) -> None:
    levels = read_manifest(pack.root).levels
    if len(levels) >= MAX_LEVELS:
        raise InputError(Problem(pack.name, f"already has the limit of {MAX_LEVELS} levels."))
    if level.stem.lower() in (each.stem.lower() for each in levels):
        raise InputError(Problem(pack.name, f"already has a level called {quoted(level.stem)}."))


def unlist_level(pack: Pack, level: Path) -> None:
    place, count = _place_now(pack, level)
    if count == 1:
        raise InputError(Problem(pack.name, "needs a level. Add another first."))
    _rewrite(pack.root, lambda text: Editable(text).remove([(*_LEVELS, place)]))


def move_level(pack: Pack, level: Path, step: int) -> None:
    """Past its neighbour."""
    place, count = _place_now(pack, level)
    if 0 <= place + step < count:
        _rewrite(pack.root, lambda text: _swapped(text, *sorted((place, place + step))))


def _place_now(pack: Pack, level: Path) -> tuple[int, int]:
    """And how many there are. Another program may just have changed the list."""
    levels = read_manifest(pack.root).levels
    if level not in levels:
        raise InputError(Problem(pack.name, f"no longer lists {level.name}."))
    return levels.index(level), len(levels)


def _swapped(text: str, first: int, second: int) -> str:
    """A comment at the end of a level's own line goes with it."""
    listed = next(piece for piece in find_pieces(text) if [str(key).lower() for key in piece.path] == ["levels"])
    items = listed.items[first], listed.items[second]
    spans = [[(item.start, item.end) for item in items]]
    rests = [_LONE_ITEM.match(text, item.end) for item in items]
    if all(rests):
        spans.append([rest.span("comment") for rest in rests if rest])
    splices = (Splice(*here, text[slice(*there)]) for pair in spans for here, there in (pair, pair[::-1]))
    return spliced(text, splices)


def _rewrite(root: Path, change: Callable[[str], str]) -> None:
    """A change that would break the pack is taken back."""
    path = read_manifest(root).contents.find(MANIFEST) or root / MANIFEST
    before = read_bytes(path)
    write_bytes(path, encode_like(change(decode_text(path, before)), before))
    try:
        Pack.of(read_manifest(root))
    except InputError:
        write_bytes(path, before)
        raise
