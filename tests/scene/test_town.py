from pathlib import Path

import pytest

from game.base.lines import Tone
from game.content.packs.art_files import load_models
from game.content.packs.pack import built_in_pack
from game.geometry.view import View
from game.scene.art import Art
from game.scene.marks import marks
from game.scene.preview import Preview
from game.view.world_view import Graphics, WorldView, picture_of
from tests.support.solids import load_model
from tests.support.worlds import block, game, meadow


def test_a_kind_that_borrows_the_walls_model_joins_its_own_kind_and_walls(art):
    def picture(*kinds):
        more = '[rules.buildings.fence]\nmodel = "wall"\nhealth = 5\n'
        world = game(meadow(6, 3), None, [(kind, (x, 1)) for x, kind in enumerate(kinds, 1)], more=more).world
        return picture_of(Graphics(art), world, View((3, 0, 1.5), (240, 160)))

    assert (picture("fence", "fence", "wall", "fence") == picture(*["wall"] * 4)).all()


def test_a_ring_shows_on_a_bridge_as_it_does_on_land(art):
    def ring_pixels(*setting):
        world = game(*setting).world
        view = WorldView(Graphics(art), world, View((2.5, 0, 1.5), (240, 160), zoom=128, pitch=60))
        pictures = []
        for preview in (Preview(), Preview([marks(art, "ring", [(2.5, 1.5)], Tone.GOLD, size=0.5, layer=0)])):
            view.prepare(world, preview, paused=True)
            pictures.append(view.render().rgb())
        return (pictures[0] != pictures[1]).any(axis=2).sum()

    bridges = [("bridge", (x, 1)) for x in (1, 2, 3)]
    assert ring_pixels(meadow(5, 3, water=block(1, 0, 3, 3)), None, bridges) > 0.9 * ring_pixels(meadow(5, 3))


def model_of(art, text):
    Path("model.toml").write_text(text)
    return load_model(Path("model.toml"), art.palette)


def test_a_part_that_turns_over_keeps_its_underside(art):
    solids = 'solids = [{ shape = "box", size = [1, 1, 1], colour = "bark" }]\n'
    model = model_of(art, f'[parts.body]\n{solids}[parts.sail]\nmotion = "spin"\n{solids}')
    assert [(len(part.mesh.triangles), len(part.coarser[0].triangles)) for part in model.parts] == [(10, 10), (12, 12)]


@pytest.mark.long
@pytest.mark.parametrize("size", [[0.5, 9, 0.5], [9, 0.5, 0.5]])
def test_tall_or_wide_scenery_is_whole_after_a_pan(art, size):
    tree = model_of(art, f'[parts.body]\nsolids = [{{ shape = "box", size = {size}, colour = "bark" }}]')
    giant = Art(art.palette, load_models(built_in_pack()).solids | dict.fromkeys(("pine", "oak", "birch"), tree))
    world = game(meadow(40, 40, forest=[(23, 23), (16, 16), (15, 24)])).world
    view = WorldView(Graphics(giant), world, View((12, 0, 12), (320, 200), zoom=48))
    for _ in range(12):
        view.controller.pan(0, 30)
        view.prepare(world)
        assert (view.render().rgb() == picture_of(Graphics(giant), world, view.view)).all()
