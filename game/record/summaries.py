"""What a list shows of a save or a replay, read without building its game."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from game.record.archive import read_archive, reporting_damage, upgraded
from game.record.codec import conform
from game.record.replays import MIGRATIONS as REPLAY_MIGRATIONS
from game.record.saves import MIGRATIONS, decode_save
from game.sim.world import World

_MOST_TICKS = 10**9


@dataclass(frozen=True)
class Summary:
    level: str  # empty if the level gives no name
    day: int
    phase: str
    outcome: str
    ticks: int  # of a replay


def read_summary(path: Path) -> Summary:
    with reporting_damage(path):
        save, ticks = _last_save(path)
        world = save["world"]
        day, phase, outcome = conform(world["day"], int, "day"), str(world["phase"]), str(world["outcome"])
        return Summary(str(save["level"].get("name", "")), day, phase, outcome, min(max(ticks, 0), _MOST_TICKS))


def read_last_world(path: Path) -> World:
    """Much sooner than opening it, since the undo history and the dawns are left out."""
    with reporting_damage(path):
        return decode_save(path, _last_save(path)[0] | {"past": [], "future": [], "history": None}).world


def _last_save(path: Path) -> tuple[dict[str, Any], int]:
    """With the ticks that were recorded before it."""
    data = read_archive(path)
    if data["type"] == "save":
        return upgraded(path, data, MIGRATIONS), 0
    data = upgraded(path, data, REPLAY_MIGRATIONS)
    return upgraded(path, data["last"], MIGRATIONS), conform(data["ticks"], int, "length")
