import json
import os
import subprocess
import sys

import pytest

from tests.support.outside import ROOT


@pytest.mark.long
def test_warm_up_compiles_every_kernel_that_play_uses():
    """A kernel that is met later, or met with other types, would freeze a first game for seconds."""
    output = subprocess.check_output([sys.executable, "-m", "tests.app.first_game"], cwd=ROOT, text=True)
    warmed, late = json.loads(output.splitlines()[-1])
    assert late == []
    assert warmed > 10


FIRST_PICTURE = """
from game.app.kernel_stages import FOR_A_PICTURE, STAGES
from game.cli import main

print("begun", main(["render", "sandbox", "-o", "a.png", "--size", "64x64"]))
print(*(len(STAGES[name].kernel.dispatcher.stats.cache_hits) for name in FOR_A_PICTURE))
"""


@pytest.mark.long
@pytest.mark.skipif(os.cpu_count() < 2, reason="one core has nothing to share")
def test_a_first_picture_shares_its_compiling_and_runs_the_callers_program_once(tmp_path):
    (tmp_path / "mine.py").write_text(FIRST_PICTURE)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
    status, from_others = subprocess.check_output([sys.executable, "mine.py"], env=environment, text=True).splitlines()
    assert status == "begun 0" and "1" in from_others
