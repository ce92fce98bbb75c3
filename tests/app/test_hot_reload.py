import os
import shutil
from pathlib import Path

import pytest

from game.base import folders
from game.sim.hashing import world_hash
from tests.editor.steps import edit, example_pack, paint_sand, rewrite, text_of, zipped
from tests.support.levels import DELL, DELL_PATH
from tests.support.worlds import tiles_of


def save_by_renaming(path, text):
    path.with_suffix(".tmp").write_text(text)
    os.replace(path.with_suffix(".tmp"), path)  # noqa: PTH105


def test_hot_reload_survives_a_broken_file_and_keeps_the_camera(playing):
    view, picture, running = playing.view, playing.picture(), world_hash(playing.world)
    for broken, words in ((DELL[:150], "dell.toml:5:10"), (DELL.replace('"hero"', '"heor"'), 'Did you mean "hero"')):
        DELL_PATH.write_text(broken)
        playing.wait(0.75)
        assert words in playing.shell.notices.broken_files["level"][0]
        assert world_hash(playing.world) == running
    save_by_renaming(DELL_PATH, DELL.replace("[6, 6]", "[8, 3]"))
    playing.wait(0.75)
    assert (tiles_of(playing.world, "hero"), playing.view, playing.shell.notices.broken_files) == ([(8, 3)], view, {})
    assert (playing.picture()[250:330, 480:540] != picture[250:330, 480:540]).any()


def test_a_changed_comment_doesnt_restart_play(playing):
    session = playing.screen.session
    DELL_PATH.write_text(DELL + "# a note\n")
    playing.wait(0.75)
    assert playing.screen.session is session


@pytest.mark.long
def test_rules_and_models_are_reloaded(art, monkeypatch, tmp_path, request):
    assets = Path(shutil.copytree(folders.data_folder("assets"), tmp_path / "game" / "_data" / "assets"))
    monkeypatch.setattr(folders, "__file__", str(tmp_path / "game" / "base" / "folders.py"))
    playing = request.getfixturevalue("playing")
    i, j = playing.pixel((2, 2), 2.3)
    keep, rules, session = assets / "models" / "keep.toml", assets / "rules.toml", playing.screen.session
    model = keep.read_text()
    keep.write_text(model.replace("roof_blue", "roof_bleu"))
    playing.wait(0.75)
    assert "keep.toml:" in playing.shell.notices.broken_files["art"][0]
    save_by_renaming(keep, model.replace("roof_blue", "#ff0000"))
    playing.wait(0.75)
    red, _, blue = playing.picture()[j, i].tolist()
    assert red > blue + 60 and playing.screen.session is session
    rules.write_text(rules.read_text().replace("cost = { wood = 10 }", "cost = { wood = 11 }"))
    playing.wait(0.75)
    assert playing.world.rules.buildings["house"].cost == {"wood": 11}


def small_pack(folder, base="classic", rules=None):
    folder.mkdir(parents=True)
    (folder / "pack.toml").write_text(f'base = "{base}"\nlevels = ["dell.toml"]\n')
    (folder / "dell.toml").write_text(DELL)
    if rules:
        (folder / "rules.toml").write_text(rules)
    return folder


def house_costing(wood):
    return f"[buildings.house]\ncost.wood = {wood}\n"


def house_cost(window):
    return window.world.rules.buildings["house"].cost["wood"]


@pytest.fixture(params=["play", "edit"])
def show(request, window):
    def show(path):
        window.navigator.open(path) if request.param == "play" else edit(window, path=path)
        window.frames()
        return window

    return show


