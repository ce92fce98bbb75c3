import json
import random
from pathlib import Path

import pytest

from game.api import Game
from game.design.headroom import PERCENTS, Trial, search
from game.design.measuring import Case, measure
from game.design.nights import NightLog
from game.design.script import Step
from game.design.script_runner import run_script
from game.record.opening import open_game
from game.sim.figures import town_size
from game.sim.setting import MAX_RAIDS_PERCENT
from tests.design.scenarios import ONE_NIGHT
from tests.support.worlds import frontier, game, goal, level_text, meadow, raid

SEEDS = (0, 1, 2)
TOWN = {"buildings": [("keep", (1, 1))], "units": [("hero", (5, 2))]}


def searched(wins_at, order=list):
    wins = {}
    while (found := search(wins, SEEDS)).wanted:
        trial = order(found.wanted)[0]
        wins[trial] = wins_at(trial)
    assert set(found.used) == set(wins)
    return found


@pytest.mark.parametrize("limit", [0, 7, 60, 99, 100, 137, 300, 1999])
def test_the_search_finds_the_limit_within_five_percent_in_few_games(limit):
    found = searched(lambda trial: trial.percent <= limit)
    assert found.won <= limit < found.lost <= found.won * 1.05 + 1
    assert len(found.used) <= (12 if 60 <= limit <= 180 else 20)


def test_the_search_ends_where_all_is_won_or_nothing():
    always, never = searched(lambda _: True), searched(lambda _: False)
    assert (always.won, always.lost, never.won, never.lost) == (MAX_RAIDS_PERCENT, None, None, 0)


def test_the_middle_seed_decides():
    found = searched(lambda trial: trial.percent <= (400, 60, 150)[trial.seed])
    assert found.won == max(percent for percent in PERCENTS if percent <= 150)


def test_the_order_in_which_games_end_changes_nothing():
    luck = random.Random(1)
    wins = {Trial(percent, seed): percent < luck.uniform(90, 200) for percent in PERCENTS for seed in SEEDS}
    assert searched(wins.get) == searched(wins.get, lambda trials: trials[::-1]) == search(wins, SEEDS)


def logged(session, *steps):
    log = NightLog()
    run_script(session, [*steps, Step("end-day"), Step("wait", "dawn")], log)
    return log


def test_a_nights_figures_are_those_of_its_events():
    Path("a.toml").write_text(ONE_NIGHT)
    played = Game.open("a.toml")
    played.end_day()
    played.wait_for_dawn()
    events = played.events()
    [night] = logged(game(meadow(12, 6), **TOWN, more=ONE_NIGHT[ONE_NIGHT.index("[[raids]]") :])).nights
    assert night.first_blow_seconds == next(event["seconds"] for event in events if event["type"] == "hit")
    assert night.seconds == next(event["seconds"] for event in events if event["type"] == "dawn")
    assert (night.enemies, night.kills, night.losses, night.why_lost) == (3, 3, 0, None)
    assert night.keep_health_percent == 100 * played.state()["buildings"][0]["health"] // 30


def test_a_lost_night_says_who_did_it():
    more = raid((10, 2), brute=1) + "[rules.buildings.keep]\nhealth = 30\n"
    walls = Step("build", "wall", (7, 0), (7, 5))
    [night] = logged(game(meadow(12, 6), None, TOWN["buildings"], more=more), walls).nights
    assert (night.why_lost, night.keep_health_percent) == ("The keep fell to 1 brute.", 0)
    assert (night.walls_lost, night.buildings_lost, night.keep_damage_percent) == (1, 1, 100)


def test_a_night_in_which_nothing_happens_is_given_up():
    session = game(meadow(12, 6), **TOWN, more=raid((10, 2), raider=1))
    log = NightLog()
    run_script(session, [Step("end-day"), Step("wait", number=0.1)], log)
    ticks = 0
    while not log.end_if_stalled(session.world):  # which stands still
        log(session.world, [])
        ticks += 1
    assert ticks > session.world.rules.night.fury and "never ended" in log.why_lost


def test_walls_roads_and_camps_are_no_part_of_a_towns_size():
    kinds = ["keep", "house", "tower", "wall", "gate", "road", "camp"]
    assert town_size(frontier(meadow(40, 6), None, [(kind, (5 * n, 1)) for n, kind in enumerate(kinds)]).world) == 3


@pytest.mark.long
def test_cases_share_a_pool_and_each_gets_the_figures_that_it_would_alone():
    levels = {
        "raided": ONE_NIGHT,
        "peaceful": level_text(meadow(12, 6), **TOWN, stock={}, more=goal("survive", nights=1)),
        "aimless": level_text(meadow(12, 6), **TOWN, stock={}, more=raid((10, 2), raider=1)),
        "hopeless": ONE_NIGHT + goal("stock", wood=9999, last_day=1),
    }
    for name, text in levels.items():
        Path(name).write_text(text)
    cases = [Case(open_game(Path(name)), ("turtle",)) for name in levels]
    measured = measure(cases, 2)
    raided, peaceful, aimless, hopeless = (each.headroom["turtle"] for each in measured)
    assert 100 <= raided.percent < raided.lost_at and "fell to" in raided.narrow_losses[0].why_lost
    assert (peaceful.percent, peaceful.lost_at, len(peaceful.games)) == (MAX_RAIDS_PERCENT, None, 2)
    assert (aimless.never_won, aimless.games, len(measured[2].sample.nights)) == (True, [], 1)
    assert (hopeless.never_won, hopeless.lost_at) == (True, 0) and "Time ran out" in hopeless.games[-1].why_lost
    [alone] = measure(cases[:1], 1)
    assert (alone.headroom["turtle"].percent, alone.sample.nights) == (raided.percent, measured[0].sample.nights)


