"""Rents, crews, fire, ruins, upgrades and boons."""

import pytest

from game.sim.commands.consequences import foresee
from game.sim.commands.kinds import Build, ChooseBoon, Demolish, EndDay, Rebuild, Repair, Train, Undo, Upgrade
from game.sim.events import EventType
from game.sim.reasons import Cause
from game.sim.systems import burning, economy, rents
from game.sim.systems.days import begin_day
from game.sim.systems.deaths import destroy
from game.words.events import describe_event
from tests.support.worlds import FRONTIER, block, do, frontier, goal, grid_text, meadow, raid, standing, until_dawn

HOUSE = FRONTIER.buildings["house"]
PLUS = {rule.kind: rule for rule in HOUSE.rent.neighbours}


def town(more="", **keys):
    return frontier(meadow(30, 20, forest=block(26, 0, 4, 4)), None, [("keep", (0, 9))], more=more, **keys)


def pass_night(session):
    do(session, EndDay())
    until_dawn(session)


def rent_at(session, tile):
    return rents.rents(session.world.layout)[session.world.layout.building_at(tile).id]


def test_each_kind_of_neighbour_counts_once_and_only_in_its_reach():
    session = town()
    reach = PLUS["well"].reach
    do(session, Build("house", (10, 10)), Build("well", (11 + reach, 10)))
    assert rent_at(session, (10, 10)) == HOUSE.rent.amount
    do(session, Build("well", (10 + reach, 10 + reach)), Build("well", (9, 10)))
    assert rent_at(session, (10, 10)) == HOUSE.rent.amount + PLUS["well"].amount
    do(session, Build("sawmill", (11, 8)), Build("quarry", (8, 11)))
    assert rent_at(session, (10, 10)) == 0


def test_a_road_pays_at_the_door_and_more_when_it_leads_to_the_keep():
    session = town()
    do(session, Build("house", (10, 9)), Build("road", (9, 10)))
    alone = rent_at(session, (10, 9))
    do(session, Build("road", (10, 10)))
    at_the_door = rent_at(session, (10, 9))
    do(session, Build("road", (3, 10), (8, 10)), Build("gate", (5, 10)))
    assert (at_the_door - alone, rent_at(session, (10, 9)) - at_the_door) == (PLUS["road"].amount, PLUS["road"].joined)


def test_the_ghost_shows_what_the_dawn_pays_and_the_house_grows():
    session = town()
    do(session, Build("market", (6, 6)), Build("chapel", (9, 6)), Build("road", (3, 10), (8, 10)))
    gold = economy.forecast(session.world).income["gold"]
    shown = foresee(session.world, session.plan(Build("house", (8, 9)))).harvest
    do(session, Build("house", (8, 9)))
    before = session.world.stock["gold"]
    pass_night(session)
    assert {each.building.kind.name for each in shown.neighbours} == {"market", "chapel", "road"}
    assert session.world.stock["gold"] - before == gold + shown.goods["gold"]
    assert HOUSE.look_at_rent(shown.goods["gold"]).model != HOUSE.look_at_rent(HOUSE.rent.amount).model == "house"


def test_the_hungry_pay_no_rent():
    session = town(stock={"wood": 100})
    do(session, *(Build("house", (x, 3)) for x in range(4)))
    fed = economy.forecast(session.world).income["gold"]
    pass_night(session)
    assert fed - economy.forecast(session.world).income["gold"] == session.world.hungry // HOUSE.beds > 0


def test_a_tower_takes_its_crew_from_a_workplace_and_the_ghost_says_so():
    crew = FRONTIER.buildings["tower"].crew
    session = town(stock={"wood": 100, "stone": 100, "people": crew})
    do(session, Build("sawmill", (24, 1)))
    wood = economy.forecast(session.world).harvests[2].goods["wood"]
    first = foresee(session.world, session.plan(Build("tower", (8, 8))))
    do(session, Build("tower", (8, 8)))
    assert (first.others, first.uncrewed) == ({2: {"wood": -wood}}, set())
    assert foresee(session.world, session.plan(Build("tower", (9, 9)))).uncrewed == {session.world.next_id}


