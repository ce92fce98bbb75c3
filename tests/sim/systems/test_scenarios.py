import pytest

from game.content import InputError
from game.sim.commands.consequences import foresee
from game.sim.commands.kinds import Attack, Build, Demolish, EndDay, Move, Redo, Repair, Undo
from game.sim.events import EventType
from game.sim.hashing import world_hash
from game.sim.reasons import Cause
from game.sim.systems import raids
from game.words.events import describe_event
from game.words.state import describe
from tests.support.scenarios import AT_ONCE, a, scenario, trigger
from tests.support.worlds import block, do, ids_of, meadow, standing, tiles_of, until_dawn, wait

MARK = a("give", food=1)
MILLER = a("villager", at=[12, 1], name="Miller")


def marks(session):
    return session.world.stock["food"]


def told(session):
    return [line.text for event in session.take_events() for line in describe_event(event, session.world.level)]


def send(session, kind, tile, seconds=8):
    do(session, Move(ids_of(session.world, kind), tile))
    wait(session, seconds)


def night(session):
    do(session, EndDay())
    until_dawn(session)


def health(session, name):
    state = describe(session.world)
    return [thing["health"] for thing in state["units"] + state["buildings"] if thing["name"] == name]


@pytest.mark.parametrize(
    ("when", "step"),
    [
        (a("reach", at=[8, 1]), "hero"),
        (a("enter", at=[9, 3], to=[7, 0]), "hero"),
        (a("enter", at=[7, 0], to=[9, 3], count=2), "miller"),
        (a("reach", at=[7, 0], to=[9, 3], who="MILLER"), "miller"),
        (a("moved"), "hero"),
        (a("build", building="house"), "build"),
        (a("alive", who="house"), "build"),
        (a("population", people=3), "build"),
        (a("not", of=a("stock", wood=95, stone=1)), "build"),
        (a("time", seconds=12), "miller"),
        (a("night"), "dusk"),
        (a("night", night=1), "dusk"),
        (a("day", day=2), "dawn"),
        (a("survive", nights=1), "dawn"),
        (a("all", of=[a("moved"), a("night")]), "dusk"),
        (a("any", of=[a("night"), a("moved")]), "hero"),
        (a("dies", who="Miller"), None),
    ],
    ids=str,
)
def test_a_trigger_fires_once_when_its_condition_first_holds_and_a_goal_is_met_with_it(when, step):
    goals = [when | {"text": "It"}, a("survive", nights=9)]
    session = scenario(units=[MILLER], triggers=[trigger(when, a("give", stone=1))], goals=goals)
    steps = {
        "start": lambda: wait(session, 0.1),
        "hero": lambda: send(session, "hero", (8, 1)),
        "miller": lambda: send(session, "villager", (8, 2)),
        "build": lambda: do(session, Build("house", (5, 6))),
        "dusk": lambda: do(session, EndDay()),
        "dawn": lambda: until_dawn(session),
    }
    due = False
    for name, take in steps.items():
        take()
        due |= name == step
        assert session.world.stock["stone"] - 2 * (name == "dawn") == 100 + due, name
        assert (0 in session.world.goals_met) == due, name


def test_time_counts_from_a_trigger_and_then_lets_the_world_rest():
    first = trigger(a("reach", at=[6, 1]), a("say", text="Hm."), name="First")
    session = scenario(triggers=[trigger(a("time", seconds=30, after="first"), MARK), first])
    wait(session, 40)
    send(session, "hero", (6, 1), 30)
    assert marks(session) == 0
    wait(session, 1)
    rested = world_hash(session.world)
    wait(session, 1)
    assert (marks(session), world_hash(session.world)) == (1, rested)


def test_a_chain_fires_within_a_tick_and_a_loop_turns_once_in_each():
    chain = [trigger(a("fired", trigger=f"t{n + 1}"), MARK, name=f"t{n}") for n in range(50)]
    session = scenario(triggers=[*chain, trigger(AT_ONCE, MARK, name="t50")])
    session.tick()
    assert marks(session) == 51
    empty, full = a("not", of=a("stock", food=1)), a("stock", food=1)
    session = scenario(triggers=[trigger(empty, MARK, repeat=True), trigger(full, a("take", food=5), repeat=True)])
    session.tick()
    assert (told(session), marks(session)) == (["+1 food", "-1 food"], 0)
    wait(session, 1)
    assert len(told(session)) <= 40


