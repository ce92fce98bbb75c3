import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import EpsImagePlugin, Image

from game.content import InputError, load_level
from game.content.opening import open_draft
from game.content.packs.finding import pack_at
from game.design.packing import zipped
from tests.content.tiled.trips import facts
from tests.support.outside import FIXTURES

TILESET = '<tileset name="two" tilewidth="64" tileheight="32"><image source="{}"/></tileset>'
MAP = """<map orientation="isometric" width="3" height="1" tilewidth="64" tileheight="32">
<tileset firstgid="1" source="{tileset}"/>
<tileset firstgid="9" name="props"><tile id="0" class="rock"><image source="../art/rock.png"/></tile></tileset>
<layer name="floor"><data encoding="csv">1,1,9</data></layer>
<layer name="drift"><data encoding="csv">0,2,0</data></layer>
<objectgroup><object template="{template}" x="4" y="4"/></objectgroup></map>"""


def write_map(tileset="..\\SETS\\Two.tsx", template="../sets/../sets/hero.tx", picture="../Art/TWO.png"):
    Path("frost/maps/three.tmx").write_text(MAP.format(tileset=tileset, template=template))
    Path("frost/sets/two.tsx").write_text(TILESET.format(picture))
    return Path("frost/maps/three.tmx")


@pytest.fixture(autouse=True)
def frost(cli):
    cli("pack", "new", "frost")
    for folder in ("frost/maps", "frost/sets", "frost/art"):
        Path(folder).mkdir()
    for name in ("two", "rock", "unused"):
        shutil.copy(FIXTURES / "tiled" / "two.png", f"frost/art/{name}.png")
    Path("frost/sets/hero.tx").write_text('<template><object type="hero"/></template>')
    Path("frost/maps/Three.Tilehold.toml").write_text('layers.drift.ground = "snow"')
    manifest = Path("frost/pack.toml")
    manifest.write_text(manifest.read_text().replace('"two.toml"', '"two.toml", "maps/three.tmx"'))
    write_map()


def zip_frost():
    Path("frost.zip").write_bytes(zipped(pack_at(Path("frost"))))


def test_a_map_reads_the_same_from_its_packs_zip():
    zip_frost()
    packed = {name.removeprefix("frost/") for name in zipfile.ZipFile("frost.zip").namelist()}
    assert {name for name in packed if name.startswith("art")} == {"art/two.png", "art/rock.png"}
    expected = facts("frost/maps/three.tmx")
    shutil.rmtree("frost")
    draft = open_draft(Path("frost.zip/frost/maps/three.tmx"))
    assert facts(draft.file) == expected
    assert (draft.imported.warnings, draft.level.terrain.ground_at((1, 0)).name) == ([], "snow")
    assert expected["colours"][0][0]


@pytest.mark.parametrize("what", ["tileset", "template", "picture"])
@pytest.mark.parametrize("way", ["relative", "back in", "absolute", "drive", "link", "linked folder", "hidden"])
def test_a_file_outside_the_pack_is_refused(what, way):
    Path("outside").mkdir()
    name = {"tileset": "sets/two.tsx", "template": "sets/hero.tx", "picture": "art/two.png"}[what]
    outside = Path(shutil.copy(f"frost/{name}", "outside/file")).resolve()
    shutil.copy(outside, "frost/.file")
    Path("frost/link").symlink_to(outside)
    Path("frost/folder").symlink_to(outside.parent)
    written = {
        "relative": "../../outside/file",
        "back in": f"../../frost/{name}",
        "absolute": outside,
        "drive": "C:\\file",
        "link": "../LINK",
        "linked folder": "../folder/file",
        "hidden": "../.file",
    }
    with pytest.raises(InputError, match=rf"three\.tmx: its {what} .*(outside|hidden)"):
        load_level(write_map(**{what: written[way]}))


def test_a_side_file_that_is_a_link_out_of_the_pack_is_refused_or_not_listed():
    side = Path("frost/maps/Three.Tilehold.toml")
    outside = side.rename("side.toml").resolve()
    Path("frost/maps/three.tilehold.toml.txt").symlink_to(outside)
    files = open_draft(write_map()).imported.files
    assert files and all(path.resolve().is_relative_to(Path("frost").resolve()) for path in files)
    side.symlink_to(outside)
    with pytest.raises(InputError, match=r"three\.tmx: its side file .* outside the pack"):
        load_level(write_map())


def test_a_loose_map_names_any_file():
    tileset, template = (Path("frost/sets", name).resolve() for name in ("two.tsx", "hero.tx"))
    Path("a.tmx").write_text(MAP.format(tileset=tileset, template=template))
    assert load_level("a.tmx").units[0].kind == "hero"


@pytest.mark.long
@pytest.mark.parametrize("installed", [False, True])
@pytest.mark.parametrize(
    ("source", "level", "target"),
    [
        ("frost/one.toml", "one.toml", "a.tmx"),
        ("frost/one.toml", "one.toml", "a.toml"),
        ("frost --level two", "two.toml", "a.tmj"),
        ("frost.zip --level two", "two.toml", "a.toml"),
        ("frost.zip --level three", "maps/three.tmx", "a.toml"),
        ("frost/maps/three.tmx", "maps/three.tmx", "a.tmx"),
    ],
)
def test_a_level_converted_out_of_its_pack_plays_the_same(cli, installed, source, level, target):
    zip_frost()
    if installed:
        cli("pack", "install", "frost.zip")
    assert cli("convert", *source.split(), target)[0] == 0
    expected = facts(f"frost/{level}")
    if expected["landscape"] == "first_snow" and not installed:
        expected["landscape"] = "mountain"
    shutil.rmtree("frost")
    assert facts(target) == expected
    written = load_level(target).source
    assert (written.get("pack"), "rules" in written) == (("frost", False) if installed else (None, True))


@pytest.mark.parametrize("target", ["frost/new.toml", "frost/maps/new.tmx"])
def test_a_level_converted_within_its_pack_carries_nothing(cli, target):
    assert cli("convert", "frost/one.toml", target)[0] == 0
    assert facts(target) == facts("frost/one.toml")
    assert load_level(target).source.keys().isdisjoint(("pack", "rules"))


def test_a_levels_comments_and_own_rules_leave_the_pack_with_it(cli):
    with Path("frost/one.toml").open("a") as file:
        file.write("\n[rules.resources.fur]\n[rules.buildings.mine]\nhealth = 7\n")
    assert cli("convert", "frost/one.toml", "a.toml")[0] == 0
    assert facts("a.toml") == facts("frost/one.toml") | {"landscape": "mountain"}
    assert "# a ruin" in Path("a.toml").read_text()


def test_a_postscript_picture_is_not_run(monkeypatch):
    runs = []
    monkeypatch.setattr(EpsImagePlugin, "Ghostscript", lambda *args: runs.append(args))
    Image.new("RGB", (128, 32)).save("frost/art/two.png", "EPS")
    warnings = open_draft(write_map()).imported.warnings
    assert (runs, "two.png is missing or can't be read" in warnings[0].message) == ([], True)


def test_a_level_written_over_one_that_another_pack_lists_gets_a_warning(cli):
    status, _, err = cli("convert", "1-first-steps", "frost/two.toml", "--force")
    assert status == 0 and "Frost lists it" in err
