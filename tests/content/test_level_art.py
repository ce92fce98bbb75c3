"""The key `art`, from a level's file to saves, packs and the editor."""

import gzip
import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from game.api import Game
from game.base.problems import InputError
from game.base.reading import read_bytes
from game.content import load_level
from game.content.map_art_source import art_map_of
from game.editor.open_level import OpenLevel
from game.record.opening import open_game
from tests.content.tiled.maps import tmx
from tests.support.levels import DELL, DELL_PATH
from tests.support.packs import snow_level, write_pack


def dell(art="a.tmx"):
    tmx("")
    DELL_PATH.write_text(f"art = '{art}'\n{DELL}")
    return DELL_PATH


def frost(art="Art/A.tmx"):
    files = {"art/a.tmx": tmx("").read_bytes(), "art/two.png": Path("two.png").read_bytes()}
    return write_pack(changes=files | {"one.toml": f"\nart = '{art}'\n{snow_level('One')}"})


def saved(path):
    Game.open(path).save("a.save")
    return Path("a.save").absolute()


def art_in(save):
    return art_map_of(open_game(save).world.level)


@pytest.mark.parametrize("opened", ["dell.toml", "a.tmx"])
def test_a_save_finds_a_loose_map_from_any_folder_and_opens_without_it(opened, monkeypatch):
    dell()
    save, whole = saved(opened), Path("a.tmx").resolve()
    Path("elsewhere").mkdir()
    monkeypatch.chdir("elsewhere")
    assert art_in(save) == whole
    assert art_map_of(OpenLevel.of_level(open_game(save).world.level).draft.level) == whole
    whole.unlink()
    assert art_in(save) is None


def test_art_changes_no_hash():
    with_art = Game.open(dell()).state()["hash"]
    DELL_PATH.write_text(DELL)
    assert Game.open(DELL_PATH).state()["hash"] == with_art


def test_a_save_finds_the_art_of_a_pack_that_has_since_been_installed(cli):
    save = saved(frost())
    Path("frost/music").mkdir()
    Path("frost/music/day.ogg").write_bytes(b"OggS")
    assert "a.tmx" not in "".join(cli("check", "frost")[1:])
    assert cli("pack", "zip", "frost", "frost.zip")[0] == cli("pack", "install", "frost.zip")[0] == 0
    assert {"frost/art/two.png", "frost/music/day.ogg"} <= set(zipfile.ZipFile("frost.zip").namelist())
    shutil.rmtree("frost")
    assert read_bytes(art_in(save)) == Path("a.tmx").read_bytes()


@pytest.mark.parametrize("art", ["../a.tmx", "/a.tmx", "C:\\a.tmx", "link.tmx"])
def test_a_packs_art_stays_inside_it(art):
    frost(art)
    Path("frost/link.tmx").symlink_to(Path("a.tmx").resolve())
    with pytest.raises(InputError, match=r"one\.toml:2:7: the art map .* lies outside the pack"):
        load_level("frost")


def test_a_save_cant_lead_out_of_its_pack():
    save = saved(frost())
    data = json.loads(gzip.decompress(save.read_bytes()))
    data["level"]["art"] = "../a.tmx"
    save.write_bytes(gzip.compress(json.dumps(data).encode()))
    assert art_in(save) is None


@pytest.mark.parametrize(("gone", "said"), [("a.tmx", "dell.toml:1:7"), ("two.png", "picture is missing")])
def test_missing_art_is_only_a_warning(cli, gone, said):
    dell()
    Path(gone).unlink()
    status, out, err = cli("check", DELL_PATH)
    assert status == 0 and said in out + err


@pytest.mark.parametrize("opened", ["dell.toml", "a.tmx"])
def test_saving_elsewhere_keeps_the_art(opened):
    dell()
    Path("other").mkdir()
    OpenLevel.open(Path(opened)).save(Path("other/copy.toml"))
    assert 'art = "../a.tmx"' in Path("other/copy.toml").read_text().replace("'", '"')
    assert art_map_of(load_level("other/copy.toml")) == Path("a.tmx").resolve()


def test_a_changed_picture_shows_in_a_level_that_borrows_it(window):
    dell()
    window.navigator.open(Path("dell.toml"))
    window.frames()
    Image.new("RGB", (128, 32), "#123456").save("two.png")
    window.wait(0.75)
    assert (window.picture() == (0x12, 0x34, 0x56)).all(axis=-1).sum() > 2000
