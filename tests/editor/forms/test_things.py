import pytest

from game.content.looks import Look
from tests.editor.forms.steps import choose, data_of, open_thing, pick, press, refusal, show, write
from tests.editor.steps import edit, text_of
from tests.support.levels import DELL

WALLS = "".join(f'\n[[buildings]]\nkind = "wall"\nat = [9, {y}]\n' for y in range(2, 12))


def select(window, paths):
    window.screen.state.selected = frozenset(paths)
    window.screen.state.ask("properties")
    window.frames()


@pytest.mark.long
def test_a_thing_has_a_name_health_side_kind_turn_and_place(window):
    open_thing(edit(window, DELL), (3, 8), 0.5)
    write(window, "Thing: name", "13")
    press(window, "Thing: health -")
    choose(window, "Thing: side", "the enemy")
    choose(window, "Thing: turn", "a quarter turn")
    choose(window, "Thing: kind", "farm")
    pick(window, "Thing: at", (2, 2))
    assert "overlaps the keep" in refusal(window)[1]
    pick(window, "Thing: at", (7, 8))
    farm = {"kind": "farm", "at": [7, 8], "name": "13", "health": 190, "side": "enemy", "turn": 1}
    assert data_of(window)["buildings"][1] == farm


def test_a_whole_wall_is_ruined_in_one_undo_and_its_panel_outlasts_that(window):
    select(edit(window, DELL + WALLS), [("buildings", number) for number in range(2, 12)])
    write(window, "Thing: health", "20")
    assert [each.health for each in window.world.level.buildings] == [0, 0, *[20] * 10]
    window.key("ctrl+z")
    assert text_of(window) == DELL + WALLS
    choose(window, "Thing: side", "the neutrals")
    assert text_of(window).count("neutral") == 10


def test_what_differs_in_a_selection_stays_until_it_is_set_or_reset(window):
    select(edit(window, DELL + 'health = 5\nname = "Hall"\n'), [("buildings", 1), ("units", 0)])
    press(window, "Thing: name", "Thing: reset health")
    assert text_of(window) == DELL + 'name = "Hall"\n'


def test_the_panel_takes_the_next_thing_clicked_after_what_was_typed(window):
    write(show(edit(window, DELL), "buildings", 1), "Thing: name", "Hall", finish=None)
    window.click(window.pixel((6, 6), 0.3))
    write(window, "Thing: name", "Ann")
    level = window.world.level
    assert (level.buildings[1].name, level.units[0].name) == ("Hall", "Ann")
    window.click(window.pixel((9, 9)))
    assert "Thing: name" not in window.shell.gui.shown


@pytest.mark.long
def test_a_decoration_has_its_model_turn_scale_tint_and_offset(window):
    show(edit(window, DELL + '[[decorations]]\nmodel = "birch"\nat = [8, 4]\n'), "decorations")
    choose(window, "Decoration: model", "pine")
    choose(window, "Decoration: tint", "#ff0000")
    write(window, "Decoration: offset x", "0.25")
    press(window, "Decoration: offset y -", "Decoration: scale +", "Decoration: scale +", "Decoration: turn +")
    [pine] = window.world.level.decorations
    assert (pine.look, pine.turn, pine.scale, pine.offset) == (Look("pine", "#ff0000"), 15, 1.2, (0.25, -0.1))


def test_a_far_building_cant_be_made_a_second_keep(window):
    select(edit(window, DELL), [("buildings", 1)])
    choose(window, "Thing: kind", "keep")
    assert "already a keep" in refusal(window)[1] and text_of(window) == DELL
