import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.base.folders import is_side_file, own_levels, user_folder
from game.content import InputError, load_level
from game.content.packs.library import shipped_levels
from game.terrain import COLOURED
from tests.content.tiled.maps import (
    COLUMN,
    DIAMOND,
    OPEN,
    WALL,
    fixture,
    follow_advice,
    layer,
    objects,
    picture,
    prop,
    shaped,
    tile,
    tmx,
    warnings,
)
from tests.support.outside import FIXTURES, outside_data

BAR = '<object x="64" y="0" width="32" height="96" {}/>'
ONLY_COLUMN = "##.## ##.## ##.##"


@pytest.mark.parametrize(
    ("name", "body", "tiles"),
    [
        ("Colisions", layer("Colisions"), ""),
        ("Colisión", layer("Colisión", more='visible="0"'), ""),
        ("Stone walls.old", layer("Stone walls.old"), ""),
        ("props", layer(inner=prop("Navigation", "1", "int")), ""),
        ("props", layer(inner=prop("blocked", "", "string")), ""),
        ("props", f'<group name="Fences">{layer()}</group>', ""),
        ("props", layer(), tile(more='class="Wall"')),
        ("props", layer(), tile(prop("collide_up", "true"))),
        ("props", layer(), shaped('<object x="28" y="12" width="8" height="8"/>')),
        ("props", layer(), f'<tile id="0">{prop("walkable", "true")}</tile>'),
        ("props", layer(more='visible="0"'), tile(prop("solid", "true"))),
        ("Hitboxes", layer("Hitboxes"), ""),
        ("HitBoxes", layer("HitBoxes"), ""),
        ("Boundaries", layer("Boundaries"), ""),
        ("props", layer(), tile(prop("type", "wall", "string"))),
        ("Above trees", layer("Above trees"), ""),
        ("Rock shadows", layer("Rock shadows"), ""),
        ("Trees", f'<group name="Overlay">{layer("Trees")}</group>', ""),
        ("Walls", objects(BAR.format(""), "Walls"), ""),
        ("Water", objects(BAR.format(""), "Water"), ""),
        ("things", objects(BAR.format('name="collision"'), "things"), ""),
    ],
)
def test_a_doubt_names_its_layer_and_the_line_that_makes_it_block(name, body, tiles):
    path = tmx(body, tiles)
    (warning,) = warnings(path)
    assert f'the layer "{name}"' in warning and "a.tilehold.toml" in warning
    assert picture(path) == OPEN
    follow_advice(path)
    assert (picture(path), warnings(path)) == (WALL, [])


@pytest.mark.parametrize(("answer", "expected"), [(0, WALL), (1, ONLY_COLUMN), (2, OPEN)])
@pytest.mark.parametrize("body", [layer("Walkable", more='visible="0"'), objects(BAR.format(""), "navmesh")])
def test_a_layer_of_routes_can_be_settled_in_three_ways(body, answer, expected):
    path = tmx(body)
    follow_advice(path, answer)
    assert (picture(path), warnings(path)) == (expected, [])


@pytest.mark.parametrize(("name", "named"), [("navigation-layer", "Colisions"), ("hidden-floor", "floor")])
def test_check_warns_until_the_side_file_settles_it(cli, name, named):
    path = fixture(f"{name}.tmx")
    (finding,) = json.loads(cli("check", path, "--json")[1])
    assert finding["severity"] == "warning" and f'layer "{named}"' in finding["message"]
    assert f'name="{named}"' in path.read_text().splitlines()[finding["line"] - 1]
    follow_advice(path)
    assert (picture(path), warnings(path)) == (WALL, [])


def test_storeys_get_their_heights_from_the_side_file():
    path = fixture("stacked-layers.tmx")
    assert not load_level(path).terrain.heights.any()
    follow_advice(path)
    assert load_level(path).terrain.heights.tolist() == [[0, 0, 0, 0, 8, 8]] * 4
    assert (picture(path), warnings(path)) == ("...#. ...#. ...#.", [])


