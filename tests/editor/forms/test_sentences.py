"""Goals, hints and triggers."""

import re
from pathlib import Path

import pytest

from game.api import Game
from game.content.entries.triggers import ACTION_KINDS
from game.content.scenario.conditions import CONDITION_KINDS, Area
from game.editor.forms.sentences import ACTIONS, CONDITIONS
from game.editor.forms.vocabulary import Vocabulary
from tests.editor.forms.steps import (
    choose,
    data_of,
    forms,
    mistakes,
    open_thing,
    pick,
    pick_thing,
    press,
    refusal,
    show,
    write,
)
from tests.editor.steps import edit, text_of
from tests.support.levels import DELL

MANUAL = Path(__file__).parents[3] / "docs" / "scenarios.md"
VILLAGER = '\n[[units]]\nkind = "villager"\nat = [8, 7]\n'
CAMP = '\n[[buildings]]\nkind = "camp"\nat = [7, 11]\n'
STORY = """
# The story
[[triggers]]
name = "wake"
when = { kind = "enter", at = [8, 1], to = [9, 2] }  # the glade
do = [
  { kind = "say", text = "One" },  # first
  { kind = "spawn", unit = "raider", at = [9, 11], count = 2 },
]
"""


@pytest.mark.long
def test_a_captive_to_escort_home_is_made_by_clicks_and_can_be_won(window):
    open_thing(edit(window, DELL + VILLAGER), (8, 7))
    write(window, "Thing: name", "Miller", finish=None)
    choose(window, "Thing: side", "the neutrals")
    press(window, "Triggers")
    choose(window, "Add trigger", "Someone reaches a place")
    choose(window, "Add an action", "Someone changes side")
    press(window, "Goals")
    choose(window, "Add goal", "Someone is escorted to a place")
    data = data_of(window)
    assert data["triggers"] == [
        {
            "when": {"kind": "reach", "at": [7, 6], "to": [9, 8]},
            "do": [
                {"kind": "say", "speaker": "Miller", "text": "At last!"},
                {"kind": "side", "who": "Miller", "side": "town"},
            ],
        }
    ]
    assert data["goals"] == [{"kind": "escort", "who": "Miller", "at": [0, 0], "to": [4, 4]}]
    window.key("ctrl+s")
    game = Game.open("dell.toml")
    hero, miller = (unit["id"] for unit in game.state()["units"][:2])
    for unit, tile in ((hero, (7, 7)), (miller, (4, 4))):
        assert game.move([unit], tile).ok
        game.wait(10)
    assert game.state()["goals"][0]["met"]


def test_there_is_a_sentence_for_every_kind_with_every_key_of_the_manual(window):
    assert {each.kind for each in CONDITIONS} == set(CONDITION_KINDS)
    assert {each.kind for each in ACTIONS} == set(ACTION_KINDS)
    vocabulary = Vocabulary(edit(window, DELL).screen.state)
    rows = re.findall(r"^\| (`.*?) \|(.*?)\|.*\|$", MANUAL.read_text(), re.MULTILINE)
    listed = [(kind, keys) for kinds, keys in rows for kind in re.findall(r"`(\w+)`", kinds) if kind != "kind"]
    assert {kind for kind, _ in listed} == {*CONDITION_KINDS, *ACTION_KINDS}
    for kind, keys in listed:
        wanted = {*re.findall(r"`(\w+)`", keys), *(("at", "to") if "an area" in keys else ())} - {
            "town",
            "day",
            "night",
        }
        offered = {key for each in (*CONDITIONS, *ACTIONS) if each.kind == kind for key in each.keys(vocabulary)}
        assert wanted <= offered, kind


def add_every_clause(window, title, sentence, held=()):
    for clause in sentence.clauses:
        if clause.optional and clause.slots[0].key not in ("at", *held):
            choose(window, f"{title}: more", f"Add “{clause.label}”")
            assert refusal(window) is None


