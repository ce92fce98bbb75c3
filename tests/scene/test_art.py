import numpy as np

from tests.support.worlds import FRONTIER, RULES


def test_every_kind_has_a_model_that_fits_its_footprint(art):
    for kind in RULES.buildings.values():
        figure = art.figure(kind.look)
        assert (np.maximum(figure.high, -figure.low)[::2] <= np.array(kind.size) / 2 + 0.06).all(), kind.name
    assert art.figure("tower").high[1] >= 1.5


def test_frontier_has_every_model_that_it_names(frontier_art):
    assert [name for name in FRONTIER.models if not frontier_art.has_model(name)] == []


def test_frontiers_buildings_fit_their_footprints_and_homes_grow_taller(frontier_art):
    for kind in FRONTIER.buildings.values():
        looks = [kind.look, *(look for _, look in (kind.rent.stages if kind.rent else ()))]
        figures = [frontier_art.figure(look) for look in looks]
        for figure in figures:
            fixed = figure.model.parts[0].mesh.triangles
            assert (np.abs(fixed).max(axis=(0, 1))[::2] <= np.array(kind.size) / 2 + 0.06).all(), kind.name
        assert (np.diff([figure.high[1] for figure in figures]) > 0.2).all()


def test_enemies_who_come_in_hundreds_have_few_triangles(frontier_art):
    for kind in FRONTIER.unit_kinds:
        triangles = sum(len(part.mesh.triangles) for part in frontier_art.figure(kind.look).model.parts)
        assert triangles <= (150 if kind.enemy and kind.health < 60 else 300), kind.name
