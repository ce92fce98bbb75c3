"""A day and a night of recorded input through the real loop, with its panels, timing every frame."""

import statistics
from collections import defaultdict

import numpy as np

from game.app.warmup import WarmUp
from game.record import slots
from game.record.session import Session, Snapshot
from game.sim.world import DAY, NIGHT, World
from tests.benchmarks.hills import SIZE, hills_text, placed
from tests.benchmarks.timing import milliseconds
from tests.support.window import MIDDLE, RIGHT, unseen_window
from tests.support.worlds import block, parse_level, raid, standing

SOLDIERS = 500


def battlefield():
    """256×256 hills with a town of some 200 buildings and 300 villagers, 500 soldiers and 600 raiders."""
    army = block(50, 56, 25, 20)
    more = placed("buildings", "keep", [(46, 64)]) + placed("buildings", "farm", [(42, 58), (42, 70)])
    more += placed("units", "guard", army[::2]) + placed("units", "archer", army[1::2])
    more += raid((95, 60), raider=250, brute=50) + raid((90, 44), raider=300) + raid((95, 60), 2, raider=1)
    more += "[rules.buildings.keep]\nhealth = 100000\n[rules.units.archer]\nhealth = 200\n"  # so that it is held
    return Session(Snapshot(World.start(parse_level(hills_text(256, 128, (36, 40, 100, 96), more)))))


class TimedPlay:
    def __init__(self, window):
        self.window, self.doing, self.frames = window, "", []
        frame = window.loop.frame

        def timed_frame(seconds):
            taken = milliseconds(lambda: frame(seconds))
            self.frames.append((taken, window.shell.graphics.renderer.redrawn == 1, self.doing))

        window.loop.frame = timed_frame

    def look_around(self):
        window, self.doing = self.window, "turning and zooming"
        window.hover((960, 500))
        for key, notches in (("e", 3), ("q", -3)):
            window.key(key)
            window.frames(25)
            window.wheel(notches)
            window.frames(25)
        self.doing = "panning"
        window.drag((960, 500), *((960 + 14 * (20 - abs(step - 20)), 500) for step in range(41)), button=MIDDLE)

    def build(self):
        window, self.doing = self.window, "building"
        window.press_button("Tower")
        for tile in ((78, 60), (78, 66), (76, 78)):
            for step in range(-4, 1):
                window.hover(window.pixel((tile[0] + step, tile[1])))
            window.click(window.pixel(tile))
            window.frames(30)
        self.doing = "dragging a wall"
        window.press_button("Wall")
        way = [(82, y) for y in range(50, 83)] + [(x, 82) for x in range(82, 50, -1)]
        window.drag(*map(window.pixel, way))
        window.frames(40)
        window.key("escape")
        assert len(standing(window.world, "wall")) > 60

    def order(self, tile):
        window, self.doing = self.window, "ordering"
        window.click(window.pixel(tile), RIGHT)
        self.doing = "marching" if window.world.phase == DAY else "fighting"
        window.frames(120)

    def run(self):
        window = self.window
        self.build()
        self.look_around()
        self.doing = "selecting"
        window.drag((420, 130), (900, 500), (1500, 860))
        assert len(window.screen.player.selection.ids) == SOLDIERS
        for tile in ((66, 60), (70, 70)):
            self.order(tile)
        window.key("n")
        for tile in ((60, 62), (64, 58), (58, 61)):
            self.order(tile)
            self.look_around()
        self.doing = "fighting"
        window.frames(600)
        while (
            window.world.units_that("enemy").sum() > 1 and window.world.outcome == "playing"
        ):  # the hunt for stragglers would only add easy frames
            window.screen.session.tick()
            window.screen.session.take_events()
        while window.world.phase == NIGHT:
            assert window.world.outcome == "playing"
            window.frames()
        self.frames[-1], self.doing = (*self.frames[-1][:2], "dawn and autosave"), "dawn and autosave"
        window.frames(60)
        window.shell.writer.finish()
        assert slots.newest_first("saves", ".save")


def recorded_battle(art):
    with unseen_window(art, SIZE) as window:
        WarmUp().show_progress()
        window.play(battlefield(), (64, 66), zoom=40)
        window.wait(25)  # for the villagers to come out
        play = TimedPlay(window)
        play.run()
    return play.frames


def hitches(art):
    frames = recorded_battle(art)
    times, full = [taken for taken, _, _ in frames], statistics.median(taken for taken, whole, _ in frames if whole)
    slow, worst = np.percentile(times, 99), defaultdict(float)
    for taken, _, doing in frames:
        worst[doing] = max(worst[doing], taken)
    yield "p99_over_full_redraw", slow / full, f"{slow:.1f} ms against {full:.1f} ms, {len(times):,} frames; at most 2"
    yield "battle_median_frame_ms", statistics.median(times), "on all cores"
    for doing in ("ordering", "dragging a wall", "dawn and autosave"):
        yield f"worst_{doing.split()[0]}_frame_ms", worst[doing], doing
    yield "worst_frame_ms", max(times), max(worst, key=worst.get)
