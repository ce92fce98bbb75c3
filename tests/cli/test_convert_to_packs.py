"""`convert` keeps a map's art where the level goes into a pack."""

import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

from game.base.reading import is_file, read_bytes
from game.content import load_level
from game.content.map_art_source import art_files_of, art_map_of
from game.content.opening import open_draft
from game.content.packs.finding import pack_at
from game.editor.open_level import OpenLevel
from tests.content.tiled.trips import facts
from tests.support.levels import DELL
from tests.support.outside import outside_data
from tests.support.packs import write_pack

MAP = Path("theirs/maps/village.tmx")
MANIFEST = '# Mine\nbase = "classic"\nlevels = [\n  "one.toml",  # first\n]\n'


@pytest.fixture(autouse=True)
def village():
    """Its files lie far apart, and two pictures share a name."""
    for name, colour in (("a & b/tiles.png", "green"), (".cache/tiles.png", "brown")):
        Path("theirs", name).parent.mkdir(parents=True)
        Image.new("RGB", (64, 32), colour).save(Path("theirs", name))
    size = {"tilewidth": 64, "tileheight": 32}
    tileset = json.dumps({"name": "dirt", "image": ".cache/tiles.png", **size}).replace("/", "\\/")
    Path("theirs/dirt.tsj").write_text(tileset)
    Path("theirs/hero.tx").write_text('<template><object type="hero"/></template>')
    MAP.parent.mkdir()
    MAP.with_suffix(".tilehold.toml").write_text('tiles.dirt."*".ground = "sand"')
    MAP.write_text(
        f"""<map orientation="isometric" width="2" height="1" tilewidth="64" tileheight="32">
<tileset firstgid="1" name="lawn" tilewidth="64" tileheight="32"><image source='..\\a &amp; b\\tiles.png'/></tileset>
<tileset firstgid="2" source="{Path("theirs/dirt.tsj").resolve()}"/>
<layer name="floor" width="2" height="1"><data encoding="csv">1,2</data></layer>
<objectgroup><object id="1" template="../hero.tx" x="4" y="4"/></objectgroup></map>"""
    )


def assert_stands_alone(level):
    expected = facts(MAP)
    shutil.rmtree("theirs")
    assert facts(level) == expected
    assert facts(art_map_of(load_level(level)))["colours"] == expected["colours"]
    assert all(map(is_file, art_files_of(load_level(level))))


@pytest.mark.parametrize(("out", "level"), [("new", "new"), ("new.zip", "new.zip"), ("frost", "frost/village.toml")])
def test_a_map_becomes_a_level_of_a_pack_with_all_its_art(cli, out, level):
    write_pack(changes={"pack.toml": MANIFEST, "two.toml": None, "rules.toml": None, "one.toml": DELL})
    assert cli("convert", MAP, out)[0] == 0
    assert pack_at(Path(out)).levels[-1].name == "village.toml"
    assert "art/village" not in "".join(cli("check", out)[1:])
    assert_stands_alone(level)


def test_a_packs_list_keeps_its_comments_and_gets_a_level_once(cli):
    write_pack(changes={"pack.toml": MANIFEST})
    assert [cli("convert", MAP, "frost", *more)[0] for more in ([], [], ["--force"])] == [0, 2, 0]
    assert Path("frost/pack.toml").read_text() == MANIFEST.replace("\n]", '\n  "village.toml",\n]')
    assert load_level("frost/village.toml").rules.source == pack_at(Path("frost")).rules.source


def test_a_new_pack_gives_a_level_the_rules_that_it_had(cli):
    write_pack()
    assert cli("convert", "frost/one.toml", "thaw")[0] == 0
    assert facts("thaw") == facts("frost/one.toml")


def test_nothing_is_written_if_a_file_is_in_the_way(cli):
    write_pack(changes={"art/a/dirt.tsj": "mine"})
    before = sorted(Path("frost").rglob("*"))
    status, _, err = cli("convert", MAP, "frost/a.toml")
    assert (status, sorted(Path("frost").rglob("*"))) == (2, before) and "dirt.tsj: already exists" in err
    assert cli("convert", MAP, "frost/a.toml", "--force")[0] == 0
    assert_stands_alone("frost/a.toml")


def test_what_the_pack_has_is_not_copied_again(cli):
    write_pack(changes={"more/.keep": ""})
    cli("convert", MAP, "frost/a.toml")
    cli("convert", MAP, "frost/b.toml")
    assert not list(Path("frost/art/b").glob("*.png"))
    assert cli("convert", "frost/b.toml", "frost/more/c.toml")[0] == 0
    assert load_level("frost/more/c.toml").source["art"] == "../art/b/village.tmx"
    assert_stands_alone("frost/more/c.toml")


def test_a_level_takes_its_art_along(cli):
    cli("convert", MAP, "new.zip")
    assert cli("convert", "new.zip", "loose.toml")[0] == cli("convert", "loose.toml", "again")[0] == 0
    Path("new.zip").unlink()
    assert_stands_alone("again")


def test_a_map_goes_into_a_pack_as_it_is(cli):
    write_pack(changes={"rules.toml": None})
    assert cli("convert", MAP, "frost/village.tmx")[0] == 0
    assert_stands_alone("frost/village.tmx")


@pytest.mark.parametrize("out", ["a.toml", "a.tmx", "frost/a.tmj"])
def test_art_that_stays_behind_is_told_of(cli, out):
    write_pack()
    assert cli("convert", MAP, out)[2].count("its tile art stays behind") == 1
    assert "art" not in load_level(out).source
    assert out != "a.toml" or Path(out).read_text() == open_draft(MAP).text


def test_the_editor_copies_the_art_into_the_pack_that_it_saves_in():
    write_pack(changes={"art/a/village.tmx": "mine"})
    OpenLevel.open(MAP).save(Path("frost/a.toml"))
    assert Path("frost/art/a/village.tmx").read_text() == "mine"
    assert_stands_alone("frost/a.toml")


def test_a_public_map_keeps_its_pictures(cli):
    source = next(outside_data("tiled").glob("flare/**/*.tmx"))
    assert cli("convert", source, "new")[0] == 0
    theirs, ours = (
        {read_bytes(path) for path in art_files_of(load_level(level)) if path.suffix == ".png" and is_file(path)}
        for level in (source, "new")
    )
    assert ours == theirs != set()
