import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from game import __version__
from tests.support.worlds import block, level_text, meadow, placed


@pytest.fixture(autouse=True)
def level(private_home):
    ground = meadow(12, 12, water=block(9, 0, 1, 12))
    Path("a.toml").write_text(level_text(ground, buildings=[("tower", (5, 5))], units=[("hero", (1, 1))]))


def run(cli, script, *more, file="a.toml"):
    Path("script.txt").write_text(script, "utf-8")
    status, out, err = cli("run", file, "script.txt", "--json", *more)
    return status, json.loads(out) if out else None, err


def test_help_and_version_import_nothing_heavy():
    code = "import sys; from game.cli.arguments import _parser; _parser().format_help(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
    assert (
        subprocess.check_output([sys.executable, "-m", "game", "--version"], text=True).strip()
        == f"tilehold {__version__}"
    )


def test_info_takes_a_shipped_levels_name(cli):
    assert json.loads(cli("info", "sandbox", "--json")[1])["size"] == [48, 48]
    assert "Sandbox: 48×48" in cli("info", "sandbox")[1]


def test_render_draws_the_tile_that_pick_names(cli):
    view = ("--size", "301x203", "--look-at", "9,4", "--zoom", "40", "--yaw", "-30", "--pitch", "50", "--perspective")
    assert cli("render", "a.toml", "-o", "a.png", *view)[0] == 0
    picture = Image.open("a.png")
    red, _, blue = picture.getpixel((150, 101))
    assert picture.size == (301, 203) and blue > red + 30
    answer = json.loads(cli("pick", "a.toml", "150,101", "--json", *view)[1])
    assert answer == {"tile": [9, 4], "point": pytest.approx([9.5, 0, 4.5]), "object": None}


@pytest.mark.parametrize("method", ["plane", "hitbox", "buffer"])
def test_pick_finds_a_tower_by_its_top_and_nothing_in_the_sky(cli, method):
    def pick(pixel):
        return json.loads(cli("pick", "a.toml", pixel, "--look-at", "5,5", "--method", method, "--json")[1])

    assert pick("640,300")["object"] == {"kind": "tower", "at": [5, 5]}
    assert pick("3,3") == {"tile": None, "point": None, "object": None}


def test_path(cli):
    status, out, _ = cli("path", "a.toml", "4,5", "6,", "5", "--json")
    assert (status, json.loads(out)["length"], len(json.loads(out)["tiles"])) == (0, 4, 5)
    status, out, _ = cli("path", "a.toml", "0,0", "11,0", "--json")
    assert (status, json.loads(out)["tiles"]) == (1, None)


def test_a_script_reports_refusals_and_goes_on(cli):
    script = "# a town\nBuild House 4, 5  # home\nbuild house -1,3\n\n"
    script += "build wall 2,7 8,7\nbuild house 9,1\nmove hero 7,10\nwait 30\n"
    status, state, err = run(cli, script)
    assert (status, [entry["line"] for entry in state["refused"]], len(state["buildings"])) == (0, [3, 6], 9)
    assert ("hero", [7, 10]) in placed(state["units"])
    assert "script.txt:6: refused: Water is in the way." in err


def test_an_empty_script_changes_nothing(cli):
    assert run(cli, "")[1]["hash"] == json.loads(cli("info", "a.toml", "--json")[1])["hash"]


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("playing", 0),
        ("won", 1),
        ("wood 1000", 0),
        ("wood >= 1001", 1),
        ("tower 5,5", 0),
        ("tower 4,4", 1),
        ("hero at 1,1", 0),
        ("nothing 2,2", 0),
        ("tower 1", 0),
    ],
)
def test_expect(cli, line, status):
    assert run(cli, f"expect {line}")[0] == status


@pytest.mark.parametrize(
    "line", ["bild house 1,1", "build hose 1,1", "build house", "wait -1", "wait 1e99", "expect wood", "undo 2"]
)
def test_a_broken_script_runs_no_step(cli, line):
    status, _, err = run(cli, f"save early.save\n  {line}")
    assert (status, err.startswith("script.txt:2:3: "), Path("early.save").exists()) == (2, True, False)


def test_a_save_and_a_replay_reach_the_scripts_hash(cli):
    _, state, _ = run(
        cli, "build house 2,2\nmove hero 8,8\nwait 11\nundo\nredo\nsave my game.save", "--replay", "a.replay"
    )
    assert json.loads(cli("info", "my game.save", "--json")[1])["hash"] == state["hash"]
    status, out, _ = cli("replay", "a.replay", "--verify", "--json")
    assert (status, json.loads(out)["hash"]) == (0, state["hash"])


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("info sandbx", 'Did you mean "sandbox"'),
        ("info gone.toml", "gone.toml: there is no such file"),
        ("info .", "can't be read"),
        ("render a.toml -o no/such/a.png", "a.png: can't be written"),
        ("render a.toml -o a.png --size 0x5", "not a size"),
        ("render a.toml -o a.png --zoom nan", "not from"),
        ("render a.toml -o a.png --look-at 12,0", "off the map"),
        ("pick a.toml 1280,0", "outside the 1280x720"),
        ("path a.toml -1,0 1,1", "off the map"),
        ("run a.toml gone.txt", "gone.txt: can't be read"),
        ("replay a.toml --verify", "not a Tilehold save or replay"),
    ],
)
def test_unusable_input_exits_2_with_a_reason(cli, words, message):
    status, out, err = cli(*words.split())
    assert (status, out) == (2, "")
    assert message in err


@pytest.mark.long
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_play_with_no_display_names_the_commands_that_need_none():
    bare = {
        key: value
        for key, value in os.environ.items()
        if "DISPLAY" not in key and not key.startswith(("SDL_", "XDG_R"))
    }
    result = subprocess.run(
        [sys.executable, "-m", "game", "play", "a.toml"], env=bare, capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 2
    assert "no display" in result.stderr and "render" in result.stderr
