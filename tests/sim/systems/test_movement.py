import math
from collections import Counter

import numpy as np
import pytest

from game.sim.commands.kinds import Build, Move, Stop
from game.sim.entities import IDLE, position_of, tile_of
from game.sim.events import EventType
from game.sim.hashing import world_hash
from game.sim.navigation import search
from game.words.reasons import describe_reason
from tests.support.worlds import block, do, game, ids_of, meadow, tiles_of, wait


class Referee:
    """Fails if a unit is ever in a blocked tile, or passes a blocked corner."""

    def __init__(self, session):
        self.session, self.last, self.trodden = session, {}, set()

    def __call__(self):
        world = self.session.world
        for unit in world.units:
            (x, y), grid = tile_of(unit), world.grid_of(unit)
            u, v = self.last.get(int(unit["id"]), (x, y))
            assert grid.is_open((x, y)) and grid.is_open((u, y)) and grid.is_open((x, v))
            self.last[int(unit["id"])] = x, y
            self.trodden.add((x, y))


def send(session, kind, to, **how):
    return do(session, Move(ids_of(session.world, kind), to, **how))


def seconds_to_rest(session, limit=120):
    referee, start = Referee(session), session.ticks
    while (session.world.units["order"] != IDLE).any():
        wait(session, 0.05, referee)
        assert session.ticks - start < limit * 20
    return (session.ticks - start) / 20


def test_the_hero_walks_round_water_and_buildings_and_then_the_world_is_still():
    session = game(meadow(14, 10, water=block(5, 0, 2, 8)), buildings=[("farm", (8, 7))], units=[("hero", (1, 1))])
    send(session, "hero", (12, 1))
    seconds_to_rest(session)
    rested = world_hash(session.world)
    wait(session, 3)
    assert (tiles_of(session.world, "hero"), world_hash(session.world)) == ([(12, 1)], rested)


def test_walking_is_straight_and_at_the_rules_speed():
    session, strays = game(meadow(30, 12), units=[("hero", (0, 0))]), []
    send(session, "hero", (28, 9))

    def measure():
        x, y = (part / 256 - 0.5 for part in position_of(session.world.units[0]))
        strays.append(abs(x * 9 - y * 28) / math.hypot(28, 9))

    wait(session, 4, measure)
    assert max(strays) < 0.15
    assert 4 + seconds_to_rest(session) == pytest.approx(math.hypot(28, 9) / 3.2, rel=0.04)


def test_roads_are_faster_and_worth_a_detour():
    plain, paved = (game(meadow(30, 6), units=[("hero", (0, 3))]) for _ in range(2))
    do(paved, Build("road", (0, 1), (29, 1)))
    for session in (plain, paved):
        send(session, "hero", (29, 3))
    assert seconds_to_rest(paved) < seconds_to_rest(plain) * 0.72


def test_bridges_cross_water_and_gates_pass_friends_only():
    session = game("..~~..", units=[("hero", (0, 0))])
    do(session, Build("bridge", (2, 0), (3, 0)), Build("gate", (4, 0)))
    assert send(session, "hero", (5, 0)).warning is None
    seconds_to_rest(session)
    assert tiles_of(session.world, "hero") == [(5, 0)]
    assert session.world.layout.enemies.route((0, 0), (3, 0)) is not None
    assert session.world.layout.enemies.route((0, 0), (5, 0)) is None


def test_a_group_shares_one_field_and_spreads_to_distinct_tiles(monkeypatch):
    session = game(meadow(30, 20, rock=block(12, 3, 2, 14)), units=[("guard", tile) for tile in block(1, 7, 5, 6)])
    fields, seed = [], search.new_search
    monkeypatch.setattr(search, "new_search", lambda *arguments: fields.append(1) or seed(*arguments))
    send(session, "guard", (24, 10))
    assert len(fields) == 1
    seconds_to_rest(session)
    wait(session, 3)
    ends = tiles_of(session.world, "guard")
    assert len(set(ends)) == 30
    assert (24, 10) in ends
    assert max(math.dist(end, (24, 10)) for end in ends) < 4


