import itertools
import math
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path
from types import SimpleNamespace

import pytest

from game.design import playtest
from game.design.bot import script_player
from game.design.bot.attempt import play
from game.design.bot.styles import STYLES
from game.design.script_runner import run_script
from game.record.opening import locate, open_game
from game.record.replays import Replay, encode_replay
from game.record.session import Session
from tests.support.outside import ROOT
from tests.support.worlds import level_text, meadow


@pytest.fixture
def start(monkeypatch):
    monkeypatch.syspath_prepend(ROOT)  # for the workers to find this file
    return open_game(locate("1-first-steps"))


def never_answer(*_):
    threading.Event().wait()


def be_killed(*_):
    os.kill(os.getpid(), signal.SIGTERM)


def print_and_never_answer(*_):
    print(os.getpid(), flush=True)
    never_answer()


@pytest.mark.long
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_game_that_never_looks_at_the_clock_is_ended(start, monkeypatch, jobs):
    monkeypatch.setattr(playtest, "_attempt", never_answer)
    result = playtest.run_playtest(start, 10_000, jobs, 0.1, recorded=True)
    assert (result.won, result.attempts, result.best.recording.replay["ticks"]) == (False, [], 0)
    assert multiprocessing.active_children() == []


@pytest.mark.long
def test_no_try_begins_once_time_is_up(start):
    assert len(playtest.run_playtest(start, 10_000, 1, 1e-9).attempts) == 0


@pytest.mark.long
@pytest.mark.parametrize("stage", ["_compile", "_attempt"])
def test_a_killed_worker_is_reported_and_the_others_are_ended(start, cli, monkeypatch, stage):
    monkeypatch.setattr(playtest, stage, be_killed)
    status, out, err = cli("playtest", "1-first-steps", "--jobs", 2, "--time-limit", 600, "--script", "a.txt")
    assert (status, out, Path("a.txt").exists(), multiprocessing.active_children()) == (2, "", False, [])
    assert "no verdict, since worker process" in err


@pytest.mark.long
def test_workers_end_with_a_playtest_that_is_killed():
    code = f"""
from game.cli import main
from game.design import playtest
from {__name__} import print_and_never_answer
playtest._attempt = print_and_never_answer
main(["playtest", "1-first-steps", "--jobs", "1", "--time-limit", "600"])
"""
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE) as process:
        assert int(process.stdout.readline()) != process.pid
        process.kill()
        assert process.stdout.read() == b""  # it ends only once no worker holds it open


@pytest.mark.parametrize("looks", [150, 333, 500])
def test_a_game_cut_short_within_a_wait_has_a_script_that_reaches_its_recording(start, monkeypatch, looks):
    monkeypatch.setattr(script_player, "time", SimpleNamespace(time=itertools.count().__next__))
    attempt = play(start, STYLES["planner"], looks, recorded=True)
    session = Session(start)
    run_script(session, attempt.steps)
    assert attempt.out_of_time and 0 < session.ticks <= looks
    assert encode_replay(Replay.of(session)) == attempt.recording.replay


@pytest.mark.long
def test_the_best_game_is_the_same_with_any_number_of_processes(start):
    alone = play(start, STYLES["planner"], math.inf, recorded=True)
    result = playtest.run_playtest(start, 8, 3, 600, recorded=True)
    assert (result.best.steps, result.best.recording.replay) == (alone.steps, alone.recording.replay)


@pytest.mark.long
def test_every_kernel_that_a_game_uses_is_compiled_off_the_clock():
    code = """
import math, sys
from game.design.playtest import _compile, play, STYLES
from game.record.opening import locate, open_game

def compiled():
    modules = [module for name, module in sys.modules.items() if name.startswith("game.")]
    values = (value for module in modules for value in vars(module).values())
    return sum(len(value.dispatcher.overloads) for value in values if type(value).__name__ == "Compiled")

_compile()
print(compiled())
play(open_game(locate("2-two-fords")), STYLES["turtle"], math.inf)
print(compiled())
"""
    before, after = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT).split()
    assert 0 < int(before) == int(after)


def test_a_large_maps_report_is_made_without_the_renderer(cli, monkeypatch):
    monkeypatch.setattr("game.design.report.land.SceneBuilder", None)
    Path("a.toml").write_text(level_text(meadow(300, 5)))
    assert cli("playtest", "a.toml", "--time-limit", 0, "--report", "a.html")[0] == 1
    assert Path("a.html").read_text("utf-8").count("data:image/png") == 1
