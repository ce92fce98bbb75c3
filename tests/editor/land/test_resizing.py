from pathlib import Path

import numpy as np
import pytest

from game.content import load_level
from tests.editor.land.steps import choose, enter, plain
from tests.editor.steps import edit, example_pack, text_of
from tests.support.worlds import block, raid

SCENARIO = """
[[decorations]]
model = "crate"
AT = ["1", 1]  # by the road

[[goals]]
kind = "any"
of = [{ kind = "reach", at = [8, 2], to = [9, 3] }, { kind = "survive", nights = 1 }]

[[hints]]
text = "Here"
until = { kind = "reach", at = [5, 5] }

[[triggers]]
when = { kind = "reach", at = [8, 8] }
do = [
  { kind = "ground", at = [5, 0], to = [5, 5], ground = "water" },  # the flood
  { kind = "raid", from = [13, 6], units = { raider = 1 } },
]
"""


def resize(window, *buttons, **sides):
    choose(window, "Resize", *buttons)
    for side, tiles in sides.items():
        enter(window, side.capitalize(), tiles)
    window.press_button("Resize the map")
    return window.world.terrain


@pytest.mark.long
def test_everything_moves_with_the_land_as_one_undo(window):
    more = raid((13, 9), raider=2) + SCENARIO
    plain(window, np.arange(15) // 3, more=more, buildings=[("keep", (2, 2))], units=[("hero", (6, 6))], rock=[(9, 9)])
    before, old, seen = text_of(window), window.world.terrain, window.pixel((9, 9))
    new = resize(window, west=3, north=2, south=-1)
    assert new.ground.shape == (15, 17) and new.ground_at((12, 11)).name == "rock" and window.pixel((12, 11)) == seen
    assert np.array_equal(new.heights[2:, 3:], old.heights[:-1])
    text = text_of(window)
    for moved in ("[5, 4]", "[9, 8]", "[16, 11]", "[4, 3]  # by the road", "[11, 4], to = [12, 5]", "[8, 7] }"):
        assert moved in text
    assert "[11, 10]" in text and "[8, 2], to = [8, 7]" in text and "[16, 8]" in text and "# the flood" in text
    window.key("ctrl+z")
    assert text_of(window) == before


@pytest.mark.long
def test_what_is_cut_off_stays_in_the_file_and_comes_back(window):
    plain(window, more='[[decorations]]\nmodel = "crate"\nat = [1, 13]\n')
    before = window.world.level.decorations
    resize(window, west=-4)
    assert "at = [-3, 13]" in text_of(window) and window.world.level.decorations == ()
    assert any("off the map" in finding.message for finding in window.screen.findings)
    resize(window, west=4)
    assert window.world.level.decorations == before != ()


@pytest.mark.long
def test_new_land_is_of_the_commonest_open_ground(window):
    terrain = resize(edit(window, path=example_pack() / "one.toml"), east=3, south=3)
    assert {terrain.grounds[number].name for number in (*terrain.ground[-1], *terrain.ground[:, -1])} == {"snow"}


def test_new_land_may_continue_the_edge(window):
    assert resize(plain(window, water=block(0, 4, 14, 1)), "Like the edge", west=2).water[4].all()


@pytest.mark.long
def test_a_size_that_cant_be_is_refused(window):
    before = text_of(plain(window))
    for sides in ({"west": -9, "east": -5}, {"west": 30, "east": -20}, {"north": 1011}):
        resize(window, **sides)
        assert (text_of(window), window.screen.state.docked) == (before, "resize")
        window.key("escape")
    choose(window, "Resize")
    enter(window, "East", -99)
    assert window.shell.gui.focus.name == "East"  # for the correction


@pytest.mark.long
def test_tiled_art_is_kept_unless_the_land_moves_from_under_it(window):
    plain(window, top='art = "village.tmx"\n')
    resize(window, east=2)
    assert "village.tmx" in text_of(window)
    resize(window, north=2)
    window.key("ctrl+s")
    assert not load_level(Path("plain.toml")).art
