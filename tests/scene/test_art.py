from itertools import pairwise

import numpy as np

from tests.support.worlds import FRONTIER, RULES


def forms(figure):
    return figure, *figure.variants


def test_every_kind_has_a_model_that_fits_its_footprint(art):
    for kind in RULES.buildings.values():
        for figure in forms(art.figure(kind.look)):
            # What joins a neighbour reaches over to it.
            own = np.concatenate([part.mesh.triangles for part in figure.model.parts if not part.around])
            assert (np.abs(own).max(axis=(0, 1))[::2] <= np.array(kind.size) / 2 + 0.06).all(), kind.name
    assert art.figure("tower").high[1] >= 1.5


def test_frontier_has_every_model_that_it_names(frontier_art):
    assert [name for name in FRONTIER.models if not frontier_art.has_model(name)] == []


def test_frontiers_buildings_fit_their_footprints_and_homes_grow_taller(frontier_art):
    for kind in FRONTIER.buildings.values():
        looks = [kind.look, *(look for _, look in (kind.rent.stages if kind.rent else ()))]
        stages = [forms(frontier_art.figure(look)) for look in looks]
        for figure in sum(stages, ()):
            fixed = figure.model.parts[0].mesh.triangles
            assert (np.abs(fixed).max(axis=(0, 1))[::2] <= np.array(kind.size) / 2 + 0.06).all(), kind.name
        for lower, higher in pairwise([figure.high[1] for figure in stage] for stage in stages):
            assert min(higher) > max(lower) + 0.2


def test_buildings_have_few_triangles_and_those_lived_in_have_a_light(frontier_art):
    in_a_line = (True, False, False, False) * 2
    for kind in FRONTIER.buildings.values():
        most = 100 if kind.look.use.role == "wall" else 230 if kind.rent else 900
        for look in (kind.look, *(look for _, look in (kind.rent.stages if kind.rent else ()))):
            for figure in forms(frontier_art.figure(look)):
                parts = figure.model.parts
                assert sum(len(part.mesh.faces) * len(part.quarters(in_a_line)) for part in parts) <= most, look.model
                assert figure.lit or not (kind.beds or kind.workers or kind.crew or kind.trains), look.model


def test_enemies_who_come_in_hundreds_have_few_triangles(frontier_art):
    for kind in FRONTIER.unit_kinds:
        triangles = sum(len(part.mesh.triangles) for part in frontier_art.figure(kind.look).model.parts)
        assert triangles <= (150 if kind.enemy and kind.health < 60 else 300), kind.name
