import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import label

from game.content import InputError, load_level
from game.content.opening import open_draft
from game.content.tiled import read_map
from game.content.tiled.coverage import closed, covered
from tests.content.tiled.maps import (
    DIAMOND,
    OPEN,
    WALL,
    fixture,
    layer,
    objects,
    picture,
    prop,
    shaped,
    tile,
    tmx,
    warnings,
)
from tests.support.outside import program

BAR = '<object x="64" y="0" width="32" height="96" {}/>'
MIDDLE = "..... ..#.. ....."


def one_tile(gid):
    return layer(cells="0," * 7 + f"{gid}," + "0," * 7)


@pytest.mark.parametrize("name", ["control", "walkable-false", "collision-objects", "tile-shapes"])
def test_a_plainly_marked_wall_has_no_way_through_in_either_format(cli, name):
    path = fixture(f"{name}.tmx")
    assert (picture(path), warnings(path)) == (WALL, [])
    assert cli("path", path, "0,1", "4,1")[0] == 1
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": str(Path.cwd())}
    subprocess.run([program("tiled"), "--export-map", "json", path, "b.tmj"], env=environment, check=True, timeout=120)
    assert (picture(Path("b.tmj")), warnings(Path("b.tmj"))) == (WALL, [])


@pytest.mark.parametrize(
    ("mark", "expected"),
    [
        (prop("Walkable", "false"), WALL),
        (prop("isPassable", "No", "string"), WALL),
        (prop("can_walk", "0", "int"), WALL),
        (prop("can pass", "false"), WALL),
        (prop("SOLID", "True", "string"), WALL),
        (prop("ge_collide", "true"), WALL),
        (prop("unwalkable", "1", "float"), WALL),
        (prop("impassable", "true"), WALL),
        (prop("blocksMovement", "true"), WALL),
        (f'<properties><property name="body" type="class">{prop("solid", "true")}</property></properties>', WALL),
        (prop("Type", "collision", "string"), WALL),
        (prop("type", "chest", "string"), OPEN),
        (prop("solid", "false"), OPEN),
        (prop("noCollision", "true"), OPEN),
        (prop("locked", "true"), OPEN),
        (prop("collectable", "true"), OPEN),
    ],
)
def test_a_property_means_the_same_on_a_tile_a_layer_a_group_and_an_object(mark, expected):
    for body, tiles in (
        (layer(), tile(mark)),
        (layer(inner=mark), ""),
        (f"<group>{mark}<group>{layer()}</group></group>", ""),
        (objects(mark + BAR.format(""), "things"), ""),
        (objects(BAR.format("").replace("/>", f">{mark}</object>"), "things"), ""),
    ):
        path = tmx(body, tiles)
        assert (picture(path), warnings(path)) == (expected, [])


@pytest.mark.parametrize(
    ("body", "tiles", "expected"),
    [
        (layer(), tile(more='class="collision"'), WALL),
        (layer(), tile(more='type="Collision"'), WALL),
        (f'<group class="collision">{layer()}</group>', "", WALL),
        (f'<group class="collision" visible="0">{objects(BAR.format(""), "things")}</group>', "", WALL),
        (objects(BAR.format('type="BoxCollider"'), "things"), "", WALL),
        (objects(BAR.format('visible="0"')), "", OPEN),
        (layer("Obstacles"), "", WALL),
        (layer("Not walkable", more='visible="0"'), "", WALL),
        (layer("No collision"), "", OPEN),
        (layer(inner=prop("solid", "true")), tile(prop("solid", "false")), OPEN),
        (layer("Collision"), tile(prop("solid", "false")), WALL),
        (layer("Water", inner=prop("walkable", "false")), "", WALL.replace("#", "~")),
        (f'<group class="water">{layer()}</group>', "", WALL.replace("#", "~")),
        (layer(), '<tile id="0" class="sand"/>' + tile(prop("walkable", "true"), 'class="water"'), OPEN),
        (layer(), tile(prop("solid", "false") + f"<objectgroup>{DIAMOND}</objectgroup>"), OPEN),
    ],
)
def test_names_classes_and_inheritance(body, tiles, expected):
    path = tmx(body, tiles)
    assert (picture(path), warnings(path)) == (expected, [])


