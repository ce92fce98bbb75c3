"""Among very many bodies, most are ruled out before any is tested."""

import numpy as np
import pytest

from game.geometry.view import View
from game.picking import backends
from game.scene.bodies import Bodies
from tests.support.worlds import rough_terrain


@pytest.mark.parametrize("perspective", [False, True])
@pytest.mark.parametrize("zoom", [3, 40])
def test_none_that_would_be_hit_is_ruled_out(monkeypatch, perspective, zoom):
    random = np.random.default_rng(zoom)
    low = random.random((3000, 3)) * (60, 4, 60)
    bodies = Bodies(np.arange(1, 3001), low, low + random.uniform(0.3, 1, (3000, 3)), np.arange(3000) > 1500)
    camera = View((30, 2, 30), (200, 120), zoom, 25, 30, perspective).camera
    source = backends.PickSource(rough_terrain(random, 60, 60), camera, bodies)
    pixels = [tuple(pixel) for pixel in random.integers((60, 40), (140, 80), (20, 2)).tolist()]

    def hits():
        return [[hit.object for hit in way(source, at)] for way in (backends.plane, backends.hitbox) for at in pixels]

    quickly = hits()
    monkeypatch.setattr(backends, "_FEW_BODIES", 3000)
    assert quickly == hits() and sum(map(len, quickly)) > 20