@pytest.mark.long
def test_the_command_finds_the_spike_and_writes_its_game(cli):
    more = raid((10, 2), 2, raider=6) + raid((10, 2), 3, raider=1)
    Path("a.toml").write_text(
        'name = "<b>Dell"\n' + ONE_NIGHT.replace("nights = 1", "nights = 3").replace("= 3 }", "= 1 }") + more
    )
    flags = "--raids", 50, "--seed", 4
    outputs = "--report", "a.html", "--script", "a.txt", "--replay", "a.replay"
    status, out, _ = cli("playtest", "a.toml", "--measure", "--ban", "Tower,guard", "--json", *flags, *outputs)
    facts = json.loads(out)
    assert (status, list(facts["headroom"]), facts["seeds"], facts["spike"]) == (0, ["planner", "turtle"], [4, 5, 6], 2)
    assert [night["enemies"] for night in facts["nights"]] == [1, 3, 1]
    at_headroom = [
        each
        for each in facts["games"]
        if (each["style"], each["raids_percent"]) == ("turtle", facts["headroom"]["turtle"])
    ]
    assert sum(each["outcome"] == "won" for each in at_headroom) == 2
    script = Path("a.txt").read_text()
    assert "--raids 50 --seed 4" in script and "tower" not in script and "train guard" not in script
    ran, replayed = cli("run", "a.toml", "a.txt", "--json", *flags), cli("replay", "a.replay", "--verify", "--json")
    assert (ran[0], replayed[0], json.loads(ran[1])["hash"]) == (0, 0, json.loads(replayed[1])["hash"])
    page = Path("a.html").read_text("utf-8")
    assert "The spike is night 2" in page and "<h3>Night 2: the spike" in page and "<b>" not in page


@pytest.mark.long
def test_a_plain_playtest_takes_a_style_a_ban_and_a_seed(cli):
    Path("a.toml").write_text(
        level_text(meadow(20, 12), **TOWN, more=raid((18, 2), raider=12) + goal("survive", nights=1))
    )
    words = (
        "playtest",
        "a.toml",
        "--style",
        "turtle",
        "--seed",
        2,
        "--tries",
        1,
        "--time-limit",
        600,
        "--script",
        "a.txt",
    )
    assert json.loads(cli(*words, "--json")[1])["strategy"] == "turtle"
    assert "build tower" in Path("a.txt").read_text()
    cli(*words, "--ban", "tower")
    assert "build tower" not in Path("a.txt").read_text()


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        (("--style", "turtel"), 'Did you mean "turtle"?'),
        (("--measure", "--ban", "wall,archers"), 'Did you mean "archer"?'),
        (("--ban", ","), "commas between them"),
        (("--raids", MAX_RAIDS_PERCENT + 1), "is not from 0 to"),
    ],
)
def test_a_mistake_in_a_flag_gets_advice(cli, words, advice):
    status, out, err = cli("playtest", "1-first-steps", *words)
    assert (status, out) == (2, "") and advice in err


def test_raids_replace_a_saves_own_and_outlast_an_undo(cli):
    Path("a.toml").write_text(level_text(meadow(12, 6), **TOWN, more=raid((10, 2), raider=4)))
    Path("a.txt").write_text("build house 7,4\nsave a.save")
    Path("b.txt").write_text("undo")

    def raiders(*words):
        return [each["units"]["raider"] for each in json.loads(cli("run", *words, "--json")[1])["raids"]]

    assert raiders("a.toml", "a.txt", "--raids", "200%") == raiders("a.save", "b.txt") == [8]
    assert (raiders("a.save", "b.txt", "--raids", 50), raiders("a.save", "b.txt", "--raids", 0)) == ([2], [])


def test_the_keep_falls_only_to_those_who_are_at_it():
    more = raid((4, 2), raider=1) + raid((28, 2), brute=1) + "[rules.buildings.keep]\nhealth = 4\n"
    log = logged(game(meadow(30, 6), None, TOWN["buildings"], more=more))
    assert log.why_lost == "The keep fell to 1 raider, with 1 more on the way."


def test_a_night_that_is_not_over_has_no_row():
    log = NightLog()
    session = game(meadow(30, 6), **TOWN, more=raid((28, 2), raider=1))
    run_script(session, [Step("end-day"), Step("wait", number=1)], log)
    assert (len(log.nights), log.fought) == (1, [])


@pytest.mark.long
def test_bans_add_up_and_a_verdict_names_its_conditions(cli):
    Path("a.toml").write_text(ONE_NIGHT)
    flags = "--ban", "wall", "--ban", "tower", "--raids", 50, "--tries", 1, "--time-limit", 600
    _, out, _ = cli("playtest", "a.toml", *flags, "--report", "a.html")
    for said in out, Path("a.html").read_text("utf-8"):
        assert "Banned: tower, wall." in said and "raids were at 50%" in said and "Time ran out" not in said


def test_a_playtest_that_is_cut_short_names_the_time_limit(cli):
    assert "raise --time-limit" in cli("playtest", "1-first-steps", "--time-limit", 0)[1]


@pytest.mark.parametrize("kind", ["brute", "keep"])
def test_only_what_a_player_buys_can_be_banned(cli, kind):
    status, _, err = cli("playtest", "1-first-steps", "--ban", kind)
    assert status == 2 and "no kind that the player builds or trains" in err