@pytest.mark.parametrize(
    ("orientation", "body", "expected"),
    [
        ("isometric", objects('<object x="62" y="-9" width="37" height="200"/>'), WALL),
        ("isometric", objects('<object x="66" y="0" width="4" height="96"/>'), WALL),
        ("isometric", objects('<object x="70" y="0"><polyline points="0,0 0,96"/></object>'), WALL),
        ("isometric", objects('<object x="70" y="0"><polygon points="0,0 3,0 3,96 0,96"/></object>'), WALL),
        ("isometric", objects('<object x="70" y="40"><point/></object>'), MIDDLE),
        ("isometric", objects('<object x="0" y="0"><polyline points="0,0 160,0 160,96 0,96 0,0"/></object>'), OPEN),
        ("isometric", objects('<object x="32" width="32" height="96"/>', more='offsetx="32" offsety="16"'), WALL),
        ("isometric", objects('<object x="96" y="96" width="32" height="96" rotation="180"/>'), WALL),
        ("isometric", objects('<object gid="1" x="96" y="64" width="64" height="96"/>'), MIDDLE),
        ("isometric", objects('<object width="160" height="96"><ellipse/></object>'), ".###. ##### .###."),
        ("isometric", objects('<object width="160" height="96"><text>a</text></object>'), OPEN),
        ("orthogonal", objects('<object x="192" y="0" width="96" height="64" rotation="90"/>'), WALL),
        ("orthogonal", objects('<object gid="1" x="128" y="96" width="64" height="96"/>'), WALL),
        (
            "orthogonal",
            objects('<object><polygon points="0,0 320,0 320,96 256,96 256,32 64,32 64,96 0,96"/></object>'),
            "##### #...# #...#",
        ),
    ],
)
def test_an_object_blocks_where_tiled_shows_it(orientation, body, expected):
    assert picture(tmx(body, orientation=orientation)) == expected


@pytest.mark.parametrize("axis", ["x", "y"])
@pytest.mark.parametrize("index", ["odd", "even"])
def test_shapes_block_the_same_cell_of_a_staggered_map_as_a_collision_layer(axis, index):
    form = {"orientation": "staggered", "more": f'staggeraxis="{axis}" staggerindex="{index}"'}
    x, y = {"xodd": (96, 48), "xeven": (96, 64), "yodd": (192, 32), "yeven": (160, 32)}[axis + index]
    expected = picture(tmx(one_tile(2).replace("props", "collision"), **form))
    assert expected.count("#") == 1
    assert picture(tmx(one_tile(2), shaped(DIAMOND), **form)) == expected
    assert picture(tmx(objects(DIAMOND.replace('x="32" y="0"', f'x="{x}" y="{y - 16}"')), **form)) == expected


def test_shapes_follow_an_infinite_maps_origin_and_a_shifted_floor():
    floor = f'<layer><data encoding="csv"><chunk x="-5" y="-3" width="5" height="3">{"1," * 15}</chunk></data></layer>'
    body = floor + objects('<object x="-96" y="-96" width="32" height="96"/><object type="hero" x="-9" y="-9"/>')
    path = tmx(f'<group offsetx="100" offsety="-70">{body}</group>', floor="", more='infinite="1"')
    assert (picture(path), load_level(path).units[0].at) == (WALL, (4, 2))


def test_a_templates_outline_and_hiding_are_its_instances():
    Path("a.tx").write_text('<template><object visible="0"><polygon points="0,0 32,0 32,96 0,96"/></object></template>')
    assert picture(tmx(objects('<object template="a.tx" x="64" visible="1"/><object template="a.tx"/>'))) == WALL


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, "..#.. ..... ....."),
        (0x80000000, "...#. ..... ....."),
        (0x40000000, MIDDLE),
        (0xC0000000, "..... ...#. ....."),
    ],
)
def test_a_large_tiles_shapes_flip_with_it_as_a_cell_and_as_an_object(flips, expected):
    form = {"tiles": shaped('<object width="64" height="32"/>'), "orientation": "orthogonal", "tile_size": (128, 64)}
    assert picture(tmx(one_tile(2 | flips), **form)) == expected
    assert picture(tmx(objects(f'<object gid="{2 | flips}" x="128" y="64"/>', "things"), **form)) == expected


