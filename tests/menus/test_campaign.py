from dataclasses import replace

import pytest

from game.content.packs.pack import built_in_pack
from game.editor.open_level import OpenLevel
from game.record import slots
from game.record.opening import open_game
from game.shell.progress import record_ending
from game.shell.records import LevelRecord, Records
from game.shell.screen import Start
from game.shell.settings import load_settings
from game.sim.commands.kinds import Equip
from game.sim.hashing import fingerprint
from game.sim.systems.days import begin_day
from game.sim.world import LOST
from tests.support.campaigns import write_campaign


def show_map(window, pack):
    window.navigator.open(pack / "one.toml")
    window.navigator.show_menu("campaign")
    window.frames(2)


def give_stars(window, *goals):
    window.shell.settings.won.append("vale/one")
    window.shell.settings.records = Records({"vale/one": LevelRecord(goals)})


def carried(world):
    return [ability.key for ability in world.abilities_of(world.leader())]


@pytest.mark.long
def test_a_place_is_shut_until_the_one_before_is_won(window):
    show_map(window, pack := write_campaign())
    window.press_button("Two")
    window.key("return")
    assert window.menu.title == "Campaign"
    assert "Play" not in window.shell.gui.shown
    give_stars(window)
    show_map(window, pack)
    window.press_button("Hard")
    window.press_button("Play")
    assert (window.world.level.name, window.world.raids_percent) == ("Two", 130)
    assert load_settings().difficulty == "hard"


@pytest.mark.long
def test_the_keyboard_reaches_an_island_which_has_everything_as_written(window):
    window.shell.settings.difficulty = "easy"
    show_map(window, write_campaign())
    while window.menu.focus.at != ("places", 2):
        window.key("tab")
    window.key("return")
    assert (window.world.level.name, window.world.raids_percent, window.world.withheld) == ("Three", 100, ())


@pytest.mark.long
def test_a_long_campaign_has_several_maps_and_a_broken_level_has_its_place(window):
    pack = write_campaign(["One", *(f"L{number}" for number in range(2, 10))], keys="")
    (pack / "l9.toml").write_text("name = ")
    show_map(window, pack)
    assert "L6" not in window.shell.gui.shown
    window.press_button("Later levels")
    window.frames()
    assert {"L6", "l9", "Earlier levels"} <= window.shell.gui.shown.keys()
    window.resize((200, 120))
    assert "Back" in window.shell.gui.shown


@pytest.mark.long
def test_what_stars_have_not_unlocked_is_not_carried_chosen_or_offered(window):
    window.navigator.open(write_campaign() / "one.toml")
    window.frames(2)
    assert {"spear", "shore_up", "rich_seams"} <= set(window.world.withheld)
    assert "high_watch" not in window.world.withheld  # the campaign has too few stars for it
    assert "Choose abilities" not in window.shell.gui.shown
    assert not {"spear", "shore_up"} & set(usual := carried(window.world))
    assert window.screen.session.plan(Equip((usual[0], "spear"))).refusal
    world, offered = window.world.copy(), set()
    for _ in range(60):
        begin_day(world, [])
        offered |= set(world.offer)
    assert offered == world.rules.boons.keys() - set(world.withheld)

    give_stars(window, 1)
    window.navigator.restart(world.level)
    window.frames(2)
    assert carried(window.world) == usual  # what is newly unlocked takes no place unasked
    for button in ("Choose abilities", "Spear", "Shore up"):
        window.press_button(button)
        window.frames()
    assert carried(window.world) == ["second_wind", "spear"]


@pytest.mark.long
def test_the_command_lines_raids_win_and_a_designers_start_is_a_trial(window):
    one = write_campaign() / "one.toml"
    window.shell.settings.difficulty = "hard"
    begun = []
    for start in (Start(), Start(raids_percent=100), Start(day=2), Start(stock={"wood": 999})):
        window.navigator.begin(open_game(one), OpenLevel.being_played(one), start=start)
        begun.append((window.world.raids_percent, window.world.trial))
    assert begun == [(130, False), (100, False), (130, True), (130, True)]
    slots.store_save("trial", window.screen.session.snapshot())
    assert open_game(slots.save_path("trial")).world.trial
    assert [open_game(one, night=night).world.trial for night in (None, 2)] == [False, True]


def test_the_editor_has_everything_and_an_edited_draft_is_a_trial(window):
    window.navigator.edit_file(str(write_campaign() / "one.toml"))
    window.navigator.play_draft()
    assert (window.world.withheld, window.world.trial) == ((), False)
    level = window.navigator.open_level
    level.history.commit(replace(level.draft, text=level.draft.text.replace("wood = 200", "wood = 900")))
    window.navigator.play_draft()
    assert window.world.trial


@pytest.mark.long
def test_play_starts_the_next_level_and_shows_the_map_once_all_are_won(window):
    campaign = built_in_pack("frontier").campaign
    window.shell.settings.won += [path.stem for path in campaign]
    window.navigator.title()
    window.frames()
    window.press_button("Play")
    assert window.menu.title == "Campaign"
    window.shell.settings.won.remove(campaign[1].stem)
    window.navigator.title()
    window.frames()
    window.press_button("Play")
    assert window.navigator.level_path == campaign[1]


@pytest.mark.long
@pytest.mark.parametrize("size", [(640, 360), (800, 600)])
def test_the_title_fits_a_small_window(playing, size):
    slots.store_save("any", playing.screen.session.snapshot())
    playing.navigator.title()
    playing.resize(size)
    shown = playing.shell.gui.shown
    assert all(playing.shell.gui.area.contains(shown[name]) for name in ("Continue", "Endless", "Replays", "Quit"))


def play_endless(window, seed):
    window.navigator.show_menu("endless")
    window.frames(2)
    window.type(seed)
    window.key("return")
    return window.world


@pytest.mark.long
def test_endless_keeps_one_row_for_a_run_also_from_a_save(window):
    window.navigator.title()
    window.shell.settings.difficulty = "easy"
    land = fingerprint(play_endless(window, "amberfox").level)
    world = play_endless(window, " Amber  FOX")
    assert (world.level.name, world.raids_percent, world.withheld) == ("Endless: amber fox", 70, ())
    assert fingerprint(world.level) == land
    slots.store_save("run", window.screen.session.snapshot())
    window.navigator.open(slots.save_path("run"))
    for day in (3, 5, 4):
        lost = window.world.copy()
        lost.outcome, lost.day = LOST, day
        record_ending(window.shell, window.navigator.level_path, lost)
    assert [(run.nights, run.seed, run.difficulty) for run in load_settings().records.endless] == [
        (4, "amber fox", "easy")
    ]
    window.navigator.show_menu("endless")
    window.frames(2)
    window.press_button("Roll")
    assert window.menu.fields["Seed"] != "amber fox"
    window.press_button("amber fox (easy)")
    window.press_button("Copy")
    assert "Copied the seed: amber fox" in window.messages


@pytest.mark.long
def test_endless_bounds_a_seed_and_asks_for_one(window):
    window.navigator.title()
    window.navigator.show_menu("endless")
    window.frames(2)
    window.type(" ")
    window.key("return")
    assert window.menu.refused == "Seed"
    window.type("x" * 32 + "yz")
    window.frames(2)
    assert window.menu.fields["Seed"] == "x" * 32
    window.press_button("Difficulty: More")
    assert load_settings().difficulty == "hard"
