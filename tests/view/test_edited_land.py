"""A view that has followed a land through its edits shows what a new one shows, and has remade only what they touch."""

from dataclasses import replace

import numpy as np
import pytest

from game.geometry.view import View
from game.picking.policy import pick
from game.render.renderer import Renderer
from game.scene.land import cliffs, planting
from game.scene.land.painter import Painter
from game.sim.commands.kinds import Build, Demolish
from game.sim.world import World
from game.terrain import COLOURED, MAX_HEIGHT, Ground, Terrain
from game.view.world_view import Graphics, WorldView
from tests.support.worlds import RULES, block, do, game, level_text, meadow, parse_level, rolling_heights

BUILDINGS = [("house", (3, 3)), ("farm", (9, 12)), ("tower", (14, 5))]
BUILDINGS += [("road", (x, 9)) for x in range(2, 12)] + [("wall", (17, y)) for y in range(6, 12)]


def start(random, width, height, landscape="meadow"):
    world = World.start(replace(parse_level(level_text(meadow(width, height), None, BUILDINGS)), landscape=landscape))
    ground = random.choice([Ground.GRASS, Ground.FOREST, Ground.SAND], (height, width), p=[0.8, 0.15, 0.05])
    heights = rolling_heights(random, width, height, 3) // 2
    return on(world, Terrain(ground.astype(np.uint8), heights, RULES.grounds))


def on(world, terrain):
    return world.edited(replace(world.level, terrain=terrain), world.buildings, world.units)


def stroke(random, terrain):
    """One dab or several, of a ground, a colour or a height, and often on the rim."""
    ground, heights = terrain.ground.copy(), terrain.heights.astype(int)
    colours = None if terrain.colours is None else terrain.colours.copy()
    how = random.choice(["ground", "ground", "colour", "raise", "level"])
    for _ in range(random.choice([1, 1, 4])):
        x, y = (np.clip(random.integers(-3, side + 3), 0, side - 1) for side in (terrain.width, terrain.height))
        width, depth = random.integers(1, 6, 2)
        area = np.s_[y : y + depth, x : x + width]
        if how == "ground":
            ground[area] = random.choice([*Ground, Ground.WATER])
        elif how == "colour":
            colours = np.zeros(ground.shape, np.uint32) if colours is None else colours
            colours[area] = COLOURED | random.integers(1 << 24)
        else:
            heights[area] = heights[area] + random.integers(-4, 5) if how == "raise" else random.integers(20)
    return Terrain(ground, heights.clip(0, MAX_HEIGHT).astype(np.uint8), terrain.grounds, colours)


def viewer(art, world, view):
    made = WorldView(Graphics(art, Renderer(1)), world, view)
    made.reduced_motion = True
    return made


def frame_of(world_view, world, darkness=0):
    world_view.builder.fixed_darkness = darkness
    world_view.prepare(world)
    return world_view.render()


def assert_as_afresh(art, followed, world, darkness=0):
    fresh = viewer(art, world, followed.view)
    ours, theirs = frame_of(followed, world, darkness), frame_of(fresh, world, darkness)
    for layer in ("ids", "depth", "colour"):
        assert np.count_nonzero(getattr(ours, layer) != getattr(theirs, layer)) == 0, layer
    for pixel in [(x, y) for x in (90, 200, 310) for y in (80, 160)]:
        for method in ("ground", "buffer"):
            assert pick(followed.shown, pixel, method) == pick(fresh.shown, pixel, method)


def follow_strokes(art, seed, landscape, strokes, size=(27, 21), zoom=16):
    random = np.random.default_rng(seed)
    history = [start(random, *size, landscape)]
    view = View((size[0] / 2, 1, size[1] / 2), (480, 300), zoom, yaw=90 * seed, perspective=seed % 3 == 2)
    followed = viewer(art, history[0], view)
    builder = followed.builder
    frame_of(followed, history[0])
    for number in range(1, strokes + 1):
        if len(history) > 1 and random.random() < 0.2:
            history.pop()
        else:
            history.append(on(history[-1], stroke(random, history[-1].terrain)))
        followed.prepare(history[-1])
        if random.random() < 0.8:  # a renderer may miss some
            followed.render()
        if number % 6 == 0:
            assert_as_afresh(art, followed, history[-1], darkness=number % 12 // 6)
    assert followed.builder is builder


@pytest.mark.long
@pytest.mark.parametrize(("seed", "landscape"), list(enumerate(["meadow", "marsh", "canyon", "mountain"])))
def test_after_any_strokes_and_undoing_the_picture_and_the_picks_are_those_of_a_new_view(art, seed, landscape):
    follow_strokes(art, seed, landscape, 12)


@pytest.mark.long
def test_what_the_whole_look_depends_on_is_followed_too(art, monkeypatch):
    """The usual height, the lowest, the rim's usual ground, whether cliffs get ledges, and whether the map floats."""
    monkeypatch.setattr(cliffs, "_MOST_STEEP_TILES", 30)
    world = start(np.random.default_rng(1), 20, 16)
    followed = viewer(art, world, View((10, 1, 8), (400, 240), 14))
    frame_of(followed, world)
    for grid, area, value in (
        ("ground", np.s_[6:8, 6:8], Ground.VOID),
        ("heights", np.s_[:12], 14),
        ("heights", np.s_[14, 3], 0),
        ("heights", np.s_[2:10:2, 2:18:2], 3),
        ("ground", np.s_[[0, -1]], Ground.SAND),
        ("ground", np.s_[[0, -1]], Ground.VOID),
        ("heights", np.s_[12:], 9),
    ):
        values = getattr(world.terrain, grid).copy()
        values[area] = value
        world = on(world, replace(world.terrain, **{grid: values}))
        assert_as_afresh(art, followed, world)


def test_roads_yards_and_lamps_come_and_go_as_in_a_new_view(art):
    session = game(meadow(20, 16), None, [("keep", (9, 7))])
    followed = viewer(art, session.world, View((9, 0, 7), (400, 240), 24))
    frame_of(followed, session.world, 1)
    for commands in (
        (Build("road", (5, 6), (12, 6)), Build("house", (6, 7)), Build("road", (4, 5))),
        (Demolish(((8, 6), (6, 7))), Build("wall", (13, 4), (13, 8))),
    ):
        for command in commands:
            do(session, command)
            frame_of(followed, session.world, 1)
        assert_as_afresh(art, followed, session.world, 1)


def test_dabs_far_apart_remake_only_the_land_near_each(art, monkeypatch):
    world = game(meadow(160, 160, forest=block(60, 60, 30, 30))).world
    followed = viewer(art, world, View((80, 0, 80), (320, 200), 4))
    frame_of(followed, world)
    planted, painted = [], []
    plant, paint = planting.scenery, Painter.ground
    monkeypatch.setattr(planting, "scenery", lambda tract, area: planted.append(area) or plant(tract, area))
    monkeypatch.setattr(Painter, "ground", lambda self, area, *rest: painted.append(area) or paint(self, area, *rest))
    heights = world.terrain.heights.copy()
    heights[np.ix_([62, 98], [62, 98])] = 4
    frame_of(followed, on(world, replace(world.terrain, heights=heights)))
    for areas in (planted, painted):
        assert 4 <= sum((right - left) * (bottom - top) for left, top, right, bottom in areas) <= 4 * 24 * 24
