"""Packs, siege engines, the warlord, the hero's abilities and soldiers' sense."""

import math

import numpy as np
import pytest

from game.sim.commands.kinds import Build, Cast, EndDay, Equip, Move, Upgrade
from game.sim.entities import position_of
from game.sim.events import EventType
from game.sim.reasons import Cause
from game.sim.systems import raids
from tests.support.worlds import FRONTIER, block, do, frontier, grid_text, meadow, raid, units_of, until_dawn, wait

STILL = "[rules.night]\nsentry_sight = 0\nrouse_reach = 0\nhelp_reach = 0\n"


def happened(session, what):
    return [event for event in session.take_events() if event.what is what]


@pytest.mark.parametrize("seed", range(4))
def test_raiders_come_in_packs_across_a_front_along_the_shown_route(seed):
    random = np.random.default_rng(seed)
    rocks = [tile for x, y in random.integers((8, 0), (28, 22), (9, 2)).tolist() for tile in block(x, y, 2, 2)]
    session = frontier(meadow(36, 24, rock=rocks), None, [("keep", (0, 2))], more=raid((33, 19), raider=20))
    (way,) = raids.approaches(session.world.layout, 1)
    route = np.array(way.tiles) + 0.5
    do(session, EndDay())
    wait(session, 0.05)
    assert len(units_of(session.world, "raider")) == FRONTIER.night.pack_size
    gaps = []
    while 1 not in session.world.damage:
        wait(session, 0.5)
        places = np.array([position_of(unit) for unit in units_of(session.world, "raider")]) / 256
        gaps += np.linalg.norm(places[:, None] - route, axis=2).min(axis=1).tolist()
        assert session.ticks < 900
    half_front = FRONTIER.night.front / 512
    assert half_front / 2 < max(gaps) < half_front + 1


@pytest.mark.parametrize("seed", range(6))
def test_no_lane_catches_a_raider_on_a_corner(seed):
    random = np.random.default_rng(seed)
    rocks = [tile for tile in block(5, 0, 18, 16) if random.random() < 0.12]
    more = raid((25, 13), runner=24) + "[rules.buildings.keep]\nhealth = 100000\n"
    session = frontier(meadow(26, 16, rock=rocks), None, [("keep", (0, 2))], more=more)
    do(session, EndDay())
    wait(session, 28)
    assert units_of(session.world, "runner")["x"].max() < 5 * 256


@pytest.mark.parametrize("seed", [9, 77, 141])
def test_the_last_raider_leaves_a_lane_that_catches_it_on_a_corner(seed):
    random = np.random.default_rng(seed)
    rocks = [tile for tile in block(5, 0, 10, 10) if random.random() < 0.1]
    more = raid((17, seed % 10), raider=1) + "[rules.units.raider]\nspeed = 0.7\n"
    session = frontier(meadow(18, 10, rock=rocks), None, [("keep", (0, 2))], more=more)
    session.world.random_state = seed + 1
    do(session, EndDay())
    wait(session, 45)
    assert 1 in session.world.damage


def test_a_crowd_spreads_along_the_wall_that_it_breaks():
    session = frontier(meadow(20, 11), None, [("keep", (0, 4))], more=raid((19, 5), raider=16))
    do(session, Build("wall", (9, 0), (9, 10)), EndDay())
    wait(session, 12)
    assert len(session.world.damage) >= 3


@pytest.mark.parametrize(("percent", "counts"), [(0, []), (10, [1, 1]), (100, [4, 1]), (150, [6, 2]), (2000, [80, 20])])
def test_a_percentage_scales_every_raid(percent, counts):
    world = frontier(meadow(9, 9), None, [("keep", (0, 0))], more=raid((8, 8), raider=4, brute=1)).world.varied(percent)
    assert [count for each in world.setting.raids for count in each.units.values()] == counts


@pytest.mark.parametrize(("steps", "upgrade", "stands"), [(0, None, False), (6, None, True), (0, "ballista", True)])
def test_a_catapult_outranges_a_tower_on_level_ground_only(steps, upgrade, stands):
    heights = np.zeros((10, 25), int)
    heights[:3, 7:11] = steps
    session = frontier(
        meadow(24, 9), grid_text(heights), [("keep", (0, 3)), ("tower", (8, 1))], more=raid((23, 4), catapult=1)
    )
    do(session, *[Upgrade((8, 1), upgrade)] if upgrade else [], EndDay())
    until_dawn(session)
    assert (2 in session.world.buildings) == stands


def test_oil_hurts_a_crowd_through_its_armour_but_no_flier():
    units = [("shield_bearer", (5, 3)), ("shield_bearer", (5, 4)), ("harpy", (5, 2)), ("shield_bearer", (8, 3))]
    session = frontier(meadow(12, 7), None, [("oil_pot", (3, 3))], units, more=STILL)
    wait(session, 1)
    damage = FRONTIER.buildings["oil_pot"].weapon.damage
    assert [(hit.subject, hit.amount) for hit in happened(session, EventType.HIT)] == [(2, damage), (3, damage)]


