"""Things that trip a first-time player or designer."""

import json
from pathlib import Path

import pytest

from game.content import load_level
from tests.support.worlds import goal, level_text, meadow, raid

FISHERY = '[rules.buildings.fishery]\nmodel = "sawmill"\nhealth = 40\n'


def write_level(more, name="a.toml"):
    Path(name).write_text(level_text(meadow(20, 9), None, [("keep", (1, 1))], [("hero", (5, 2))], more=more))


def findings(cli):
    return [(finding["code"], finding["message"]) for finding in json.loads(cli("check", "a.toml", "--json")[1])]


def test_one_slip_in_the_rules_is_one_finding(cli):
    write_level(goal("build", building='"fishery"') + FISHERY + "[rules.buildings.towr]\ncost = { stone = 3 }\n")
    ((code, message),) = findings(cli)
    assert code == "unknown-kind" and 'Did you mean "tower"?' in message


def test_a_keep_with_a_bad_place_is_not_also_missing(cli):
    write_level(raid((18, 4), raider=1))
    Path("a.toml").write_text(Path("a.toml").read_text().replace("at = [1, 1]", 'at = "1,1"'))
    assert [code for code, _ in findings(cli)] == ["bad-value"]


def test_rules_without_their_prefix_are_named_as_such(cli):
    write_level("")
    Path("a.toml").write_text("[buildings.fishery]\nhealth = 4\n" + Path("a.toml").read_text())
    assert "Write [rules.buildings.fishery] here" in findings(cli)[0][1]


def test_rules_can_be_added_to_a_level_that_came_back_from_tiled(cli):
    write_level(FISHERY)
    assert cli("convert", "a.toml", "a.tmx")[0] == cli("convert", "a.tmx", "b.toml")[0] == 0
    Path("b.toml").write_text(Path("b.toml").read_text() + "[rules.buildings.tower]\nhealth = 7\n")
    kinds = load_level("b.toml").rules.buildings
    assert (kinds["fishery"].health, kinds["tower"].health) == (40, 7)


def test_checking_a_folder_passes_over_models(cli):
    write_level("")
    Path("hut.toml").write_text('[parts.body]\nsolids = [{ shape = "box", size = [1, 1, 1], colour = "plaster" }]')
    assert cli("check", ".") == (0, "", "Levels: 1. Errors: 0. Warnings: 0.\n")


@pytest.mark.long
def test_the_bots_script_outlasts_a_delayed_raid_and_a_raid_never_met_is_named(cli):
    for delay in (0, 20):
        write_level(
            raid((18, 4), raider=1) + f"delay = {delay}\n" + goal("survive", nights=2) + raid((18, 4), 9, raider=1)
        )
        if not delay:
            assert "before the raid of night 9" in cli("playtest", "a.toml", "--script", "a.txt", "--jobs", 1)[1]
        assert cli("run", "a.toml", "a.txt")[0] == 0


@pytest.mark.parametrize(
    ("name", "text"), [("pack.toml", 'levels = ["next.toml"]'), ("rules.toml", "[units.guard]\nhelth = 4")]
)
def test_check_says_when_a_packs_own_files_hide_its_levels(cli, name, text):
    cli("pack", "new", "frost")
    Path("frost", name).write_text(text)
    assert "frost: its levels can be checked once its own files are mended." in cli("check", "frost")[2]


def test_new_says_what_to_do_about_a_level_that_is_listed_too_soon(cli):
    cli("pack", "new", "frost")
    Path("frost/pack.toml").write_text('levels = ["one.toml", "a-later-level.tmx"]')
    assert "Take it off the list until you have made it." in cli("new", "frost/later.toml", "--land", "pass")[2]
