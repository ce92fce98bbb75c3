import pytest

from tests.editor.steps import edit, text_of
from tests.support.worlds import FRONTIER, level_text, meadow


@pytest.mark.long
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