def test_a_fallen_soldier_is_missed_for_some_days():
    session = town()
    do(session, Build("barracks", (5, 5)), Train("guard"), EndDay())
    session.world.units["health"][session.world.units["enlisted"] == 1] = 0
    destroy(session.world, [], [])
    people = []
    for _ in range(FRONTIER.town.mourning_days + 1):
        until_dawn(session)
        people.append(economy.population(session.world))
        do(session, EndDay())
    assert people == [9] * FRONTIER.town.mourning_days + [10]


def test_a_workplace_does_not_gather_over_a_cliff():
    def wood(cliff):
        heights = grid_text([[0] * 4 + [cliff] * 5] * 5)
        session = frontier(meadow(8, 4, forest=block(4, 0, 4, 4)), heights, [("sawmill", (1, 1))])
        return economy.forecast(session.world).income["wood"]

    assert wood(2) > wood(3) == 0


def test_raiders_burn_exactly_what_was_shown():
    session = town(
        raid((29, 10), raider=8) + "[rules.buildings.keep]\nhealth = 100000\n[rules.buildings.house]\nhealth = 9999\n"
    )
    do(session, Build("well", (12, 11)), Build("wall", (19, 12), (27, 12)))
    do(session, *(Build("house", at) for at in [(6, 12), (14, 6), (17, 4), (23, 13)]))
    shown = burning.danger(session.world.layout, 1)
    do(session, EndDay())
    session.take_events()
    for _ in range(600):
        session.tick()
    burnt = {event.subject for event in session.take_events() if event.what is EventType.HIT} - {1}
    assert burnt == shown.all == shown.exposed
    assert {session.world.buildings[key].at for key in burnt} == {(6, 12), (14, 6)}


def test_what_lies_behind_a_wall_is_told_apart():
    session = town(raid((29, 10), raider=1))
    do(session, Build("house", (13, 11)))
    shown = foresee(session.world, session.plan(Build("wall", (15, 0), (15, 19)))).danger
    assert (burning.danger(session.world.layout, 1).exposed, shown.exposed, shown.behind_walls) == ({2}, set(), {2})


def test_what_lies_behind_a_wall_is_torched_only_once_the_wall_falls():
    session = town(raid((29, 10), raider=30) + "[rules.buildings]\nhouse.health = 9999\nwall.cover = 0\n")
    do(session, Build("wall", (15, 0), (15, 19)), *(Build("house", (11, y)) for y in (8, 12)))
    assert len(burning.danger(session.world.layout, 1).behind_walls) == 2
    do(session, EndDay())
    houses = {b.id for b in session.world.buildings.values() if b.kind.burns}
    while len(standing(session.world, "wall")) == 20:
        assert not houses & session.world.damage.keys()
        session.tick()
    for _ in range(200):
        session.tick()
    assert houses & session.world.damage.keys()


def test_dawn_tells_of_damage_that_lowers_a_yield():
    session = town()
    do(session, Build("farm", (5, 5)), Build("well", (9, 9)))
    session.world.damage.update({2: 10, 3: 10})
    do(session, EndDay())
    while not (dawns := [event for event in session.take_events() if event.report]):
        session.tick()
    assert (
        describe_event(dawns[0], session.world.level)[-1].text == "1 damaged building will yield less until repaired."
    )


