"""A fault in the game's own code costs the player nothing."""

import re
from pathlib import Path

import pygame
import pytest

from game.base.folders import user_folder
from game.play import status
from game.record.opening import open_game
from game.record.replays import Playback, read_replay
from game.shell.crashes import CrashError
from game.sim.commands.kinds import Move
from game.sim.hashing import world_hash
from game.sim.systems import combat, goals
from tests.support.worlds import battle, ids_of, wait


def break_when(monkeypatch, module, name, condition):
    """It fails after changing the world, as a real fault might."""
    usual = getattr(module, name)

    def broken(*arguments):
        result = usual(*arguments)
        if condition(*arguments):
            raise ZeroDivisionError("a planted fault")
        return result

    monkeypatch.setattr(module, name, broken)


def crash(window):
    with pytest.raises(CrashError, match="a planted fault") as crashed:
        window.loop.run()
    save, replay, report = map(Path, re.findall(r": (\S*emergency\S+)", str(crashed.value)))
    assert "ZeroDivisionError" in report.read_text()
    assert list(user_folder("saves").iterdir()) == [save]
    return open_game(save).world, read_replay(replay)


@pytest.mark.long
@pytest.mark.parametrize("tick", [396, 400, 403])
def test_a_fault_in_a_tick_leaves_the_world_before_it_and_a_replay_that_meets_it(window, monkeypatch, tick):
    session, twin = battle(0), battle(0)
    wait(session, (tick - 4 - session.ticks) / 20), wait(twin, (tick - 1 - twin.ticks) / 20)
    with monkeypatch.context() as patch:
        break_when(patch, combat, "fight", lambda world, _: world.night_ticks == twin.world.night_ticks + 1)
        saved, replay = crash(window.play(session))
        with pytest.raises(ZeroDivisionError):
            Playback(replay).verify()
    assert world_hash(saved) == world_hash(twin.world)


@pytest.mark.long
def test_a_fault_in_a_command_does_too(window, monkeypatch):
    window.play(session := battle(5))
    before, command = world_hash(session.world), Move(ids_of(session.world, "hero"), (1, 13))
    break_when(monkeypatch, goals, "update_outcome", lambda world, _: (world.units["post_y"] == 13).any())
    window.loop.each_frame = lambda seconds: session.submit(command)
    saved, replay = crash(window)
    assert (world_hash(saved), replay.log.commands[-1][1]) == (before, command)
    with pytest.raises(ZeroDivisionError):
        Playback(replay).verify()


@pytest.mark.long
def test_a_fault_in_a_panel_is_rescued_and_continue_goes_on(window, monkeypatch):
    window.play(session := battle(5))
    with monkeypatch.context() as patch:
        break_when(patch, status, "draw_stock", lambda *_: True)
        saved, replay = crash(window)
    assert Playback(replay).verify() is None
    window.shell.screens.current.close = lambda: None
    window.navigator.title()
    window.frames()
    window.press_button("Continue")
    assert world_hash(window.screen.session.start.world) == world_hash(saved) == world_hash(session.world)


def test_with_nowhere_to_write_the_details_go_to_the_terminal(cli, window, monkeypatch):
    Path("home").write_text("a file where the folder should be")
    break_when(monkeypatch, status, "draw_stock", lambda *_: True)
    pygame.event.clear()
    status_code, _, told = cli("play", "sandbox", "--size", "320x200")
    assert status_code == 3
    assert told.count("not kept") == 3 and "in broken" in told
