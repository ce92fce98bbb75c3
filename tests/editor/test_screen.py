import difflib
from pathlib import Path

import pygame
import pytest

from game.content import load_level
from game.editor.open_level import OpenLevel
from game.editor.screen import EditScreen
from game.geometry.view import View
from game.record import slots
from tests.editor.steps import edit, fill_in, paint_sand
from tests.support.levels import DELL, DELL_PATH
from tests.support.worlds import block, level_text, meadow, standing


@pytest.fixture
def editor(window):
    return edit(window, DELL)


def changes(old=DELL):
    return [line for line in difflib.ndiff(old.splitlines(), DELL_PATH.read_text().splitlines()) if line[0] in "+-"]


def test_one_changed_tile_is_a_one_line_diff_in_the_files_own_encoding(window):
    DELL_PATH.write_bytes(DELL.replace("\n", "\r\n").encode("utf-8-sig"))
    before = DELL_PATH.read_bytes()
    window.navigator.edit(OpenLevel.open(DELL_PATH))
    window.frames()
    paint_sand(window)
    window.key("ctrl+s")
    assert [(old, new) for old, new in zip(before, DELL_PATH.read_bytes(), strict=True) if old != new] == [
        (ord("."), ord(":"))
    ]
    assert load_level(DELL_PATH).terrain.ground_at((5, 4)).name == "sand"


def test_void_can_be_painted_over_again(editor):
    for ground in ("Void", "Rock"):
        editor.press_button(ground)
        editor.click(editor.pixel((8, 3)))
    assert editor.world.terrain.ground_at((8, 3)).name == "rock"


@pytest.mark.long
def test_things_are_placed_dragged_turned_and_deleted_with_comments_kept(editor):
    editor.drag(editor.pixel((2, 2), 1), editor.pixel((3, 2), 1))
    editor.click(editor.pixel((3, 8), 0.5))
    editor.key("r")
    editor.key("ctrl+s")
    assert changes() == ["- at = [1, 1]    # in the corner", "+ at = [2, 1]    # in the corner", "+ turn = 1"]
    editor.key("delete")
    editor.press_button("Buildings")
    editor.press_button("Wall")
    editor.drag(editor.pixel((8, 4)), editor.pixel((12, 4)))
    editor.press_button("Camp")
    editor.click(editor.pixel((7, 9)))
    editor.press_button("Units")
    for button, tile in (("Guard", (5, 7)), ("Raid", (9, 1))):
        editor.press_button(button)
        editor.click(editor.pixel(tile))
    editor.key("x")
    editor.click(editor.pixel((6, 6), 0.4))
    editor.key("ctrl+s")
    level = load_level(DELL_PATH)
    assert [b.kind for b in level.buildings] == ["keep", "wall", "wall", "wall", "wall", "camp"]
    assert ([(u.kind, u.at) for u in level.units], level.raids[0].start) == ([("guard", (5, 7))], (9, 1))
    assert all(
        comment in DELL_PATH.read_text() for comment in ("# My first", "# for now", "# The seat", "# Added later")
    )


