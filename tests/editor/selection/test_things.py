from pathlib import Path

import pytest

from game.editor.part import ShowEntry
from tests.editor.selection.steps import click, drag, entries, field, places, selected
from tests.editor.steps import rewrite, text_of
from tests.support.worlds import block, goal, raid

WALLS = [("wall", tile) for tile in block(4, 4, 3, 1)]
CAPTIVE = """
# Behind the wall
[[units]]
kind = "guard"
at = [5, 7]  # by the well
name = "Ada"
health = 5
side = "neutral"
"""
YARD = f"""
[[buildings]]
kind = "barracks"
at = [4, 4]
[[decorations]]
model = "crate"
at = [8, 4]
turn = 30
offset = [0.25, -0.5]
{raid((4, 7), raider=1)}{goal("reach", at=[7, 6], to=[8, 7])}"""


def test_a_box_and_clicks_with_shift_choose_what_is_selected(window):
    field(window, [*WALLS, ("wall", (9, 9))], [("guard", (4, 9))])
    (left, top), (right, bottom) = window.pixel((4, 4)), window.pixel((5, 4))
    window.drag((left - 60, top - 50), (right + 4, bottom + 4))
    assert selected(window) == [(4, 4), (5, 4)]
    with window.holding("shift"):
        click(window, (4, 9), 0.3)
        click(window, (4, 4), 0.8)
    assert selected(window) == [(4, 9), (5, 4)]
    click(window, (5, 4), 0.8)
    assert selected(window) == [(5, 4)]
    with window.holding("shift"):
        click(window, (6, 4), 0.5)
        window.click(window.position)
    assert selected(window) == block(4, 4, 3, 1)
    window.key("ctrl+a")
    assert len(selected(window)) == 5
    click(window, (9, 5))
    assert selected(window) == [] and "Delete selection" not in window.shell.gui.shown


def test_several_are_moved_over_their_own_tiles_as_one_undo_and_keep_their_keys_and_comments(window):
    before = text_of(field(window, WALLS, more=CAPTIVE))
    window.key("ctrl+a")
    window.down(window.pixel((4, 4), 0.2))
    window.hover(window.pixel((5, 4), 0.2))
    assert [b.at for b in window.preview.ghosts[0][0]] == block(5, 4, 3, 1) and text_of(window) == before
    window.up()
    assert places(window) == block(5, 4, 3, 1) and CAPTIVE.replace("[5, 7]", "[6, 7]") in text_of(window)
    window.key("ctrl+z")
    assert text_of(window) == before


def test_a_move_is_refused_if_nothing_could_stand_and_otherwise_loses_nothing(window):
    field(window, WALLS, water=[(4, 8), *block(4, 10, 3, 1)])
    window.key("ctrl+a")
    drag(window, (5, 4), (5, 10), above=0.2)
    assert places(window) == block(4, 4, 3, 1) and "Water is in the way." in window.messages
    drag(window, (5, 4), (5, 8), above=0.2)
    assert places(window) == block(4, 8, 3, 1) and "1 thing can't stand there. Water is in the way." in window.messages


@pytest.mark.parametrize("at", [(8, 8), (15, 8)])
def test_one_that_cannot_stand_where_it_is_can_be_dragged_away(window, at):
    field(window, [("house", at)], water=[(8, 8)])
    drag(window, at, (6, 6))
    assert places(window) == [(6, 6)]


def test_an_area_goes_with_its_flag_as_far_as_the_edge_of_the_map(window):
    trigger = (
        '[[triggers]]\nwhen = { kind = "moved" }\ndo = [{ kind = "goal", goal = { kind = "reach", at = [8, 8] } }]\n'
    )
    text = text_of(field(window, more='[[goals]]\nkind = "enter"\nat = [7, 7]  # south\nto = [5, 5]\n' + trigger))
    drag(window, (6, 6), (8, 5), above=1.1)
    assert text_of(window) == text.replace("[7, 7]", "[9, 6]").replace("[5, 5]", "[7, 4]")
    drag(window, (8, 5), (8, 0))
    assert window.world.level.goals[0].area == (7, 0, 9, 2)
    window.key("delete")
    assert [goal.added for goal in window.world.level.goals] == [True] and trigger in text_of(window)