def test_a_repeating_trigger_fires_each_time_its_condition_becomes_true():
    session = scenario(triggers=[trigger(a("night"), a("give", people=1), repeat=True)])
    for _ in range(3):
        night(session)
        wait(session, 1)
    assert describe(session.world)["people"] == 3


def test_undo_takes_back_all_that_a_trigger_did_and_the_ghost_gives_none_of_it_away():
    actions = (
        a("ground", at=[8, 0], to=[8, 5], ground="water"),
        a("spawn", unit="guard", at=[6, 4], count=2, name="Pair"),
        a("spawn", building="camp", at=[16, 5]),
        a("raid", from_=[19, 0], units={"raider": 2}),
        a("side", who="Miller", side="neutral"),
        a("unlock", building="tower"),
        a("goal", goal=a("survive", nights=2)),
    )
    session = scenario(
        buildings=[a("wall", at=[8, 2])], units=[MILLER], triggers=[trigger(a("build", building="house"), *actions)]
    )
    before = describe(session.world)
    assert foresee(session.world, session.plan(Build("house", (5, 6)))).approaches == []
    assert session.plan(Build("tower", (3, 6))).refusal.cause is Cause.LOCKED
    do(session, Build("house", (5, 6)))
    after = describe(session.world)
    assert (after["ground"]["water"], len(after["raids"]), len(after["goals"]), standing(session.world, "wall")) == (
        6,
        1,
        1,
        [],
    )
    assert session.plan(Build("tower", (3, 6))).refusal is None
    do(session, Undo())
    assert describe(session.world) == before and session.world.layout.friends.is_open((8, 0))
    do(session, Redo())
    assert describe(session.world) == after


def test_a_flood_moves_units_off_and_a_ford_opens_the_way():
    flood = trigger(a("reach", at=[6, 1]), a("ground", at=[5, 0], to=[7, 7], ground="water"))
    ford = trigger(a("day", day=2), a("ground", at=[5, 4], to=[7, 4], ground="sand"))
    session = scenario(triggers=[flood, ford])
    send(session, "hero", (15, 1))
    assert tiles_of(session.world, "hero")[0][0] == 4
    night(session)
    send(session, "hero", (15, 1))
    assert tiles_of(session.world, "hero") == [(15, 1)]
    assert not session.world.level.terrain.water.any()


@pytest.mark.parametrize(
    ("when", "now", "phase"), [(AT_ONCE, False, "day"), (AT_ONCE, True, "night"), (a("night"), False, "day")]
)
def test_a_started_raid_comes_tonight_and_only_then(when, now, phase):
    session = scenario(triggers=[trigger(when, a("raid", from_=[19, 1], units={"runner": 2}, now=now))])
    session.tick()
    assert session.world.phase == phase
    session.submit(EndDay())
    assert raids.still_to_come(session.world) == 2
    until_dawn(session)
    assert "Enemies slain: 2." in told(session) and describe(session.world)["raids"] == []


def test_a_neutral_is_left_alone_until_it_joins_the_town():
    captive = MILLER | {"side": "neutral"}
    freeing = trigger(a("day", day=2), a("side", who="Miller", side="town"))
    session = scenario(
        units=[captive, a("raider", at=[13, 1])], triggers=[freeing], goals=[a("escort", who="Miller", at=[4, 4])]
    )
    assert session.plan(Move(ids_of(session.world, "villager"), (4, 4))).refusal.cause is Cause.NOBODY_TO_ORDER
    assert session.plan(Attack(ids_of(session.world, "hero"), 3)).refusal.cause is Cause.NO_ENEMY
    wait(session, 10)
    assert health(session, "Miller") == [20]
    night(session)
    wait(session, 10)
    assert (session.world.outcome, told(session)[-1]) == ("lost", "Miller did not survive.")