def test_twenty_units_each_way_pass_a_one_tile_gap_at_once():
    walls = [("wall", (15, y)) for y in range(15) if y != 7]
    units = [("guard", tile) for tile in block(5, 5, 4, 5)] + [("archer", tile) for tile in block(22, 5, 4, 5)]
    session = game(meadow(31, 15), buildings=walls, units=units)
    send(session, "guard", (25, 7))
    send(session, "archer", (5, 7))
    assert seconds_to_rest(session) < 30
    wait(session, 3)
    guards, archers = tiles_of(session.world, "guard"), tiles_of(session.world, "archer")
    assert min(x for x, _ in guards) > 20 and max(x for x, _ in archers) < 10
    assert len({*guards, *archers}) == 40


def test_two_units_meeting_head_on_give_way():
    session, gaps = game(meadow(12, 5), units=[("guard", (1, 2)), ("archer", (10, 2))]), []
    send(session, "guard", (11, 2))
    send(session, "archer", (0, 2))
    wait(session, 6, lambda: gaps.append(math.dist(*map(position_of, session.world.units)) / 256))
    assert min(gaps) > 0.25
    assert [tile_of(unit) for unit in session.world.units] == [(11, 2), (0, 2)]


def test_whoever_idles_on_the_clicked_tile_makes_room_unless_holding():
    session = game(meadow(9, 9), units=[("hero", (0, 0)), ("guard", (4, 4)), ("archer", (7, 7))])
    do(session, Stop(ids_of(session.world, "archer"), hold=True))
    send(session, "hero", (4, 4))
    wait(session, 5)
    assert tiles_of(session.world, "hero") == [(4, 4)] != tiles_of(session.world, "guard")
    send(session, "hero", (7, 7))
    wait(session, 5)
    assert tiles_of(session.world, "archer") == [(7, 7)] != tiles_of(session.world, "hero")


def test_a_crowd_never_slips_between_diagonal_walls_and_rests_at_the_nearest_tiles():
    units = [("guard", tile) for tile in block(0, 0, 4, 4)]
    session = game(meadow(12, 12), buildings=[("wall", (i, 11 - i)) for i in range(12)], units=units)
    assert "no way" in describe_reason(send(session, "guard", (8, 8)).warning)
    seconds_to_rest(session)
    wait(session, 3)
    ends = tiles_of(session.world, "guard")
    assert all(x + y < 11 for x, y in ends)
    assert (5, 5) in ends and len(set(ends)) == 16


def test_a_wall_built_across_a_route_is_walked_round():
    session, hero = game(meadow(20, 9), units=[("hero", (0, 4))]), (19, 4)
    send(session, "hero", hero)
    wait(session, 1)
    do(session, Build("wall", (8, 0), (8, 7)))
    seconds_to_rest(session)
    assert tiles_of(session.world, "hero") == [hero]


def test_a_unit_cut_off_on_its_way_stops_at_the_nearest_tile_and_says_so():
    session = game(meadow(20, 3), units=[("hero", (0, 1))])
    send(session, "hero", (19, 1))
    do(session, Build("wall", (8, 0), (8, 2)))
    seconds_to_rest(session)
    assert tiles_of(session.world, "hero") == [(7, 1)]
    assert Counter(event.what for event in session.take_events())[EventType.NOTICE] == 1


def test_queued_waypoints_are_visited_and_stop_forgets_them():
    session = game(meadow(10, 10), units=[("hero", (0, 0))])
    referee = Referee(session)
    for tile in ((9, 0), (9, 9), (0, 9)):
        send(session, "hero", tile, queued=True)
    wait(session, 7, referee)
    do(session, Stop(ids_of(session.world, "hero")))
    wait(session, 7, referee)
    assert {(9, 0), (9, 9)} <= referee.trodden
    assert (0, 9) not in referee.trodden


@pytest.mark.parametrize("seed", range(8))
def test_crowds_arrive_through_random_thickets(seed):
    random = np.random.default_rng(seed)
    trees = [tile for tile in block(6, 0, 18, 20) if random.random() < 0.27]
    units = [("guard", tile) for tile in block(0, 5, 5, 6)] + [("archer", tile) for tile in block(25, 5, 5, 6)]
    session = game(meadow(30, 20, forest=trees), units=units)
    posts = {
        e.unit: e.post
        for kind, to in (("guard", (27, 16)), ("archer", (2, 16)))
        for e in send(session, kind, to).orders
    }
    seconds_to_rest(session, limit=60)
    wait(session, 4)
    assert {int(unit["id"]): tile_of(unit) for unit in session.world.units} == posts
