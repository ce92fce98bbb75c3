import json
import subprocess
import sys

import pytest

from tests.support.outside import ROOT

_COMPILED = """
import contextlib, io, json, sys
from game.cli import main
with contextlib.redirect_stdout(io.StringIO()):
    assert main(sys.argv[1:]) < 2
modules = [module for name, module in sys.modules.items() if name.startswith("game.")]
used = {m.__name__ for m in modules for f in vars(m).values() if type(f).__name__ == "Compiled"
        and "dispatcher" in vars(f) and f.dispatcher.overloads}
print(json.dumps([sorted(used), sorted({"numba", "numpy", "pygame"} & set(sys.modules))]))
"""


def compiled_by(*words):
    run = subprocess.run([sys.executable, "-c", _COMPILED, *words], cwd=ROOT, capture_output=True, check=True)
    return json.loads(run.stdout)


@pytest.mark.long
@pytest.mark.parametrize(
    "command",
    ["info crown-hill", "check 1-first-steps", "path sandbox 20,20 24,24", "pick sandbox 640,360 --method hitbox"],
)
def test_a_command_that_draws_nothing_compiles_no_renderer(command):
    used, libraries = compiled_by(*command.split())
    assert not [name for name in used if name.startswith("game.render")]
    assert "numba" in libraries and "pygame" not in libraries


@pytest.mark.parametrize(
    "command", ["info sandbox", "pack list", "pack new {}/frost", "model assets/models/house.toml --json"]
)
def test_a_command_that_needs_no_kernel_imports_no_numba(command, tmp_path):
    assert compiled_by(*(word.format(tmp_path) for word in command.split())) == [[], ["numpy"]]


@pytest.mark.long
def test_help_imports_nothing_heavy_and_drawing_does():
    assert compiled_by("--help") == [[], []]
    assert "game.render.canvas" in compiled_by("pick", "sandbox", "9,9", "--method", "buffer", "--size", "64x64")[0]
