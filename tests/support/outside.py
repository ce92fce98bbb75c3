"""Things that a user's clone may lack: other people's test data, and other programs."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT.parent / "shared" / "data"
FIXTURES = ROOT / "tests" / "fixtures"


def outside_data(name):
    if not (DATA / name).exists():
        pytest.skip(f"the outside test data ../shared/data/{name} is absent")
    return DATA / name


def program(name):
    """Skips where it is absent, but never in CI."""
    if shutil.which(name) is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return name


def moving_ai(path):
    """A Moving AI map as a walkable array, and its (start, goal, optimal length) lines."""
    walkable = np.array([[cell == "." for cell in row] for row in path.read_text().splitlines()[4:] if row])
    lines = [line.split() for line in path.with_suffix(".map.scen").read_text().splitlines()[1:] if line.strip()]
    return walkable, [((int(f[4]), int(f[5])), (int(f[6]), int(f[7])), float(f[8])) for f in lines]
