"""The game can grow without changing a released hash."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from game.sim.hashing import world_hash
from tests.support.outside import ROOT
from tests.support.released import RELEASED, released_answers
from tests.support.worlds import game, meadow

# Each is a file, a piece of it, and what the piece becomes.
GROWTH = [
    ("content/kinds.py", "\n\n    def turned_size(", "\n    tithe: int = 0\n\n    def turned_size("),
    ("content/kinds.py", "    most_range: int\n", "    most_range: int\n    burst: tuple[int, ...] = ()\n"),
    (
        "content/rules.py",
        "class TownRules:\n",
        "class TownRules:\n    tax: int = __import__('dataclasses').field(default=0, kw_only=True)\n",
    ),
    (
        "content/kinds_file.py",
        "size=size,",
        'size=size, tithe=table.integer("tithe", 0),',
    ),
    ("sim/entities.py", '    "face_x",\n', '    "morale",\n    "face_x",\n'),
    ("sim/entities.py", "    turn: int = 0\n", "    turn: int = 0\n    tier: int = 0\n"),
    ("sim/world.py", "    day: int = 1\n", "    day: int = 1\n    omens: tuple[str, ...] = ()\n"),
]

ANSWER_AGAIN = """
import contextlib, io, json, sys
from game.cli import main
from game.sim.entities import UNIT
assert "morale" in UNIT.names
for command in sys.argv[1:]:
    with contextlib.redirect_stdout(io.StringIO()) as out:
        status = main([*command.split(), "--json"])
    print(json.dumps([status, json.loads(out.getvalue())["hash"]]))
"""

USE_WHAT_IS_NEW = """
import dataclasses, pathlib
from game.record.opening import locate, open_game
from game.record.saves import write_save
from game.sim.hashing import world_hash

def with_tithe(world):
    pathlib.Path("a.toml").write_text(locate("1-first-steps").read_text() + "[rules.buildings.house]\\ntithe = 1")
    world.level = open_game(pathlib.Path("a.toml")).world.level

for change in (
    lambda world: None,
    with_tithe,
    lambda world: world.units["morale"].fill(3),
    lambda world: world.buildings.update({1: dataclasses.replace(world.buildings[1], tier=2)}),
    lambda world: setattr(world, "omens", ("tithe",)),
):
    snapshot = open_game(locate("1-first-steps"))
    change(snapshot.world)
    write_save(pathlib.Path("a.save"), snapshot)
    print(world_hash(snapshot.world), world_hash(open_game(pathlib.Path("a.save")).world))
"""


@pytest.fixture(scope="module")
def run_grown(tmp_path_factory):
    """Runs a program on a copy of the game that has new rules keys, a new unit column and new fields."""
    copy = tmp_path_factory.mktemp("grown")
    for folder in ("game", "assets", "levels"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name, old, new in GROWTH:
        text = (copy / "game" / name).read_text("utf-8")
        assert text.count(old) == 1, f"{name} has changed: choose another place for {new}"
        (copy / "game" / name).write_text(text.replace(old, new), "utf-8")

    def run(program, *words, cwd=None):
        environment = os.environ | {"PYTHONPATH": str(copy)}
        return subprocess.check_output(
            [sys.executable, "-c", program, *words], cwd=cwd, env=environment, text=True
        ).splitlines()

    return run


@pytest.mark.long
def test_new_keys_columns_and_fields_keep_every_released_hash(run_grown):
    answers = [answer for answer in released_answers() if "hash" in answer["json"]]
    lines = run_grown(ANSWER_AGAIN, *(answer["command"] for answer in answers), cwd=RELEASED)
    assert [json.loads(line) for line in lines] == [[answer["status"], answer["json"]["hash"]] for answer in answers]
    assert len(answers) > 50


@pytest.mark.long
def test_once_used_they_are_hashed_and_saved(run_grown):
    pairs = [line.split() for line in run_grown(USE_WHAT_IS_NEW)]
    assert all(before == after for before, after in pairs)
    assert len({before for before, _ in pairs}) == 5


def test_art_and_words_are_no_part_of_a_hash():
    plain = game(meadow(5, 5)).world
    dressed = game(meadow(5, 5), more='[rules.buildings.house]\nmodel = "keep"\nabout = "Grand."\n').world
    dearer = game(meadow(5, 5), more="[rules.buildings.house]\ncost = { wood = 11 }\n").world
    assert world_hash(plain) == world_hash(dressed) != world_hash(dearer)
