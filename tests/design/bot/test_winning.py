import pytest

from game.content.packs.library import shipped_levels
from game.design.generator import generate_level
from game.design.playtest import run_playtest
from game.record.opening import open_game
from game.record.session import Snapshot
from game.sim.world import World
from tests.support.worlds import parse_level


@pytest.mark.long
@pytest.mark.parametrize("name", [name for name in shipped_levels() if name not in ("sandbox", "proving-ground")])
def test_the_bot_wins_every_shipped_level(name):
    assert run_playtest(open_game(shipped_levels()[name]), 16, 1, 600).won


@pytest.mark.long
def test_the_bot_wins_nine_in_ten_generated_levels():
    starts = (Snapshot(World.start(parse_level(generate_level((64, 64), seed)))) for seed in range(100, 110))
    assert sum(run_playtest(start, 4, 1, 600).won for start in starts) >= 9