def test_layers_of_one_name_are_told_apart_and_a_tall_stack_fits_the_heights():
    path = tmx("".join(layer("a", "1," * 15, more=f'offsety="{-32 * storey}"') for storey in range(1, 15)))
    follow_advice(path)
    assert (load_level(path).terrain.height_range, warnings(path)) == ((35, 35), [])


def test_a_solid_floor_stays_open_and_a_map_with_nowhere_to_walk_says_why():
    path = tmx(layer(), shaped(DIAMOND), floor=layer("floor", "1," * 15, prop("solid", "true")))
    assert "is the floor" in warnings(path)[0]
    follow_advice(path, -1)
    assert (picture(path), warnings(path)) == (WALL, [])
    path = tmx(objects('<object width="160" height="96"/>'), side="")
    assert "no cell is left" in warnings(path)[0]
    follow_advice(path)
    assert picture(path) == OPEN


@pytest.mark.parametrize(("answer", "expected"), [(0, "~~.~~ ~~.~~ ~~.~~"), (1, "~~~~~ ~~~~~ ~~~~~")])
def test_walkable_tiles_over_water_are_a_bridge_or_decoration(answer, expected):
    path = tmx(layer(), tile(prop("walkable", "true")), floor=layer("sea", "1," * 15))
    assert picture(path) == "~~.~~ ~~.~~ ~~.~~"
    follow_advice(path, answer)
    assert (picture(path), warnings(path)) == (expected, [])


def test_a_shifted_collision_layer_is_doubted():
    path = tmx(layer("Collision", more='offsetx="32" offsety="16"'))
    assert "drawn shifted" in warnings(path)[0]
    follow_advice(path)
    assert (picture(path), warnings(path)) == (WALL, [])


@pytest.mark.parametrize(
    ("body", "side", "expected"),
    [
        (layer(), "[Layers.PROPS]\nBlocks = true", WALL),
        (f'<group name="g">{layer()}</group>', 'layers.g.ground = "Water"', WALL.replace("#", "~")),
        (layer("Collision"), "layers.collision.blocks = false", OPEN),
        (layer("Collision"), "tiles.two.1.blocks = false", OPEN),
        (objects(BAR.format("")), "layers.Collisions.ignore = true", OPEN),
        (layer(), "tiles.two.crate.blocks = true", WALL),
        (layer(), 'tiles.two."*".blocks = true\ntiles.two.0.blocks = false', WALL),
        (layer(), 'tiles.two."0-1".ground = "void"\ntiles.two.1.ground = "sand"', "__.__ __.__ __.__"),
        (layer(), "layers.props.height = 4", WALL),
        (layer(), "tiles.two.1.height = 2", OPEN),
        (layer("up", "2," * 15) + layer("Solid", COLUMN), "layers.up.height = 4", OPEN),
    ],
)
def test_what_a_side_file_can_say(body, side, expected):
    assert picture(tmx(body, tile(more='class="Crate"'), side=side)) == expected


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("layers.Prop.blocks = true", 'no layer "Prop". Did you mean "props"'),
        ("layers.zzz.blocks = true", 'It has "floor", "props", "things"'),
        ("layers.props.block = true", 'unknown key "block". Did you mean "blocks"'),
        ("layer.props.blocks = true", 'Did you mean "layers"'),
        ('layers.props = "blocks"', "as in layers.props.blocks = true"),
        ('layers.props.blocks = "yes"', "true or false"),
        ("layers.props.height = 36", "from 0 to 35"),
        ('layers.props.ground = "watr"', 'Did you mean "water"'),
        ("layers.things.height = 2", "only tile layers"),
        ("layers.props = { blocks = true, blocks_outside = true }", "Remove one"),
        ("tiles.too.1.blocks = true", 'no tileset "too". Did you mean "two"'),
        ('tiles.two."1-999999999".blocks = true', "ids run from 0 to 1"),
        ("tiles.two.door.blocks = true", 'no tiles called "door"'),
        ("layers.props.blocks", "not valid TOML"),
        ("layers.my floor.height = 4", 'name in quotes: write layers."my floor".height'),
        ("[layers.my floor]", 'name in quotes: write layers."my floor"'),
        ("tiles.two.0,1.blocks = true", 'name in quotes: write tiles.two."0,1".blocks'),
        ("tiles.two.*.blocks = true", "name in quotes"),
        ("layers.floor.ground = water", 'write "water"'),
        ("layers.props.blocks = true.", "Remove the full stop"),
        ("`layers.props.blocks = true`", "Remove the ` marks"),
    ],
)
def test_a_mistake_in_a_side_file_names_its_line_and_cause(line, words):
    with pytest.raises(InputError, match=rf"a\.tilehold\.toml:2:\d+: .*{words}"):
        load_level(tmx(layer() + objects("", "things"), side=f"# mine\n{line}\n"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("layers.floor.height = 1", "Move it above that header"),
        ("tiles.two.1.blocks = false", "Move it above that header"),
        ("layers.props.height = 1", "Write only height as its key"),
    ],
)
def test_a_whole_line_under_a_header_is_told_where_to_go(line, words):
    with pytest.raises(InputError, match=rf"toml:3:1: .*part of \[layers.props\]. {words}"):
        load_level(tmx(layer(), side=f"[layers.props]\nblocks = true\n{line}"))


