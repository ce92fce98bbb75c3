"""What each style builds, on a valley with one pass."""

from collections import Counter
from functools import cache

import pytest

from game.content.packs.library import shipped_levels
from game.design.bot.attempt import play_style
from game.design.bot.styles import STYLES
from game.design.script_runner import run_script
from game.record.opening import open_game
from game.record.session import Session, Snapshot
from game.sim.entities import tile_of
from game.sim.world import World
from tests.support.worlds import FRONTIER, block, goal, level_text, meadow, parse_level, raid, standing

RIDGE = block(16, 0, 3, 8) + block(16, 11, 3, 9)
VALLEY = level_text(
    meadow(32, 20, rock=RIDGE, forest=block(0, 0, 7, 3)),
    buildings=[("keep", (3, 9))],
    units=[("hero", (8, 10))],
    stock={"wood": 160, "stone": 30, "food": 60, "gold": 0, "people": 4},
    more=raid((30, 9), raider=24) + raid((30, 9), night=2, raider=40) + goal("survive", nights=2),
)


def start(more=""):
    return Snapshot(World.start(parse_level(VALLEY + more, FRONTIER)))


@cache
def played(style, banned=frozenset(), more=""):
    """The attempt, and the world that its script gives."""
    attempt = play_style(start(more), style, banned=banned)
    session = Session(start(more))
    run_script(session, attempt.steps)
    return attempt, session.world


def bought(attempt):
    return Counter(step.kind for step in attempt.steps if step.verb in ("build", "drag", "train", "upgrade"))


@pytest.mark.parametrize("style", STYLES)
def test_a_style_wins_and_so_does_its_script(style):
    attempt, world = played(style)
    assert (attempt.outcome, world.outcome) == ("won", "won")


def test_the_planner_walls_the_pass_and_mans_it():
    _, world = played("planner")
    line = standing(world, "wall") + standing(world, "gate")
    assert len(line) >= 3
    assert all(13 <= x <= 20 and 5 <= y <= 13 for x, y in line)
    archers = [tile_of(unit) for unit in world.units if world.kind_of(unit).climbs]
    assert set(archers) & set(line)


def test_the_turtle_has_no_wall_road_or_archer():
    kinds = bought(played("turtle")[0])
    assert kinds["tower"]
    assert not {"wall", "gate", "road", "archer", "longbow"} & set(kinds)


def test_the_leaning_styles_lean():
    walls, soldiers = (played(style)[1] for style in ("walls", "soldiers"))
    assert len(standing(walls, "wall")) > len(standing(soldiers, "wall"))
    assert bought(played("soldiers")[0])["guard"] > bought(played("walls")[0])["guard"]


def test_what_is_banned_is_never_bought():
    banned = frozenset({"wall", "gate", "road", "archer"})
    assert banned <= set(bought(played("planner")[0]))
    assert not banned & set(bought(played("planner", banned)[0]))


def test_a_kind_is_chosen_for_what_it_does():
    sling = "{ damage = 40, range = 6, reload = 0.5, arrows = true }"
    rules = f"[rules.buildings.sling]\ncost = {{ wood = 10 }}\nhealth = 200\nweapon = {sling}\n"
    kinds = bought(played("planner", more=rules)[0])
    assert kinds["sling"] > kinds["tower"]


@pytest.mark.long
@pytest.mark.parametrize("name", ["1-first-steps", "2-two-fords", "3-high-ground", "4-the-greenwood", "6-the-siege"])
def test_the_turtle_wins_classics_survival_levels(name):
    assert play_style(open_game(shipped_levels()[name]), "turtle").outcome == "won"


@pytest.mark.parametrize("style", ["planner", "turtle"])
def test_the_leader_goes_after_a_last_flier(style):
    more = raid((0, 9), harpy=1) + raid((30, 9), raider=6) + goal("survive", nights=1)
    more += "".join(f"[rules.units.hero.abilities.{name}]\nrange = 4\n" for name in ("thunderclap", "spear"))
    stock = {"wood": 0, "stone": 0, "food": 0, "gold": 0}
    text = level_text(meadow(32, 20), buildings=[("keep", (8, 9))], units=[("hero", (28, 9))], stock=stock, more=more)
    assert play_style(Snapshot(World.start(parse_level(text, FRONTIER))), style).outcome == "won"
