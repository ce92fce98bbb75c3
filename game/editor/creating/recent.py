"""The files that were last edited. Losing this list loses no work, so nothing is said if it can't be kept."""

import json
from contextlib import suppress
from pathlib import Path

from game.base.folders import user_folder
from game.base.problems import InputError
from game.base.reading import is_file, read_text
from game.base.writing import make_folder, write_bytes

_FILE = "recently-edited.json"
_MOST = 24


def recent_files() -> list[Path]:
    """The latest first, without those that have gone."""
    return [path for path in map(Path, _names()) if _is_there(path)]


def remember(path: Path) -> None:
    before = _names()
    names = list(dict.fromkeys([str(path.absolute()), *before]))[:_MOST]
    with suppress(InputError):
        if names != before:
            make_folder(user_folder(""))
            write_bytes(user_folder(_FILE), json.dumps(names, indent=0).encode())


def _names() -> list[str]:
    with suppress(InputError, ValueError, RecursionError):
        if isinstance(names := json.loads(read_text(user_folder(_FILE))), list):
            return [name for name in names[:_MOST] if isinstance(name, str)]
    return []


def _is_there(path: Path) -> bool:
    with suppress(InputError):  # its zip is damaged
        return is_file(path)
    return False
