from game.content.looks import Look
from tests.editor.steps import edit, fill_in, paint_sand, text_of
from tests.support.levels import DELL


def decorations(window):
    return window.world.level.decorations


def test_one_is_placed_changed_moved_and_deleted_by_clicks(window):
    edit(window, DELL)
    for button in ("Units", "Decoration", "birch"):
        window.press_button(button)
    for _ in range(2):
        window.click(window.pixel((8, 4)))
    assert [each.look.model for each in decorations(window)] == ["birch"] and "Birch" in window.said
    window.key("escape")
    window.wait(1)
    for _ in range(2):
        window.click(window.pixel((8, 4), above=0.8))
    fill_in(window, model="pine", scale="1.5", tint="#ff0000", offset="0.25, -0.1")
    window.key("r")
    window.drag(window.pixel((8, 4)), window.pixel((9, 7)))
    (pine,) = decorations(window)
    assert (pine.look, pine.at, pine.turn, pine.scale) == (Look("pine", "#ff0000"), (9, 7), 45, 1.5)
    assert pine.offset == (0.25, -0.1)
    window.key("delete")
    assert (decorations(window), text_of(window).strip()) == ((), DELL.strip())
    window.key("ctrl+z")
    assert decorations(window) == (pine,)


def test_they_outlast_other_edits_and_a_map_that_was_too_small(window):
    edit(window, DELL + '[[decorations]]\nmodel = "crate"\nat = [13, 13]\n')
    before = decorations(window)
    paint_sand(window)
    window.press_button("Resize")
    fill_in(window, width="12")
    assert decorations(window) == () and any("13,13 is off the map" in f.message for f in window.screen.findings)
    window.press_button("Resize")
    fill_in(window, width="20")
    assert decorations(window) == before != ()
