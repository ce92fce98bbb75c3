from pathlib import Path

import pytest

from game.content.packs.pack import built_in_pack
from game.editor.forms.rule_keys import rule_keys
from game.editor.forms.rules_panel import leaves
from tests.editor.forms.steps import choose, data_of, press, refusal, write
from tests.editor.steps import edit, text_of
from tests.support.levels import DELL


@pytest.mark.long
def test_the_name_is_text_and_the_story_has_paragraphs(window):
    press(edit(window, DELL), "Level")
    write(window, "Level: name", 'The "<b>Dell</b>" é', finish="return")
    write(window, "Level: briefing", r"C:\new", finish="return")
    window.type("Two.")
    window.key("tab")
    window.type("1066")
    press(window, "Close")
    level = window.world.level
    assert (level.name, level.briefing, level.ending) == ('The "<b>Dell</b>" é', "C:\\new\n\nTwo.", "1066")
    assert "# for now" in text_of(window)


@pytest.mark.long
def test_clearing_the_only_stock_leaves_none_and_changing_the_default_keeps_the_rest(window):
    press(edit(window, f"stock.wood=5\n{DELL}"), "Level")
    write(window, "Stock: wood", "")
    assert window.world.level.stock == {}
    default = edit(window, DELL, Path("other.toml")).world.level
    press(window, "Level")
    for unclear in ("lots", "1.000"):
        write(window, "Stock: wood", unclear)
        assert (text_of(window), refusal(window)[0]) == (DELL, "Stock: wood")
    write(window, "Stock: wood", "7")
    assert (window.world.level.stock, window.world.level.people) == (default.stock | {"wood": 7}, default.people)


def test_the_last_of_many_resources_is_reached_by_scrolling(window):
    resources = "".join(f"[rules.resources.{name}]\n" for name in ("night", "briefing", *"abcdefghijk"))
    press(edit(window, DELL + resources), "Level", "Stock: k +")
    assert window.world.level.stock["k"] == 10


@pytest.mark.parametrize("pack", ["classic", "frontier"])
def test_every_value_of_a_packs_rules_has_a_field(pack):
    rules = built_in_pack(pack).rules
    assert {path for path, value in leaves(rules.source, ()) if value != {}} <= rule_keys(rules, {}).keys()


@pytest.mark.long
def test_rules_are_changed_listed_and_reset(window):
    press(edit(window, DELL), "Rules")
    choose(window, "Rules: kind", "tower")
    press(window, "Buildings tower weapon: damage +")
    choose(window, "Buildings tower weapon: pierces", "yes")
    choose(window, "Buildings tower: trains", "Add archer")
    choose(window, "Rules: section", "Grounds")
    choose(window, "Grounds grass: colour", "sand")
    choose(window, "Rules: section", "General")
    write(window, "Town: meal", "900")
    assert refusal(window) == ("Town: meal", 'Meal must be a whole number from 0 to 100, not "900".')
    write(window, "Town: meal", "2")
    assert data_of(window)["rules"] == {
        "buildings": {"tower": {"weapon": {"damage": 10, "pierces": True}, "trains": ["archer"]}},
        "grounds": {"grass": {"colour": "sand"}},
        "town": {"meal": 2},
    }
    assert window.world.rules.buildings["tower"].weapon.damage == 10
    choose(window, "Rules: section", "Changed")
    resets = [name for name in window.shell.gui.shown if ": reset " in name]
    press(window, *resets)
    assert (len(resets), text_of(window).strip()) == (5, DELL.strip())


def test_broken_rules_can_be_mended_one_by_one(window):
    press(edit(window, DELL + '[rules.Buildings.house]\nHealth = "much"\nbed = 4\nbeds = 5  # roomy\n'), "Rules")
    write(window, "Buildings house: health", "7")
    choose(window, "Rules: section", "Changed")
    press(window, "Buildings house: reset bed")
    assert text_of(window) == DELL + "[rules.Buildings.house]\nHealth = 7\nbeds = 5  # roomy\n"
    assert window.world.rules.buildings["house"].beds == 5


@pytest.mark.long
def test_a_score_and_the_buildings_done_without_are_set_in_the_rules(window):
    press(edit(window, DELL), "Rules")
    choose(window, "Rules: section", "General")
    choose(window, "Town: without", "Add tower")
    write(window, "Score: night", "100")
    write(window, "Score income: wood", "5")
    level = window.world.level
    assert (level.locked, level.rules.score.night, level.rules.score.income) == ({"tower"}, 100, (("wood", 5),))
