"""Frames through the real loop, with its panels, on all cores."""

import statistics
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from game.content.packs.pack import built_in_pack
from game.record.session import Session
from game.sim.commands.kinds import EndDay
from tests.benchmarks.hills import SIZE
from tests.benchmarks.release import environment_for, released_tree
from tests.benchmarks.timing import medians, ratio
from tests.make_pictures import evening_before
from tests.support.outside import ROOT
from tests.support.window import unseen_window
from tests.support.worlds import do, wait
from tests.support.xvfb import x_display

_ROUNDS = 4
_LONGEST_WAIT = 60  # seconds


def _player(stack, tree, age, presenting):
    """A function that gives it a line, and returns its answer."""
    display = stack.enter_context(x_display(SIZE)) if presenting else None
    environment = environment_for(tree, stack.enter_context(tempfile.TemporaryDirectory()), display)
    command = [sys.executable, "-P", Path(__file__).with_name("turning_player.py"), age]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    process = stack.enter_context(subprocess.Popen(command, cwd=tree, env=environment, **pipes))

    def ask(line):
        print(line, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return ask


def _turning(presenting):
    """Our milliseconds and the release's, on day 4 and night 4 of each level of the Classic campaign."""
    times = {}
    with ExitStack() as stack:
        players = _player(stack, ROOT, "new", presenting), _player(stack, released_tree(), "released", presenting)
        for name in (path.stem for path in built_in_pack("classic").levels if path.stem[0].isdigit()):
            for phase in ("day", "night"):
                rounds = [[ask(line) for ask in players] for line in [f"{phase} {name}"] + ["turn"] * _ROUNDS]
                times[f"{name} by {phase}"] = [statistics.median(taken) for taken in zip(*rounds[1:], strict=True)]
    return times


def against_release(art):
    for ending, presenting in (("", False), ("_presented", True)):
        times = _turning(presenting)
        each = [theirs / ours for ours, theirs in times.values()]
        means = map(statistics.mean, zip(*times.values(), strict=True))
        yield ratio(f"turn_vs_release{ending}", *means, f"single cases give {min(each):.2f} to {max(each):.2f}")
        slowest = max(times, key=times.get)
        note = f"the slowest case, {slowest}; the fastest gave {1000 / min(times.values())[0]:.0f}"
        yield f"fps_1080p{ending}", 1000 / times[slowest][0], note


def _busiest_moment(night):
    """Of that night of the campaign's last level, by the enemies that are out."""
    session = evening_before("crown-hill", night)
    do(session, EndDay())
    most, busiest = 0, None
    for _ in range(_LONGEST_WAIT):
        wait(session, 1)
        if (enemies := int(session.world.units_that("enemy").sum())) > most:
            most, busiest = enemies, session.snapshot()
    return busiest


def last_night(art):
    """Each from its busiest moment, in the view that the level opens with. One frame in three has a tick."""
    moments = [_busiest_moment(night) for night in (1, 8)]
    with unseen_window(art, SIZE) as window:

        def taken(moment):
            window.navigator.resume(Session(moment))
            window.hover((900, 500))
            window.frames(30)
            return medians(90, window.frames, run=3)[0]

        first, last = map(statistics.median, zip(*([taken(each) for each in moments] for _ in range(3)), strict=True))
    few, many = (len(moment.world.units) for moment in moments)
    yield (
        "last_night_over_first",
        last / first,
        f"{last:.1f} ms against {first:.1f}; {many} units and {few}",
    )
