import base64
import gzip
import hashlib
import json
import zlib
from pathlib import Path

import numpy as np
import pytest
import zstandard
from PIL import Image

from game.base.folders import data_folder
from game.content import InputError, load_level
from game.content.packs.library import shipped_levels
from game.content.tiled import read_map
from game.sim.world import World
from game.terrain import COLOURED, Ground
from tests.content.tiled.trips import facts, tiled_program
from tests.support.outside import outside_data
from tests.support.worlds import RULES, goal, level_text, meadow, raid, tiles_of

TILES = """<tileset firstgid="1" name="t" tilewidth="64" tileheight="32" margin="1" spacing="2">
<image source="art\\t.png" trans="ff00ff"/>
<terraintypes><terrain name="Sand"/><terrain name="Deep water"/></terraintypes>
<tile id="2" class="Water"/><tile id="3"><properties><property name="ground" value="forest"/></properties></tile>
<tile id="4" terrain="0,0,0,1"/><tile id="5" type="tower"/></tileset>"""


def tmx(body, orientation="isometric", size=(3, 2), more="", tiles=TILES):
    Path("art").mkdir(exist_ok=True)
    sheet = Image.new("RGB", (132, 34), "#ff00ff")
    sheet.paste("#204080", (1, 1, 65, 33))
    sheet.paste("#c00000", (67, 1, 75, 33))
    sheet.save("art/t.png")
    head = (
        f'<map orientation="{orientation}" width="{size[0]}" height="{size[1]}" tilewidth="64" tileheight="32" {more}>'
    )
    Path("a.TMX").write_text(f'<?xml version="1.0" encoding="UTF-8"?>\n{head}{tiles}{body}</map>', "utf-8")
    return Path("a.TMX")


def layer(cells, name="Tile Layer 1", more=""):
    return f'<layer name="{name}" {more}><data encoding="csv">{cells}</data></layer>'


def packed(data, compression=""):
    text = base64.b64encode(data).decode()
    return f'<layer name="a"><data encoding="base64" compression="{compression}">\n {text}\n</data></layer>'


def digest(gids):
    return hashlib.sha256(",".join(map(str, gids.ravel().tolist())).encode()).hexdigest()


@pytest.mark.long
def test_all_25_public_maps_read_as_tiled_reads_them_and_open():
    folder = outside_data("tiled")
    maps = json.loads((folder / "expected.json").read_text())["maps"]
    assert len(maps) == 25
    for expected in maps:
        tiled = read_map(folder / expected["path"])
        assert list(tiled.box) == list(expected["bbox"].values())
        assert [(one.name, digest(one.gids), one.visible, list(one.offset)) for one in tiled.tile_layers] == [
            (one["name"], one["sha256_with_flags"], one["visible"], one["offset_px"]) for one in expected["tile_layers"]
        ]
        assert [(one.name, one.type, one.shape, one.x, one.y) for one in tiled.objects] == [
            (
                one["name"],
                one["type"],
                one["shape"],
                pytest.approx(one["x"], abs=1e-5),
                pytest.approx(one["y"], abs=1e-5),
            )
            for one in expected["objects"]
        ]
        assert [[one.tile[0].name, one.tile[1]] if one.tile else None for one in tiled.objects] == [
            one.get("tile") for one in expected["objects"]
        ]
        if expected["orientation"] != "hexagonal":
            terrain = load_level(folder / expected["path"]).terrain
            assert terrain.solid.any() == any(one["count"] for one in expected["tile_layers"])


GIDS = np.array([[1, 0, 3], [0x80000002, 0x10000001, 4]], "<u4")


