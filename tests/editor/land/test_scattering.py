import time
from pathlib import Path

import pytest

from game.editor.tools import scattering
from tests.editor.land.steps import choose, enter, plain, stroke
from tests.editor.steps import edit, example_pack, text_of
from tests.support.worlds import block


def decorations(window):
    return window.world.level.decorations


@pytest.mark.long
def test_a_mix_is_strewn_on_free_land_as_one_undo_and_cleared(window):
    plain(window, buildings=[("house", (4, 4))], water=block(6, 3, 1, 5))
    before = text_of(window)
    choose(window, "Decorations", "Oak", "Rectangle")
    with window.holding("shift"):
        window.press_button("Birch")
    enter(window, "Density", 100)
    stroke(window, (3, 3), (9, 7))
    made = decorations(window)
    assert sorted(each.at for each in made) == sorted(set(block(3, 3, 7, 5)) - {(4, 4), *block(6, 3, 1, 5)})
    assert {each.look.model for each in made} == {"oak", "birch"}
    assert len({each.turn for each in made}) > 9 and len({each.scale for each in made}) > 9
    stroke(window, (3, 3), (9, 7))
    assert decorations(window) == made
    choose(window, "Clear")
    stroke(window, (3, 3), (5, 7))
    assert (len(decorations(window)), len(window.world.buildings)) == (15, 1)
    window.key("ctrl+z")
    window.key("ctrl+z")
    assert text_of(window) == before


@pytest.mark.long
def test_they_are_mirrored_and_stop_at_the_limit(window, monkeypatch):
    monkeypatch.setattr(scattering, "MAX_DECORATIONS", 21)
    choose(plain(window), "Decorations", "Pine", "Fill")
    enter(window, "Density", 100)
    window.key("m")
    stroke(window, (3, 3))
    stroke(window, (3, 3))
    places = {(each.at, each.offset[0]) for each in decorations(window)}
    assert len(places) <= 20 and places == {((13 - x, y), -east) for (x, y), east in places} != set()
    assert "no more than 21" in window.said


def test_the_interfaces_own_models_are_not_offered(window):
    choose(plain(window), "Decorations", "All slots")
    shown = window.shell.gui.shown.keys()
    assert {"Saguaro", "Crate", "Fern"} <= shown and not {"Tool raise", "Demolish", "Arrow", "Raid banner"} & shown


@pytest.mark.long
def test_a_model_that_the_level_doesnt_use_yet_has_its_own_picture(window):
    pack = example_pack()
    (pack / "models" / "aaa.mtl").write_text("newmtl red\nKd 1 0 0\n")
    faces = "f 1 3 2\nf 1 4 3\nf 1 2 4\nf 2 3 4\n"
    (pack / "models" / "aaa.obj").write_text(f"mtllib aaa.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n{faces}")
    choose(edit(window, path=Path(pack / "one.toml")), "Decorations", "All slots")
    for _ in range(3000):
        window.frames()
        if window.screen.still:
            break
        time.sleep(0.02)
    window.frames()
    place = window.shell.gui.shown["Aaa"]
    picture = window.picture()[place.top : place.bottom, place.left : place.right].astype(int)
    assert (picture[..., 0] > 4 * picture[..., 1] + 40).sum() > 50
