import pytest

from game.content.things import MAX_RAIDS, MAX_UNITS
from game.record.replays import Playback, Replay, read_replay, write_replay
from game.sim.commands.kinds import CallRaid, EndDay, PlayOn, Undo
from game.sim.hashing import world_hash
from game.sim.systems import raids
from game.words.reasons import describe_reason
from tests.support.scenarios import a, scenario, trigger
from tests.support.worlds import block, do, ids_of, meadow, until_dawn, wait

THREE = (("raider", 3),)
CALL = CallRaid((9, 6), THREE)


def refusal(session, command):
    reason = session.plan(command).refusal
    return reason and describe_reason(reason)


def test_a_called_raid_has_a_route_comes_tonight_only_and_replays(tmp_path):
    session = scenario()
    do(session, CallRaid((18, 6), (("raider", 2), ("brute", 0), ("raider", 1))))
    (way,) = raids.approaches(session.world.layout, 1)
    assert (way.tiles[0], way.raid.units, way.breaks[-1].kind.heart) == ((18, 6), {"raider": 3}, True)
    do(session, EndDay())
    assert refusal(session, CALL) == "That must wait until dawn."
    wait(session, 1)
    assert ids_of(session.world, "raider")
    assert len(ids_of(session.world, "raider")) + raids.still_to_come(session.world) == 3
    until_dawn(session)
    assert (session.world.day, session.world.setting.raids) == (2, ())
    write_replay(tmp_path / "called.replay", Replay.of(session))
    assert Playback(read_replay(tmp_path / "called.replay")).verify() is None


def test_undo_takes_it_back():
    session = scenario()
    before = world_hash(session.world)
    do(session, CALL, Undo())
    assert (world_hash(session.world), raids.approaches(session.world.layout, 1)) == (before, [])


@pytest.mark.parametrize(
    "stakes",
    [
        {"goals": [a("survive", nights=1)]},
        {"triggers": [trigger(a("day", day=2), a("win"))]},
        {"rules": {"score": {"night": 1}}},
    ],
)
def test_none_is_called_where_something_is_at_stake_until_it_is_won(stakes):
    session = scenario(**stakes)
    assert "only in a level with nothing to win or score" in refusal(session, CALL)
    do(session, EndDay())
    until_dawn(session)
    assert (refusal(session, PlayOn()) is None) == ("rules" not in stakes)
    session.submit(PlayOn())
    assert (refusal(session, CALL) is None) == ("rules" not in stakes)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (CallRaid((10, 3), THREE), "Water is in the way."),
        (CallRaid((15, 3), THREE), "From there, raiders have no way to the keep."),
        (CallRaid((1, 1), THREE), "The keep is in the way."),
        (CallRaid((-1, 99), THREE), "That is off the map."),
        (CallRaid((9, 6), (("raider", 0), ("brute", -4))), "This raid has nobody in it."),
        (CallRaid((9, 6), (("hero", 1),)), 'There is no enemy called "hero".'),
    ],
)
def test_refusals_say_why(command, words):
    assert refusal(scenario(meadow(20, 8, water=block(10, 0, 2, 8))), command).startswith(words)


def test_the_limits_count_the_whole_night():
    session = scenario(raids=[{"night": 1, "from": [18, 6], "units": {"raider": MAX_UNITS - 5}}])
    do(session, CALL)
    assert refusal(session, CALL) == "A night can't have more than 10,000 enemies."
    session = scenario()
    session.world.change_setting((), ((1, CALL.at, THREE, 0),) * MAX_RAIDS)
    assert refusal(session, CALL) == "A night can't have more than 1,000 raids."
