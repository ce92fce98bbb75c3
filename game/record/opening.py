"""Opens whatever a user names as FILE: a level, a save, a replay's end, a pack, or a shipped level's name."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from game.base.folders import own_levels
from game.base.problems import InputError, Problem, quoted, suggestion
from game.base.reading import is_file
from game.content import load_level
from game.content.draft import Draft
from game.content.kinds import Goods
from game.content.level import Level
from game.content.opening import level_of, open_draft
from game.content.packs.finding import pack_at, pack_or_its_base, pack_with_id
from game.content.packs.library import shipped_levels
from game.content.packs.pack import Pack
from game.record.archive import is_archive, read_archive
from game.record.replays import decode_replay
from game.record.saves import decode_save
from game.record.session import Snapshot
from game.sim.hashing import fingerprint
from game.sim.world import World


def locate_pack(name: str) -> Pack | None:
    """By its path, or else by its id."""
    path = Path(name)
    if pack := pack_at(path):
        return pack
    return (
        None if os.path.lexists(path) or path.name != name or name.lower() in shipped_levels() else pack_with_id(name)
    )


def locate(name: str, level: str | None = None) -> Path:
    """A pack means its first level, or the one called `level`. A file comes before a shipped level of its name."""
    if pack := locate_pack(name):
        return level_of(pack, level)
    shipped = shipped_levels()
    path = Path(name) if is_file(Path(name)) else shipped.get(name.lower(), Path(name))
    if not os.path.lexists(path) and not is_file(path):
        hint = f" {suggestion(name, shipped)}" if Path(name).stem == name else ""
        raise InputError(Problem(name, f"there is no such file, pack or shipped level.{hint}"))
    if level is not None:
        raise InputError(Problem(name, "is not a pack, so there is no level to choose in it."))
    return path


def open_game(
    path: Path,
    on_draft: Callable[[Draft], None] = lambda draft: None,
    night: int | None = None,
    stock: Goods | None = None,
    raids: int | None = None,
) -> Snapshot:
    """A level can be started on the day before a later `night`, and with another `stock`.

    `raids` is a percentage of those written. In a save it takes the place of its own, for all who are yet to come.
    """
    game = _as_stored(path, on_draft, night, stock)
    return game if raids is None else game.varied(raids)


def _as_stored(path: Path, on_draft: Callable[[Draft], None], night: int | None, stock: Goods | None) -> Snapshot:
    if not is_archive(path):
        on_draft(draft := open_draft(path))
        level = draft.sound_level()
        for name in (stock or {}).keys() - level.rules.resources.keys():
            raise InputError(
                Problem(str(path), f"has no resource {quoted(name)}. {suggestion(name, level.rules.resources)}")
            )
        return Snapshot(World.start(level, night or 1, stock))
    data = read_archive(path)
    if night is not None or stock is not None:
        raise InputError(Problem(str(path), "is a save. Only a level can start with another night or stock."))
    return decode_save(path, data) if data["type"] == "save" else decode_replay(path, data).last


def find_level_file(level: Level) -> Path | None:
    """The listed level that a save or a replay was started from. In a designer's pack it may have changed since."""
    pack = pack_or_its_base(level.rules.origin)
    for path in (*pack.levels, *own_levels()):
        with suppress(InputError):
            listed = load_level(path)
            may_differ = path in pack.levels and not pack.manifest.built_in
            if listed.name == level.name and (may_differ or fingerprint(listed) == fingerprint(level)):
                return path
    return None
