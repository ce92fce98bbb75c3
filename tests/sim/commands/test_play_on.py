from game.record.replays import Playback, Replay, read_replay, write_replay
from game.sim.commands.kinds import Build, Demolish, EndDay, PlayOn
from game.sim.reasons import Cause
from tests.support.scenarios import a, scenario, trigger
from tests.support.worlds import do, until_dawn

ONE_NIGHT = a("survive", nights=1)


def night(session):
    do(session, EndDay())
    until_dawn(session)


def test_only_a_won_game_is_played_on_and_its_replay_verifies(tmp_path):
    session = scenario(goals=[ONE_NIGHT])
    assert session.plan(PlayOn()).refusal.cause is Cause.NOT_WON
    night(session)
    assert (session.plan(PlayOn()).refusal, session.world.outcome) == (None, "won")
    do(session, PlayOn(), Build("house", (7, 7)))
    night(session)
    assert (session.world.outcome, session.world.played_on, session.world.day) == ("playing", True, 3)
    assert session.plan(PlayOn()).refusal.cause is Cause.NOT_WON
    write_replay(tmp_path / "on.replay", Replay.of(session))
    assert Playback(read_replay(tmp_path / "on.replay")).verify() is None


def test_a_lost_game_is_not_played_on():
    session = scenario(triggers=[trigger(a("day", day=2), a("lose"))])
    night(session)
    assert (session.world.outcome, session.plan(PlayOn()).refusal.cause) == ("lost", Cause.NOT_WON)


def test_goals_and_triggers_no_longer_end_a_game_that_is_played_on():
    ends = [trigger(a("day", day=day), a(end)) for day, end in ((2, "win"), (3, "lose"), (4, "win"))]
    goals = [a("build", building="farm", last_day=2), a("protect", who="Hut", last_day=9)]
    session = scenario(buildings=[a("house", at=[7, 7], name="Hut")], goals=goals, triggers=ends)
    night(session)
    do(session, PlayOn(), Demolish(((7, 7),)))
    night(session)
    night(session)
    assert (session.world.outcome, session.world.day, session.world.goals_failed) == ("playing", 4, (0,))


def test_the_fall_of_the_keep_still_does():
    horde = a("raid", from_=[12, 1], units={"brute": 40})
    session = scenario(goals=[ONE_NIGHT], triggers=[trigger(a("day", day=3), horde)])
    night(session)
    do(session, PlayOn())
    night(session)
    night(session)
    assert session.world.outcome == "lost"
