import os
from dataclasses import replace
from pathlib import Path

import pytest

from game.record import slots
from game.record.history import History
from game.record.opening import open_game
from game.record.replays import Playback, Replay, read_replay
from game.record.session import Session, Snapshot
from game.record.summaries import read_summary
from game.sim.world import World
from tests.support.worlds import battle, game, meadow, raid, standing


@pytest.mark.long
def test_a_replay_is_watched_scrubbed_and_taken_over(window):
    window.navigator.watch(Replay.of(battle()))
    window.wait(1)
    window.key("space")
    assert window.screen.playback.session.ticks == pytest.approx(20, abs=2)
    timeline = window.screen.timeline
    window.click((timeline.left + timeline.width // 10, timeline.centery))
    window.press_button("Take over")
    window.key("1")
    window.click(window.pixel((6, 10)))
    window.key("f5")
    (path,) = slots.newest_first("replays", ".replay")
    replay = read_replay(path)
    assert (replay.last.world.phase, standing(replay.last.world, "house")) == ("day", [(0, 0), (6, 10)])
    assert Playback(replay).verify() is None


@pytest.mark.long
def test_autosaves_rotate_and_continue_falls_back_to_the_last_good_one(window):
    window.play(game(meadow(9, 9)))
    for _ in range(5):
        window.key("n")
        window.wait(0.25)
        window.shell.writer.finish()
    saves = slots.newest_first("saves", ".save")
    assert [open_game(path).world.day for path in saves] == [6, 5, 4]
    saves[0].write_bytes(b"ruined")
    window.navigator.title()
    window.frames()
    window.press_button("Continue")
    assert window.world.day == 5
    assert any("damaged" in text for text in window.messages)


def test_a_named_save_cant_leave_the_saves_folder_and_asks_before_replacing(window):
    window.play(game(meadow(9, 9)))
    for _ in range(2):
        window.press_button("Menu")
        window.press_button("Save")
        window.type("../../Été")
        window.key("return")
    assert window.menu.title == "Replace it?"
    assert [str(path.relative_to(os.environ["TILEHOLD_HOME"]).as_posix()) for path in Path.cwd().rglob("*.save")] == [
        "saves/Été.save"
    ]


@pytest.mark.long
@pytest.mark.parametrize("way", ["f9", "Continue", "Load", "Retry from the save"])
def test_a_game_loaded_by_night_waits_and_says_so(window, way):
    window.play(game(meadow(60, 9), None, [("keep", (2, 2))], more=raid((58, 5), raider=1))).key("f5")
    window.key("f9")
    assert not window.screen.pace.paused
    window.key("n")
    window.key("f5")
    if way == "f9":
        window.key("f9")
    elif way == "Retry from the save":
        window.navigator.go_back_to(replace(window.screen.session.snapshot(), history=History()))  # an older save
        window.key("space")
        window.key("escape")
        window.press_button(way)
    else:
        window.navigator.title()
        window.frames()
        window.press_button(way)
        if way == "Load":
            window.press_button(window.menu.choices[0].name)
    ticks = window.world.night_ticks
    window.wait(1)
    assert (window.world.phase, window.world.night_ticks) == ("night", ticks)
    assert "Paused. Press Space to go on." in window.messages
    window.key("space")
    window.wait(1)
    assert window.world.night_ticks > ticks


@pytest.mark.long
def test_each_of_the_latest_levels_keeps_its_newest_autosave(window, monkeypatch):
    monkeypatch.setattr(slots, "LEVELS_SET_ASIDE", 2)
    for name in ("Ash", "Birch", "../Cedar", "Dale"):
        level = game(meadow(9, 9)).world.level
        window.play(Session(Snapshot(World.start(replace(level, source=level.source | {"name": name})))))
        for _ in range(4):
            window.key("n")
            window.wait(0.25)
    saves = slots.newest_first("saves", ".save")
    kept = [(summary.level, summary.day) for summary in map(read_summary, saves)]
    assert kept == [("Dale", 5), ("Dale", 4), ("Dale", 3), ("../Cedar", 5), ("Birch", 5)]
    assert set(map(slots.sort_of_save, saves)) == {"auto"}


def test_after_a_win_the_titles_main_button_is_play_again(window):
    window.play(game(meadow(9, 9), more='[[goals]]\nkind = "survive"\nnights = 2\n'))
    for outcome, button in (("playing", "Continue"), ("won", "Play")):
        window.key("n")
        window.wait(0.25)
        session = window.screen.session
        window.navigator.title()
        assert (session.world.outcome, window.menu.default.name) == (outcome, button)
        window.play(session)