def test_an_escort_needs_all_who_live_and_a_named_villager_outlasts_the_night():
    session = scenario(
        units=[MILLER, MILLER | {"at": [19, 7]}], goals=[a("escort", who="Miller", at=[4, 3], to=[6, 5])]
    )
    night(session)
    do(session, Move(ids_of(session.world, "villager")[:1], (5, 4)))
    wait(session, 10)
    assert session.world.outcome == "playing"
    send(session, "villager", (5, 4), 12)
    assert session.world.outcome == "won"


def test_sides_decide_who_fights_whom():
    units = [a("guard", at=[18, 1], side="enemy", name="Traitor"), a("brute", at=[17, 1], side="town", name="Pet")]
    buildings = [a("tower", at=[7, 1], side="enemy", name="Fort"), a("gate", at=[10, 6], side="enemy")]
    session = scenario(
        buildings=buildings,
        units=units,
        triggers=[trigger(a("dies", who="Traitor"), a("side", who="Fort", side="town"))],
    )
    layout = session.world.layout
    assert (layout.friends.is_open((10, 6)), layout.enemies.is_open((10, 6))) == (False, True)
    assert session.plan(Demolish(((7, 1),))).refusal.cause is Cause.NOT_DEMOLISHABLE
    wait(session, 14)
    hurt = session.world.leader()["health"]
    wait(session, 3)
    assert health(session, "Traitor") == [] and session.world.leader()["health"] == hurt < 160
    do(session, Demolish(((7, 1),)))


def test_a_thing_has_its_own_health():
    ruins = [
        a("wall", at=[8, 0], health=10, name="Ruin"),
        a("wall", at=[9, 0], health=10, side="neutral", name="Other"),
    ]
    units = [a("guard", at=[5, 5], health=5, name="Hurt"), a("raider", at=[19, 7], health=500, name="Boss")]
    session = scenario(buildings=[*ruins, a("wall", at=[10, 0], health=400, name="Great")], units=units)
    names = ("Ruin", "Other", "Great", "Hurt", "Boss")
    assert [health(session, name) for name in names] == [[10], [10], [400], [5], [500]]
    do(session, Repair())
    night(session)
    assert [health(session, name) for name in names] == [[110], [10], [400], [80], [500]]


def test_a_fallen_hero_returns_with_his_name():
    session = scenario(
        units=[a("hero", at=[18, 1], name="Al", health=1), a("brute", at=[19, 1])],
        triggers=[trigger(a("dies", who="Al"), MARK)],
    )
    wait(session, 1)
    assert (health(session, "Al"), marks(session)) == ([], 1)
    night(session)
    assert health(session, "Al") == [160]


def test_optional_goals_neither_hold_up_a_win_nor_lose_and_protection_is_met_with_the_win():
    goals = [
        a("survive", nights=2),
        a("protect", who="keep"),
        a("build", building="farm", optional=True, last_day=1),
        a("reach", at=[9, 7], optional=True),
    ]
    session = scenario(goals=goals)
    night(session)
    assert (session.world.outcome, session.world.goals_met) == ("playing", ())
    assert "Failed: Build a farm by day 1" in told(session)
    night(session)
    assert [(goal["met"], goal["failed"]) for goal in describe(session.world)["goals"]] == [
        (True, False),
        (True, False),
        (False, True),
        (False, False),
    ]
    assert session.world.outcome == "won"


def test_a_goal_added_as_the_last_is_met_keeps_the_level_going():
    adding = trigger(
        a("reach", at=[6, 1]), a("goal", goal=a("dies", who="Boss")), a("spawn", unit="runner", at=[19, 7], name="Boss")
    )
    session = scenario(goals=[a("reach", at=[6, 1])], triggers=[adding])
    send(session, "hero", (6, 1))
    assert (session.world.outcome, describe(session.world)["goals"][1]["text"]) == ("playing", "Defeat Boss")
    send(session, "hero", (18, 7), 10)
    assert session.world.outcome == "won"


@pytest.mark.parametrize(("kind", "outcome"), [("win", "won"), ("lose", "lost")])
def test_a_trigger_ends_the_level_and_no_later_one_fires(kind, outcome):
    session = scenario(triggers=[trigger(AT_ONCE, a(kind, text="So it ends.")), trigger(AT_ONCE, MARK)])
    session.tick()
    assert (session.world.outcome, told(session), marks(session)) == (outcome, ["So it ends."], 0)


