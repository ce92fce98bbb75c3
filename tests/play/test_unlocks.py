"""Buildings show as they are unlocked, and hints ring the buttons that they speak of."""

import pytest

from game.base.lines import Tone
from game.ui import theme
from tests.support.worlds import frontier, meadow, until_dawn

LOCKS = """
[[triggers]]
when = { kind = "day", day = 2 }
do = [{ kind = "unlock", building = "road" }, { kind = "unlock", building = "well" }]
[rules.town]
without = ["farm", "ballista", "market", "chapel"]
"""


def town(more):
    buildings = [("keep", (3, 3)), ("tower", (9, 8)), ("barracks", (10, 4))]
    return frontier(meadow(24, 16), buildings=buildings, units=[("hero", (7, 7))], more=more)


def is_ringed(window, name):
    place = window.shell.gui.shown[name]
    return tuple(window.picture()[place.centery, place.left - 2]) == theme.colour(Tone.GOLD)[:3]


def end_the_day(window):
    window.key("n")
    until_dawn(window.screen.session)
    window.frames(2)


def test_what_is_locked_is_neither_shown_nor_advised(window):
    window.play(town(LOCKS), look_at=(9, 8))
    assert not {"Farm", "Road", "Well"} & window.shell.gui.shown.keys()
    window.click(window.pixel((9, 8), 0.5))
    assert "Upgrade to oil pot" in window.shell.gui.shown and "Upgrade to ballista" not in window.shell.gui.shown
    window.key("1")
    window.hover(window.pixel((9, 10)))
    assert "once it pays" in window.said
    assert not any(name in window.said.lower() for name in ("road", "well", "market"))
    window.key("3")
    window.click(window.pixel((9, 10)))
    assert "sawmill" in [building.kind.name for building in window.world.buildings.values()]


def test_unlocks_give_one_message_and_are_new_until_chosen_or_dusk(window):
    end_the_day(window.play(town(LOCKS)))
    assert [text for text in window.messages if "New" in text] == ["New buildings: Road, Well"]
    window.press_button("Road")
    assert window.screen.new_buildings.names == {"well"}
    end_the_day(window)
    assert not window.screen.new_buildings.names


@pytest.mark.parametrize(
    ("hint", "tile", "ringed", "plain"),
    [
        ('text = "Click End the day."', (9, 8), "End the day", "Upgrade to ballista"),
        ('text = "Upgrade it."\nuntil = "ballista"', (9, 8), "Upgrade to ballista", "Upgrade to oil pot"),
        ('text = "Train one."\nuntil = "archer"', (10, 4), "Train archer", "End the day"),
    ],
)
def test_a_hint_rings_its_button(window, hint, tile, ringed, plain):
    window.play(town(f"[[hints]]\n{hint}\n"), look_at=tile).click(window.pixel(tile, 0.5))
    window.frames()
    assert is_ringed(window, ringed) and not is_ringed(window, plain)
