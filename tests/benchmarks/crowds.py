"""How a tick and an order grow with the number of units."""

import numpy as np

from game.record.session import Session, Snapshot
from game.sim.commands.kinds import Attack, EndDay, Move
from game.sim.entities import RAID, tile_centre
from game.sim.events import EventType
from game.sim.world import World
from tests.benchmarks.hills import hills_text, placed
from tests.benchmarks.timing import medians, milliseconds
from tests.support.worlds import block, do, ids_of, parse_level, raid, wait

_FILES = 25  # units across each side's front, for every 500 in all


def armies(count):
    """Two hosts that walk into each other, ten ranks deep, so that the same share of each is fighting."""
    front = _FILES * count // 500
    top = 128 - front // 2
    ours, theirs = block(108, top, 10, front), block(126, top, 10, front)
    more = placed("buildings", "keep", [(8, 127)]) + raid((250, 128), raider=1)
    more += placed("units", "archer", ours[::5]) + placed("units", "guard", set(ours) - set(ours[::5]))
    session = Session(Snapshot(World.start(parse_level(hills_text(256, 0, (4, 0, 256, 256), more)))))
    world = session.world
    do(session, EndDay())
    world.spawn(
        [(world.rules.unit_number("brute" if y % 4 else "raider"), tile_centre((x, y))) for x, y in theirs], RAID
    )
    for row in range(top, top + front, 5):
        squad = [key for key in ids_of(world, "guard") if row <= world.unit(key)["y"] // 256 < row + 5]
        do(session, Move(tuple(squad), (122, row + 2)))
    world.units["wants_route"] |= world.units["order"] == RAID
    health = world.units["health"].copy()
    world.units["health"] = 10**6  # until the hosts have met, since routes are handed out a few at a time
    wait(session, 30)
    world.units["health"][: len(health)] = health
    session.take_events()
    return session


def by_crowd_size(art):
    small, large = armies(500), armies(5000)
    few, many = medians(200, small.tick, large.tick, run=10)
    fallen = [count - len(side.world.units) for count, side in ((500, small), (5000, large))]
    blows = [sum(event.what is EventType.HIT for event in side.take_events()) for side in (small, large)]
    walking = np.mean(large.world.units["walking"])
    assert min(blows) > 200 and min(fallen) > 20
    yield (
        "tick_5000_over_500",
        many / few,
        f"{many:.2f} ms against {few:.2f} ms, as {fallen[1]} and {fallen[0]} fall",
    )
    yield (
        "tick_5000_share_of_real_time",
        many / 50,
        f"{walking:.0%} walking, {blows[1] / 10:.0f} blows a second; at most 0.5",
    )


def _archers(count):
    more = placed("buildings", "keep", [(8, 127)]) + placed("units", "archer", block(40, 60, 50, count // 50))
    more += placed("units", "brute", [(200, 100)])
    return Session(Snapshot(World.start(parse_level(hills_text(256, 0, (4, 0, 256, 256), more)))))


def ordering(art):
    """The command, and the ten seconds in which the archers find their routes and set off."""

    def taken(start):
        session = start.fork()
        order = Attack(tuple(ids_of(session.world, "archer")), ids_of(session.world, "brute")[0])
        return milliseconds(lambda: do(session, order)), milliseconds(lambda: wait(session, 10))

    starts = _archers(500), _archers(5000)
    small, large = np.median([[taken(start) for start in starts] for _ in range(5)], axis=0)
    for key, few, many in zip(("order", "march"), small, large, strict=True):
        yield f"{key}_5000_over_500", many / few, f"{many:.1f} ms against {few:.1f} ms; at most 12"
