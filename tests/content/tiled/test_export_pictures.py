"""What Tiled shows of an exported level, and that it still comes back whole."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.content import load_level
from game.content.tiled import read_map
from tests.content.tiled.maps import warnings
from tests.content.tiled.trips import facts, tiled_program
from tests.support.worlds import level_text, meadow, raid

THINGS = """
[[buildings]]
kind = "barracks"
at = [4, 0]
turn = 1
[[decorations]]
model = "Pine"
at = [7, 4]
turn = -12.5
scale = 1.333
tint = "#ff0000"
offset = [0, -0.1]
[[decorations]]
model = "crate"
at = [0, 5]
"""
TOWN = level_text(meadow(8, 6), None, [("keep", (0, 0))], [("hero", (3, 4))], more=raid((7, 0), raider=1) + THINGS)


@pytest.mark.parametrize(("ours", "theirs"), [("tmx", "json"), ("tmj", "tmx")])
def test_every_thing_is_a_picture_and_comes_back_whole(cli, ours, theirs):
    Path("a.toml").write_text(TOWN)
    assert cli("convert", "a.toml", f"a.{ours}")[0] == 0
    tiled_program("tiled", "--export-map", theirs, f"a.{ours}", f"b.{theirs}")
    assert facts(f"b.{theirs}") == facts("a.toml") and warnings(Path(f"b.{theirs}")) == []
    tiled = read_map(f"b.{theirs}")
    assert {tileset.name.partition("-")[0] for tileset in tiled.tilesets.values()} == {"tilehold"}
    for thing in tiled.objects:
        tileset, number = thing.tile
        (width, height), (row, column) = tileset.tile_size, divmod(number, tileset.columns)
        picture = np.asarray(Image.open(tileset.image))[row * height :, column * width :][:height, :width]
        assert tileset.info(number).type == thing.type and (picture[..., 3] > 0).sum() > 50


def test_a_decoration_drawn_in_tiled_may_give_its_model_as_its_name(cli):
    Path("a.toml").write_text(TOWN)
    cli("convert", "a.toml", "a.tmx")
    drawn = '<objectgroup><object name="oak" type="decoration" x="70" y="100"/></objectgroup></map>'
    Path("a.tmx").write_text(Path("a.tmx").read_text().replace("</map>", drawn))
    oak = load_level("a.tmx").decorations[-1]
    assert (oak.look.model, oak.at) == ("oak", (2, 3))


def test_rock_shows_through_its_colour(cli):
    pictures = []
    for name, ground in (("grass", "."), ("rock", "^")):
        Path(f"{name}.toml").write_text(f'[map]\nground = "{ground}"\ncolours = "806040"')
        cli("convert", f"{name}.toml", f"{name}.tmx")
        tiled_program("tmxrasterizer", f"{name}.tmx", f"{name}.png")
        pictures.append(np.asarray(Image.open(f"{name}.png").convert("RGB"), int)[-20:-12, 24:40])
    assert abs(pictures[0] - pictures[1]).mean() > 10
