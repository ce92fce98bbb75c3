"""The player's own saves and replays, in the user folder."""

import re
import secrets
from datetime import datetime
from pathlib import Path

from game.content.files import make_folder, user_folder
from game.record.saves import write_save
from game.record.session import Snapshot

QUICK = "quick"
AUTOSAVES = 3

_RESERVED = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)", re.I)  # names that Windows keeps for devices


def file_stem(name: str) -> str:
    """A typed name as one that is safe on every platform and can't leave its folder."""
    stem = re.sub(r"[^\w -]+", "_", name).strip(" _")[:48].strip() or "game"
    return f"{stem}_" if _RESERVED.fullmatch(stem) else stem


def save_path(name: str) -> Path:
    return user_folder("saves") / f"{file_stem(name)}.save"


def store_save(name: str, snapshot: Snapshot) -> Path:
    path = save_path(name)
    make_folder(path.parent)
    write_save(path, snapshot)
    return path


def autosave_path() -> Path:
    """The oldest of the rotating autosaves."""
    return min((save_path(f"auto-{number}") for number in range(1, AUTOSAVES + 1)), key=modified)


def new_replay_path(level_name: str) -> Path:
    stamp = datetime.now().strftime("%Y-%m-%d_%H-%M-%S")
    return user_folder("replays") / f"{stamp}_{file_stem(level_name).replace(' ', '-')}_{secrets.token_hex(2)}.replay"


def newest_first(folder: str, suffix: str) -> list[Path]:
    return sorted(user_folder(folder).glob(f"*{suffix}"), key=modified, reverse=True)


def modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0.0
