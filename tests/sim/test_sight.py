"""Range by height, line of sight, and that a preview shows exactly what is hit."""

import numpy as np
import pytest

from game.sim.commands.consequences import foresee
from game.sim.commands.kinds import Build, Move, Upgrade
from game.sim.events import EventType
from game.sim.sight import building_sight, unit_sight
from tests.support.worlds import (
    FRONTIER,
    block,
    do,
    frontier,
    grid_text,
    ids_of,
    meadow,
    rolling_heights,
    tiles_of,
    wait,
)

STILL = "[rules.night]\nsentry_sight = 0\nrouse_reach = 0\nhelp_reach = 0\n"


def shoots(session, enemy_at, shooter=1):
    trial = session.fork()
    trial.world.spawn([(trial.world.rules.unit_number("raider"), (enemy_at[0] * 256 + 200, enemy_at[1] * 256 + 30))])
    trial.take_events()
    wait(trial, 0.05)
    return any(event.what is EventType.SHOT and event.subject == shooter for event in trial.take_events())


def tower_on(heights=None, people=2, **painted):
    text = None if heights is None else grid_text(np.tile(heights, (8, 1)))
    return frontier(meadow(14, 7, **painted), text, [("tower", (1, 3))], stock={"people": people}, more=STILL)


@pytest.mark.parametrize("height", [0, 20])
def test_on_level_ground_a_tower_reaches_four_tiles_and_not_seven_however_high(height):
    session = tower_on([height] * 15)
    assert (shoots(session, (5, 3)), shoots(session, (8, 3))) == (True, False)


def test_it_reaches_seven_tiles_from_eight_steps_above_and_less_from_below():
    assert shoots(tower_on([8] * 4 + [0] * 11), (8, 3))
    assert not shoots(tower_on([0, 0, 0, 2, 4] + [6] * 10), (5, 3))


@pytest.mark.parametrize("ground", ["rock", "forest"])
@pytest.mark.parametrize("x", [2, 3, 4])
def test_nobody_is_shot_behind_rock_or_forest(ground, x):
    assert not shoots(tower_on(**{ground: [(x, 3)]}), (5, 3))


def test_a_hill_hides_what_is_behind_it_and_water_does_not():
    assert not shoots(tower_on([0, 0, 0, 9, 9] + [0] * 10), (5, 3))
    assert shoots(tower_on(water=block(2, 0, 3, 7)), (5, 3))


def test_a_tower_without_its_crew_does_not_shoot():
    assert not shoots(tower_on(people=FRONTIER.buildings["tower"].crew - 1), (5, 3))


def test_no_direction_is_favoured():
    rocks = [(8 + x, 8 + y) for a in (-1, 1) for b in (-1, 1) for x, y in ((a, 2 * b), (2 * a, b))]
    world = frontier(meadow(17, 17, rock=rocks), None, [("tower", (8, 8))]).world
    verdicts = building_sight(world.layout, world.buildings[1]).verdicts
    assert len(np.unique(verdicts)) == 3
    assert all((verdicts == other).all() for other in (verdicts.T, verdicts[::-1], verdicts[:, ::-1]))


@pytest.mark.parametrize("seed", range(3))
def test_a_ghost_shows_exactly_the_tiles_that_are_shot_at(seed):
    random = np.random.default_rng(seed)
    heights = rolling_heights(random, 19, 19, 5)
    heights[8:12, 8:12] = heights[5:15, 5:15].max() - 2
    trees = [tile for tile in block(0, 0, 19, 19) if random.random() < 0.15 and tile not in block(8, 8, 3, 3)]
    session = frontier(meadow(19, 19, forest=trees), grid_text(heights), more=STILL)
    do(session, Build("house", (10, 9)))
    for command in (Build("tower", (9, 9)), Upgrade((9, 9), "ballista")):
        shown = foresee(session.world, session.plan(command)).sight
        do(session, command)
        open_tiles = [tile for tile in block(0, 0, 19, 19) if session.world.layout.enemies.is_open(tile)]
        assert {tile for tile in open_tiles if shoots(session, tile, 2)} == set(shown.tiles) & set(open_tiles)
        assert shown.hidden


def test_a_tall_building_says_which_tower_it_blinds():
    session = tower_on()
    session.world.stock["stone"] = 100
    before = set(building_sight(session.world.layout, session.world.buildings[1]).tiles)
    blinds = foresee(session.world, session.plan(Build("chapel", (3, 3)))).blinds
    do(session, Build("chapel", (3, 3)))
    assert blinds == {1: len(before - set(building_sight(session.world.layout, session.world.buildings[1]).tiles))}
    assert not shoots(session, (5, 3))


def test_an_archer_sees_over_a_wall_only_from_on_top_and_then_further():
    session = frontier(meadow(14, 7), None, units=[("archer", (1, 3))], more=STILL)
    archer = FRONTIER.units["archer"]
    from_the_ground = set(unit_sight(session.world.layout, archer, (2, 3)).tiles)
    do(session, Build("wall", (2, 0), (2, 6)))
    assert not shoots(session, (4, 3))
    from_the_wall = set(unit_sight(session.world.layout, archer, (2, 3)).tiles)
    do(session, Move(ids_of(session.world, "archer"), (2, 3)))
    wait(session, 3)
    assert tiles_of(session.world, "archer") == [(2, 3)]
    beyond = block(3, 0, 11, 7)
    assert {tile for tile in beyond if shoots(session, tile)} == from_the_wall & set(beyond)
    assert from_the_wall & set(beyond) > from_the_ground & set(beyond)
