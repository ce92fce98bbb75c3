from pathlib import Path

import numpy as np
import pytest

from game.content import load_level
from game.terrain import COLOURED, Ground
from tests.editor.land.steps import choose, enter, plain, stroke
from tests.editor.steps import edit, rewrite, text_of
from tests.support.levels import DELL
from tests.support.window import RIGHT


@pytest.mark.parametrize(
    ("buttons", "count"), [([], 5), (["Size +", "Size +"], 21), (["Rectangle"], 5), (["Fill"], 11 * 14)]
)
def test_a_stroke_paints_by_its_shape_and_is_one_undo(window, buttons, count):
    choose(edit(window, DELL), "Sand", *buttons)
    assert (stroke(window, (4, 5), (8, 5)).ground == Ground.SAND).sum() == count
    window.key("ctrl+z")
    assert text_of(window) == DELL
    window.key("ctrl+y")
    assert (window.world.terrain.ground == Ground.SAND).sum() == count


def test_the_brackets_size_the_brush(window):
    choose(plain(window), "Sand")
    for key in ("rightbracket",) * 5 + ("leftbracket",):
        window.key(key)
    assert (stroke(window, (6, 6)).ground == Ground.SAND).any(axis=0).sum() == 5


def test_a_stroke_shows_at_once_and_a_right_click_drops_it(window):
    choose(plain(window), "Water")
    before = text_of(window)
    window.down(window.pixel((4, 6)))
    window.hover(window.pixel((8, 6)))
    x, y = window.pixel((6, 6))
    red, _, blue = window.picture()[y, x].tolist()
    assert blue > red + 40 and text_of(window) == before
    window.click(window.position, RIGHT)
    window.up()
    assert (window.screen.state.underway, text_of(window)) == (None, before)


def test_a_stroke_runs_on_past_the_maps_edge_but_stops_at_a_panel(window):
    choose(plain(window, 0), "Sand", "Rectangle")
    assert (stroke(window, (3, 3), (-2, 4)).ground == Ground.SAND).sum() == 8
    window.drag(window.pixel((7, 5)), window.pixel((8, 6)), window.shell.gui.shown["Undo"].center)
    assert (window.world.terrain.ground == Ground.SAND).sum() == 12


def test_a_stroke_doesnt_overwrite_land_that_changed_under_it(window):
    choose(plain(window, rock=[(0, 0)]), "Sand")
    window.down(window.pixel((4, 6)))
    rewrite(window, Path("plain.toml"), "^.", "^^")
    window.up()
    assert window.world.terrain.ground_at((1, 0)).name == "rock"


@pytest.mark.long
def test_colours_are_chosen_typed_sampled_kept_and_cleared(window):
    def colours(*tiles):
        return [int(window.world.terrain.colours[y, x]) ^ COLOURED for x, y in tiles]

    choose(plain(window), "Colours", "Colour earth")
    stroke(window, (3, 3))
    enter(window, "Colour", "ff00AA")
    stroke(window, (7, 3))
    enter(window, "Colour", "pinkish")
    assert "pinkish" in window.said
    with window.holding("alt"):
        window.click(window.pixel((3, 3)))
    stroke(window, (3, 7))
    choose(window, "Ground", "Sand")
    stroke(window, (7, 3))
    window.key("ctrl+s")
    assert colours((3, 3), (7, 3), (3, 7)) == [0x96704F, 0xFF00AA, 0x96704F]
    assert np.array_equal(load_level("plain.toml").terrain.colours, window.world.terrain.colours)
    choose(window, "Colours", "No colour", "Fill")
    assert np.count_nonzero(stroke(window, (7, 3)).colours) == 18


def test_many_grounds_come_in_pages_or_all_at_once(window):
    grounds = (f'[rules.grounds.g{n}]\nsymbol = "{chr(0x4E00 + n)}"\ncolour = "#808080"\n' for n in range(58))
    edit(window, DELL + "".join(grounds)).press_button("More")
    window.wheel(-1)
    window.key("1")
    assert stroke(window, (5, 4)).ground_at((5, 4)).name == "g16"
    choose(window, "All slots", "G57")
    assert stroke(window, (5, 4)).ground_at((5, 4)).name == "g57"
    assert "G57" in window.shell.gui.shown and "Grass" not in window.shell.gui.shown


def test_a_grounds_picture_has_the_landscapes_colour(window):
    plain(window, top='landscape = "mountain"\n')
    place = window.shell.gui.shown["Grass"]
    snow = window.screen.state.art.landscape("mountain").colours["grass"]
    assert window.picture()[place.top + place.height // 3, place.centerx].tolist() == pytest.approx(
        list(snow.to_bytes(3)), abs=3
    )
