import numpy as np
import pytest

from game.content.map_art.slices import pivots_of

SQUARE = [(2.5, 3.5), (3.5, 3.5), (2.5, 4.5), (3.5, 4.5)]


@pytest.mark.parametrize(
    ("feet", "pictures", "pivots"),
    [
        (SQUARE, [0, 1, 2, 3], [(3, 4)] * 4),
        (SQUARE, [0, 1, 1, 3], SQUARE),
        ([*SQUARE, (4.5, 3.5)], [0, 1, 2, 3, 4], [*SQUARE, (4.5, 3.5)]),
    ],
    ids=["a pillar", "a picture twice", "part of something larger"],
)
def test_only_a_lone_square_of_four_different_pieces_turns_as_one(feet, pictures, pivots):
    assert np.array_equal(pivots_of([None] * 5, np.array(pictures), np.array(feet)), pivots)
