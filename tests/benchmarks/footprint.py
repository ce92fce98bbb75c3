"""Memory and idling, each measured in a process of its own."""

import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import pygame

from game.base.folders import user_folder
from game.content import load_level
from game.content.packs.library import shipped_levels
from game.content.toml.writing import sections
from game.record.session import Session, Snapshot
from game.scene.pack_art import load_art
from game.sim.commands.kinds import EndDay
from game.sim.world import DAY, World
from tests.benchmarks.hills import SIZE, walking_hills
from tests.support.outside import ROOT
from tests.support.window import unseen_window
from tests.support.worlds import game, meadow, raid


def _apart(function):
    command = [sys.executable, "-m", __name__, function.__name__]
    return json.loads(subprocess.run(command, cwd=ROOT, check=True, capture_output=True).stdout.splitlines()[-1])


def _megabytes(field="VmHWM"):
    """The peak, or with VmRSS the present size. Linux only."""
    (line,) = (line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith(field))
    return int(line.split()[1]) / 1024


def _look_about(window):
    window.key("1")
    window.hover((900, 500))
    for notches in (0, -12, 20):
        window.wheel(notches)
        window.key("e")
        window.frames(8, 0.05)
        with window.holding("s"):
            window.frames(12, 0.05)
        with window.holding("w"):
            window.frames(12, 0.05)
    window.key("f5")


def _shipped(window):
    for path in shipped_levels().values():
        window.navigator.open(path)
        _look_about(window)
        window.key("n")
        window.wait(5)
    return _megabytes()


def _largest(window):
    window.play(walking_hills(1024), (128, 128))
    _look_about(window)
    return _megabytes()


def _many_kinds(window):
    """300 kinds of enemy in one night on the largest map, each of which weighs a wall differently."""
    kinds = {
        f"foe{n}": {
            "enemy": True,
            "health": 5,
            "speed": 1 + n / 100,
            "weapon": {"damage": 1 + n, "range": 1, "reload": 1},
        }
        for n in range(300)
    }
    more = raid((1020, 1020), **dict.fromkeys(kinds, 1)) + sections(("rules", "units"), kinds, depth=1)
    window.play(game(meadow(1024, 1024), None, [("keep", (5, 5))], more=more)).key("1")
    window.hover((900, 500))
    window.key("n")
    window.wait(40)
    return _megabytes()


def _hour(window):
    """Days of a minute, then nights with a raid, at four times the speed. The size after each ten minutes."""
    text = shipped_levels()["sandbox"].read_text() + "\n[rules.buildings.keep]\nhealth = 100000\n"
    layout = World.start(load_level(shipped_levels()["sandbox"])).layout
    start = list(layout.enemies.spread(layout.heart.surroundings[0]))[-1]
    nights = "".join(raid(start, night, raider=3) for night in range(1, 200))
    path = user_folder("") / "hour.toml"
    path.write_text(text + nights + "[rules.units.hero]\nhealth = 100000\n")
    window.play(session := Session(Snapshot(World.start(load_level(path)))))
    sizes, dawn = [], 0
    while session.ticks < 72_000:
        if session.world.phase != DAY:
            dawn = session.ticks
        elif session.ticks - dawn > 1200:
            window.screen.player.do(EndDay())
        window.screen.pace.set_speed(4)
        window.frames(1, 0.25)
        assert session.world.outcome == "playing"
        sizes += [_megabytes("VmRSS")] * (session.ticks // 12_000 > len(sizes))
    assert session.world.day > 10
    return sizes


def _idle(window):
    """The share of one core that the real loop takes while paused, and while minimised."""
    window.navigator.open(shipped_levels()["sandbox"])
    loop, shares = window.loop, []
    for rest in (lambda: window.key("space"), lambda: (window.key("space"), window.post(pygame.WINDOWMINIMIZED))):
        rest()
        window.wait(10)
        began, used = time.monotonic(), _processor_seconds()
        loop.each_frame, window.shell.screens.running = _stopping_after(window.shell, loop.each_frame, began + 4), True
        loop.run()
        shares.append((_processor_seconds() - used) / (time.monotonic() - began))
        loop.each_frame = loop.each_frame.usual
    return shares


def _stopping_after(shell, usual, deadline):
    def each_frame(seconds):
        usual(seconds)
        shell.screens.running = time.monotonic() < deadline

    each_frame.usual = usual
    return each_frame


def _processor_seconds():
    return sum(resource.getrusage(resource.RUSAGE_SELF)[:2])


def memory(art):
    yield "peak_mb_shipped", _apart(_shipped), "every shipped level in turn, in one process; under 500"
    yield "peak_mb_300_kinds", _apart(_many_kinds), "in one night at 1024×1024; under 1024"
    yield "peak_mb_1024", _apart(_largest), "under 1024"
    sizes = _apart(_hour)
    yield "hour_growth_mb", sizes[-1] - sizes[0], f"after each ten minutes: {', '.join(f'{s:.0f}' for s in sizes)} MB"


def idling(art):
    for name, share in zip(("paused", "minimised"), _apart(_idle), strict=True):
        yield f"{name}_percent_of_a_core", share * 100, ""


if __name__ == "__main__":
    with unseen_window(load_art(), SIZE) as opened:
        print(json.dumps(globals()[sys.argv[1]](opened)))
