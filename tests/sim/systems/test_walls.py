"""Walls to fight from, slopes, and those who climb or fly."""

import numpy as np

from game.sim.commands.kinds import Attack, Build, Demolish, EndDay, Move, Rally, Stop, Train
from game.sim.entities import tile_of
from game.sim.events import EventType
from game.sim.reasons import Cause
from game.sim.systems import raids
from tests.support.worlds import (
    block,
    do,
    frontier,
    grid_text,
    meadow,
    raid,
    tiles_of,
    units_of,
    until_dawn,
    wait,
)

HARMLESS = "[rules.units.archer.weapon]\ndamage = 1\nreload = 60\n"


def walled(units=(), more="", **raiders):
    buildings = [("keep", (0, 3)), ("barracks", (3, 0))]
    session = frontier(meadow(20, 9), None, buildings, units, more=raid((19, 4), **raiders or {"raider": 1}) + more)
    do(session, Build("wall", (9, 0), (9, 8)))
    return session


def events_until(session, what, seconds=90):
    seen = []
    for _ in range(seconds * 20):
        session.tick()
        seen += session.take_events()
        if any(event.what is what for event in seen[-20:]):
            return seen
    raise AssertionError(f"no {what}")


def hit_kinds(events):
    return {(event.unit_kind or event.building.kind).name for event in events if event.what is EventType.HIT}


def test_archers_line_the_wall_they_are_sent_to_and_guards_stay_below():
    session = walled([("archer", (5, y)) for y in (3, 4, 5)] + [("guard", (6, 6))])
    assert do(session, Move(tuple(session.world.units["id"].tolist()), (9, 4))).warning is None
    wait(session, 8)
    assert sorted(tiles_of(session.world, "archer")) == [(9, 3), (9, 4), (9, 5)]
    assert tiles_of(session.world, "guard") == [(8, 4)]
    assert session.world.on_walkways().sum() == 3


def test_an_archer_on_a_wall_is_safe_from_blades_until_it_falls():
    session = walled(more=HARMLESS, raider=12)
    do(session, Rally((3, 0), (9, 4)), Train("archer"))
    wait(session, 8)
    do(session, EndDay())
    assert "archer" not in hit_kinds(events_until(session, EventType.DESTROYED))
    assert "archer" in hit_kinds(events_until(session, EventType.FELL))


def test_a_scaler_comes_over_the_wall_and_a_harpy_over_water_too():
    session = frontier(
        meadow(20, 9, water=block(13, 0, 2, 8)), None, [("keep", (0, 3))], more=raid((19, 4), harpy=1, scaler=1)
    )
    do(session, Build("wall", (9, 0), (9, 8)))
    scaler, harpy = sorted(raids.approaches(session.world.layout, 1), key=lambda way: way.kind.flies)
    assert ((13, 4) in harpy.tiles, (13, 8) in scaler.tiles) == (True, True)
    assert [b.kind.name for b in (*harpy.breaks, *scaler.breaks)] == ["keep", "keep"]
    do(session, EndDay())
    wait(session, 25)
    assert list(session.world.damage) == [1]
    assert all(x <= 3 for x, _ in tiles_of(session.world, "harpy") + tiles_of(session.world, "scaler"))


def test_blades_cannot_reach_a_flier():
    session = frontier(meadow(9, 9), None, units=[("guard", (3, 3)), ("harpy", (4, 3))])
    assert session.plan(Attack((1,), 2)).refusal.cause is Cause.OUT_OF_REACH
    wait(session, 4)
    assert hit_kinds(session.take_events()) == {"guard"}


def test_nobody_strikes_from_inside_a_gate():
    session = walled([("guard", (8, 4))], raider=3)
    do(session, Build("gate", (9, 4)), Move((3,), (9, 4)))
    wait(session, 2)
    sally = session.fork()
    do(session, Stop((3,), hold=True), EndDay())
    wait(session, 14)
    assert "raider" not in hit_kinds(session.take_events())
    do(sally, EndDay())
    until_dawn(sally)
    assert {"raider", "guard"} <= hit_kinds(sally.take_events())


def test_a_tower_is_set_into_a_wall_and_the_archer_there_steps_aside():
    session = walled([("archer", (8, 4))])
    do(session, Move((3,), (9, 4)))
    wait(session, 3)
    do(session, Build("tower", (9, 4)))
    ((x, y),) = tiles_of(session.world, "archer")
    assert session.world.layout.building_at((9, 4)).kind.name == "tower"
    assert (x, y) != (9, 4) and session.world.on_open_tiles().all()
    assert session.world.layout.enemies.region((10, 4)) != session.world.layout.enemies.region((8, 4))


def test_an_order_to_the_whole_army_leaves_the_archers_on_the_wall():
    session = walled([("archer", (8, 4)), ("guard", (12, 1)), ("brute", (19, 8))])
    do(session, Move((3,), (9, 4)))
    wait(session, 3)
    assert [order.unit for order in session.plan(Attack((3, 4), 5)).orders] == [4]
    assert [order.unit for order in session.plan(Attack((3,), 5)).orders] == [3]


def test_a_rally_point_goes_with_its_barracks_or_by_a_click_on_it():
    session = walled()
    do(session, Rally((3, 0), (6, 7)), Train("guard"), Train("guard"))
    wait(session, 6)
    assert (6, 7) in tiles_of(session.world, "guard") and len(set(tiles_of(session.world, "guard"))) == 2
    for command in (Rally((3, 0), (4, 1)), Demolish(((3, 0),))):
        twin = session.fork()
        do(twin, command)
        assert twin.world.rallies == {}
    assert session.plan(Rally((0, 3), (6, 7))).refusal.cause is Cause.NO_RALLY


def test_climbing_is_slow_and_going_down_is_not():
    def ticks(heights):
        session = frontier(meadow(12, 1), grid_text(np.tile(heights, (2, 1))), units=[("guard", (0, 0))])
        do(session, Move((1,), (11, 0)))
        while units_of(session.world, "guard")["walking"][0]:
            session.tick()
        return session.ticks

    level = ticks([0] * 13)
    assert ticks(range(13, 0, -1)) == level
    assert 1.4 < ticks(range(13)) / level < 1.6


def test_a_wall_that_is_dragged_over_a_road_gets_a_gate_there():
    session = frontier(meadow(16, 12), buildings=[("keep", (1, 1))])
    do(session, Build("road", (5, 6), (12, 6)))
    plan = session.submit(Build("wall", (9, 4), (9, 8)))
    assert [session.world.layout.building_at((9, y)).kind.name for y in range(5, 8)] == ["wall", "gate", "wall"]
    assert (plan.warning, plan.cost["wood"]) == (None, 4 * 2 + 4)


def test_sentries_who_break_a_tower_go_back_to_their_posts():
    posts = [(18, 5), (18, 7)]
    buildings = [("keep", (1, 1)), ("tower", (14, 6))]
    session = frontier(meadow(24, 12), buildings=buildings, units=[("brute", post) for post in posts])
    for _ in range(1200):
        session.tick()
    assert session.world.layout.building_at((14, 6)) is None
    assert [tile_of(unit) for unit in units_of(session.world, "brute")] == posts
