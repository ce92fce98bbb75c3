import pytest

from game.base.problems import InputError
from game.content import load_level
from game.content.packs.finding import pack_at
from game.shell.progress import record_ending
from game.shell.records import EndlessRun, LevelRecord, Records
from game.shell.seeds import LONGEST_SEED, land_key, plain_seed
from game.shell.settings import Settings, load_settings, settings_path, store_settings
from game.sim.world import LOST, WON, World
from tests.support.campaigns import write_campaign


def ended(path, outcome=WON, goals=(0,), **fields):
    world = World.start(load_level(path))
    vars(world).update(outcome=outcome, goals_met=goals, **fields)
    return world


def test_stars_are_collected_over_several_games_and_unlock_once(window):
    one = write_campaign() / "one.toml"
    first = record_ending(window.shell, one, ended(one, goals=(0, 2), raids_percent=130))
    assert [(star.text, star.earned) for star in first.stars][1:] == [("A house", False), ("A tower", True)]
    assert [unlock.title for unlock in first.unlocked] == ["Rich seams", "Spear"]
    assert (first.next_unlock, first.next_level.name) == ("3 more stars unlock Shore up", "two.toml")
    second = record_ending(window.shell, None, ended(one, goals=(0, 1), raids_percent=70))
    assert [(star.earned, star.held) for star in second.stars] == [(True, True), (True, False), (False, True)]
    assert not second.unlocked
    assert load_settings().records.of("vale/one") == LevelRecord((1, 2), "hard")


@pytest.mark.parametrize("how", [{"outcome": LOST}, {"trial": True}, {"played_on": True}, {"raids_percent": 69}])
def test_some_games_earn_nothing(window, how):
    one = write_campaign() / "one.toml"
    reward = record_ending(window.shell, one, ended(one, goals=(0, 1, 2), **how))
    assert [star.earned for star in reward.stars] == [False] * 3
    assert load_settings() == window.shell.settings == Settings()


def test_a_level_outside_the_campaign_has_no_stars_and_keeps_its_best_score(window):
    three = write_campaign() / "three.toml"
    rewards = [record_ending(window.shell, three, ended(three, day=day)) for day in (4, 2, 6)]
    assert [(each.score, each.best_score) for each in rewards] == [(300, None), (100, 300), (500, 300)]
    assert not rewards[0].stars
    two = three.with_name("two.toml")
    assert record_ending(window.shell, two, ended(two)).next_level is None


def test_two_running_games_keep_each_others_records():
    run = EndlessRun(900, 4, 'a "b"', "easy")
    first = Records({"Vale/One": LevelRecord((1,), "hard", 5)}, (run,))
    second = Records({"Vale/One": LevelRecord((2,), "easy", 9)}, (EndlessRun(100, 1, 'a"b"', "easy"),))
    store_settings(Settings(records=first, difficulty="hard"), Settings(), print)
    store_settings(Settings(records=second), Settings(), print)
    merged = Records({"Vale/One": LevelRecord((1, 2), "hard", 9)}, (run,))
    assert load_settings() == Settings(records=merged, difficulty="hard")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('difficulty = "hrad"', 'Did you mean "hard"'),
        ('[[records]]\nlevel = "a"\nstars = 3', "stars must list"),
        ('[[endless]]\nscore = "many"', "score must be a whole number"),
    ],
)
def test_a_mistake_in_the_records_is_named(text, said):
    settings_path().parent.mkdir(parents=True, exist_ok=True)
    settings_path().write_text(text)
    with pytest.raises(InputError, match=said):
        load_settings()


def test_the_campaign_is_all_levels_unless_the_pack_says_how_many():
    assert [len(pack_at(write_campaign(keys=keys)).campaign) for keys in ("", "campaign_levels = 1")] == [3, 1]
    with pytest.raises(InputError, match=r"pack\.toml:3.*campaign_levels must be a whole number"):
        pack_at(write_campaign(keys='campaign_levels = ["one.toml"]'))


def test_a_seed_is_the_same_however_it_is_typed():
    typed = ["Café 42", "  CAFE\N{COMBINING ACUTE ACCENT}\t42 ", "café\N{FULLWIDTH DIGIT FOUR}2\N{ZERO WIDTH SPACE}"]
    assert set(map(land_key, typed)) == {"café42"}
    assert len(plain_seed("ß" * 500)) == LONGEST_SEED