def test_spawned_units_find_room_and_a_spawned_building_spares_the_keep():
    actions = a("spawn", unit="guard", at=[9, 3], count=5), a("spawn", building="house", at=[1, 1])
    session = scenario(meadow(20, 8, water=block(8, 2, 3, 3)), triggers=[trigger(AT_ONCE, *actions)])
    session.tick()
    assert len(set(tiles_of(session.world, "guard"))) == 5 and session.world.on_open_tiles().all()
    assert standing(session.world, "house") == []
    assert sum(event.what is EventType.ARRIVED for event in session.take_events()) == 5


def test_words_are_no_part_of_a_hash_and_actions_are():
    def hashed(text, amount):
        return world_hash(
            scenario(briefing=text, triggers=[trigger(a("night"), a("say", text=text), a("give", wood=amount))]).world
        )

    assert hashed("One", 1) == hashed("Two", 1) != hashed("One", 2)


def nested(depth):
    return a("not", of=nested(depth - 1)) if depth else AT_ONCE


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (trigger(a("dies", who="Milner"), MARK), 'Did you mean "miller"'),
        (trigger(a("fired", trigger="x"), MARK), 'no trigger is called "x"'),
        (trigger(a("enter", at=[0, 0], to=[20, 0]), MARK), "tile 20,0 is off the map"),
        (trigger(a("all", of=[]), MARK), "one or more tables"),
        (trigger(nested(9), MARK), "more than 8 deep"),
        (trigger("night", MARK), "must be a table"),
        (trigger(AT_ONCE), "one or more tables"),
        ({"do": [MARK]}, '"when" is missing'),
        (trigger(AT_ONCE, a("give", gold=1)), 'unknown key "gold"'),
        (trigger(AT_ONCE, a("spwan")), 'Did you mean "spawn"'),
        (trigger(AT_ONCE, a("spawn", building="keep", at=[18, 0])), "off the map"),
        (trigger(AT_ONCE, a("ground", at=[0, 0], ground="lava")), 'unknown ground "lava"'),
        (trigger(AT_ONCE, a("say", text="x" * 401)), "the limit is 400"),
        (trigger(AT_ONCE, a("goal")), '"goal" is missing'),
    ],
)
def test_a_mistake_in_a_trigger_gets_its_line_and_cause(wrong, cause):
    with pytest.raises(InputError) as refusal:
        scenario(units=[MILLER], triggers=[wrong])
    assert cause in str(refusal.value) and {problem.line for problem in refusal.value.problems} == {4}


def test_a_repeating_time_fires_every_so_many_seconds():
    session = scenario(triggers=[trigger(a("time", seconds=2), MARK, repeat=True)])
    counts = []
    for _ in range(6):
        wait(session, 1)
        counts.append(marks(session))
    assert counts == [0, 1, 1, 2, 2, 3]


def test_a_turncoat_who_is_told_to_attack_makes_for_the_keep():
    turning = trigger(a("night"), a("side", who="Mal", side="enemy"), a("attack", who="enemy"))
    units = [a("archer", at=[19, 7], name="Mal", health=900), MILLER | {"side": "enemy", "at": [19, 0]}]
    session = scenario(units=units, triggers=[turning])
    send(session, "hero", (16, 0))
    do(session, EndDay())
    wait(session, 30)
    assert (session.world.phase, 1 in session.world.damage) == ("night", True)


def test_what_must_be_protected_cant_be_demolished_or_built_over():
    walls = [a("wall", at=[8, y], name="Old wall") for y in range(2)]
    session = scenario(buildings=walls, goals=[a("protect", who="old wall"), a("survive", nights=1)])
    assert describe(session.world)["goals"][0]["text"] == "Protect Old wall, at least 1"
    do(session, Demolish(((8, 0),)))
    assert {session.plan(command).refusal.cause for command in (Demolish(((8, 1),)), Build("gate", (8, 1)))} == {
        Cause.PROTECTED
    }


def test_the_goal_that_loses_the_level_has_failed():
    session = scenario(goals=[a("reach", at=[9, 1], last_day=1), a("survive", nights=5)])
    night(session)
    assert (session.world.outcome, [goal["failed"] for goal in describe(session.world)["goals"]]) == (
        "lost",
        [True, False],
    )
