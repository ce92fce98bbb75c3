from pathlib import Path

import numpy as np
import pytest

from game.design.script import read_script
from game.design.script_runner import command_for, run_script
from game.record.opening import locate, open_game
from game.record.saves import write_save
from game.record.session import Session
from game.shell.settings import load_settings
from game.sim.entities import tile_of
from tests.support.released import RELEASED
from tests.support.window import RIGHT
from tests.support.worlds import block, game, goal, meadow, raid, standing


@pytest.mark.parametrize("yaw", [0, 90, 215])
def test_the_gate_tool_aims_at_the_wall_under_the_cursor(window, yaw):
    window.play(game(meadow(12, 12), None, [("wall", tile) for tile in block(6, 3, 1, 7)]), yaw=yaw).key("9")
    top = window.pixel((6, 6), above=0.75)
    assert window.screen.viewport.pointer(top).tile != (6, 6)
    window.click(top)
    assert (standing(window.world, "gate"), len(standing(window.world, "wall"))) == ([(6, 6)], 6)


def test_a_quick_sweep_demolishes_all_along_it_and_nothing_beside(window):
    roads = [("road", tile) for tile in block(3, 8, 12, 1) + block(3, 10, 12, 1)]
    window.play(game(meadow(18, 18), None, roads), zoom=40).key("x")
    window.drag(window.pixel((3, 8)), window.pixel((9, 8)), window.pixel((14, 8)))
    assert standing(window.world, "road") == block(3, 10, 12, 1)


def test_a_selection_box_keeps_its_first_corner_on_the_ground_while_the_view_scrolls(window):
    guards = [("guard", (20 + n, 20 - n)) for n in range(0, 12, 2)]
    window.play(game(meadow(50, 50), units=guards), look_at=(23, 17))
    x, y = window.pixel((20, 20))
    window.down((x - 30, y - 60))
    window.hover((700, y + 40))
    with window.holding("d"):
        window.wait(0.5)
    window.up()
    assert len(window.screen.player.selection.ids) == 6


def test_shift_and_right_click_queues_attacks(window):
    window.play(game(meadow(24, 24), units=[("hero", (12, 12)), ("runner", (16, 10)), ("runner", (8, 14))]))
    with window.holding("shift"):
        for tile in ((16, 10), (8, 14)):
            window.click(window.pixel(tile, 0.4), RIGHT)
    assert (window.world.units["target"][0], window.world.queues) == (2, {1: (3,)})
    window.key("space")
    window.hover((500, 100))
    window.wait(2)
    x, y = window.pixel(tile_of(window.world.units[2]))
    gold = np.abs(window.picture()[y - 25 : y + 25, x - 45 : x + 45] - np.array([0xFF, 0xD6, 0x66])).max(axis=2) < 12
    assert gold.sum() > 50, "the queued target has no ring"


@pytest.mark.long
@pytest.mark.parametrize("button", ["Pause", "1×", "2×", "4×", "Undo", "Redo", "End the day"])
def test_a_click_where_a_button_was_just_before_dawn_doesnt_end_the_day(window, button):
    more = raid((9, 4), raider=1) + "delay = 1\n" + raid((9, 4), 2, raider=1) + goal("survive", nights=3)
    window.play(game(meadow(10, 9), None, [("keep", (1, 1))], [("hero", (7, 4))], more=more))
    place = window.shell.gui.shown[button]
    window.key("n")
    window.hover(place.center)
    while window.world.day == 1:
        window.wait(1)
    window.click(window.position)
    assert window.world.phase == "day"
    window.hover((400, 300))
    window.press_button("End the day")
    assert window.world.phase == "night"


def test_a_button_beside_the_pause_menu_closes_it(window):
    window.play(game(meadow(9, 9))).key("escape")
    window.press_button("2×")
    assert (window.menu, window.screen.pace.speed) == (None, 2)


@pytest.mark.long
def test_groups_are_saved(window):
    window.play(game(meadow(20, 20), units=[("hero", (10, 10)), ("guard", (12, 8))]))
    window.click(window.pixel((12, 8), 0.4))
    for key in ("ctrl+1", "f5", "f9", "alt+1"):
        window.key(key)
    assert window.screen.player.selection.ids == [2]


@pytest.mark.long
@pytest.mark.parametrize("name", ["harvest-home", "1-first-steps"])
def test_a_campaign_level_won_from_a_save_counts(window, name):
    session = Session(open_game(locate(name)))
    steps = read_script(RELEASED / f"{name}.txt", session.world.rules)
    last_dusk = max(number for number, step in enumerate(steps) if step.verb == "end-day")
    run_script(session, steps[:last_dusk])
    write_save(Path("a.save"), session.snapshot())
    window.navigator.open(Path("a.save"))
    session = window.screen.session
    for step in steps[last_dusk:]:  # the last events are left for the screen to take
        if step.verb == "wait":
            run_script(session, [step], lambda world, events: session._events.extend(events[-1:]))
        elif step.verb != "expect":
            session.submit(command_for(session.world, step))
    window.frames()
    assert (window.menu.title, window.menu.choices[0].name, load_settings().won) == ("Victory", "Next level", [name])


def test_a_button_whose_command_would_be_refused_is_disabled(window):
    def fill(name):
        place = window.shell.gui.shown[name]
        return window.picture()[place.top + 4, place.centerx].max()

    session = game(meadow(12, 12), None, [("barracks", (5, 5)), ("house", (1, 1))], stock={"wood": 0})
    session.world.damage[1] = 30
    window.play(session).click(window.pixel((6, 5), 0.4))
    window.frames(2)
    buttons = ("Train guard", "Repair", "Repair all")
    assert max(map(fill, buttons)) < 60
    session.world.stock = dict.fromkeys(session.world.stock, 99)
    window.frames(2)
    assert min(map(fill, buttons)) > 80


def test_over_the_toolbar_there_is_no_ghost_and_no_placing_label(window):
    window.play(game(meadow(80, 80))).key("1")
    window.hover((500, 300))
    assert window.screen.preview.lines
    window.hover(window.shell.gui.shown["Tower"].center)
    assert (window.screen.preview.lines, window.screen.preview.ghosts) == ([], [])


def test_the_ghost_warns_of_sealing_a_soldier_in(window):
    ground = meadow(12, 9, rock=[(3, 3), (4, 3), (3, 4), (3, 5), (4, 5)])
    window.play(game(ground, None, [("keep", (8, 0))], [("hero", (4, 4))])).key("5")
    window.hover(window.pixel((5, 4)))
    assert "Cuts off 1 soldier from the keep" in window.said