def test_a_drag_ends_if_the_file_is_reloaded_under_it(window):
    field(window, [("house", (4, 4))]).down(window.pixel((4, 4)))
    window.hover(window.pixel((6, 6)))
    rewrite(window, Path("field.toml"), "[4, 4]", "[9, 9]")
    window.up()
    assert places(window) == [(9, 9)]


def test_a_turn_takes_footprints_fronts_offsets_raids_and_areas_round_and_four_bring_all_back(window):
    before = text_of(field(window, more=YARD))
    window.key("ctrl+a")
    window.key("r")
    assert entries(window, "buildings") == [{"kind": "barracks", "at": [6, 4], "turn": 1}]
    assert entries(window, "decorations") == [{"model": "crate", "at": [7, 8], "turn": 120, "offset": [0.5, 0.25]}]
    assert entries(window, "raids")[0]["from"] == [4, 4]
    assert window.world.level.goals[0].area == (4, 7, 5, 8)
    for _ in range(3):
        window.press_button("Turn selection")
    assert text_of(window) == before


@pytest.mark.parametrize(
    ("button", "barracks", "crate", "start", "area"),
    [
        ("Mirror east-west", {"at": [6, 4]}, ([4, 4], 330, [-0.25, -0.5]), [8, 7], (4, 6, 5, 7)),
        ("Mirror north-south", {"at": [4, 6], "turn": 2}, ([8, 7], 150, [0.25, 0.5]), [4, 4], (7, 4, 8, 5)),
    ],
)
def test_mirroring_takes_them_across(window, button, barracks, crate, start, area):
    before = text_of(field(window, more=YARD))
    window.key("ctrl+a")
    window.press_button(button)
    assert entries(window, "buildings") == [{"kind": "barracks", **barracks}]
    assert tuple(map(entries(window, "decorations")[0].get, ("at", "turn", "offset"))) == crate
    assert (entries(window, "raids")[0]["from"], window.world.level.goals[0].area) == (start, area)
    window.press_button(button)
    assert text_of(window) == before


def test_a_building_that_faces_west_is_mirrored_to_face_east(window):
    field(window, more='[[buildings]]\nkind = "barracks"\nat = [4, 4]\nturn = 1\n')
    window.key("ctrl+a")
    window.key("m")
    assert entries(window, "buildings") == [{"kind": "barracks", "at": [4, 4], "turn": 3}]


def test_a_wall_that_is_turned_at_the_edge_stays_on_the_map(window):
    field(window, [("wall", tile) for tile in block(4, 0, 5, 1)]).key("ctrl+a")
    window.key("r")
    assert places(window) == block(6, 0, 1, 5) and "turn" not in text_of(window)


def test_delete_takes_all_that_is_selected_as_one_undo(window):
    before = text_of(field(window, [("wall", (2, 9))], more=YARD + CAPTIVE))
    window.key("ctrl+a")
    window.press_button("Delete selection")
    assert not any(entries(window, table) for table in ("buildings", "units", "decorations", "raids", "goals"))
    window.key("ctrl+z")
    assert text_of(window) == before


def test_edit_asks_for_the_form_of_one_or_of_several(window):
    state = field(window, WALLS).screen.state
    asked = []
    state.ask = asked.append
    click(window, (6, 4), 0.5)
    window.press_button("Edit selection")
    window.key("ctrl+a")
    window.press_button("Edit selection")
    window.press_button("Edit selection")
    assert asked == [ShowEntry("buildings", 2)] and state.docked == "properties"


@pytest.mark.parametrize("size", [(1024, 600), (1920, 1080)])
@pytest.mark.parametrize("docked", [False, True])
def test_the_bar_covers_no_other_button(window, size, docked):
    field(window, WALLS).resize(size)
    window.key("ctrl+a")
    if docked:
        window.screen.state.ask("raids")
    window.frames(2)
    shown = window.shell.gui.shown
    own = [name for name in shown if name.endswith(" selection") or name.startswith(("Select ", "Mirror "))]
    assert len(own) == 10
    for name in own:
        assert [other for other, place in shown.items() if place.colliderect(shown[name])] == [name]
