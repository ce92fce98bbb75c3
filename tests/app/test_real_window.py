"""The installed program in a real X window, with a real mouse and keyboard."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import ImageGrab

from game.geometry.view import View
from game.render import ids
from game.sim.world import World
from tests.support.outside import program
from tests.support.pictures import look
from tests.support.worlds import level_text, meadow, parse_level, placed
from tests.support.xvfb import x_display

LEVEL = level_text(meadow(20, 20), "\n".join(["0123456789abcdefghijk"] * 21), units=[("hero", (10, 10))])


@pytest.fixture
def display():
    program("Xvfb")
    with x_display((1280, 720)) as name:
        yield name


def eventually(check):
    for _ in range(900):
        if result := check():
            return result
        time.sleep(0.2)
    raise AssertionError("it never happened")


@pytest.mark.long
def test_real_clicks_build_and_move_and_the_save_and_replay_agree(art, cli, display):
    Path("hill.toml").write_text(LEVEL)
    world = World.start(parse_level(LEVEL))
    drawn = look(art, world, View(world.terrain.centre((10, 10)), (1280, 720))).frame.ids
    environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "no-such-device"}
    home = Path(environment["TILEHOLD_HOME"])

    def xdotool(*words):
        return subprocess.run(
            [program("xdotool"), *map(str, words)], env=environment, capture_output=True, text=True
        ).stdout.split()

    def click(tile, button):
        j, i = np.argwhere(drawn == ids.GROUND + tile[1] * 20 + tile[0]).mean(axis=0).astype(int)
        xdotool("mousemove", "--window", window, i, j, "sleep", 0.1, "click", button)

    def saved_state():
        xdotool("key", "F5", "sleep", 0.3)
        return json.loads(cli("info", home / "saves" / "quick.save", "--json")[1] or "null")

    def shows_grass():
        red, green, _ = ImageGrab.grab(xdisplay=display).getpixel((560, 420))[:3]
        return green > max(red, 100)

    game = subprocess.Popen(
        [sys.executable, "-m", "game", "play", "hill.toml"], env=environment, stderr=subprocess.PIPE, text=True
    )
    try:
        eventually(shows_grass)
        window = xdotool("search", "--onlyvisible", "--pid", game.pid)[-1]
        xdotool("mousemove", "--window", window, 600, 300, "sleep", 0.2, "key", "5")
        click((13, 8), 1)
        xdotool("key", "Escape")
        click((7, 12), 3)
        eventually(lambda: (state := saved_state()) and placed(state["units"]) == [("hero", [7, 12])])
        state = eventually(lambda: (one := saved_state()) == saved_state() and one)
    finally:
        game.terminate()
        errors = game.communicate(timeout=60)[1]
    assert (game.returncode, "Traceback" in errors) == (0, False)
    assert placed(state["buildings"]) == [("tower", [13, 8])]
    (replay,) = (home / "replays").iterdir()
    status, out, _ = cli("replay", replay, "--verify", "--json")
    assert (status, json.loads(out)["hash"]) == (0, state["hash"])


@pytest.mark.long
def test_shortcuts_work_under_a_russian_layout_and_a_held_key_acts_once_after_a_form(cli, display):
    Path("flat.toml").write_text(level_text(meadow(20, 20)))
    environment = os.environ | {"DISPLAY": display, "SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "dummy"}
    save = Path(environment["TILEHOLD_HOME"], "saves", "quick.save")
    ctrl, s, z, one, f5 = 37, 39, 52, 10, 71  # X's numbers for the keys, which no layout changes

    def xdotool(*words):
        subprocess.run([program("xdotool"), *map(str, words)], env=environment, check=True)

    def houses():
        save.unlink(missing_ok=True)
        xdotool("key", f5)
        eventually(save.exists)
        return len(json.loads(cli("info", save, "--json")[1])["buildings"])

    def middle_is_grass():
        red, green, _ = ImageGrab.grab(xdisplay=display).getpixel((480, 370))[:3]
        return green > max(red, 140)

    subprocess.run([program("setxkbmap"), "ru"], env=environment, check=True)
    game = subprocess.Popen([sys.executable, "-m", "game", "play", "flat.toml"], env=environment)
    try:
        eventually(middle_is_grass)
        xdotool("mousemove", 600, 300, "sleep", 0.2, "key", one)
        for x in (640, 740, 840):
            xdotool("mousemove", x, 300, "sleep", 0.1, "click", 1)
        assert houses() == 3
        xdotool("keydown", ctrl, "key", s, "keyup", ctrl)
        eventually(lambda: not middle_is_grass())
        xdotool("key", "Escape")
        eventually(middle_is_grass)
        xdotool("keydown", ctrl, "keydown", z, "sleep", 1.2, "keyup", z, "keyup", ctrl)
        assert houses() == 2
    finally:
        game.terminate()
        game.wait(60)