@pytest.mark.parametrize(
    "body",
    [
        layer(",\n".join(map(str, GIDS.ravel()))),
        "<layer name='a'><data>"
        + "".join(f'<tile gid="{gid}"/>' if gid else "<tile/>" for gid in GIDS.ravel())
        + "</data></layer>",
        packed(GIDS.tobytes()),
        packed(zlib.compress(GIDS.tobytes()), "zlib"),
        packed(gzip.compress(GIDS.tobytes()), "gzip"),
        packed(zstandard.compress(GIDS.tobytes()), "zstd"),
    ],
    ids=["csv", "xml", "base64", "zlib", "gzip", "zstd"],
)
def test_every_cell_encoding(body):
    assert read_map(tmx(body)).tile_layers[0].gids.tolist() == GIDS.tolist()


def test_ground_comes_from_class_property_terrain_or_layer_and_the_rest_keeps_its_colour():
    body = layer("1,1,3,4,5,0,1,1") + layer("0,2,2,0,0,0,0,0", "Detail") + layer("0,0,0,0,0,0,1,0", "Trees")
    body += f'<group name="g" visible="0">{layer("0,0,0,0,0,1,0,1", "Collision")}{layer("3,0,0,0,0,0,0,0")}</group>'
    level = load_level(tmx(body, size=(8, 1)))
    assert [level.terrain.grounds[kind].name for kind in level.terrain.ground[0]] == [
        "grass",
        "grass",
        "water",
        "forest",
        "sand",
        "void",
        "forest",
        "rock",
    ]
    assert level.terrain.colours[0, :3].tolist() == [COLOURED | 0x204080, COLOURED | 0x483060, 0]
    assert level.units[0].kind == "hero" and level.units[0].at[0] < 2


@pytest.mark.parametrize(
    ("orientation", "thing", "at"),
    [
        ("isometric", 'gid="6" x="128" y="96" width="64" height="96"', (3, 2)),
        ("isometric", 'class="House" x="100" y="70"', (3, 2)),
        ("isometric", 'type="keep" x="96" y="64" width="96" height="96"', (3, 2)),
        ("isometric", 'type="keep" gid="1" x="192" y="160" width="192" height="200"', (3, 2)),
        ("orthogonal", 'gid="6" x="192" y="96" width="64" height="32"', (3, 2)),
        ("orthogonal", 'type="farm" gid="1" x="192" y="128" width="128" height="64"', (3, 2)),
        ("orthogonal", 'gid="6" x="256" y="64" width="64" height="32" rotation="180"', (3, 2)),
    ],
)
def test_an_object_stands_on_the_cell_where_tiled_shows_it(orientation, thing, at):
    body = layer(",".join(["1"] * 64)) + f"<objectgroup><object {thing}/></objectgroup>"
    assert load_level(tmx(body, orientation, (8, 8))).buildings[0].at == at


@pytest.mark.parametrize(
    ("axis", "index", "water"),
    [("y", "odd", (128, 32)), ("y", "even", (96, 32)), ("x", "odd", (64, 64)), ("x", "even", (64, 48))],
)
def test_a_staggered_map_becomes_a_diamond_with_its_objects_on_their_cells(axis, index, water):
    body = (
        layer("1,1,1,1,3,1,1,1,1") + f'<objectgroup><object type="bridge" x="{water[0]}" y="{water[1]}"/></objectgroup>'
    )
    level = load_level(tmx(body, "staggered", (3, 3), f'staggeraxis="{axis}" staggerindex="{index}"'))
    (x, y), solid = level.buildings[0].at, level.terrain.solid
    assert (level.terrain.ground_at((x, y)).name, solid.sum()) == ("water", 9)
    assert solid[y - 1, x] and solid[y + 1, x] and solid[y, x - 1] and solid[y, x + 1]


def test_an_infinite_maps_objects_move_with_its_negative_chunks():
    body = (
        '<layer name="a"><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,1,1,3</chunk></data></layer>'
    )
    level = load_level(
        tmx(body + '<objectgroup><object type="bridge" x="-80" y="-16"/></objectgroup>', more='infinite="1"')
    )
    assert (level.terrain.ground.tolist(), level.buildings[0].at) == ([[5, 0], [0, 2]], (1, 1))


