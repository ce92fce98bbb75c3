import json
from pathlib import Path

import pytest

from game.base.problems import InputError
from game.record import history
from game.record.archive import as_text
from game.record.history import History, NightFigures
from game.record.saves import decode_save, encode_save
from game.record.session import Session
from game.sim.commands.kinds import Build, EndDay
from game.sim.hashing import world_hash
from game.sim.systems import economy
from tests.support.scenarios import a, scenario, trigger
from tests.support.worlds import do, frontier, game, meadow, raid, until_dawn, wait

PATH = Path("a.save")


def night(session, count=1):
    for _ in range(count):
        do(session, EndDay())
        until_dawn(session)
    return session


def town():
    buildings = [("keep", (1, 3)), ("tower", (6, 2)), ("tower", (6, 6))]
    return game(meadow(14, 9), None, buildings, more=raid((13, 4), raider=2) + raid((13, 4), 3, brute=9))


def stored(session):
    return json.loads(as_text(encode_save(session.snapshot())))


def days(session):
    return [dawn.world.day for dawn in session.history.dawns]


def test_each_night_leaves_its_figures_and_each_dawn_its_world():
    session = town()
    first = world_hash(session.world)
    do(session, Build("house", (0, 0)))
    night(session)
    people = economy.population(session.world)
    income = tuple(economy.forecast(session.world).income.items())
    assert session.history.nights == (NightFigures(1, 2, 2, 0, 0, 100, people, 4, income),)
    assert [world_hash(dawn.world) for dawn in session.history.dawns] == [first, world_hash(session.world)]
    assert session.history.dawns[0].people < session.history.dawns[1].people == people


def test_raiders_that_a_trigger_sends_by_night_are_counted():
    sending = trigger(a("night", night=1), a("raid", from_=[9, 3], units={"raider": 1}))
    assert night(scenario(triggers=[sending])).history.nights[0].raiders == 1


def test_going_back_forgets_what_came_later_and_plays_the_same_again():
    session = night(town(), 3)
    again = Session(session.at(session.history.dawns[1]))
    assert (days(session), days(again), len(again.history.nights)) == ([1, 2, 3], [1, 2], 1)
    assert world_hash(night(again, 2).world) == world_hash(session.world)


def test_a_fork_shares_the_history_and_then_goes_its_own_way():
    session = night(town())
    twin = session.fork()
    assert twin.history is session.history
    assert (days(night(twin)), days(session)) == ([1, 2, 3], [1, 2])


def test_a_save_made_in_a_fight_ends_with_the_same_history():
    session = night(town(), 2)
    do(session, EndDay())
    while not session.history.keep_blows:
        wait(session, 0.5)
    loaded = Session(decode_save(PATH, stored(session)))
    for each in (session, loaded):
        until_dawn(each)
    assert stored(loaded)["history"] == stored(session)["history"]
    assert loaded.history.nights_so_far(loaded.world, loaded.losses)[-1].keep_percent == 0


def test_an_older_save_has_no_history_until_its_next_dawn():
    data = stored(night(town()))
    del data["history"]
    session = Session(decode_save(PATH, data))
    assert session.history == History()
    assert (days(night(session)), [each.night for each in session.history.nights]) == ([3], [2])


@pytest.mark.parametrize(
    ("limit", "most", "kept"), [("MOST_DAWNS", 3, [4, 5, 6]), ("_MOST_THINGS", 2, [5, 6]), ("_MOST_THINGS", 0, [6])]
)
def test_only_the_latest_dawns_are_kept(monkeypatch, limit, most, kept):
    monkeypatch.setattr(history, limit, most)
    monkeypatch.setattr(history, "MOST_NIGHTS", 4)
    session = night(game(meadow(9, 9), None, [("tower", (1, 3))]), 5)
    assert (days(session), [each.night for each in session.history.nights]) == (kept, [2, 3, 4, 5])


@pytest.mark.parametrize(
    "damage",
    [
        lambda past: past["nights"][0].update(slain="many"),
        lambda past: past["nights"][0].update(slain=10**400),
        lambda past: past["nights"][0].update(income=[["jam", 1]]),
        lambda past: past.update(nights=past["nights"] * 1001),
        lambda past: past["dawns"].reverse(),
        lambda past: past["dawns"][0]["world"]["buildings"][0].__setitem__(2, 999),
        lambda past: past.update(dusk={"day": 1}),
        lambda past: past.update(keep_blows=[["dragon", 3]]),
        lambda past: past.update(dawns=7),
    ],
)
def test_a_damaged_history_is_refused_by_name(damage):
    data = stored(night(town()))
    damage(data["history"])
    with pytest.raises(InputError, match=r"a\.save.*damaged"):
        decode_save(PATH, data)


def test_kinds_that_strike_equally_hard_are_told_apart():
    raids = raid((11, 4), raider=1) + raid((0, 8), harpy=1)
    session = night(frontier(meadow(12, 9), None, [("keep", (3, 3))], more=raids))
    blows = dict(session.history.keep_blows)
    assert blows["raider"] and blows["harpy"] and sum(blows.values()) >= session.world.rules.buildings["keep"].health
