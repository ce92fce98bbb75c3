"""The player's own saves and replays, in the user folder."""

import re
import secrets
from contextlib import suppress
from datetime import datetime
from functools import cache
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from game.base.folders import user_folder
from game.base.problems import InputError
from game.base.writing import make_folder
from game.record.saves import write_save
from game.record.session import Snapshot
from game.record.summaries import read_summary

QUICK = "quick"
AUTOSAVES = 3
LEVELS_SET_ASIDE = 20

_MOST_GAMES = 32
_OWN_NAMES = re.compile(rf"(?P<auto>auto-\d+|auto\..+)|(?P<quick>{QUICK})|(?P<emergency>emergency_\d.*)")
_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.I)  # names that Windows keeps for devices


def file_stem(name: str) -> str:
    """A typed name as one that is safe on every platform and can't leave its folder."""
    stem = re.sub(r"[^\w -]+", "_", name).strip(" _")[:48].strip() or "game"
    return f"{stem}_" if _RESERVED.fullmatch(stem) else stem


def suggested_name(level: str, phase: str, day: int) -> str:
    return file_stem(f"{level} {phase} {day}".replace("'", ""))


def sort_of_save(path: Path) -> str | None:
    """`auto`, `quick` or `emergency`, or None if the player named it."""
    found = _OWN_NAMES.fullmatch(path.stem)
    return found.lastgroup if found else None


def save_path(name: str) -> Path:
    return user_folder("saves") / f"{file_stem(name)}.save"


def store_save(name: str, snapshot: Snapshot) -> Path:
    path = save_path(name)
    make_folder(path.parent)
    write_save(path, snapshot)
    return path


def autosave_path() -> Path:
    """The oldest of this game's rotating autosaves. Games that run at once have different ones."""
    first = _claim_game_number(user_folder("locks"))[0] * AUTOSAVES + 1
    return min((save_path(f"auto-{number}") for number in range(first, first + AUTOSAVES)), key=modified)


def set_aside(autosave: Path, level_name: str) -> None:
    """Call before a game of that level writes over it. Another level's is kept, as that level's newest."""
    with suppress(InputError, OSError):  # one that is damaged or missing is no loss
        other = read_summary(autosave).level
        kept = autosave.with_name(f"auto.{file_stem(other)}.save")  # no typed name has a dot
        if other != level_name and modified(autosave) >= modified(kept):
            autosave.replace(kept)
            for oldest in sorted(autosave.parent.glob("auto.*.save"), key=modified)[:-LEVELS_SET_ASIDE]:
                oldest.unlink()


@cache
def _claim_game_number(folder: Path) -> tuple[int, BaseFileLock | None]:
    """The lowest number that no other running game has, and the lock that keeps it until this one ends."""
    for number in range(_MOST_GAMES):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            lock = FileLock(folder / f"game-{number}.lock", thread_local=False)
            lock.acquire(blocking=False)
        except Timeout:
            continue
        except (OSError, NotImplementedError):  # saving there will fail too, or the file system has no locks
            break
        return number, lock
    return 0, None


def unique_stamp() -> str:
    return f"{datetime.now():%Y-%m-%d_%H-%M-%S}_{secrets.token_hex(2)}"


def new_replay_path(level_name: str) -> Path:
    return user_folder("replays") / f"{unique_stamp()}_{file_stem(level_name).replace(' ', '-')}.replay"


def newest_first(folder: str, suffix: str) -> list[Path]:
    return sorted(user_folder(folder).glob(f"*{suffix}"), key=modified, reverse=True)


def modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
