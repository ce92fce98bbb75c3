"""Opens whatever a user names as FILE: a level, a save, a replay's end, or a shipped level's name."""

import os
from pathlib import Path

from game.content import load_level
from game.content.files import shipped_levels
from game.content.problems import InputError, Problem, suggestion
from game.record.archive import is_archive, read_archive
from game.record.replays import decode_replay
from game.record.saves import decode_save
from game.record.session import Snapshot
from game.sim.world import World


def locate(name: str) -> Path:
    """A file of that name comes before a shipped level."""
    shipped = shipped_levels()
    if not os.path.isfile(name) and name.lower() in shipped:  # noqa: PTH113 - this one never raises
        return shipped[name.lower()]
    if not os.path.lexists(name):
        hint = f" {suggestion(name, shipped)}" if Path(name).stem == name else ""
        raise InputError(Problem(name, f"there is no such file or shipped level.{hint}"))
    return Path(name)


def open_game(path: Path) -> Snapshot:
    if not is_archive(path):
        return Snapshot(World.start(load_level(path)))
    data = read_archive(path)
    return decode_save(path, data) if data["type"] == "save" else decode_replay(path, data).last
