from pathlib import Path

import pytest

from game.editor.things import Things
from tests.editor.selection.steps import choose, drag, places
from tests.editor.steps import edit
from tests.support.worlds import block, level_text, meadow


@pytest.fixture
def looked_at(window, monkeypatch):
    """How many things each search gave, on a level with 3,200 walls, of which none is in the north-west."""
    edit(window, level_text(meadow(100, 100), None, [("wall", at) for at in block(30, 10, 40, 80)]), Path("a.toml"))
    counts = []
    for name in ("within", "of", "of_entry"):
        original = getattr(Things, name)

        def counting(*args, search=original):
            found = search(*args)
            counts.append(len(found))
            return found

        monkeypatch.setattr(Things, name, counting)
    return counts


@pytest.mark.long
def test_a_hover_a_mirrored_drag_and_an_erase_look_only_at_what_they_touch(window, looked_at):
    window.screen.state.symmetry = "four ways"
    window.hover(window.pixel((6, 6)))
    choose(window, "Buildings", "Road")
    drag(window, (4, 6), (8, 6))
    window.key("x")
    drag(window, (4, 6), (5, 6))
    assert len(places(window)) == 3200 + 4 * 3 and sum(looked_at) < 500


@pytest.mark.long
def test_a_large_selection_is_gone_through_once_and_only_part_of_it_has_ghosts(window, looked_at):
    window.key("ctrl+a")
    looked_at.clear()
    window.frames(3)
    assert sum(looked_at) == 0
    window.key("ctrl+c")
    window.key("ctrl+v")
    looked_at.clear()
    window.hover(window.pixel((6, 6)))
    assert 0 < sum(len(buildings) for buildings, _ in window.preview.ghosts) <= 200 and sum(looked_at) < 1500
