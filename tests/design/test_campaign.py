import itertools
import math
import time

import pytest

from game.content.packs.library import shipped_levels
from game.design.bot.attempt import play
from game.design.bot.maps import centre_of_town
from game.record.opening import open_game
from game.record.session import Session
from game.sim.commands.kinds import Build, EndDay, Train
from tests.support.outside import ROOT
from tests.support.worlds import RULES, block, until_dawn

WITH_GOALS = [name for name in shipped_levels() if name != "sandbox"]
CAMPAIGN = [name for name in WITH_GOALS if name[0].isdigit()]


def test_there_are_six_campaign_levels_and_all_shipped_levels_pass_check(cli):
    assert len(CAMPAIGN) == 6
    assert cli("check", shipped_levels()["sandbox"].parent, "--json")[:2] == (0, "[]\n")


@pytest.mark.parametrize("name", WITH_GOALS)
def test_the_recorded_script_wins(cli, name):
    script = ROOT / "tests" / "wins" / f"{name}.txt"
    status, out, err = cli("run", name, script)
    assert (status, "refused" in err) == (0, False)
    assert ", won" in out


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


@pytest.mark.parametrize("kind", RULES.buildable, ids=lambda kind: kind.name)
def test_no_single_building_spammed_gets_past_the_first_level(kind):
    assert [spam(name, kind) for name in CAMPAIGN[1:]] == ["lost"] * 5
