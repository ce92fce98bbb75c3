"""From the usual angle a map looks as Tiled's own rasteriser draws it."""

import os
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from game.content import load_level
from game.content.tiled.reader import read_map
from game.geometry.view import View
from game.sim.world import World
from game.view.world_view import Graphics, picture_of
from tests.support.outside import outside_data, program
from tests.support.painted_maps import BLOCK, MARKER, NOISE, OTHER_FLOOR, SHADE, TREE, WALL, layer, write_map

ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
SIZE = (1200, 800)


def share_alike(art, path, within, tile=None):
    """Of the pixels that Tiled paints solid, without collision layers and the outlines that it gives to shapes."""
    tiled = read_map(path)
    shapes = {thing.layer for thing in tiled.objects if not thing.tile}
    hidden = [each for each in tiled.layers if "collision" in each.name or each.name in shapes]
    options = [word for each in hidden for word in ("--hide-layer", each.name)]
    command = [program("tmxrasterizer"), "--no-smoothing", *options, path, "tiled.png"]
    subprocess.run(command, check=True, capture_output=True, env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    world = World.start(replace(load_level(path), units=()))
    x, y = tile or np.median(np.argwhere(world.terrain.solid), axis=0).astype(int).tolist()[::-1]
    width, height = tiled.grid.tile_width, tiled.grid.tile_height
    ours = picture_of(Graphics(art), world, View(world.terrain.centre((x, y)), SIZE, width))
    # Tiled's picture grows by the layers' offsets.
    margin = np.maximum(-np.array([each.offset for each in tiled.layers]).min(axis=0), 0).astype(int)
    left, top = margin + np.subtract(((x - y + tiled.box[3]) * width, (x + y + 1) * height), SIZE) // 2
    theirs = np.asarray(Image.open("tiled.png").convert("RGBA").crop((left, top, left + SIZE[0], top + SIZE[1])))
    solid = theirs[..., 3] == 255
    assert solid.sum() > 3000
    return (abs(theirs[..., :3].astype(int) - ours).max(axis=-1)[solid] <= within).mean()


def tile_objects(*objects, more=""):
    inner = "".join(f'<object id="{number}" {text}/>' for number, text in enumerate(objects, 1))
    return f'<objectgroup name="props" {more}>{inner}</objectgroup>'


CASES = {
    "rows": layer("a", {(3, 3): NOISE, (3, 4): WALL, (4, 3): TREE, (4, 4): NOISE | ACROSS}),
    "a later layer covers what is nearer": layer("a", {(4, 4): TREE}) + layer("b", {(2, 2): OTHER_FLOOR, (3, 3): WALL}),
    "flips": layer("a", {(1, 5): NOISE | DOWN, (5, 2): NOISE | DIAGONALLY, (6, 6): NOISE | DIAGONALLY | ACROSS}),
    "half clear": layer("a", {(3, 3): SHADE}) + layer("b", {(5, 5): NOISE}, more='opacity="0.4" tintcolor="#ff8040"'),
    "offsets": '<group offsetx="7" opacity="0.8">'
    + layer("a", {(3, 3): NOISE, (5, 1): OTHER_FLOOR}, more='offsety="-40"')
    + "</group>",
    "overhead": layer("Above", {(3, 3): NOISE, (5, 1): OTHER_FLOOR}),
    "collisions": layer("collision", {(3, 3): MARKER}) + layer("hidden", {(5, 5): TREE}, more='visible="0"'),
    "objects": tile_objects(
        f'gid="{NOISE}" x="150" y="150" width="64" height="128"',
        f'gid="{WALL | ACROSS}" x="140" y="130" width="128" height="64"',
        f'gid="{TREE}" x="60" y="200" width="64" height="128" rotation="90"',
    ),
    "an image": '<imagelayer offsetx="30" offsety="50"><image source="tiles.png" trans="c800c8"/></imagelayer>',
}


@pytest.mark.parametrize("body", CASES.values(), ids=CASES)
def test_each_way_of_placing_a_picture(art, body):
    assert share_alike(art, write_map(body, hero=None), 3) > 0.996  # scaling rounds either way


def test_a_floor_of_blocks_with_a_tile_offset(art):
    floor = layer("floor", {(2, 2): 0, (4, 4): NOISE}, BLOCK)
    assert share_alike(art, write_map(floor=floor, tiles='<tileoffset x="5" y="32"/>', hero=None), 3) > 0.999


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    [
        "bevy-ecs-tilemap/iso_map.tmx",
        "cocos2d/iso-test-objectgroup.tmx",
        "flame/test_isometric.tmx",
        "flame/test_shifted.tmx",
        "flare/averguard_atrium.tmx",
        "flare/frontier/frontier_outpost.tmx",
        "flare/goblin_warrens.tmx",
        "kenney-sample/Sample.tmx",
        "tiled-examples/isometric_grass_and_water.tmx",
    ],
)
def test_public_maps(art, name):
    assert share_alike(art, outside_data("tiled") / name, 24) > 0.995
