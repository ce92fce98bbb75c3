import json
import os
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.base.lines import Tone
from game.sim.commands.kinds import Move
from game.sim.entities import HOLD
from game.sim.hashing import world_hash
from tests.support.window import RIGHT
from tests.support.worlds import (
    block,
    do,
    game,
    grid_text,
    ids_of,
    meadow,
    rolling_heights,
    standing,
    tiles_of,
)

SQUAD = [("hero", (10, 10)), ("guard", (12, 8)), ("guard", (13, 7)), ("archer", (8, 12)), ("archer", (7, 13))]


def field(**more):
    return game(meadow(24, 24, water=[(12, 12)]), units=SQUAD, **more)


def selected(window):
    return sorted(window.screen.player.selection.ids)


@pytest.mark.parametrize(
    ("size", "view"), [((1024, 600), {}), ((1367, 769), {"yaw": 123, "zoom": 47, "perspective": True})]
)
def test_a_click_builds_on_the_hillside_tile_drawn_there_after_a_resize(window, size, view):
    window.play(game(meadow(20, 20), "\n".join(["0123456789abcdefghijk"] * 21)), **view).resize(size)
    window.key("1")
    window.click(window.pixel((12, 9)))
    assert standing(window.world, "house") == [(12, 9)]


def test_the_tile_under_the_mouse_lights_up(window):
    window.play(field()).frames(5)
    before = window.picture().astype(int)
    i, j = window.pixel((13, 11))
    window.hover((i, j))
    rows, columns = np.nonzero(abs(window.picture() - before).sum(axis=2) > 20)
    assert (columns.min(), columns.max(), rows.min(), rows.max()) == pytest.approx(
        (i - 32, i + 32, j - 16, j + 16), abs=2
    )


@pytest.mark.long
def test_the_ghost_and_the_click_agree_on_every_tile(window):
    heights = grid_text(rolling_heights(np.random.default_rng(5), 7, 7, 2))
    window.play(game(meadow(7, 7, water=[(2, 2)], forest=[(5, 1)]), heights), pitch=70).key("2")
    verdicts = set()
    for tile in block(0, 0, 7, 7):
        window.hover(window.pixel(tile))
        (ghosts, tone), said = window.preview.ghosts[0], window.preview.lines[-1].text
        window.click(window.pixel(tile))
        verdicts.add(tone)
        assert standing(window.world, "farm") == ([] if tone == Tone.BAD else [ghosts[0].at])
        assert tone != Tone.BAD or said in window.messages
        if tone != Tone.BAD:
            window.key("ctrl+z")
    assert verdicts == {Tone.BAD, Tone.PLAIN}


def test_a_failed_click_keeps_the_tool_and_a_right_click_drops_it(window):
    window.play(field()).press_button("House")
    window.click(window.pixel((12, 12)))
    assert "Water is in the way." in window.said
    window.click(window.pixel((13, 12)))
    window.click(window.pixel((14, 12)), RIGHT)
    window.click(window.pixel((14, 12)))
    window.wait(2)
    assert (standing(window.world, "house"), tiles_of(window.world, "hero")) == ([(13, 12)], [(10, 10)])


def test_r_turns_the_ghost(window):
    window.play(field()).key("6")
    window.key("r")
    window.click(window.pixel((7, 7)))
    assert [building.size for building in window.world.buildings.values()] == [(2, 3)]


def test_a_drag_shows_its_total_cost_and_is_one_undo(window):
    window.play(field()).key("8")
    before = world_hash(window.world)
    window.down(window.pixel((5, 9)))
    window.hover(window.pixel((11, 9)))
    assert "Wall × 7: 7 stone" in window.said
    assert world_hash(window.world) == before
    window.up()
    assert len(standing(window.world, "wall")) == 7
    window.key("ctrl+z")
    assert world_hash(window.world) == before
    window.key("ctrl+y")
    assert len(standing(window.world, "wall")) == 7


@pytest.mark.parametrize(
    "cancel",
    [lambda w: w.key("escape"), lambda w: w.click(w.position, RIGHT), lambda w: w.post(pygame.WINDOWFOCUSLOST)],
)
def test_a_cancelled_drag_changes_nothing_and_keeps_the_tool(window, cancel):
    window.play(field()).key("7")
    before = world_hash(window.world)
    window.down(window.pixel((5, 9)))
    window.hover(window.pixel((11, 9)))
    cancel(window)
    window.up()
    assert world_hash(window.world) == before
    window.click(window.pixel((6, 9)))
    assert standing(window.world, "road") == [(6, 9)]


def test_placing_goes_through_a_roof_and_demolishing_takes_the_exact_pixel(window):
    window.play(field(buildings=[("tower", (9, 7))])).key("7")
    tip = window.pixel((9, 7), above=1.7)
    window.click(tip)
    assert standing(window.world, "road") == [(7, 5)]
    window.key("x")
    window.click(tip)
    assert (standing(window.world, "tower"), standing(window.world, "road")) == ([], [(7, 5)])


def test_nothing_clicks_through_a_panel(window):
    window.play(game(meadow(80, 80), units=[("hero", (40, 40))])).key("1")
    before, view = world_hash(window.world), window.view
    window.click((40, 30))
    assert not window.preview.ghosts
    window.wheel(1)
    window.key("escape")
    window.click((40, 30), RIGHT)
    window.wait(1)
    assert (world_hash(window.world), window.view) == (before, view)