def test_a_ballista_picks_the_strongest():
    session = frontier(meadow(12, 7), None, [("ballista", (1, 3))], [("raider", (3, 3)), ("brute", (6, 3))], more=STILL)
    wait(session, 1)
    assert [hit.unit_kind.name for hit in happened(session, EventType.HIT)] == ["brute"]


@pytest.mark.parametrize(("answer", "hurt"), [(None, True), (Move((1,), (0, 3)), False), (Cast(1, (6, 3)), False)])
def test_the_warlord_shows_his_blow_and_it_can_be_dodged_or_broken_off(answer, hurt):
    session = frontier(meadow(12, 7), None, units=[("hero", (5, 3)), ("warlord", (6, 3))])
    wait(session, 0.2)
    (blow,) = session.world.arrows
    assert (blow["aim_x"] // 256, blow["aim_y"] // 256, blow["flight"]) == (
        5,
        3,
        FRONTIER.units["warlord"].weapon.windup,
    )
    if answer:
        do(session, answer)
    wait(session, 2)
    assert any(hit.subject == 1 for hit in happened(session, EventType.HIT)) == hurt


def test_towers_waste_no_shot_on_the_doomed():
    towers = [("tower", (1, y)) for y in range(5)]
    session = frontier(meadow(12, 7), None, towers, [("runner", (5, 2))], more=STILL)
    wait(session, 2)
    needed = math.ceil(FRONTIER.units["runner"].health / FRONTIER.buildings["tower"].weapon.damage)
    assert (len(happened(session, EventType.SHOT)), len(units_of(session.world, "runner"))) == (needed, 0)


@pytest.mark.parametrize(("reach", "joins"), [(0, False), (3, True)])
def test_a_soldier_joins_a_fight_beyond_his_own_sight(reach, joins):
    units = [("guard", (1, 3)), ("guard", (7, 3)), ("brute", (7, 4))]
    session = frontier(meadow(12, 7), None, units=units, more=f"[rules.night]\nhelp_reach = {reach}\n")
    wait(session, 4)
    assert (session.world.unit(1)["x"] > 4 * 256) == joins


def test_struck_sentries_rouse_their_camp():
    units = [("hero", (1, 3)), ("brute", (10, 3)), ("raider", (15, 3)), ("raider", (29, 3))]
    session = frontier(meadow(30, 7), None, units=units)
    do(session, Equip(("spear", "thunderclap")), Cast(1, (10, 3)))
    assert session.world.units["target"].tolist() == [0, 1, 1, 0]
    wait(session, 3)
    assert session.world.unit(3)["x"] < 13 * 256


def test_abilities_recharge_only_at_night_and_each_by_itself():
    session = frontier(meadow(40, 7), None, [("keep", (0, 0))], [("hero", (5, 5))], more=raid((39, 3), brute=1))
    do(session, Cast(2, (5, 5)))
    wait(session, 30)
    assert session.plan(Cast(2, (5, 5))).refusal.cause is Cause.RECHARGES_AT_NIGHT
    do(session, Cast(2, (5, 5), 1), EndDay())
    wait(session, 20)
    do(session, Cast(2, (5, 5)), Cast(2, (5, 5), 1))
    assert session.plan(Cast(2, (5, 5), 2)).refusal.cause is Cause.NOT_EQUIPPED


def test_two_abilities_are_chosen_once():
    session = frontier(meadow(9, 9), None, units=[("hero", (5, 5))])
    wrong = [("spear",), ("spear", "spear"), ("spear", "sword")]
    causes = [session.plan(Equip(keys)).refusal.cause for keys in wrong]
    assert causes == [Cause.ABILITY_COUNT, Cause.ABILITY_COUNT, Cause.NO_SUCH_ABILITY]
    do(session, Equip(("spear", "shore_up")), Equip(("shore_up", "second_wind")), EndDay())
    until_dawn(session)
    assert [each.key for each in session.world.abilities_of(session.world.leader())] == ["shore_up", "second_wind"]
    assert session.plan(Equip(("spear", "shore_up"))).refusal.cause is Cause.ABILITIES_FIXED


def test_healing_and_mending_reach_those_that_the_plan_names_and_no_further_than_whole():
    session = frontier(
        meadow(20, 9), None, [("wall", (6, 5)), ("wall", (15, 5))], [("hero", (5, 5)), ("guard", (15, 6))]
    )
    world = session.world
    world.damage.update({1: 5, 2: 5})
    world.units["health"] -= 5
    do(session, Equip(("shore_up", "second_wind")))
    assert do(session, Cast(3, (5, 5))).blast.repaired == (1,)
    assert do(session, Cast(3, (5, 5), 1)).blast.healed == (3,)
    assert (world.damage, (world.full_health() - world.units["health"]).tolist()) == ({2: 5}, [0, 5])
