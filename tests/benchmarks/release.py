"""The first release, taken from git, as a peer."""

import io
import os
import subprocess
import tarfile
import tempfile
from functools import cache
from pathlib import Path

from tests.support.outside import ROOT

COMMIT = "a853b5e"


@cache
def released_tree():
    """It is kept between runs, with the kernels that it has compiled."""
    folder = Path(tempfile.gettempdir(), f"tilehold-{COMMIT}-{os.getuid()}")
    if not (folder / "pyproject.toml").exists():
        archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True)
        if archive.returncode:
            raise FileNotFoundError(f"git doesn't have commit {COMMIT}")
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
    return folder


def environment_for(tree, home, display=None):
    """In which `game` and `tests` are that tree's."""
    video = {"SDL_VIDEODRIVER": "x11", "DISPLAY": display} if display else {"SDL_VIDEODRIVER": "dummy"}
    return os.environ | video | {"PYTHONPATH": str(tree), "TILEHOLD_HOME": str(home), "SDL_AUDIODRIVER": "dummy"}
