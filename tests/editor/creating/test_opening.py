"""Finding a level or a pack to edit."""

import shutil
from pathlib import Path

import pytest

from game.base.folders import own_packs_folder, user_folder
from game.content.packs.library import shipped_levels
from game.editor.creating import recipes
from game.editor.screen import EditScreen
from tests.editor.creating.steps import cards, create, press
from tests.editor.steps import edit, example_pack, fill_in, look_at, paint_sand, zipped
from tests.support.levels import DELL
from tests.support.packs import write_pack


@pytest.mark.long
def test_a_shipped_level_is_saved_as_a_copy_that_open_then_lists(window):
    shipped = shipped_levels()["sandbox"]
    before = shipped.read_bytes()
    create(window, "Next", "sandbox.toml")
    look_at(window, (26, 28))
    paint_sand(window, (26, 28))
    window.key("ctrl+s")
    window.key("return")
    press(window, "Open")
    assert [choice.name for choice in window.menu.choices] == ["my-sandbox.toml"]
    press(window, "my-sandbox.toml")
    assert (shipped.read_bytes(), window.world.terrain.ground_at((26, 28)).name) == (before, "sand")


@pytest.mark.long
def test_browsing_reaches_any_folder_and_what_was_opened_is_then_a_card_with_a_picture(window, cli):
    Path("far/away").mkdir(parents=True)
    Path("far/away/dell.toml").write_text(DELL)
    Path("far/away/notes.txt").write_text("")
    assert cli("convert", "far/away/dell.toml", "far/away/map.tmx")[0] == 0
    create(window, "Browse", "Started in", "far/", "away/", "Up", "away/")
    assert [(each.name, each.note) for each in window.menu.choices] == [
        ("dell.toml", "level"),
        ("map.tmx", "Tiled map"),
    ]
    press(window, "map.tmx")
    assert isinstance(window.screen, EditScreen) and window.navigator.level_path.name == "map.tmx"
    press(window, "Open", "Browse", "dell.toml", "Leave", "Create")
    assert [choice.name for choice in window.menu.choices] == ["dell.toml", "map.tmx"]
    window.wait(4)
    assert all(choice.card.picture.fitted((16, 9)) for choice in window.menu.choices)
    shutil.rmtree("far")
    press(window, "Your levels")
    assert cards(window) == []


@pytest.mark.long
def test_a_typed_path_may_be_a_folder_or_a_zipped_pack(window):
    archive = zipped(example_pack(), "other.zip").absolute()
    create(window, "Browse")
    fill_in(window, path=str(archive.parent))
    assert "other.zip" in window.shell.gui.shown
    fill_in(window, path="missing.toml")
    assert "no such file" in window.messages[0] and window.menu.title == "Browse"
    fill_in(window, path=f'"{archive}"')
    press(window, "Pack", "Edit two.toml")
    assert window.navigator.level_path.parts[-2:] == ("other.zip", "two.toml")


@pytest.mark.long
def test_packs_are_cards_and_a_broken_one_says_why(window):
    write_pack(own_packs_folder() / "frost")
    write_pack(own_packs_folder() / "thaw", {"pack.toml": "levels = 3"})
    user_folder("recently-edited.json").write_text('[3, "\\u0000"')
    create(window, "Your packs", "thaw")
    assert cards(window) == ["Frost", "thaw"] and "pack.toml:1" in window.messages[0]
    press(window, "Frost")
    assert window.navigator.level_path.name == "one.toml" and "Edit two.toml" in window.shell.gui.shown


def test_save_as_takes_a_folder_that_is_browsed_to_but_no_read_only_one(window):
    Path("shelf").mkdir()
    user_folder("packs").mkdir(parents=True)
    press(edit(window, DELL, Path("dell.toml")), "Save as", "Folder", "User folder", "packs/", "Use this folder")
    assert "nothing is written" in window.messages[0]
    press(window, "Started in", "shelf/", "Use this folder")
    window.key("return")
    assert Path("shelf/dell.toml").read_text() == DELL


@pytest.mark.long
def test_many_packs_of_ones_own_are_all_reached_from_levels(window):
    for number in range(10):
        write_pack(own_packs_folder() / f"p{number}", {"pack.toml": f'name = "P{number}"\nlevels = ["one.toml"]'})
    window.navigator.title()
    window.frames()
    press(window, "Levels", "More packs", "P9  0/1", "One")
    assert window.navigator.level_path.parent.name == "p9"


@pytest.mark.long
@pytest.mark.parametrize("size", [(1024, 600), (640, 400), (90, 40)])
def test_the_way_in_fits_the_window(window, size, monkeypatch):
    monkeypatch.setattr(recipes, "_PICTURE", (100, 60))
    user_folder("saves").mkdir(parents=True)
    user_folder("saves").joinpath("one.save").write_bytes(b"")
    create(window)
    gui = window.shell.gui
    for button in ("New level", "New pack", "Browse", "Back"):
        window.resize((1024, 600))
        press(window, button)
        window.resize(size)
        window.frames(2)
        assert window.menu.place.size > (0, 0)
        if size[0] >= 640:
            assert gui.area.contains(window.menu.place), button
            assert all(window.menu.place.contains(place) for place in gui.shown.values()), button
        window.key("escape")
    assert "Continue" in gui.shown
