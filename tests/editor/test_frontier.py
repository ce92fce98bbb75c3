import numpy as np
import pytest

from game.editor.overlays import Overlays
from game.scene.preview import Preview
from game.sim.sight import building_sight
from tests.editor.steps import edit, text_of
from tests.support.worlds import FRONTIER, block, frontier, level_text, meadow


@pytest.mark.parametrize("tab", ["Buildings", "Units"])
def test_every_frontier_kind_can_be_chosen_and_placed(window, tab):
    edit(window, 'pack = "frontier"\n' + level_text(meadow(14, 14), stock={}))
    window.press_button(tab)
    kinds = FRONTIER.buildings if tab == "Buildings" else FRONTIER.units
    for kind in (kind for kind in kinds.values() if getattr(kind, "stands_on", "") != "water"):
        if kind.title not in window.shell.gui.shown:
            window.press_button("More")
        assert window.shell.gui.area.contains(window.shell.gui.shown[kind.title])
        window.press_button(kind.title)
        window.click(window.pixel((6, 6)))
        assert f'kind = "{kind.name}"' in text_of(window)
        window.key("ctrl+z")


def test_tower_cover_is_what_the_tower_sees(art):
    world = frontier(meadow(16, 16, rock=block(10, 6, 1, 5)), None, [("tower", (8, 8))]).world
    overlays = Overlays()
    overlays.toggle("Tower cover")
    preview = Preview()
    overlays.add_to(preview, art, world, (8, 8))
    covered = {tuple(tile) for tile in np.concatenate(preview.marks)["origin"][:, ::2].astype(int).tolist()}
    assert covered == set(building_sight(world.layout, world.layout.building_at((8, 8))).tiles)
    assert (4, 8) in covered and (12, 8) not in covered
