"""The bestiary, the later nights, the goals' stars and the score, in the window."""

import numpy as np
import pytest

from game.play import outlook
from game.play.coming_nights import coming_nights
from game.play.goal_list import goal_rows
from game.scene.routes import Routes
from game.sim.systems.goals import last_night
from game.sim.systems.scoring import score
from game.words.scores import score_lines
from tests.support.worlds import frontier, goal, meadow, raid

RAIDS = (
    raid((23, 7), 1, raider=3)
    + raid((23, 7), 2, raider=4, brute=1)
    + raid((12, 0), 4, raider=5, brute=2)
    + raid((23, 7), 5, harpy=2)
    + raid((23, 7), 6, raider=9)
)


def town(more=RAIDS):
    return frontier(meadow(24, 16), buildings=[("keep", (3, 6))], units=[("hero", (7, 7))], more=more)


def page(window):
    return window.menu.above[0].kind.name, window.menu.above[0].coming.text


@pytest.mark.long
def test_the_bestiary_opens_by_its_key_its_button_and_a_kind_of_the_forecast(window):
    session = town()
    session.world.day = 2
    window.play(session).key("k")
    listed = [(choice.name, choice.note.strip()) for choice in window.menu.choices]
    assert listed[:4] == [("Raider", "Night 1"), ("Brute", "Night 2"), ("Harpy", "Night 5"), ("Runner", "")]
    window.press_button("Runner")
    assert page(window) == ("runner", "Not in this level")
    window.key("escape")
    window.press_button("Open the bestiary")
    assert page(window) == ("raider", "First came on night 1")
    window.press_button("Back")
    window.press_button("Bestiary: brute")
    assert page(window) == ("brute", "First comes on night 2")


def test_later_nights_say_what_is_new_and_stop_at_the_last():
    nights = coming_nights(town().world)
    assert [(night.number, night.size, set(night.new_kinds), set(night.new_sides)) for night in nights] == [
        (2, 5, {"brute"}, set()),
        (4, 7, set(), {"North"}),
        (5, 2, {"harpy"}, set()),
    ]
    world = town(RAIDS + goal("survive", nights=4)).world
    assert (last_night(world), [night.number for night in coming_nights(world)]) == (4, [2, 4])
    assert last_night(town(RAIDS + goal("survive", nights=4) + goal("stock", gold=5000)).world) is None


@pytest.mark.parametrize("large", [False, True])
def test_pointing_at_a_later_night_shows_its_routes(window, monkeypatch, large):
    if large:
        monkeypatch.setattr(outlook, "_MOST_AT_ONCE", 0)
    window.play(town()).hover(window.shell.gui.shown["Night 4"].center)
    window.frames(2)
    while window.screen.busy:
        window.frames()
    window.frames()
    shown = window.screen.preview
    assert isinstance(shown.routes, Routes) and window.shell.gui.has_tip
    assert [tag.line.text for tag in shown.tags] == ["North: 5 raiders, 2 brutes"]
    window.hover((500, 300))
    window.frames()
    assert not window.screen.preview.hides_day_tags


def test_the_later_nights_give_way_to_the_goals(window):
    goals = "".join(goal("stock", gold=5000 + number) for number in range(14))
    shown = window.play(town(RAIDS + goals)).shell.gui.shown
    assert "Night 5" not in shown
    assert shown["Bestiary: raider"].bottom < shown["End the day"].top


def test_an_optional_goal_has_a_star_and_nothing_is_left_to_do_after_the_win():
    session = town(
        goal("survive", nights=4) + goal("stock", gold=5, optional="true") + goal("stock", gold=5000, optional="true")
    )
    session.tick()
    assert [row.star for row in goal_rows(session.world)] == [None, True, False]
    session.world.played_on = True
    assert [row.line.text for row in goal_rows(session.world)] == ["Hold 5 gold: done"]


@pytest.mark.long
def test_a_ghost_says_how_the_score_would_change(window):
    assert "Score" not in window.play(town()).shell.gui.shown
    window.play(town("[rules.score]\nincome = { gold = 10, food = 1 }\n"), look_at=(8, 8))
    before, box = score(window.world), window.shell.gui.shown["Score"]
    picture = window.picture()[box.top : box.bottom, box.left : box.right]
    window.key("1")
    window.hover(window.pixel((8, 9)))
    said = window.said
    window.click(window.pixel((8, 9)))
    assert f"Score +{score(window.world) - before}" in said
    assert not np.array_equal(picture, window.picture()[box.top : box.bottom, box.left : box.right])
    window.hover(box.center)
    gold = score_lines(window.world)[-1].text
    assert window.shell.gui.has_tip and gold.startswith("Gold a day: ") and "× 10 =" in gold


def test_later_nights_count_what_a_camp_will_send_for_as_long_as_it_stands():
    more = """
[[triggers]]
when = { kind = "all", of = [{ kind = "day", day = 3 }, { kind = "day" }, { kind = "alive", who = "camp" }] }
repeat = true
do = [{ kind = "raid", from = [18, 2], units = { harpy = 5 } }]
"""
    raids = "".join(raid((18, 2), night, raider=2) for night in range(1, 5))
    sizes = [
        [night.size for night in coming_nights(frontier(meadow(20, 20), None, buildings, more=raids + more).world)]
        for buildings in ([("keep", (1, 1)), ("camp", (15, 15))], [("keep", (1, 1))])
    ]
    assert sizes == [[2, 7, 7], [2, 2, 2]]
