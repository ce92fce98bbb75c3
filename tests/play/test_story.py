"""Briefings, speeches, hints and endings, in the window."""

from pathlib import Path

import pytest

from game.record import slots
from game.record.opening import open_game
from tests.support.scenarios import AT_ONCE, a, scenario, scenario_text, trigger
from tests.support.window import RIGHT
from tests.support.worlds import standing


def said(window):
    return [line.text for line in window.menu.lines if line.text]


@pytest.mark.long
def test_a_rescue_is_played_from_its_briefing_to_its_ending_by_clicks(window):
    freeing = trigger(
        a("reach", at=[7, 2], to=[9, 4]),
        a("say", text="At last!", speaker="Miller"),
        a("side", who="Miller", side="town"),
    )
    text = scenario_text(
        units=[a("villager", at=[9, 3], name="Miller", side="neutral")],
        briefing="He is\nheld.\n\n<b>Fetch</b> him.",
        ending="The sails turn.",
        goals=[a("escort", who="Miller", at=[4, 4], to=[5, 5])],
        triggers=[
            freeing,
            trigger(a("enter", who="Miller", at=[4, 4], to=[5, 5]), a("say", text="Home!", speaker="Miller")),
        ],
    )
    Path("a.toml").write_text(text)
    window.drop("a.toml")
    assert said(window) == ["He is held.", "<b>Fetch</b> him."]
    assert [entry.title for entry in window.menu.below[0].entries] == ["Escort Miller to the flag"]
    window.press_button("Begin")
    window.click(window.pixel((9, 3), 0.4))
    assert "Stop (G)" not in window.shell.gui.shown
    window.click(window.pixel((7, 2)), RIGHT)
    window.wait(2)
    assert {"Next speech", "Stop (G)"} <= window.shell.gui.shown.keys()
    window.click(window.pixel((4, 4)), RIGHT)
    window.wait(4)
    assert (window.menu.title, said(window)) == (
        "Victory",
        ["Miller: Home!", "The sails turn.", "Every goal is met."],
    )


@pytest.mark.long
def test_speeches_come_one_at_a_time_and_the_camera_goes_where_it_is_sent(window):
    speeches = [a("say", text=f"Speech {number}", portrait="archer") for number in range(3)]
    window.play(scenario(triggers=[trigger(AT_ONCE, *speeches, a("camera", at=[17, 6]))])).wait(2.75)
    assert window.view.target == (17.5, 0, 6.5)
    window.press_button("Next speech")
    assert [speech.text for speech in window.screen.dialogue.waiting] == ["Speech 1", "Speech 2"]
    window.wait(15)
    assert "Next speech" not in window.shell.gui.shown


@pytest.mark.long
def test_a_dismissed_hint_stays_away_after_undo_and_loading(window):
    window.play(scenario(hints=[{"text": "One"}, {"text": "Two", "when": a("alive", who="house")}]))
    window.press_button("Dismiss hint")
    assert "Dismiss hint" not in window.shell.gui.shown
    window.key("1")
    window.click(window.pixel((6, 3)))
    assert "Dismiss hint" in window.shell.gui.shown
    for key in ("ctrl+z", "f5", "f9"):
        window.key(key)
        assert "Dismiss hint" not in window.shell.gui.shown
    assert open_game(slots.save_path(slots.QUICK)).dismissed == {0}


def test_a_locked_building_is_refused_until_a_trigger_unlocks_it(window):
    window.play(scenario(triggers=[trigger(a("day", day=2), a("unlock", building="house"))]))
    for built in ([], [(6, 3)]):
        assert ("House" in window.shell.gui.shown) == bool(built)
        window.key("1")
        window.click(window.pixel((6, 3)))
        assert standing(window.world, "house") == built
        window.key("n")
        window.wait(0.5)


def test_a_flood_is_drawn_and_picked(window):
    window.play(scenario(triggers=[trigger(a("time", seconds=1), a("ground", at=[6, 0], to=[9, 7], ground="water"))]))
    window.wait(1.5)
    i, j = window.pixel((7, 3))
    red, _, blue = window.picture()[j, i].tolist()
    window.press_button("Bridge")
    window.click((i, j))
    assert blue > red + 50 and standing(window.world, "bridge") == [(7, 3)]


@pytest.mark.long
def test_the_longest_story_and_the_most_goals_leave_the_buttons_in_the_window(window):
    words = "Lorem <b>ipsum</b> \x1b dolor " * 50
    goals = [a("survive", nights=1, text=words[:200], optional=number > 0) for number in range(20)]
    story = f"{words[:230]}\n\n" * 5
    Path("a.toml").write_text(scenario_text(briefing=story, ending=story, goals=goals))
    window.drop("a.toml")
    for name in ("Begin", "End the day", "Title screen"):
        assert window.shell.gui.area.contains(window.shell.gui.shown[name])
        window.hover((1, 1))
        window.press_button(name)
        window.wait(0.5)
    assert window.menu.title == "Tilehold"


@pytest.mark.parametrize("size", [(1, 1), (90, 700), (700, 40)])
def test_speeches_and_hints_are_drawn_in_a_window_of_any_size(window, size):
    speaking = trigger(AT_ONCE, a("say", text="Hm.", portrait="hero"))
    window.play(scenario(triggers=[speaking], hints=[{"text": "Build."}])).resize(size)
    window.wait(0.25)
    assert "Next speech" in window.shell.gui.shown
    window.wait(9)
    assert "Dismiss hint" in window.shell.gui.shown
    window.navigator.show_menu("levels")
    window.frames()
    assert "Classic  0/8" in window.shell.gui.shown