def test_the_hero_follows_the_cursor_while_the_right_button_is_held(window):
    window.play(field()).down(window.pixel((14, 10)), RIGHT)
    window.wait(0.5)
    window.hover(window.pixel((8, 6)))
    window.wait(0.25)
    window.up(RIGHT)
    window.hover(window.pixel((14, 14)))
    window.wait(4)
    assert tiles_of(window.world, "hero") == [(8, 6)]


def test_hover_follows_the_camera_and_the_world_under_a_still_mouse(window):
    window.play(field()).hover(window.pixel((10, 6), above=0.4))
    assert not window.preview.highlights
    do(window.screen.session, Move(ids_of(window.world, "hero"), (10, 6)))
    window.wait(2)
    assert list(window.preview.highlights) == [1]
    with window.holding("d"):
        window.wait(0.25)
    assert not window.preview.highlights


def test_click_shift_click_box_and_double_click(window):
    window.play(field()).click(window.pixel((12, 8), 0.4))
    assert selected(window) == [2]
    with window.holding("shift"):
        window.click(window.pixel((8, 12), 0.4))
        assert selected(window) == [2, 4]
        window.click(window.pixel((12, 8), 0.4))
    assert selected(window) == [4]
    window.drag((480, 230), (760, 340))
    assert selected(window) == [1, 2, 3]
    for _ in range(2):
        window.click(window.pixel((7, 13), 0.4))
    assert selected(window) == [4, 5]
    window.click(window.pixel((5, 5)))
    assert selected(window) == []


@pytest.mark.long
def test_groups_orders_and_waypoints(window):
    window.play(field()).drag((600, 230), (760, 340))
    window.key("ctrl+3")
    window.key("escape")
    window.key("alt+3")
    assert (selected(window), window.preview.ghosts) == ([2, 3], [])
    window.click(window.pixel((14, 10)), RIGHT)
    with window.holding("shift"):
        window.click(window.pixel((6, 6)), RIGHT)
    assert len(window.world.queues) == 2
    window.wait(8)
    assert (6, 6) in tiles_of(window.world, "guard")
    assert tiles_of(window.world, "hero") == [(10, 10)]
    window.press_button("Hold (H)")
    assert window.world.units["order"].tolist().count(HOLD) == 2


def test_the_minimap_takes_clicks_to_look_and_right_clicks_to_move(window):
    minimap = window.play(field(), yaw=90).screen.viewport.minimap
    position = tuple(minimap.position_of(np.array([18.5, 4.5])).astype(int).tolist())
    window.click(position)
    window.click(position, RIGHT)
    window.wait(5)
    assert (window.view.target, tiles_of(window.world, "hero")) == ((18.5, 0, 4.5), [(18, 4)])


@pytest.mark.long
def test_f3_gives_the_command_lines_answers_and_its_ray_can_be_frozen(window, cli):
    window.play(field(buildings=[("tower", (13, 10))])).key("f5")
    window.key("f3")
    i, j = window.pixel((13, 10), above=1)
    window.hover((i, j))
    probe, save = window.screen.viewport.picking.probe, Path(os.environ["TILEHOLD_HOME"], "saves", "quick.save")
    for method, hit in probe.hits.items():
        answer = json.loads(cli("pick", save, f"{i},{j}", "--size", "1024x600", "--method", method, "--json")[1])
        assert (answer["tile"], answer["point"]) == (list(hit.tile), pytest.approx(hit.point))
    window.key("f4")
    window.key("q")
    window.press_button("Id buffer")
    window.hover((700, 400))
    assert window.screen.viewport.picking.probe.ray == probe.ray


@pytest.mark.long
def test_quick_load_returns_to_the_quick_save_and_says_when_there_is_none(window):
    window.play(field()).key("f9")
    assert "quick.save: can't be read" in window.said
    window.key("f5")
    saved = world_hash(window.world)
    window.key("1")
    window.click(window.pixel((7, 7)))
    assert world_hash(window.world) != saved
    window.key("f9")
    assert world_hash(window.world) == saved


def test_a_failed_save_is_shown_as_failed(window, tmp_path):
    (tmp_path / "home").write_text("a file in the folder's place")
    window.play(field()).key("f5")
    assert "can't be created" in window.said
    assert "Saved" not in window.said


@pytest.mark.parametrize("size", [(1, 1), (90, 60), (2000, 120)])
def test_any_window_size_can_be_drawn_and_clicked(window, size):
    window.play(field()).key("f3")
    window.resize(size)
    window.click((0, 0))
    window.key("f1")
    assert window.picture().shape == (size[1], size[0], 3)


def test_a_drag_whose_release_never_came_ends_at_the_next_press(window):
    window.play(game(meadow(12, 12)))
    window.down(window.pixel((5, 5)))
    window.click(window.screen.viewport.minimap.place.center)
    assert not window.screen.tool.dragging


def test_a_new_building_isnt_shown_as_in_its_own_way(window):
    window.play(game(meadow(12, 12))).key("1")
    window.click(window.pixel((5, 5)))
    assert (standing(window.world, "house"), window.said) == ([(5, 5)], "")
    window.hover(window.pixel((6, 5)))
    window.hover(window.pixel((5, 5)))
    assert "in the way" in window.said