@pytest.mark.parametrize(
    ("name", "side"),
    [
        ("Water", "layers.Water.blocks = false"),
        ("Trees", "tiles.two.1.blocks = false"),
        ("props", 'tiles.two."*".ground = "rock"\ntiles.two.0.ground = "sand"\ntiles.two.1.blocks = false'),
    ],
)
def test_closed_ground_that_is_said_not_to_block_is_given_the_line_that_opens_it(name, side):
    (warning,) = warnings(tmx(layer(name), side=side))
    assert f'the layer "{name}"' in warning
    path = tmx(layer(name), side=f"{side}\n{warning.split('`')[1]}")
    assert (picture(path), warnings(path)) == (OPEN, [])


def test_a_layer_that_does_not_block_keeps_its_tiles_own_water():
    path = tmx(layer(), tile(more='class="water"'), side="layers.props.blocks = false")
    assert (picture(path), warnings(path)) == (WALL.replace("#", "~"), [])


def test_an_overhead_layer_can_be_settled_as_decoration():
    path = tmx(layer("Tree tops"))
    follow_advice(path, -1)
    assert (picture(path), warnings(path)) == (OPEN, [])


@pytest.mark.parametrize(
    "shape", [BAR.format('type="wall"'), '<object type="wall"><polyline points="9,9 9,90"/></object>']
)
def test_a_building_drawn_too_large_is_doubted(shape):
    (warning,) = warnings(tmx(objects(shape, "things")))
    assert 'the layer "things"' in warning and 'the class "collision"' in warning


def test_a_map_with_no_ground_says_so():
    assert "Paint a floor" in warnings(tmx(layer("Collision"), floor=""))[0]
    (warning,) = warnings(tmx("", side="layers.floor.ignore = true"))
    assert "no ground" in warning and 'ignores the layer "floor"' in warning


@pytest.mark.parametrize("name", ["a.tmx.tilehold.toml", "a.tilehold.toml.txt", "A.tilehold.toml", "a.tilehold"])
def test_a_misnamed_side_file_is_pointed_out_while_the_right_one_is_absent(name):
    Path(name).touch()
    if Path("a.tilehold.toml").exists():
        pytest.skip("names have no case here")
    assert warnings(tmx("")) == [f"found {name}, which isn't read; rename it to a.tilehold.toml."]
    assert warnings(tmx("", side="")) == []


def test_another_maps_side_file_and_a_backup_are_not_misnamed():
    for name in ("a.old.tmx", "a.old.tilehold.toml", "ab.tilehold.toml", "a.tilehold.toml.bak", "a.toml"):
        Path(name).touch()
    assert warnings(tmx("")) == []


def test_advice_to_block_a_layer_tells_how_to_except_a_door():
    walls = layer("Walls", "0,0,2,0,0,0,0,1,0,0,0,0,2,0,0")
    assert "Doors, stairs or bridges can be excepted with a line such as tiles.two.<id>." in warnings(tmx(walls))[0]
    assert picture(tmx(walls, side="layers.Walls.blocks = true\ntiles.two.0.blocks = false")) == "..#.. ..... ..#.."


