"""Follows docs/packs.md from `pack new` to a friend's game. TILEHOLD_PROGRAM names an installed game to do it with."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.outside import ROOT

PROGRAM = [os.environ["TILEHOLD_PROGRAM"]] if "TILEHOLD_PROGRAM" in os.environ else [sys.executable, "-m", "game"]


def tilehold(*words):
    done = subprocess.run([*PROGRAM, *words], capture_output=True, text=True, check=False)
    assert done.returncode == 0, f"{words}: {done.stdout}{done.stderr}"
    return done


def edit(path, text):
    """A list of levels takes the place of the old one, and anything else goes at the end."""
    old = path.read_text()
    path.write_text(re.sub("levels = .*\n", text, old) if text.startswith("levels") else f"{old}\n{text}")


@pytest.mark.long
def test_a_designer_gets_from_the_example_to_a_friends_game(monkeypatch):
    page = (ROOT / "docs" / "packs.md").read_text("utf-8")
    for prose, language, block in re.findall(r"(.*?)```(\w+)\n(.*?)```", page, re.S):
        if language == "toml":
            edit(Path(re.findall(r"`(frost/\w+\.toml)`", prose)[-1]), block)
        for words in (shlex.split(line)[1:] for line in block.splitlines() if language == "sh"):
            if words[:2] == ["pack", "install"]:
                monkeypatch.setenv("TILEHOLD_HOME", "friend")
                shutil.rmtree("frost")
            if words[0] in ("play", "edit"):  # they would wait for a person
                words = ["render", words[1], "-o", "seen.png", "--size", "320x200"]
            done = tilehold(*words, *(["--time-limit", "600"] if words[0] == "playtest" else []))
            assert "warning" not in done.stdout + done.stderr
    assert json.loads(tilehold("pack", "list", "--json").stdout)[-1]["levels"] == ["one", "two", "three"]
    Path("night.txt").write_text("end-day\nwait 1\nexpect frost_wolf >= 1")
    played = tilehold("run", "frost", "night.txt", "--level", "three", "--night", "2", "--stock", "fur=8", "--json")
    assert json.loads(played.stdout)["goals"][1] == {
        "text": "Hold 8 fur",
        "met": True,
        "optional": True,
        "failed": False,
    }
