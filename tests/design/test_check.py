import json
import re
from pathlib import Path

import pytest

from game.content.draft import Draft
from game.design.check import check_draft
from game.design.generator import generate_level
from tests.support.worlds import RULES, block, goal, level_text, meadow, raid

KEEP, HERO = [("keep", (1, 1))], [("hero", (5, 5))]
RIVER, CLIFF = meadow(20, 12, water=block(10, 0, 2, 12)), meadow(20, 12, rock=block(10, 0, 2, 12))
OPEN = meadow(20, 12)


def ring(x, y, side=3):
    return [tile for tile in block(x, y, side, side) if tile not in block(x + 1, y + 1, side - 2, side - 2)]


def findings(ground, buildings=KEEP, units=HERO, stock=None, more=""):
    return check_draft(Draft(level_text(ground, None, buildings, units, stock, more), RULES))


@pytest.mark.parametrize(
    ("level", "code", "tile"),
    [
        ({"ground": OPEN, "buildings": [*KEEP, ("house", (3, 3))]}, "overlap", (3, 3)),
        ({"ground": OPEN, "units": [("hero", (20, 0))]}, "off-map", (20, 0)),
        ({"ground": RIVER, "buildings": [("farm", (9, 5))]}, "bad-ground", (10, 5)),
        ({"ground": meadow(20, 12, forest=ring(4, 4))}, "walled-in", (5, 5)),
        ({"ground": OPEN, "buildings": [("wall", tile) for tile in ring(4, 4)]}, "walled-in", (5, 5)),
        ({"ground": RIVER, "more": raid((18, 5), raider=1)}, "raid-unreachable", (18, 5)),
        ({"ground": OPEN, "buildings": [], "more": raid((18, 5), raider=1)}, "no-keep", (18, 5)),
        ({"ground": OPEN, "more": raid((18, 5), 3, raider=1) + goal("survive", nights=2)}, "raid-after-end", (18, 5)),
        ({"ground": CLIFF, "more": goal("reach", at=[15, 5])}, "goal-unreachable", (15, 5)),
        ({"ground": OPEN, "more": goal("build", building='"bridge"')}, "goal-unreachable", None),
        ({"ground": OPEN, "more": goal("survive", nights=3, last_day=2)}, "goal-unreachable", None),
        ({"ground": OPEN, "stock": {}, "more": goal("stock", stone=7, last_day=3)}, "goal-unaffordable", None),
        (
            {"ground": OPEN, "buildings": [], "stock": {"wood": 50}, "more": goal("build", building='"tower"')},
            "goal-unaffordable",
            None,
        ),
        (
            {"ground": OPEN, "stock": {"wood": 5}, "more": goal("population", people=30, last_day=2)},
            "goal-unaffordable",
            None,
        ),
        ({"ground": OPEN, "more": goal("survive", nights=1, lastday=2)}, "unknown-key", None),
        ({"ground": OPEN, "units": [("gaurd", (5, 5))]}, "unknown-kind", None),
    ],
)
def test_check_finds_each_mistake_with_its_line(level, code, tile):
    (finding,) = findings(**level)
    assert (finding.severity, finding.code, finding.tile) == ("error", code, tile)
    assert finding.line > 14


@pytest.mark.parametrize(
    "level",
    [
        {"ground": RIVER, "units": [("hero", (15, 5))], "more": goal("reach", at=[0, 9])},
        {
            "ground": RIVER,
            "buildings": [*KEEP, ("bridge", (10, 5)), ("bridge", (11, 5))],
            "more": raid((18, 5), raider=1),
        },
        {
            "ground": OPEN,
            "buildings": KEEP + [("wall", tile) for tile in ring(0, 0, 8)],
            "more": raid((18, 5), raider=1) + goal("reach", at=[15, 5]),
        },
        {"ground": OPEN, "buildings": [*KEEP, ("gate", (5, 4)), *(("wall", t) for t in ring(4, 4) if t != (5, 4))]},
        {"ground": OPEN, "stock": {}, "more": goal("stock", stone=6, last_day=3) + goal("build", building='"tower"')},
        {"ground": RIVER, "buildings": [*KEEP, ("camp", (16, 5))], "more": goal("destroy")},
        {"ground": OPEN, "more": raid((18, 5), 9, raider=1) + goal("survive", nights=2) + goal("stock", wood=2000)},
    ],
)
def test_check_raises_no_false_alarm(level):
    assert findings(**level) == []


def test_check_takes_a_folder_whole_and_reports_everything_at_once(cli):
    Path("maps/deep").mkdir(parents=True)
    Path("maps/fine.toml").write_text(level_text(OPEN))
    Path("maps/torn.toml").write_text("[map\n")
    Path("maps/deep/bad.toml").write_text(
        level_text(RIVER, None, [*KEEP, ("house", (1, 1))], more=raid((18, 5), raider=1))
    )
    status, out, _ = cli("check", "maps", "--json")
    found = [(Path(f["file"]).name, f["code"], f["line"], f["tile"]) for f in json.loads(out)]
    assert (status, found) == (
        1,
        [
            ("bad.toml", "overlap", 25, [1, 1]),
            ("bad.toml", "raid-unreachable", 26, [18, 5]),
            ("torn.toml", "syntax", 1, None),
        ],
    )
    assert cli("check", "maps/fine.toml")[0] == 0


@pytest.mark.long
def test_a_playtest_in_two_processes_leaves_a_replay_a_script_and_a_self_contained_report(cli):
    Path("a.toml").write_text(re.sub(r'name = ".*"', 'name = "<script>alert(1)</script>"', generate_level((32, 32), 1)))
    outputs = ("--replay", "a.replay", "--script", "a.txt", "--report", "a.html")
    status, out, _ = cli("playtest", "a.toml", "--jobs", "2", "--time-limit", "600", "--json", *outputs)
    assert (status, json.loads(out)["verdict"], json.loads(out)["idle"]) == (0, "won", "lost")
    status, out, _ = cli("replay", "a.replay", "--verify", "--json")
    assert (status, json.loads(out)["outcome"]) == (0, "won")
    assert json.loads(cli("run", "a.toml", "a.txt", "--json")[1])["hash"] == json.loads(out)["hash"]
    page = Path("a.html").read_text("utf-8")
    assert "<script>" not in page and "&lt;script&gt;" in page
    assert (re.findall(r'(?:src|href)="(\w+):', page), page.count("<polyline")) == (["data"] * 2, 4)


@pytest.mark.long
@pytest.mark.parametrize(
    ("more", "limit", "idle"),
    [
        ("", 600, "playing"),
        (raid((7, 2), brute=60) + goal("survive", nights=1), 600, "lost"),
        (goal("survive", nights=1), 0, "playing"),
    ],
)
def test_no_goals_a_loss_and_no_time_are_all_only_not_proven(cli, more, limit, idle):
    Path("a.toml").write_text(level_text(OPEN, None, KEEP, stock={}, more=more))
    status, out, _ = cli("playtest", "a.toml", "--jobs", "1", "--tries", "2", "--time-limit", limit, "--json")
    assert (status, json.loads(out)["verdict"], json.loads(out)["idle"]) == (1, "not proven", idle)
    assert "impossible" not in out


def test_a_script_can_start_at_a_later_night(cli):
    Path("a.txt").write_text("expect day 5\nexpect wood 7\nexpect stone 20\nend-day\nwait dawn\nexpect lost")
    assert cli("run", "1-first-steps", "a.txt", "--night", "5", "--stock", "wood=7")[0] == 0