def test_a_side_file_is_no_level():
    folder = user_folder("levels")
    folder.mkdir(parents=True)
    for name in ("a.toml", "a.tilehold.toml", "tilehold.toml"):
        (folder / name).touch()
    assert [path.name for path in own_levels()] == ["a.toml", "tilehold.toml"]
    assert is_side_file(Path("A.Tilehold.TOML"))
    with pytest.raises(InputError, match="side file of a Tiled map"):
        load_level(folder / "a.tilehold.toml")


def test_a_new_side_file_and_a_changed_picture_are_hot_reloaded(window):
    window.navigator.open(tmx(layer()))
    window.frames()
    Path("a.tilehold.toml").write_text("layers.props.blocks = true")
    window.wait(0.75)
    assert window.world.terrain.walkable[0].tolist() == [True, True, False, True, True]
    Image.new("RGB", (128, 32), "#123456").save("two.png")
    window.wait(0.75)
    assert window.navigator.open_level.draft.level.terrain.colours[0, 0] == COLOURED | 0x123456
    assert (window.picture() == (0x12, 0x34, 0x56)).all(axis=-1).sum() > 5000


def test_a_side_file_that_only_settles_a_doubt_is_hot_reloaded(window):
    shutil.copytree(FIXTURES / "tiled", "maps")
    window.navigator.open(Path("maps/navigation-layer.tmx"))
    window.frames()
    assert window.navigator.open_level.draft.imported.warnings
    Path("maps/navigation-layer.tilehold.toml").write_text("layers.Colisions.blocks = false")
    window.wait(0.75)
    assert window.navigator.open_level.draft.imported.warnings == []


def test_checking_a_folder_reads_a_side_file_with_its_map(cli):
    shutil.copytree(FIXTURES / "tiled", "maps")
    Path("maps/navigation-layer.tilehold.toml").write_text("layers.Colisions.blocks = true")
    findings = json.loads(cli("check", "maps", "--json")[1])
    assert {Path(finding["file"]).suffix for finding in findings} == {".tmx"}
    assert "Colisions" not in str(findings)


def test_a_picture_never_replaces_the_maps_own_tileset(cli):
    shutil.copytree(FIXTURES / "tiled", "maps")
    assert cli("render", "maps/control.tmx", "-o", "maps/two.png")[0] == 2
    assert Path("maps/two.png").read_bytes() == (FIXTURES / "tiled" / "two.png").read_bytes()


@pytest.mark.long
@pytest.mark.parametrize("name", shipped_levels())
def test_our_own_exports_get_no_warning(cli, name):
    assert cli("convert", name, "a.tmj")[0] == 0
    assert warnings(Path("a.tmj")) == []


@pytest.mark.parametrize(
    ("name", "walkable", "doubted"),
    [
        ("tiled-examples/isometric_grass_and_water.tmx", 498, []),
        ("flare/averguard_atrium.tmx", 516, []),
        ("flare/frontier/frontier_outpost.tmx", 1403, []),
        ("cocos2d/iso-test-objectgroup.tmx", 100, []),
        ("excalibur/formats/example-isometric.tmx", 219, []),
        ("excalibur/isometric/isometric.tmx", 59, ["Ground"]),
        ("excalibur/orthogonal-infinite/orthogonal-infinite.tmj", 557, ["Objects"]),
        ("kenney-sample/Sample.tmx", 41, ["Second floor", "Walls"]),
        ("bevy-ecs-tilemap/iso_map.tmx", 144, ["1", "2"]),
        ("flame/test_isometric.tmx", 25, ["item"]),
    ],
)
def test_a_public_map_opens_as_meant_or_with_advice_that_settles_it(name, walkable, doubted):
    owner = name.split("/")[0]
    shutil.copytree(outside_data("tiled") / owner, owner, copy_function=shutil.copyfile)
    path = Path(name)
    path.parent.chmod(0o755)
    assert picture(path).count(".") == walkable
    assert [warning.split('"')[1] for warning in warnings(path)] == doubted
    follow_advice(path, -1)
    assert warnings(path) == []
