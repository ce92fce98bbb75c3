import itertools
import math
import time

import pytest

from game.api import Game
from game.content import load_level
from game.content.packs.library import shipped_levels
from game.content.packs.pack import built_in_pack
from game.design.bot.attempt import play
from game.design.bot.maps import centre_of_town
from game.record.opening import open_game
from game.record.session import Session
from game.sim.commands.kinds import Build, EndDay, Train
from tests.support.outside import ROOT
from tests.support.worlds import RULES, block, until_dawn

WITH_GOALS = [name for name in shipped_levels() if name not in ("sandbox", "proving-ground")]
CAMPAIGN = [name for name in WITH_GOALS if name[0].isdigit()]


@pytest.mark.long
def test_there_are_six_campaign_levels_and_all_shipped_levels_pass_check(cli):
    assert len(CAMPAIGN) == 6
    assert cli("check", shipped_levels()["sandbox"].parent, "--json")[:2] == (0, "[]\n")


@pytest.mark.long
@pytest.mark.parametrize("name", WITH_GOALS)
def test_the_recorded_script_wins(cli, name):
    script = ROOT / "tests" / "wins" / f"{name}.txt"
    status, out, err = cli("run", name, script)
    assert (status, "refused" in err) == (0, False)
    assert ", won" in out


@pytest.mark.long
@pytest.mark.parametrize("name", WITH_GOALS)
def test_ending_every_day_at_once_loses(name):
    assert play(open_game(shipped_levels()[name]), None, time.time() + 600).outcome == "lost"


def spam(name, kind):
    """Each day, spend everything on one building, as near the keep as it will go."""
    session = Session(open_game(shipped_levels()[name]))
    world, (x, y) = session.world, centre_of_town(session.world)
    tiles = sorted(block(x - 9, y - 9, 19, 19), key=lambda tile: math.dist(tile, (x, y)))
    while world.outcome == "playing":
        for command in itertools.chain(
            (Build(kind.name, tile) for tile in tiles), (Train(unit) for unit in kind.trains * 9)
        ):
            session.submit(command)
        session.submit(EndDay())
        until_dawn(session)
    return world.outcome


@pytest.mark.long
@pytest.mark.parametrize("kind", RULES.buildable, ids=lambda kind: kind.name)
def test_no_single_building_spammed_gets_past_the_first_level(kind):
    assert [spam(name, kind) for name in CAMPAIGN[1:]] == ["lost"] * 5


FRONTIER = [load_level(path) for path in built_in_pack("frontier").campaign]


def test_each_frontier_level_has_a_briefing_two_stars_a_new_building_and_a_new_enemy():
    assert len(FRONTIER) == 8
    assert {level.landscape for level in FRONTIER} == {"meadow", "marsh", "canyon", "mountain"}
    for place, level in enumerate(FRONTIER):
        assert level.briefing and sum(goal.optional for goal in level.goals) == 2
        assert level.enemies.difference(*(earlier.enemies for earlier in FRONTIER[:place])), level.name
    for before, level in itertools.pairwise(FRONTIER):
        assert set(level.rules.town.without) < set(before.rules.town.without), level.name
    assert not FRONTIER[-1].locked


@pytest.mark.parametrize("soldier", ["guard", "archer"])
@pytest.mark.parametrize("camp", ["East camp", "South camp", "Lodge"])
def test_no_camp_on_wolf_tarn_falls_to_all_that_the_first_day_can_pay_for(camp, soldier):
    game = Game.open("wolf-tarn")
    sites = iter(block(15, 15, 14, 5))
    for kind in ("barracks", "house", "house"):
        assert any(game.build(kind, site) for site in sites)
    while game.train(soldier):
        pass
    army = [unit["id"] for unit in game.state()["units"] if unit["kind"] in (soldier, "hero")]
    assert len(army) > 5
    (target,) = (building["id"] for building in game.state()["buildings"] if building["name"] == camp)
    game.attack(army, target)
    game.wait(180)
    assert target in (building["id"] for building in game.state()["buildings"])


def test_draining_the_mere_opens_the_ways_that_later_raids_take():
    ways = []
    for day in (3, 4):
        session = Session(open_game(shipped_levels()["heron-mere"], night=day))
        session.tick()
        ways.append(len(session.world.layout.enemies.route((21, 47), (21, 30))))
    assert ways[1] < 20 < ways[0]


def test_guards_alone_can_bring_the_miller_up_crown_hill():
    game = Game.open("crown-hill", night=4, stock={"wood": 300, "food": 200, "stone": 50})
    sites = iter(block(20, 20, 14, 4))
    for kind in ("barracks", "house", "house", "house"):
        assert any(game.build(kind, site) for site in sites)
    for _ in range(8):
        assert game.train("guard")
    for who, place in (("guard", (12, 48)), ("guard", (8, 51)), ("Miller", (27, 30))):
        assert game.move([unit["id"] for unit in game.state()["units"] if who in (unit["kind"], unit["name"])], place)
        game.wait(40)
    assert [goal["met"] for goal in game.state()["goals"] if "miller" in goal["text"]] == [True]
