import pytest

from tests.editor.selection.steps import choose, click, drag, entries, field, places, selected
from tests.editor.steps import text_of
from tests.support.worlds import block


def mirrored(window, symmetry="east-west"):
    window.screen.state.symmetry = symmetry
    return window


def test_a_dragged_wall_passes_over_walls_and_gates_and_its_new_pieces_stay_selected(window):
    choose(field(window, [("wall", (4, 6)), ("gate", (6, 6))]), "Buildings", "Wall")
    drag(window, (3, 6), (7, 6))
    assert selected(window) == [(3, 6), (5, 6), (7, 6)] and window.messages == []
    assert "Edit selection" in window.shell.gui.shown


def test_a_mirrored_wall_is_shown_whole_is_not_doubled_over_the_axis_and_is_one_undo(window):
    before = text_of(mirrored(field(window)))
    choose(window, "Buildings", "Wall")
    window.down(window.pixel((3, 6)))
    window.hover(window.pixel((8, 6)))
    assert sorted(b.at for b in window.preview.ghosts[0][0]) == block(3, 6, 8, 1)
    window.up()
    assert places(window) == block(3, 6, 8, 1)
    window.key("ctrl+z")
    assert text_of(window) == before


def test_images_of_a_building_face_the_mirrored_ways_and_never_overlap_it(window):
    choose(mirrored(field(window), "four ways"), "Buildings", "Barracks")
    window.key("r")
    click(window, (2, 3))
    found = {(*entry["at"], entry["turn"]) for entry in entries(window, "buildings")}
    assert found == {(2, 2, 1), (10, 2, 3), (2, 9, 1), (10, 9, 3)}
    click(window, (6, 3))
    assert selected(window) == [(6, 2), (6, 9)]


def test_an_image_that_cannot_stand_is_left_out_and_told(window):
    choose(mirrored(field(window, water=[(10, 5)])), "Buildings", "House")
    click(window, (3, 5))
    assert places(window) == [(3, 5)] and window.messages == ["Placed 1 of 2. Water is in the way."]


def test_there_is_one_keep_and_one_hero_and_mirrored_raids_share_their_night(window):
    choose(mirrored(field(window)), "Buildings", "Keep")
    click(window, (3, 3))
    click(window, (8, 8))
    assert places(window) == [(2, 2)] and "There is already a keep, at 2,2." in window.messages[0]
    choose(window, "Units", "Hero")
    click(window, (4, 7))
    choose(window, "Raid")
    click(window, (3, 9))
    assert places(window, "units") == [(4, 7)]
    assert [(raid["night"], raid["from"]) for raid in entries(window, "raids")] == [(1, [3, 9]), (1, [10, 9])]


def test_erasing_takes_the_images_that_are_of_the_same_kind(window):
    roads = [("road", (x, 6)) for x in (2, 3, 4, 9, 11)]
    mirrored(field(window, [*roads, ("house", (10, 6))])).key("x")
    drag(window, (2, 6), (3, 6))
    assert places(window) == [(4, 6), (9, 6), (10, 6)]


@pytest.mark.parametrize("kind", ["Guard", "Raid"])
def test_a_ghost_stands_on_the_tile(window, kind):
    choose(field(window), "Units", kind)
    window.hover(window.pixel((6, 6)))
    ((parts, _),) = window.preview.figures
    assert len(parts) and (parts["origin"] == (6.5, 0, 6.5)).all()


def test_a_sampled_building_passes_on_its_turn_health_and_side_but_not_its_name(window):
    field(
        window, more='[[buildings]]\nkind = "house"\nat = [4, 4]\nturn = 2\nname = "Inn"\nhealth = 5\nside = "enemy"\n'
    )
    with window.holding("alt"):
        click(window, (4, 4), 0.4)
    click(window, (8, 8))
    assert entries(window, "buildings")[1] == {"kind": "house", "at": [8, 8], "turn": 2, "health": 5, "side": "enemy"}


def test_a_decoration_is_turned_in_hand_and_its_image_the_other_way(window):
    mirrored(field(window, more='[[decorations]]\nmodel = "crate"\nat = [4, 4]\nscale = 2\n'))
    window.press_button("Decorations")
    with window.holding("alt"):
        click(window, (4, 4), 0.2)
    window.hover(window.pixel((3, 8)))
    window.key("r")
    ((parts, _),) = window.preview.figures
    assert set(parts["origin"][:, 0].tolist()) == {3.5, 10.5}
    click(window, (3, 8))
    assert [(each["turn"], each["scale"]) for each in entries(window, "decorations")[1:]] == [(45, 2), (315, 2)]
