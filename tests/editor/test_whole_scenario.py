"""A whole scenario by mouse and keys alone, from the title screen to a win in its zip."""

import numpy as np
import pytest

from game.base.folders import own_packs_folder
from game.design import measuring
from game.design.bot.styles import Strategy
from game.design.headroom import search
from game.design.playtester import studies
from game.play.screen import PlayScreen
from game.sim.entities import tile_of
from tests.editor.creating.steps import create, press, type_in
from tests.editor.forms import steps as form
from tests.editor.land.steps import choose, enter, joined, stroke
from tests.support.window import MIDDLE, RIGHT

SIDE = 21  # the keep stands on 9 to 11 both ways, and the mirror's axis is x = 10
PASS = [(9, 4), (10, 4), (11, 4)]
RAIDERS = (10, 0)
CELL = (3, 9)  # on the western plateau
HOME = (8, 12)


@pytest.fixture(autouse=True)
def hasty_bot(monkeypatch):
    """It tries one plan, one seed and two sizes of raid, since a full measurement takes a minute."""
    plans = Strategy.plans
    monkeypatch.setattr(Strategy, "plans", lambda strategy: plans(strategy)[:1])
    monkeypatch.setattr(studies, "_SEEDS", (0,))
    monkeypatch.setattr(measuring, "search", lambda wins, seeds, percents: search(wins, seeds, (100, 200)))


def in_view(window, tile):
    """Drags the map until that tile is clear of the panels, and gives its pixel."""
    middle = np.array([450, 280])
    for _ in range(3):
        window.drag(
            tuple(middle.tolist()),
            tuple((middle + np.clip(middle - window.pixel(tile), -200, 200)).tolist()),
            button=MIDDLE,
        )
    return window.pixel(tile)


def start_a_pack(window):
    create(window, "New pack", "Blank")
    type_in(window, name="Border", first_level="The Pass", size=str(SIDE))
    press(window, "Create it", "Close")


def shape_the_western_half(window):
    choose(window, "Symmetry", "Option: East-west", "Height", "Cliff")
    enter(window, "Size", 1)
    stroke(window, (0, 4), (7, 4))
    choose(window, "Raise", "Sheer", "Rectangle")
    enter(window, "Steps", 4)
    stroke(window, (1, 8), (4, 10))
    assert not joined(window.world.terrain, HOME, CELL)
    choose(window, "Ramp")
    stroke(window, (3, 10), (3, 13))
    choose(window, "River")
    stroke(window, (0, 18), (10, 18))


def ruin_a_wall_across_the_pass(window):
    choose(window, "Buildings", "Wall")
    stroke(window, *PASS[:2])
    press(window, "Edit selection")
    form.write(window, "Thing: health", "20")
    choose(window, "Close", "Symmetry", "Option: Off")


def add_four_nights(window):
    form.press(window, "Raids", "Add raid")
    window.click(in_view(window, RAIDERS))
    form.write(window, "Raid: raider count", "1")
    form.press(window, *["Copy to next night"] * 3, "Raid: raider count +", "Goals")
    form.choose(window, "Add goal", "Nights are survived")
    form.write(window, "Goal: nights", "4")
    choose(window, "Close")


def add_a_captive(window):
    choose(window, "Units", "Villager")
    window.click(in_view(window, CELL))
    press(window, "Edit selection")
    form.write(window, "Thing: name", "Miller", finish=None)
    form.choose(window, "Thing: side", "the neutrals")
    form.press(window, "Triggers")
    form.choose(window, "Add trigger", "Someone reaches a place")
    form.choose(window, "Add an action", "Someone changes side")
    form.press(window, "Goals")
    form.choose(window, "Add goal", "Someone is escorted to a place")


def measure(window):
    press(window, "Playtest", "Measure")
    playtester = window.navigator.playtester
    while playtester.progress:
        playtester.step()
    window.frames(2)
    return playtester.results_for(window.navigator.open_level.draft)


def assert_is_the_scenario(level):
    terrain = level.terrain
    for grid in (terrain.ground, terrain.heights):
        assert np.array_equal(grid, grid[:, ::-1])
    assert [(x, 3) for x in np.flatnonzero(terrain.walkable[3])] == [(x, 3) for x, _ in PASS]
    assert terrain.heights[9, 3] == terrain.heights[HOME[::-1]] + 4 and joined(terrain, HOME, CELL)
    assert terrain.water[18].all() and not joined(terrain, HOME, (10, 20))
    walls = [each for each in level.buildings if each.kind == "wall"]
    assert sorted((wall.at, wall.health) for wall in walls) == [(tile, 20) for tile in PASS]
    assert [(raid.night, raid.units["raider"]) for raid in level.raids] == [(1, 1), (2, 1), (3, 1), (4, 2)]
    assert {raid.start for raid in level.raids} == {RAIDERS}
    assert [(unit.name, unit.side, unit.at) for unit in level.units[1:]] == [("Miller", "neutral", CELL)]


def miller(window):
    (key,) = window.world.names["Miller"]
    return window.world.unit(key)


def send(window, tile):
    window.click(window.pixel(tile), RIGHT)
    window.wait(4)


def bring_the_captive_home(window):
    window.key("t")
    window.key("t")
    send(window, (4, 10))
    window.click(window.pixel(tile_of(miller(window)), 0.3))
    send(window, HOME)


def hold_four_nights(window):
    window.key("escape")
    send(window, (10, 5))
    for _ in range(400):
        if window.menu:
            return
        if window.world.phase == "day":
            window.key("n")
        window.wait(0.25)


@pytest.mark.long
def test_a_mirrored_pass_is_made_checked_measured_zipped_and_won(window):
    start_a_pack(window)
    shape_the_western_half(window)
    ruin_a_wall_across_the_pass(window)
    add_four_nights(window)
    add_a_captive(window)
    window.frames(3)
    assert window.screen.findings == []

    results = measure(window)
    measured = results.measurement
    assert measured.sample.outcome == "won" and len(measured.sample.nights) == 4
    assert measured.headroom["planner"].percent == 200 and results.verdict.idle.outcome == "lost"

    press(window, "Pack", "Check", "Save and check")
    assert "Pack finding 1" not in window.shell.gui.shown and not window.navigator.open_level.unsaved
    press(window, "Zip", "Play the zip")
    assert isinstance(window.screen, PlayScreen)
    assert own_packs_folder().resolve() / "border.zip" in window.navigator.level_path.parents
    assert_is_the_scenario(window.world.level)

    bring_the_captive_home(window)
    assert tile_of(miller(window)) == HOME
    hold_four_nights(window)
    assert (window.menu.title, window.world.day, window.shell.settings.won) == ("Victory", 5, ["border/the-pass"])
