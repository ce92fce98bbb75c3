import numpy as np
import pytest

from game.editor.symmetry import flips
from tests.editor.land.steps import choose, enter, plain, stroke

STROKES = [
    (("Ground", "Forest"), 2, [(2, 3), (9, 5)]),
    (("Colours", "Colour earth"), 1, [(5, 2), (8, 9)]),
    (("Height", "Cliff"), 3, [(1, 2), (8, 3)]),
    (("Ramp",), 0, [(4, 7), (7, 2)]),
    (("Raise", "Steps +"), 4, [(3, 6), (8, 7)]),
    (("River",), 0, [(2, 1), (5, 8), (9, 6)]),
    (("Smooth",), 5, [(5, 5), (7, 3)]),
    (("Lower", "Rectangle"), 0, [(3, 3), (8, 5)]),
]


@pytest.mark.long
@pytest.mark.parametrize(("mode", "size"), [("east-west", (13, 14)), ("four ways", (14, 13)), ("half turn", (14, 14))])
def test_every_stroke_is_mirrored_exactly_also_across_the_axis(window, mode, size):
    choose(plain(window, size=size), "Symmetry", f"Option: {mode.capitalize()}")
    for buttons, width, tiles in STROKES:
        choose(window, *buttons)
        if width:
            enter(window, "Size", width)
        before = window.world.terrain
        terrain = stroke(window, *tiles)
        assert not terrain.matches(before), buttons
        for grid in (terrain.ground, terrain.heights, terrain.colours):
            assert grid is None or all(np.array_equal(grid, flip.grid(grid)) for flip in flips(mode, size)), buttons


def test_its_key_shows_the_axis_and_a_mirrored_cursor(window):
    def changed_near(tile):
        x, y = window.pixel(tile)
        return (window.picture() != before)[y - 14 : y + 14, x - 14 : x + 14].any()

    choose(plain(window, size=(13, 13)), "Sand")
    window.hover(window.pixel((3, 6)))
    before = window.picture()
    window.key("m")
    assert [changed_near(tile) for tile in ((6, 3), (9, 6), (9, 3))] == [True, True, False]