@pytest.mark.parametrize("over_a_panel", [False, True])
def test_a_drag_released_off_the_map_ends_on_the_last_tile_it_was_over(editor, over_a_panel):
    away = editor.shell.gui.shown["Undo"].center if over_a_panel else (editor.size[0] // 2 - 120, 2)
    assert editor.screen.viewport.pointer(away).tile is None
    editor.drag(editor.pixel((6, 6), 0.4), editor.pixel((6, 3), 0.4), away)
    editor.press_button("Buildings")
    editor.press_button("Wall")
    editor.drag(editor.pixel((8, 3)), editor.pixel((8, 0)), away)
    editor.press_button("House")
    editor.drag(editor.pixel((9, 3)), away)
    assert sorted(standing(editor.world, "wall")) == [(8, 0), (8, 1), (8, 2), (8, 3)]
    assert (standing(editor.world, "house"), editor.world.level.units[0].at) == ([(9, 3)], (6, 3))


def test_a_building_grabbed_against_the_sky_can_be_moved(editor):
    roof = editor.pixel((2, 2), 3.2)
    assert editor.screen.viewport.pointer(roof).tile is None
    editor.drag(roof, editor.pixel((0, 0)), editor.pixel((2, 0)))
    assert standing(editor.world, "keep") == [(3, 1)]


def test_an_edit_that_is_refused_says_so_and_changes_nothing(window):
    text = f'raids = "soon"\n{DELL}'
    edit(window, text)
    window.press_button("Units")
    window.press_button("Raid")
    window.click(window.pixel((9, 1)))
    assert "raids is not a list of tables" in window.said
    assert window.navigator.open_level.draft.text == text


def test_findings_are_live_and_a_click_goes_to_the_tile(editor):
    editor.press_button("Water")
    editor.click(editor.pixel((4, 9)))
    assert [(finding.code, finding.line) for finding in editor.screen.findings] == [("bad-ground", 34)]
    editor.press_button("Finding 1")
    assert editor.view.target == (4.5, 0, 9.5)
    editor.key("f2")
    assert isinstance(editor.screen, EditScreen) and "Water is in the way" in editor.said
    editor.key("delete")
    assert editor.screen.findings == []


@pytest.mark.long
def test_f2_keeps_the_camera_and_resumes_unless_the_level_changed(playing):
    playing.key("1")
    playing.click(playing.pixel((7, 4)))
    playing.key("f2")
    playing.key("p")
    view = playing.view
    playing.key("f2")
    assert (standing(playing.world, "house"), playing.view) == ([(7, 4)], view)
    playing.key("f2")
    paint_sand(playing)
    playing.key("f2")
    playing.key("f5")
    assert (standing(playing.world, "house"), playing.view) == ([], view)
    playing.shell.writer.finish()
    assert len(slots.newest_first("replays", ".replay")) == 2


def test_quitting_asks_even_from_play(editor):
    paint_sand(editor)
    editor.key("f2")
    editor.post(pygame.QUIT)
    editor.press_button("Cancel")
    assert editor.shell.screens.running and not changes()
    editor.post(pygame.QUIT)
    editor.press_button("Save")
    assert not editor.shell.screens.running and len(changes()) == 2


def test_a_file_changed_outside_is_not_overwritten_silently_nor_loaded_over_work(editor):
    paint_sand(editor)
    DELL_PATH.write_text(DELL.replace("Dell", "Dale"))
    editor.wait(1)
    editor.key("ctrl+s")
    assert (editor.menu.title, editor.world.level.name, load_level(DELL_PATH).name) == (
        "Changed outside",
        "Dell",
        "Dale",
    )
    editor.press_button("Save as")
    fill_in(editor, file="mine")
    assert (load_level("mine.toml").name, load_level(DELL_PATH).name) == ("Dell", "Dale")


def test_changing_tab_puts_the_tool_down(window):
    Path("a.toml").write_text(level_text(meadow(20, 9), units=[("hero", (5, 2))]))
    window.navigator.edit(OpenLevel.open(Path("a.toml")))
    window.frames()
    for button in ("Height", "Raise", "Buildings"):
        window.press_button(button)
    window.click(window.pixel((7, 4)))
    assert not window.navigator.open_level.unsaved


def test_a_quick_sweep_erases_all_along_it(window):
    roads = [("road", tile) for tile in block(3, 8, 12, 1) + block(3, 10, 12, 1)]
    Path("a.toml").write_text(level_text(meadow(18, 18), None, roads))
    window.navigator.edit(OpenLevel.open(Path("a.toml")), View((9, 0, 9), zoom=40))
    window.frames()
    window.key("x")
    window.drag(window.pixel((3, 8)), window.pixel((14, 8)))
    assert standing(window.world, "road") == block(3, 10, 12, 1)


def test_a_gate_aimed_at_the_top_of_a_wall_replaces_it(window):
    edit(window, DELL + '[[buildings]]\nkind = "wall"\nat = [8, 4]\n').press_button("Buildings")
    window.press_button("Gate")
    window.click(window.pixel((8, 4), 0.9))
    assert [(b.kind.name, b.at) for b in window.world.buildings.values()][2:] == [("gate", (8, 4))]
    window.key("ctrl+z")
    assert [(b.kind.name, b.at) for b in window.world.buildings.values()][2:] == [("wall", (8, 4))]


def test_a_change_that_unsaved_work_kept_out_is_shown_until_it_is_taken(window):
    paint_sand(edit(window, DELL))
    DELL_PATH.write_text(DELL.replace("Dell", "Dale"))
    window.wait(0.75)
    window.key("ctrl+z")
    assert window.navigator.open_level.out_of_date
    DELL_PATH.write_text(DELL.replace("Dell", "Vale"))
    window.wait(0.75)
    assert (window.navigator.open_level.out_of_date, window.world.level.name) == (False, "Vale")


@pytest.mark.long
def test_a_game_that_ends_leads_back_to_the_editor(window):
    editor = edit(window, DELL + '[[triggers]]\nwhen = { kind = "day", day = 1 }\ndo = [{ kind = "win" }]\n').screen
    window.key("f2")
    window.wait(6)
    window.press_button("Back to the editor")
    assert window.screen is editor and window.menu is None
