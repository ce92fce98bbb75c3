"""Making a level or a pack."""

from pathlib import Path

import numpy as np
import pygame
import pytest

from game.base.folders import own_levels, own_packs_folder, user_folder
from game.content import load_level
from game.content.packs.finding import pack_at
from game.design.check import check_pack
from game.design.lands import generate_land
from game.editor.creating import recipes
from game.editor.screen import EditScreen
from game.play.screen import PlayScreen
from tests.editor.creating.steps import create, press, type_in
from tests.editor.steps import edit, example_pack, paint_sand
from tests.support.levels import DELL, DELL_PATH
from tests.support.window import Window


@pytest.fixture(autouse=True)
def small_pictures(monkeypatch):
    monkeypatch.setattr(recipes, "_PICTURE", (100, 60))


def shown(window):
    return pygame.surfarray.array3d(window.menu.illustration.picture.fitted((50, 30)))


@pytest.mark.long
def test_three_clicks_lead_from_the_title_to_the_level_that_was_shown(window):
    create(window, "New level")
    fields = dict(window.menu.fields)
    press(window, "Create it")
    (path,) = own_levels()
    assert isinstance(window.screen, EditScreen) and window.navigator.level_path == path
    assert path.read_text() == generate_land("river", (48, 48), int(fields["Seed"]))
    assert window.world.level.name == fields["Name"] != ""


@pytest.mark.long
def test_each_choice_changes_the_picture_and_is_in_the_file(window):
    create(window, "New level")
    type_in(window, name="Wolf's <b>Gap", seed="7")
    for button in ("Pass", "Landscape: Less", "Smaller", "Another"):
        before = shown(window)
        press(window, button)
        assert not np.array_equal(before, shown(window)), button
    seed = int(window.menu.fields["Seed"])
    window.key("return")
    window.frames(2)
    text = user_folder("levels").joinpath("wolfs-b-gap.toml").read_text()
    assert text == generate_land("pass", (32, 32), seed, "canyon", "Wolf's <b>Gap")


@pytest.mark.long
def test_a_name_never_takes_another_files_place(window):
    user_folder("levels").mkdir(parents=True)
    (theirs := user_folder("levels") / "Dell.toml").write_text(DELL)
    for name in ("dell", "../pack"):
        create(window, "New level", "Blank")
        type_in(window, name=name)
        press(window, "Create it")
    assert [path.name for path in own_levels()] == ["Dell.toml", "dell-2.toml", "pack-2.toml"]
    assert theirs.read_text() == DELL


@pytest.mark.long
@pytest.mark.parametrize(
    ("field", "text", "cause"),
    [("size", "8", "16 to 1024"), ("size", "wide", "such as"), ("seed", "x", "whole"), ("name", "n" * 101, "100")],
)
def test_a_bad_field_is_named_and_nothing_is_made(window, field, text, cause):
    create(window, "New level", "Blank")
    type_in(window, **{field: text})
    press(window, "Create it")
    assert (window.menu.refused, own_levels()) == (field.capitalize(), [])
    assert cause in window.menu.illustration.caption.text


@pytest.mark.long
def test_a_new_pack_can_be_saved_in_and_played_from_levels(window):
    create(window, "New pack", "Base: More")
    type_in(window, name="Frontier", first_level="Start", size="24x32")
    press(window, "Create it")
    assert "built-in" in window.menu.illustration.caption.text
    type_in(window, name="Long Winter")
    press(window, "Create it")
    pack = pack_at(own_packs_folder() / "long-winter")
    assert (pack.name, pack.base.id, pack.levels) == ("Long Winter", "classic", (window.navigator.open_level.own_path,))
    assert not [finding for finding in check_pack(pack) if finding.severity == "error"]
    press(window, "Leave", "Levels", "Long Winter  0/1", "Start")
    assert isinstance(window.screen, PlayScreen) and window.world.terrain.ground.shape == (32, 24)
    create(window, "New pack")
    type_in(window, name="long  winter")
    press(window, "Create it")
    assert "a pack of yours" in window.menu.illustration.caption.text


@pytest.mark.long
def test_in_a_packs_folder_it_gets_that_packs_rules_and_a_place_in_its_order(window):
    example_pack()
    create(window, "New level", "Blank", "Folder", "Started in", "frost/", "Use this folder")
    type_in(window, name="One")
    press(window, "Create it")
    assert [path.name for path in pack_at(Path("frost")).levels] == ["one.toml", "two.toml", "one-2.toml"]
    assert "coal" in load_level("frost/one-2.toml").rules.resources


@pytest.mark.long
def test_new_in_the_editor_makes_nothing_until_unsaved_work_is_settled(window):
    paint_sand(edit(window, DELL, Path(DELL_PATH.name)))
    press(window, "New", "Blank", "Create it")
    assert window.menu.title == "Unsaved work"
    press(window, "Cancel")
    assert window.navigator.open_level.unsaved and not own_levels()
    press(window, "Create it", "Discard")
    assert [window.navigator.level_path] == own_levels()


@pytest.mark.long
def test_the_window_takes_input_while_a_real_process_makes_the_level(window, art):
    window = Window(art, real_background=True)
    try:
        create(window, "Your levels", "New level")
        assert window.menu.illustration.caption.text == "Drawing…"
        type_in(window, name="Quick")
        press(window, "Create it")
        assert window.menu.illustration.caption.text == "Making the level…"
        while window.menu:
            window.shell.background.step(timeout=1)
            window.frames()
        assert window.world.level.name == "Quick"
    finally:
        window.shell.background.close()