def test_damage_lowers_yield_until_it_is_mended():
    session = town()
    do(session, Build("farm", (5, 5)))
    whole = economy.forecast(session.world).harvests[2].goods["food"]
    session.world.damage[2] = FRONTIER.buildings["farm"].health // 2
    assert economy.forecast(session.world).harvests[2].goods["food"] == (whole + 1) // 2
    assert foresee(session.world, session.plan(Repair())).income == {"food": whole // 2}


def ruined():
    session = town()
    do(session, Build("tower", (8, 8)), Upgrade((8, 8), "ballista"), Build("barracks", (12, 8), turn=1))
    destroy(session.world, [session.world.buildings[2], session.world.buildings[3]], [])
    return session


def test_a_ruin_is_rebuilt_as_it_stood_for_part_of_its_worth():
    session = ruined()
    worth = FRONTIER.buildings["tower"].cost | FRONTIER.buildings["ballista"].cost
    plan = do(session, Rebuild((8, 8)))
    assert plan.cost == {name: -(-amount * FRONTIER.town.rebuild_percent // 100) for name, amount in worth.items()}
    assert (standing(session.world, "ballista"), len(session.world.ruins)) == ([(8, 8)], 1)
    do(session, Rebuild())
    assert session.world.layout.building_at((13, 10)).kind.name == "barracks"
    assert session.plan(Rebuild()).refusal.cause is Cause.NOTHING_TO_REBUILD


@pytest.mark.parametrize("command", [Build("road", (13, 10)), Demolish(((13, 10),))])
def test_a_ruin_is_cleared_or_built_over(command):
    session = ruined()
    do(session, command)
    assert [ruin[0] for ruin in session.world.ruins] == ["ballista"]
    do(session, Undo())
    assert len(session.world.ruins) == 2


def test_an_upgrade_is_one_of_two_and_still_counts_as_what_it_was():
    session = town(goal("build", building='"tower"', count=2))
    do(session, Build("tower", (8, 8)), Upgrade((8, 8), "oil_pot"))
    assert session.plan(Upgrade((8, 8), "ballista")).refusal.cause is Cause.NOTHING_TO_UPGRADE
    assert session.plan(Build("ballista", (5, 5))).refusal.cause is Cause.NOT_BUILDABLE
    assert session.plan(Demolish(((8, 8),))).cost["gold"] < 0
    do(session, Build("tower", (9, 9)))
    assert session.world.outcome == "won"


def test_an_upgraded_barracks_trains_more():
    session = town()
    do(session, Build("barracks", (5, 5)))
    assert session.plan(Train("knight")).refusal.cause is Cause.NO_TRAINER
    assert session.plan(Upgrade((6, 6), "ballista")).refusal.known == ("armoury", "bowyer")
    do(session, Upgrade((6, 6), "armoury"), Train("knight"))


@pytest.mark.parametrize(("nights", "left_out"), [(4, set()), (3, {"deep_woods", "paved_roads", "slate_roofs"})])
def test_no_boon_is_offered_for_what_the_level_lacks_nor_income_before_the_last_raid(nights, left_out):
    more = raid((8, 8), 3, raider=1) + goal("survive", nights=nights)
    more += '[rules.town]\nwithout = ["barracks", "oil_pot"]'
    world = frontier(meadow(9, 9), buildings=[("keep", (1, 1))], more=more).world
    offered = set()
    for _ in range(40):
        world.day = 2
        begin_day(world, [])
        offered |= set(world.offer)
    watched = {"deep_woods", "paved_roads", "slate_roofs", "oak_palisades", "yew_bows", "murder_holes"}
    assert watched - offered == {"yew_bows", "murder_holes"} | left_out


def test_every_second_dawn_offers_three_boons_that_were_not_taken():
    session = town()
    offers = []
    for _ in range(6):
        pass_night(session)
        offers.append(session.world.offer)
        if offers[-1]:
            assert len(set(offers[-1]) - set(session.world.boons)) == 3
            do(session, ChooseBoon(offers[-1][0]))
    assert [len(offer) for offer in offers] == [0, 3, 0, 3, 0, 3]
    assert session.plan(ChooseBoon(offers[-1][1])).refusal.cause is Cause.NO_BOON_OFFERED


@pytest.mark.parametrize("name", FRONTIER.boons)
def test_a_boon_changes_the_rules_as_its_preview_says_and_can_be_undone(name):
    session = town()
    do(session, Build("sawmill", (22, 1)), Build("farm", (5, 5)), Build("wall", (9, 9)))
    session.world.offer = (name,)
    before = economy.forecast(session.world).income
    shown = foresee(session.world, session.plan(ChooseBoon(name))).income
    do(session, ChooseBoon(name))
    rules = session.world.rules
    assert (rules.buildings, rules.units, rules.land) != (FRONTIER.buildings, FRONTIER.units, FRONTIER.land)
    assert all(building.kind == rules.buildings[building.kind.name] for building in session.world.buildings.values())
    assert economy.forecast(session.world).income == {key: before[key] + shown.get(key, 0) for key in before}
    do(session, Undo())
    assert (session.world.rules.buildings, session.world.offer) == (FRONTIER.buildings, (name,))