def test_an_object_that_cant_stand_and_a_missing_image_are_warnings(cli):
    tmx(layer("1,1,3,1,1,1") + '<objectgroup><object type="house" x="70" y="5"/></objectgroup>')
    Path("art/t.png").unlink()
    status, out, _ = cli("check", ".", "--json")
    assert (status, [(f["severity"], f["tile"]) for f in json.loads(out)]) == (
        0,
        [("warning", None), ("warning", [2, 0])],
    )
    status, _, err = cli("info", "a.TMX")
    assert status == 0 and "a hero is added" in err and "t.png is missing" in err


FAR_APART = "".join(f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>' for x in (0, 10**9))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: tmx(layer("1,1,1,1,1,1"), "hexagonal"), "hexagonal"),
        (lambda: tmx("", tiles='<tileset firstgid="1" source="sets/gone.tsx"/>'), "sets.gone.tsx"),
        (lambda: tmx(layer("1,1,1")), "3 cells, not 3×2"),
        (lambda: tmx(layer("1,1,x,1,1,1")), "not a tile's number"),
        (lambda: tmx("<layer>"), "a.TMX:6:.*not valid XML"),
        (lambda: tmx("", size=(10**9, 10**9)), "limit is 1024"),
        (lambda: tmx(f'<layer><data encoding="csv">{FAR_APART}</data></layer>', more='infinite="1"'), "limit is 1024"),
        (lambda: tmx(packed(zlib.compress(bytes(10**7)), "zlib")), "more cells"),
        (lambda: tmx(packed(zstandard.compress(bytes(10**7)), "zstd")), "more cells"),
        (lambda: tmx("<group>" * 999 + "</group>" * 999), "nested deeper"),
        (lambda: tmx("<layer/>" * 41, size=(1024, 1024)), "limit of 41,943,040 cells"),
        (lambda: Path("a.TMX").write_text('<!DOCTYPE map [<!ENTITY a "aa">]><map>&a;</map>'), "XML entity"),
        (lambda: Path("a.TMX").write_text('{"type": "tileset"}'), "tileset, not a map"),
        (lambda: Path("a.TMX").write_text("[" * 9999), "nested too deeply"),
        (
            lambda: (
                tmx('<objectgroup><object template="a.tx"/></objectgroup>')
                and Path("a.tx").write_text('<template><object template="a.tx"/></template>')
            ),
            "another template",
        ),
    ],
)
def test_a_map_that_cant_be_used_gets_a_clear_refusal(make, words):
    make()
    with pytest.raises(InputError, match=words):
        load_level("a.TMX")


def test_a_map_saved_as_utf_16_reads_the_same():
    path = tmx(layer("1,1,3,4,5,0", "Étage"))
    path.write_text(path.read_text("utf-8"), "utf-16")
    assert read_map(path).tile_layers[0].name == "Étage"


@pytest.mark.parametrize(("ours", "theirs"), [("tmx", "tmx"), ("tmj", "tmx"), ("tmx", "json")])
def test_a_level_comes_back_whole_through_tiled(cli, ours, theirs):
    more = raid((7, 0), 2, raider=2, brute=1) + "delay = 1.5\n" + goal("reach", at=[6, 1], last_day=3) + goal("destroy")
    more += goal("stock", wood=5000) + "[rules.buildings.house]\nbeds = 4\n"
    things = [("keep", (0, 0)), ("camp", (4, 2)), ("bridge", (7, 3))]
    text = level_text(
        meadow(8, 4, water=[(7, 3)], void=[(3, 0)]), "000000001\n" * 4 + "001111112", things, [], {"people": 2}, more
    )
    colours = "\n".join(["- - 102030 - - - - ffffff"] * 4)
    text = text.replace("[stock]", f"colours = '''\n{colours}\n'''\n[stock]")
    Path("a.toml").write_text('name = "<Ünï> & \\"co\\""\nabout = "two\\nlines\\u0007"\n' + text, "utf-8")
    assert cli("convert", "a.toml", f"a.{ours}")[0] == 0
    tiled_program("tiled", "--export-map", theirs, f"a.{ours}", f"b.{theirs}")
    assert cli("convert", f"b.{theirs}", "b.toml")[0] == 0
    assert facts("b.toml") == facts("a.toml")
    tiled_program("tmxrasterizer", f"a.{ours}", "a.png")
    assert len(Image.open("a.png").getcolors(99999)) > 5