@pytest.mark.long
def test_every_condition_starts_valid(window):
    press(edit(window, DELL + CAMP + STORY), "Goals")
    for sentence in CONDITIONS:
        choose(window, "Add goal", sentence.title)
        add_every_clause(window, "Goal", sentence)
        assert ([goal["kind"] for goal in data_of(window)["goals"]], mistakes(window)) == ([sentence.kind], [])
        press(window, "Delete goal")
    assert STORY in text_of(window)


@pytest.mark.long
def test_every_action_can_become_the_next_with_all_its_clauses(window):
    show(edit(window, DELL + STORY), "triggers")
    for sentence in ACTIONS:
        choose(window, "Action 2: kind", sentence.title)
        action = data_of(window)["triggers"][0]["do"][1]
        assert (action["kind"], refusal(window)) == (sentence.kind, None)
        add_every_clause(window, "Action 2", sentence, action)
    assert mistakes(window) == [] and '{ kind = "say", text = "One" },  # first' in text_of(window)


def test_actions_are_added_moved_and_deleted_with_their_comments(window):
    show(edit(window, DELL + STORY), "triggers")
    choose(window, "Add an action", "The level is won")
    choose(window, "Action 1: more", "Move down")
    choose(window, "Action 1: more", "Delete")
    assert [action["kind"] for action in data_of(window)["triggers"][0]["do"]] == ["say", "win"]
    assert re.findall("#.*", text_of(window)) == re.findall("#.*", DELL + STORY)
    for _ in range(3):
        window.key("ctrl+z")
    assert text_of(window) == DELL + STORY and "Action 2: unit" in window.shell.gui.shown


def test_a_long_list_of_actions_is_laid_out_only_where_it_shows(window):
    actions = "".join(f'[[triggers.do]]\nkind = "give"\nwood = {n}\n' for n in range(1, 301))
    show(edit(window, DELL + '[[triggers]]\nwhen.kind = "day"\n' + actions), "triggers")
    window.hover(window.shell.gui.shown["Action 1: kind"].center)
    window.wheel(-999)
    window.frames()
    assert "Action 1: kind" not in forms(window)._outcome.fields
    window.press_button("Action 300: wood count +")
    assert data_of(window)["triggers"][0]["do"][-1]["wood"] == 310


def test_conditions_nest_and_come_apart_again(window):
    text = DELL + '\n[[goals]]\nkind = "survive"\nnights = 2\noptional = true\n'
    show(edit(window, text), "goals")
    choose(window, "Goal: more", "Or another…")
    choose(window, "Goal: add a condition", "It is night")
    choose(window, "Goal.2: more", "The opposite")
    press(window, "Goal.1: nights +")
    parts = [{"kind": "survive", "nights": 3}, {"kind": "not", "of": [{"kind": "night"}]}]
    assert data_of(window)["goals"] == [{"kind": "any", "of": parts, "optional": True}]
    choose(window, "Goal.2: more", "Delete")
    choose(window, "Goal: more", "Keep only its part")
    assert data_of(window)["goals"] == [{"kind": "survive", "nights": 3, "optional": True}]


@pytest.mark.long
def test_a_goal_that_a_trigger_adds_has_all_a_goals_keys(window):
    show(edit(window, DELL + STORY), "triggers")
    choose(window, "Action 1: kind", "A goal is added")
    choose(window, "Action 1 goal: kind", "The town holds goods")
    choose(window, "Action 1 goal: add", "stone")
    choose(window, "Action 1 goal: wood kind", "food")
    choose(window, "Action 1 goal: optional", "As a bonus")
    write(window, "Action 1 goal: last day", "4")
    write(window, "Action 1 goal: text", "Stock up")
    goal = {"kind": "stock", "stone": 100, "food": 100, "optional": True, "last_day": 4, "text": "Stock up"}
    assert data_of(window)["triggers"][0]["do"][0] == {"kind": "goal", "goal": goal}


