import numpy as np
import pytest

from game.sim.commands.consequences import foresee
from game.sim.commands.kinds import Build, Demolish, EndDay, Repair, Train
from game.sim.entities import tile_of
from game.sim.layout import weapon_range
from game.sim.systems import economy
from game.words.reasons import describe_reason
from tests.support.worlds import RULES, block, do, game, meadow, tiles_of, units_of, until_dawn, wait

TOWN = [("keep", (1, 1)), ("house", (1, 8)), ("house", (2, 8))]


def valley(**more):
    ground = meadow(40, 12, forest=block(9, 0, 3, 2) + block(33, 0, 3, 2), rock=block(8, 10, 2, 2))
    return game(ground, **{"buildings": TOWN} | more)


def paid_at_dawn(session):
    """What the town gathers, before its meals."""
    world = session.world
    before, meals = dict(world.stock), economy.forecast(world).meals
    do(session, EndDay())
    until_dawn(session)
    return {name: world.stock[name] - before[name] + meals * (name == "food") for name in RULES.resources}


def daily(session, at):
    return dict(economy.forecast(session.world).harvests[session.world.layout.building_at(at).id].goods)


def test_the_keep_alone_yields_a_little():
    assert paid_at_dawn(game(meadow(5, 5), buildings=[("keep", (1, 1))], stock={})) == {
        "wood": 6,
        "stone": 2,
        "food": 3,
    }


def test_a_sawmill_yields_by_the_forest_in_reach_and_neighbours_share():
    session = valley()
    do(session, Build("sawmill", (8, 2)))
    assert daily(session, (8, 2)) == {"wood": 6}
    do(session, Build("sawmill", (7, 0)))
    assert daily(session, (8, 2)) == daily(session, (7, 0)) == {"wood": 3}


def test_a_farm_wants_open_level_grass():
    flat, steep = (
        game(meadow(6, 6), "\n".join([row] * 7), [("farm", (2, 2))], {}, {"people": 1, "wood": 6})
        for row in ("0000000", "0244468")
    )
    assert (daily(flat, (2, 2)), daily(steep, (2, 2))) == ({"food": 14}, {"food": 4})
    do(flat, Build("road", (0, 0), (5, 0)))
    assert daily(flat, (2, 2)) == {"food": 12}


def test_the_walk_costs_roads_pay_and_what_is_cut_off_gives_nothing():
    session = valley()
    do(session, Build("sawmill", (33, 2)))
    assert daily(session, (33, 2)) == {"wood": 2}
    do(session, Build("road", (4, 2), (32, 2)))
    assert daily(session, (33, 2)) == {"wood": 4}
    do(session, Build("gate", (20, 2)), Build("wall", (20, 0), (20, 11)))
    assert daily(session, (33, 2)) == {"wood": 4}
    do(session, Demolish(((20, 2),)))
    plan = session.plan(Build("wall", (20, 2)))
    assert foresee(session.world, plan).cuts_off == {session.world.layout.building_at((33, 2)).id}
    do(session, Build("wall", (20, 2)))
    assert paid_at_dawn(session)["wood"] == 6


def test_a_lack_of_workers_is_no_refusal_and_a_house_mends_it():
    session = valley(buildings=TOWN[:1])
    do(session, Build("sawmill", (8, 2)))
    assert daily(session, (8, 2)) == {"wood": 0}
    do(session, Build("house", (1, 8)))
    assert daily(session, (8, 2)) == {"wood": 6}


def test_the_hungry_dont_work_and_farms_are_staffed_first():
    session = valley(stock={"wood": 99})
    do(session, Build("sawmill", (8, 2)), Build("quarry", (6, 9)))
    paid_at_dawn(session)
    assert (session.world.hungry, session.world.stock["food"], daily(session, (6, 9))) == (3, 0, {"stone": 2})
    do(session, Build("farm", (5, 4)))
    paid_at_dawn(session)
    assert session.world.hungry == 0


def test_height_adds_to_a_towers_range():
    world = game(meadow(12, 1), "\n".join(["0012345677777"] * 2), [("tower", (0, 0)), ("tower", (10, 0))]).world
    assert [weapon_range(world.terrain, tower) / 256 for tower in world.buildings.values()] == pytest.approx(
        [5, 7.1], abs=0.01
    )


@pytest.mark.parametrize("seed", range(6))
def test_what_the_ghost_predicts_is_what_dawn_pays(seed):
    random, session, tested = np.random.default_rng(seed), valley(), 0
    while tested < 12:
        kind = random.choice([*RULES.buildable])
        at, to = (tuple(random.integers(0, (16, 12)).tolist()) for _ in range(2))
        command = Demolish((at,)) if random.random() < 0.2 else Build(kind.name, at, to if kind.dragged else None)
        if (plan := session.plan(command)).refusal is None:
            ahead, before = foresee(session.world, plan), paid_at_dawn(session.fork())
            do(session, command)
            after = paid_at_dawn(session.fork())
            assert {
                name: after[name] - before[name] for name in RULES.resources if after[name] != before[name]
            } == ahead.income
            tested += 1


def test_villagers_carry_goods_to_the_keep_and_shelter_at_night():
    session, carried = valley(more="[[raids]]\nnight = 1\nfrom = [39, 11]\nunits = { brute = 1 }\n"), set()
    do(session, Build("sawmill", (8, 2)))
    wait(session, 40, lambda: carried.update(tile_of(u) for u in session.world.units if u["carrying"]))
    assert len(tiles_of(session.world, "villager")) == 6
    assert {x for x, _ in carried} >= {4, 5, 6, 7}
    do(session, EndDay())
    wait(session, 10)
    assert (session.world.phase, tiles_of(session.world, "villager")) == ("night", [])


def test_training_takes_a_barracks_goods_and_a_person():
    session = valley(buildings=TOWN[:2])
    assert "No building trains" in describe_reason(session.plan(Train("guard")).refusal)
    do(session, Build("barracks", (12, 5)), Train("guard"), Train("archer"), Train("guard"))
    assert "Nobody is left" in describe_reason(session.plan(Train("guard")).refusal)
    wait(session, 1)
    assert (len(set(tiles_of(session.world, "guard"))), len(units_of(session.world, "villager"))) == (2, 0)
    assert session.world.stock["food"] == 1000 - 8 - 6 - 8


def test_repair_costs_by_the_damage():
    session = valley()
    session.world.damage[1] = 350
    assert do(session, Repair()).cost == {"wood": 8, "stone": 8}
    assert not session.world.damage


def test_a_building_is_added_through_data_alone(window):
    rules = """[rules.buildings.fishery]
model = "sawmill"
size = [2, 2]
cost = { wood = 7 }
health = 40
workers = 1
gathers = { resource = "food", ground = "water", reach = 1, per_tile = 2 }
"""
    window.play(game(meadow(12, 12, water=block(8, 0, 4, 12)), buildings=TOWN, more=rules), look_at=(6, 3))
    window.press_button("Fishery")
    window.hover(window.pixel((6, 3)))
    assert "+8 food a day" in window.said
    assert list(window.preview.gathered) == block(8, 2, 1, 4)
    window.click(window.position)
    assert paid_at_dawn(window.screen.session)["food"] == 8 + 3