@pytest.mark.long
@pytest.mark.parametrize("name", shipped_levels())
def test_shipped_levels_come_back_with_the_same_hash(cli, name):
    cli("convert", name, "a.tmx")
    assert facts("a.tmx") == facts(shipped_levels()[name])
    assert cli("convert", name, "a.tmx")[0] == 2


def test_the_starter_project_knows_every_kind_and_its_map_is_sound(cli):
    folder = data_folder("assets") / "tiled"
    classes = {entry["name"] for entry in json.loads((folder / "tilehold.tiled-project").read_text())["propertyTypes"]}
    assert classes >= {*RULES.buildings, *RULES.units, "raid", "goal", "trigger"}
    assert cli("check", folder, "--json")[:2] == (0, "[]\n")


def test_a_tiled_map_is_hot_reloaded_and_edited_as_a_copy(window):
    path = tmx(layer("1,0,0,0,0,0"))
    window.navigator.open(path)
    window.frames()
    tmx(layer("0,0,0,0,0,1") + " ")
    window.wait(0.75)
    assert tiles_of(window.world, "hero") == [(2, 1)]
    window.key("f2")
    window.press_button("Sand")
    window.click(window.pixel((2, 1)))
    window.key("ctrl+s")
    window.key("return")
    assert load_level(window.navigator.open_level.path).terrain.ground_at((2, 1)).name == "sand"
    assert path.read_text().startswith("<?xml")


@pytest.mark.parametrize("key", ["tilewidth", "tileheight", "hexsidelength"])
def test_a_size_beyond_tileds_own_is_refused(cli, key):
    assert cli("convert", "1-first-steps", "a.tmj")[0] == 0
    Path("a.tmj").write_text(json.dumps(json.loads(Path("a.tmj").read_text()) | {key: 1e308}))
    with pytest.raises(InputError, match=f"its {key} is too large"):
        load_level("a.tmj")


@pytest.mark.parametrize("mode", ["L", "I;16", "RGB", "P"])
def test_a_heightmap_of_any_depth_gives_the_same_slope(cli, mode):
    ramp = np.tile(np.linspace(0, 1, 64), (32, 1))
    image = Image.fromarray((ramp * 65535).astype(np.uint16) if mode == "I;16" else (ramp * 255).astype(np.uint8))
    (image if mode == "I;16" else image.convert(mode)).save("land.png")
    assert cli("convert", "land.png", "a.toml", "--size", "16x8", "--heights", "2,18", "--sea-level", "4")[0] == 0
    terrain = load_level("a.toml").terrain
    assert terrain.heights[3].tolist() == [4, 4, *range(4, 19)]
    assert terrain.ground[3, :4].tolist() == [Ground.WATER, Ground.WATER, Ground.SAND, Ground.GRASS]


@pytest.mark.parametrize("name", ["alps-montblanc-16bit.png", "ogre-terrain-8bit.png"])
def test_a_real_heightmap_can_be_walked_and_built_on(cli, name):
    assert cli("convert", outside_data("heightmaps") / name, "a.toml", "--size", "64x64")[0] == 0
    world = World.start(load_level("a.toml"))
    assert world.layout.friends.region_mask(tiles_of(world, "hero")).mean() > 0.6
    assert np.ptp(world.terrain.heights) > 12
