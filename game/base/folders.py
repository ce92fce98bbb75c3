"""Where the game's own files and the user's are."""

import os
import re
from pathlib import Path

import platformdirs

_SIDE_SUFFIX = ".tilehold.toml"


def data_folder(name: str) -> Path:
    """`assets` or `levels`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_data" / name
    return installed if installed.is_dir() else package.parent / name


def own_levels() -> list[Path]:
    return sorted(path for path in user_folder("levels").glob("*.toml") if not is_side_file(path))


def own_packs_folder() -> Path:
    """For those that are being made. `packs` holds the installed ones, where nothing is written."""
    return user_folder("my-packs")


def side_file_of(tiled_map: Path) -> Path:
    """Where a designer says what the map's layers and tiles mean."""
    return tiled_map.with_suffix(_SIDE_SUFFIX)


def is_side_file(path: Path) -> bool:
    return path.name.lower().endswith(_SIDE_SUFFIX)


def user_folder(name: str) -> Path:
    """Such as `saves`, `levels` or `packs`; or nothing, for the folder that holds them."""
    home = os.environ.get("TILEHOLD_HOME") or platformdirs.user_data_dir("tilehold", appauthor=False)
    return Path(home) / name


def is_local_path(path: str) -> bool:
    """It is a path, and not one by which a stranger's save would reach a network."""
    return bool(path) and not re.match(r"[\\/]{2}|.*\0", path, re.S)