@pytest.mark.long
def test_a_packs_files_and_its_bases_are_followed(show):
    base = small_pack(folders.user_folder("packs") / "under", rules=house_costing(21))
    pack = small_pack(Path("over"))
    window = show(pack / "dell.toml")
    rewrite(window, pack / "pack.toml", "classic", "under")
    assert house_cost(window) == 21
    rewrite(window, base / "rules.toml", "21", "22")
    assert house_cost(window) == 22
    (pack / "rules.toml").write_text(house_costing(23))
    window.wait(1)
    for path, good, bad in ((pack / "rules.toml", "23", '"x"'), (pack / "pack.toml", "under", "undr")):
        rewrite(window, path, good, bad)
        assert (path.name in window.shell.notices.broken_files["level"][0], house_cost(window)) == (True, 23)
        rewrite(window, path, bad, good)
        assert window.shell.notices.broken_files == {}


@pytest.mark.long
def test_a_replaced_zip_is_followed(show):
    pack = small_pack(Path("over"), rules=house_costing(21))
    window = show(zipped(pack, "over.zip") / "dell.toml")
    Path("over.zip").write_bytes(b"PK")
    window.wait(1)
    assert ("over.zip" in window.shell.notices.broken_files["level"][0], house_cost(window)) == (True, 21)
    (pack / "rules.toml").write_text(house_costing(22))
    zipped(pack, "over.zip")
    window.wait(1)
    assert (window.shell.notices.broken_files, house_cost(window)) == ({}, 22)


@pytest.mark.long
def test_the_levels_pack_key_is_followed_to_a_pack_that_comes_later(show):
    DELL_PATH.write_text(DELL)
    window = show(DELL_PATH)
    rewrite(window, DELL_PATH, "name =", 'pack = "under"\nname =')
    assert "no pack called" in window.shell.notices.broken_files["level"][0]
    base = small_pack(folders.user_folder("packs") / "under", rules=house_costing("x"))
    window.wait(1)
    assert "rules.toml" in window.shell.notices.broken_files["level"][0]
    rewrite(window, base / "rules.toml", "x", "21")
    assert (window.shell.notices.broken_files, house_cost(window)) == ({}, 21)


def test_undo_leaves_the_pack_key_with_its_rules(window):
    small_pack(folders.user_folder("packs") / "under", rules=house_costing(21))
    edit(window, DELL)
    rewrite(window, DELL_PATH, 'name = "Dell"', 'pack = "under"\nname = "Dale"')
    window.key("ctrl+z")
    assert (window.world.level.name, 'pack = "under"' in text_of(window), house_cost(window)) == ("Dell", True, 21)


@pytest.mark.long
def test_new_rules_keep_unsaved_work_and_wait_if_they_lack_its_ground(window):
    snow = '[grounds.snow]\nsymbol = "*"\ncolour = "#ffffff"\n'
    pack = small_pack(Path("over"), rules=house_costing(21) + snow)
    edit(window, path=pack / "dell.toml").press_button("Snow")
    window.click(window.pixel((5, 4)))
    rewrite(window, pack / "rules.toml", "21", "22")
    rewrite(window, pack / "rules.toml", snow, "")
    assert "unknown character" in window.shell.notices.broken_files["level"][0]
    assert (house_cost(window), window.world.terrain.ground_at((5, 4)).name) == (22, "snow")
    window.key("ctrl+z")
    rewrite(window, pack / "rules.toml", "22", "23")
    window.click(window.pixel((5, 4)))  # the brush of snow has been put down
    window.press_button("Redo")
    assert (house_cost(window), text_of(window), "unknown character" in window.said) == (23, DELL, True)


@pytest.mark.long
def test_a_new_kind_is_offered_with_its_art(window):
    pack = example_pack()
    paint_sand(edit(window, path=pack / "one.toml"), (9, 4))
    rewrite(
        window,
        pack / "rules.toml",
        "[units.lamplighter]",
        '[units.yeti]\nmodel = "brute"\ntint = "#ffffff"\nhealth = 9\nspeed = 1\n[units.lamplighter]',
    )
    window.press_button("Units")
    window.press_button("Yeti")
    window.click(window.pixel((9, 4)))
    assert tiles_of(window.world, "yeti") == [(9, 4)]
