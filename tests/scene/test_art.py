import numpy as np

from tests.support.worlds import RULES


def test_every_kind_has_a_model_that_fits_its_footprint(art):
    for kind in RULES.buildings.values():
        figure = art.figure(kind.look)
        assert (np.maximum(figure.high, -figure.low)[::2] <= np.array(kind.size) / 2 + 0.06).all(), kind.name
    assert art.figure("tower").high[1] >= 1.5
