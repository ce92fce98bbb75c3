import pytest

from game.content.packs.art_files import SOUND_NAMES
from game.play.sounds import sounds_of
from game.sim.commands.kinds import Build, Cast, ChooseBoon, EndDay, Equip, Rebuild, Upgrade
from tests.scene.watching import field
from tests.support.worlds import do, frontier, meadow, raid, wait


def heard(session, *commands, seconds=0):
    for command in commands:
        do(session, command)
    wait(session, seconds)
    names = sounds_of(session.take_events())
    assert names <= set(SOUND_NAMES)
    return names


def test_each_choice_by_day_has_its_sound():
    session = field([("tower", (10, 8))])
    session.world.ruins = (("house", 5, 5, 0),)
    session.world.offer = ("high_watch",)
    commands = Build("house", (7, 7)), Rebuild(None), Upgrade((10, 8), "ballista"), ChooseBoon("high_watch")
    assert [heard(session, command) for command in commands] == [{"place"}, {"rebuild"}, {"upgrade"}, {"boon"}]


@pytest.mark.parametrize("houses", [0, 1])
def test_coins_ring_at_dawn_if_rent_is_paid(houses):
    session = frontier(meadow(9, 9), None, [("keep", (0, 0)), ("house", (5, 5))][: 1 + houses])
    assert heard(session, EndDay(), seconds=1) == {"dusk", "dawn", *["coins"][:houses]}


@pytest.mark.parametrize(
    ("building", "enemy", "sounds"),
    [
        ("tower", "brute", {"shot"}),
        ("ballista", "brute", {"bolt"}),
        ("oil_pot", "brute", {"lob", "sizzle"}),
        ("house", "raider", {"torch", "fire"}),
        ("well", "catapult", {"lob", "crash"}),
        ("well", "warlord", {"windup", "slam"}),
    ],
)
def test_a_weapon_sounds_like_what_it_does(building, enemy, sounds):
    session = field([(building, (6, 9))], more=raid((9, 7), **{enemy: 1}), night=True)
    assert heard(session, seconds=10) - {"hit", "remove"} == sounds


@pytest.mark.parametrize(("key", "sound"), [("thunderclap", "blast"), ("spear", "spear"), ("second_wind", "heal")])
def test_an_ability_sounds_like_what_it_does(key, sound):
    session = field(units=[("hero", (9, 8)), ("brute", (10, 8))])
    session.world.units["health"][0] = 5
    heard(session, Equip((key, "shore_up")), EndDay())
    assert heard(session, Cast(session.world.leader_id(), (10, 8), 0)) - {"hit"} == {sound}
