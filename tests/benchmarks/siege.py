"""A large frontier night, and the ghosts of the day before it, on 64×64 hills."""

import time
from functools import partial

import numpy as np

from game.sim.commands.kinds import Build, EndDay, Move, Upgrade
from game.sim.events import EventType
from game.sim.systems import economy
from tests.benchmarks.timing import milliseconds
from tests.support.window import unseen_window
from tests.support.worlds import FRONTIER, block, do, frontier, grid_text, ids_of, meadow, raid, wait

_TOWERS = 40
_ENEMIES = {
    "raider": 79,
    "shield_bearer": 15,
    "bowman": 12,
    "scaler": 6,
    "harpy": 6,
    "brute": 4,
    "catapult": 2,
    "warlord": 1,
}
_STARTS = ((63, 30), (30, 63), (0, 33), (33, 0))


def walled_town():
    """Walls on a hill with 40 towers and 20 archers, and four raids of 125 that must pass trees and rocks."""
    random = np.random.default_rng(0)
    y, x = np.indices((65, 65))
    heights = np.clip((26 - np.hypot(x - 32, y - 32)) / 2, 0, 6).astype(int)
    outside = sorted(set(block(3, 3, 58, 58)) - set(block(19, 19, 26, 26)))
    scattered = [outside[index] for index in random.permutation(len(outside))[:240]]
    ground = meadow(64, 64, forest=scattered[:160], rock=scattered[160:])
    stock = dict.fromkeys(FRONTIER.resources, 10**5) | {"people": 100}
    more = "".join(raid(start, **_ENEMIES) for start in _STARTS)
    archers = [("archer", tile) for tile in block(27, 37, 10, 2)]
    session = frontier(ground, grid_text(heights), [("keep", (31, 31))], archers, stock=stock, more=more)
    do(session, Build("wall", (21, 21), (42, 42)), Build("wall", (21, 21), (42, 42), turn=1), Build("gate", (42, 32)))
    posts = [tile for n in range(22, 42, 2) for tile in ((n, 22), (41, n), (n + 1, 41), (22, n + 1))]
    for number, tile in enumerate(posts):
        do(session, Build("tower", tile))
        if number % 4 == 1:
            do(session, Upgrade(tile, ("ballista", "oil_pot")[number // 4 % 2]))
    do(session, Build("road", (24, 30), (40, 30)), Build("market", (26, 26)), Build("chapel", (35, 26)))
    do(session, *(Build("house", (x, y)) for x in range(24, 40) for y in (29, 35)))
    for number, key in enumerate(ids_of(session.world, "archer")):
        do(session, Move((key,), ((27 + number, 42), (42, 17 + number))[number // 10]))
    wait(session, 15)
    assert len(session.world.layout.armed) == _TOWERS and not economy.uncrewed(session.world)
    return session


def night():
    """Nobody can fall, so that all 500 are on the map and every tower has a choice of them."""
    session = walled_town()
    world = session.world
    do(session, EndDay())
    times = []
    shots = 0
    for _ in range(20 * 70):
        world.units["health"] = 10**4
        world.damage.clear()
        start = time.perf_counter()
        session.tick()
        if world.units_that("enemy").sum() >= 500:
            times.append(time.perf_counter() - start)
            shots += sum(event.what is EventType.SHOT for event in session.take_events())
        session.take_events()
    seconds = len(times) / 20
    assert seconds > 30 and shots > 10 * seconds
    note = f"{np.mean(times) * 1000:.1f} ms a tick, {shots / seconds:.0f} shots a second; under 0.25"
    return "siege_share_of_real_time", sum(times) / seconds, note


def ghosts(window):
    """From the cursor reaching a new tile to the ghost's marks and lines being ready, for every kind."""
    window.play(walled_town(), look_at=(42, 30))
    medians = {}
    for kind in FRONTIER.buildable:
        window.press_button(kind.title)
        screen = window.screen
        times = []
        for tile in block(37, 24, 10, 4):
            times.append(milliseconds(partial(_preview, screen, window.pixel(tile))))
        medians[kind.name] = np.median(times)
    slowest = max(medians, key=medians.get)
    return "ghost_ms", medians[slowest], f"the median for the slowest kind, the {slowest}; a frame is 16.7"


def _preview(screen, pixel):
    return screen.tool.preview(screen.viewport.pointer(pixel))


def night_and_ghosts(art):
    yield night()
    with unseen_window(art, (1280, 720)) as window:
        yield ghosts(window)