@pytest.mark.long
def test_a_hint_has_its_words_its_time_and_its_end(window):
    press(edit(window, DELL + '[[hints]]\ntext = "Go."\nuntil = "House"\n'), "Hints", "Hint 1", "Hint: count +")
    press(window, "Add hint", "Hint: day +", "Move hint up")
    write(window, "Hint: text", "Look out!")
    choose(window, "Hint: phase", "by night")
    choose(window, "While: kind", "Someone is alive")
    choose(window, "Until: kind", "The hero has moved")
    choose(window, "While: more", "Delete")
    assert data_of(window)["hints"] == [
        {"text": "Look out!", "day": 1, "phase": "night", "until": {"kind": "moved"}},
        {"text": "Go.", "until": "House", "count": 2},
    ]


def test_an_area_is_dragged_on_the_map_and_outlined_and_escape_cancels(window):
    show(edit(window, DELL + STORY), "triggers")
    press(window, "When: at")
    window.key("escape")
    window.click(window.pixel((5, 5)))
    assert (text_of(window), window.screen.state.docked) == (DELL + STORY, "triggers")
    pick(window, "When: at", (7, 7), (5, 4))
    assert text_of(window) == DELL + STORY.replace("[8, 1], to = [9, 2]", "[5, 4], to = [7, 7]")
    assert forms(window)._outcome.places == [Area(5, 4, 7, 7), Area(9, 11, 9, 11)]
    window.frames()
    x, y = window.pixel((7, 4))
    outlined = window.picture()[y, x].tolist()
    press(window, "Close")
    window.frames()
    assert outlined[2] > window.picture()[y, x, 2] + 20
    pick(show(window, "triggers"), "When: at", (5, 5))
    assert data_of(window)["triggers"][0]["when"] == {"kind": "enter", "at": [5, 5]}


def test_picking_a_thing_names_it_in_the_same_undo(window):
    text = DELL + VILLAGER + STORY
    pick_thing(show(edit(window, text), "triggers"), "When: who", (8, 7))
    data = data_of(window)
    assert (data["units"][1]["name"], data["triggers"][0]["when"]["who"]) == ("Villager 1", "Villager 1")
    window.key("ctrl+z")
    assert text_of(window) == text


MENTIONS = """name = "Jo"
[[goals]]
kind = "any"
of = [{ kind = "dies", WHO = "jo" }, { kind = "fired", trigger = "Wake" }]
[[triggers]]
when = { kind = "time", seconds = 5, after = "wake" }
do = { kind = "say", speaker = "Jo", portrait = "Jo", text = "wake, Jo" }
"""


def test_a_new_name_is_carried_to_all_that_speaks_of_it(window):
    text = DELL + VILLAGER + MENTIONS + STORY
    write(show(edit(window, text), "units", 1), "Thing: name", "Al")
    write(show(window, "triggers", 1), "Trigger: name", "rise")
    assert text_of(window) == re.sub('"[Ww]ake"', '"rise"', re.sub('"[Jj]o"', '"Al"', text))
    write(window, "Trigger: name", "")
    assert refusal(window)[0] == "Trigger: name" and 'No trigger is called "rise"' in refusal(window)[1]


def test_a_name_that_another_still_bears_keeps_its_mentions(window):
    text = DELL + VILLAGER.replace("8, 7", "8, 8") + 'name = "JO"\n' + VILLAGER + MENTIONS + STORY
    write(show(edit(window, text), "units", 1), "Thing: name", "Al")
    assert text_of(window) == text.replace('"JO"', '"Al"')


def test_choosing_a_trigger_without_a_name_gives_it_one(window):
    press(edit(window, DELL + STORY.replace('name = "wake"\n', "")), "Triggers")
    choose(window, "Add trigger", "Time has passed")
    choose(window, "When: after", "Trigger 1")
    first, second = data_of(window)["triggers"]
    assert (first["name"], second["when"]["after"], mistakes(window)) == ("Trigger 1", "Trigger 1", [])


@pytest.mark.parametrize(
    ("title", "words"), [("A trigger has fired", "trigger"), ("The enemy's buildings are destroyed", "no camp")]
)
def test_a_goal_that_cannot_be_valid_says_why(window, title, words):
    press(edit(window, DELL), "Goals")
    choose(window, "Add goal", title)
    assert text_of(window) == DELL and refusal(window)[0] == "Add goal" and words in refusal(window)[1]