@pytest.mark.parametrize(
    ("orientation", "gid", "tiles", "size", "expected"),
    [
        ("orthogonal", 0x20000002, shaped('<object x="32" width="32" height="64"/>'), (64, 64), MIDDLE),
        (
            "orthogonal",
            2,
            '<tileoffset x="64" y="0"/>' + shaped('<object width="64" height="32"/>'),
            (64, 32),
            "..... ...#. .....",
        ),
        (
            "orthogonal",
            2,
            shaped('<object width="20" height="32"/><object x="44" width="20" height="32"/>'),
            (64, 32),
            MIDDLE,
        ),
        ("orthogonal", 2, shaped('<object width="20" height="32"/>' * 3), (64, 32), OPEN),
        ("orthogonal", 2, shaped('<object width="64" height="32"><ellipse/></object>'), (64, 32), MIDDLE),
        ("isometric", 2, shaped('<object width="64" height="96"/>'), (64, 96), MIDDLE),
        ("isometric", 2, shaped(DIAMOND), (64, 96), OPEN),
        (
            "isometric",
            2,
            '<grid orientation="isometric" width="64" height="32"/>' + shaped('<object width="30" height="30"/>'),
            (64, 96),
            MIDDLE,
        ),
        (
            "isometric",
            2,
            tile(f'<image source="two.png" width="64" height="32"/><objectgroup>{DIAMOND}</objectgroup>'),
            (256, 256),
            MIDDLE,
        ),
    ],
)
def test_a_tiles_shapes_block_the_cells_that_they_mostly_cover(orientation, gid, tiles, size, expected):
    assert picture(tmx(one_tile(gid), tiles, orientation, tile_size=size)) == expected


def test_the_games_own_objects_stand_in_a_collision_layer():
    path = tmx(objects(BAR.format("") + '<object type="house" width="32" height="32"/>'))
    assert (picture(path), load_level(path).buildings[0].at) == (WALL, (0, 0))


def test_hidden_objects_are_left_out_with_a_note_and_still_read():
    house = '<object type="house" x="{}" {}/>'.format
    body = objects(house(0, "") + house(40, 'visible="0"'), "a") + objects(house(70, ""), "b", 'visible="0"')
    draft = open_draft(tmx(f'{body}<group visible="0">{objects(house(100, ""), "c")}</group>'))
    assert [building.at for building in draft.level.buildings] == [(0, 0)]
    assert "3 hidden objects are left out" in draft.imported.summary
    assert len(read_map("a.tmx").objects) == 4


def test_notes_count_one_thing_in_the_singular():
    summary = open_draft(tmx(layer(more='visible="0" offsetx="1"') + objects("<object/>", "a"))).imported.summary
    for note in ("1 hidden layer is", "1 layer's offset is", "1 object of another class is"):
        assert note in summary


def test_an_unknown_ground_names_its_tile():
    (warning,) = warnings(tmx(layer(), tile(prop("ground", "lava", "string"))))
    assert warning.startswith('tile 1 of the tileset "two" has the ground "lava"')


@pytest.mark.long
def test_huge_shapes_cost_only_what_lies_on_the_map_and_too_many_corners_are_refused():
    assert picture(tmx(objects('<object x="64" y="-1e11" width="32" height="9e11"/>'))) == WALL
    Path("a.tx").write_text(f'<template><object><polygon points="{"0,0 1,1 " * 50_000}"/></object></template>')
    with pytest.raises(InputError, match="limit of 8,000,000"):
        load_level(tmx(objects('<object template="a.tx"/>' * 100)))


# Never a whole number or a half, so that no middle of a cell lies on an edge's end.
_PLACES = st.integers(-20, 80).map(lambda tenths: tenths / 10 + 0.013)
_OUTLINES = st.lists(st.tuples(_PLACES, _PLACES), min_size=3, max_size=7).map(np.array)


@given(st.lists(_OUTLINES, max_size=3))
def test_covered_cells_agree_with_counting_crossings_from_each_middle(outlines):
    def inside(x, y):
        return any(
            sum(
                (a[1] > y) != (b[1] > y) and x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
                for a, b in zip(outline, np.roll(outline, 1, axis=0), strict=True)
            )
            % 2
            for outline in outlines
        )

    for (y, x), cell in np.ndenumerate(covered(outlines, (5, 6), lambda steps: None)):
        assert cell in {inside(x + 0.5 + nudge, y + 0.5) for nudge in (-0.004, 0, 0.004)}


@given(st.lists(st.floats(1.1, 6.9), min_size=2, max_size=6))
def test_a_line_across_the_map_leaves_no_gap(xs):
    line = np.column_stack([xs, np.linspace(-1, 7, len(xs))])
    areas = label(~closed([np.concatenate([line, line[::-1]])], (6, 8), lambda steps: None))[0]
    assert areas[:, 0].all() and not set(areas[:, 0]) & set(areas[:, -1])
