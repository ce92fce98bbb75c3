import pytest

from game.content import InputError
from game.sim.commands.kinds import Build, Demolish, EndDay, Repair
from game.sim.systems.conditions import holds
from game.words.goals import describe_goal
from tests.support.scenarios import a, scenario, trigger
from tests.support.worlds import do, until_dawn, wait

KEEP_SOUND = a("health", who="keep", percent=80, optional=True)


def night(session):
    do(session, EndDay())
    until_dawn(session)


def hurt_keep(session, percent):
    keep = session.world.layout.heart
    session.world.damage[keep.id] = keep.kind.health * percent // 100
    wait(session, 0.1)


@pytest.mark.parametrize("who", ["town", "house", "Hut"])
def test_the_least_damage_spoils_full_health_until_it_is_repaired(who):
    hut = a("house", at=[7, 7], name="Hut")
    session = scenario(buildings=[hut], triggers=[trigger(a("health", who=who, percent=100), a("give", food=1))])
    whole = session.world.level.triggers[0].when
    assert holds(session.world, whole)
    session.world.damage[session.world.names["Hut"][0]] = 1
    assert not holds(session.world, whole)
    do(session, Repair())
    assert holds(session.world, whole)


def test_units_count_and_those_who_are_not_there_do_not():
    goals = [a("health", who=who, percent=50, optional=True) for who in ("hero", "tower")]
    session = scenario(goals=goals)
    session.world.leader()["health"] = 1
    wait(session, 0.1)
    assert (session.world.goals_failed, session.world.goals_met) == ((0,), ())


@pytest.mark.parametrize(("lost", "met", "failed"), [(20, (0, 1), ()), (21, (0,), (1,))])
def test_a_health_goal_fails_for_good_or_is_met_with_the_win(lost, met, failed):
    session = scenario(goals=[a("survive", nights=1), KEEP_SOUND])
    hurt_keep(session, lost)
    hurt_keep(session, 1)
    assert session.world.goals_met == ()
    night(session)
    world = session.world
    assert (world.outcome, world.goals_met, world.goals_failed) == ("won", met, failed)
    assert describe_goal(world.level.goals[1], world.level) == "Keep the keep at 80% health or more"


def test_a_needed_health_goal_loses_the_level():
    session = scenario(goals=[a("survive", nights=1), a("health", who="keep", percent=80)])
    hurt_keep(session, 30)
    assert session.world.outcome == "lost"


def test_a_score_goal_is_met_when_the_score_reaches_it():
    session = scenario(goals=[a("score", points=200)], rules={"score": {"night": 100}})
    night(session)
    assert session.world.outcome == "playing"
    night(session)
    assert session.world.outcome == "won"


@pytest.mark.parametrize(
    ("goal", "key"),
    [(a("health", who="keep", percent=101), "percent"), (a("health", percent=5), "who"), (a("score"), "points")],
)
def test_mistakes_are_named(goal, key):
    with pytest.raises(InputError, match=key):
        scenario(goals=[goal])


def test_an_optional_score_counts_only_if_it_holds_at_the_win():
    goals = [a("survive", nights=1), a("score", points=500, optional=True)]
    met = []
    for demolished in (False, True):
        session = scenario(
            goals=goals, rules={"score": {"income": {"stone": 1}}, "buildings": {"house": {"yields": {"stone": 500}}}}
        )
        do(session, Build("house", (6, 6)))
        wait(session, 1)
        do(session, *[Demolish(((6, 6),))] * demolished, EndDay())
        until_dawn(session)
        met.append(session.world.goals_met)
    assert met == [(0, 1), (0,)]
