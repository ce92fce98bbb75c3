import pytest

from game.content.looks import Look
from tests.editor.forms.steps import choose, write
from tests.editor.steps import edit, text_of
from tests.support.levels import DELL


def decorations(window):
    return window.world.level.decorations


@pytest.mark.long
def test_one_is_placed_changed_moved_and_deleted_by_clicks(window):
    edit(window, DELL)
    for button in ("Decorations", "Birch", "Single"):
        window.press_button(button)
    for _ in range(2):
        window.click(window.pixel((8, 4)))
    window.hover(window.pixel((9, 4)))
    assert [each.look.model for each in decorations(window)] == ["birch"] and "Birch" in window.said
    window.key("escape")
    window.wait(1)
    for _ in range(2):
        window.click(window.pixel((8, 4), above=0.8))
    choose(window, "Decoration: model", "pine")
    choose(window, "Decoration: tint", "#ff0000")
    for field, text in (("scale", "1.5"), ("offset x", "0.25"), ("offset y", "-0.1")):
        write(window, f"Decoration: {field}", text)
    window.key("r")
    window.drag(window.pixel((8, 4)), window.pixel((9, 7)))
    (pine,) = decorations(window)
    assert (pine.look, pine.at, pine.turn, pine.scale) == (Look("pine", "#ff0000"), (9, 7), 45, 1.5)
    assert pine.offset == (0.25, -0.1)
    window.key("delete")
    assert (decorations(window), text_of(window).strip()) == ((), DELL.strip())
    window.key("ctrl+z")
    assert decorations(window) == (pine,)
