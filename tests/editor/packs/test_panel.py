"""The pack's panel: its order of levels, and the way to its zip."""

from pathlib import Path

import pytest

from game.base.folders import own_packs_folder, user_folder
from game.content import load_level
from game.content.packs.finding import pack_at
from game.content.packs.library import shipped_levels
from game.design.check import check_pack
from game.editor.creating import recipes
from game.play.screen import PlayScreen
from tests.editor.creating.steps import press, type_in
from tests.editor.steps import edit, fill_in, look_at, paint_sand, rewrite, text_of
from tests.support.levels import DELL
from tests.support.packs import snow_level, write_pack, write_zip

MANIFEST = Path("frost/pack.toml")
COMMENTED = """\
# A winter.
name = "Frost"  # for now
base = "classic"
levels = [
  "one.toml",  # the rescue
  "two.toml",
  "three.toml"  # the siege
]
"""


@pytest.fixture
def frost(window):
    write_pack(changes={"pack.toml": COMMENTED, "three.toml": snow_level("Three")})
    press(edit(window, path=Path("frost/one.toml")), "Pack")
    return window


def order(root=Path("frost")):
    return [path.name for path in pack_at(root).levels]


def paint(window):
    look_at(window, (1, 4))
    paint_sand(window, (1, 4))
    assert window.navigator.open_level.unsaved


def sand_in(path):
    return load_level(path).terrain.ground_at((1, 4)).name == "sand"


def test_levels_move_with_their_comments_and_nothing_takes_alarm(frost):
    paint(frost)
    text = text_of(frost)
    press(frost, "Move down one.toml", "Move up three.toml")
    frost.wait(1)
    assert MANIFEST.read_text() == COMMENTED.replace(
        '"one.toml",  # the rescue\n  "two.toml",\n  "three.toml"  # the siege',
        '"two.toml",\n  "three.toml",  # the siege\n  "one.toml"  # the rescue',
    )
    assert (frost.messages, frost.shell.notices.broken_files, text_of(frost)) == ([], {}, text)


@pytest.mark.long
def test_a_level_is_taken_off_and_put_back_but_the_last_one_stays(frost):
    press(frost, "Take off one.toml", "Take off two.toml", "Take off three.toml")
    assert order() == ["three.toml"] and Path("frost/two.toml").exists()
    press(frost, "Add the open level", "Add a file", "two.toml", "Add a file", "two.toml")
    assert order() == ["three.toml", "one.toml", "two.toml"] and "already lists" in frost.messages[-1]


@pytest.mark.long
def test_a_file_from_elsewhere_is_copied_in_with_its_rules(frost):
    shipped = shipped_levels()["millers-ford"]
    Path("one.toml").write_text(f"# Mine\n{DELL}")
    press(frost, "Add a file", "Up", "one.toml", "Add a file")
    fill_in(frost, path=str(shipped))
    assert order()[3:] == ["one-2.toml", "millers-ford.toml"]
    assert Path("frost/one-2.toml").read_text() == f"# Mine\n{DELL}"
    assert load_level("frost/millers-ford.toml").rules.buildings.keys() >= load_level(shipped).rules.buildings.keys()


@pytest.mark.long
def test_a_new_level_comes_last_and_opens_with_the_panel(frost, monkeypatch):
    monkeypatch.setattr(recipes, "_PICTURE", (100, 60))
    press(frost, "New level", "Blank")
    type_in(frost, name="Four")
    press(frost, "Create it")
    assert (order()[-1], frost.navigator.level_path.name) == ("four.toml", "four.toml")
    press(frost, "Edit two.toml", "Edit one.toml")
    assert frost.world.level.name == "One"
    frost.key("escape")
    assert "Zip" not in frost.shell.gui.shown


@pytest.mark.long
def test_renaming_keeps_comments_line_endings_and_unsaved_work(frost):
    MANIFEST.write_bytes(COMMENTED.replace("\n", "\r\n").encode())
    paint(frost)
    press(frost, "Rename")
    fill_in(frost, name="Classic")
    assert "built-in" in frost.menu.lines[0].text
    fill_in(frost, name='The "Thaw"', author="Ann")
    frost.wait(1)
    assert b'# A winter.\r\nname = "The \\"Thaw\\""  # for now\r\n' in MANIFEST.read_bytes()
    assert (pack_at(MANIFEST).manifest.author, frost.world.rules.origin.name) == ("Ann", 'The "Thaw"')
    assert frost.navigator.open_level.unsaved and not frost.messages


@pytest.mark.long
def test_the_panel_follows_another_programs_changes(frost):
    rewrite(frost, MANIFEST, '"two.toml",', '"tow.toml",')
    assert "Zip" not in frost.shell.gui.shown
    rewrite(frost, MANIFEST, '"tow.toml",', "")
    assert {"Edit three.toml", "Edit two.toml"} & set(frost.shell.gui.shown) == {"Edit three.toml"}


@pytest.mark.long
def test_an_error_keeps_the_zip_back_and_leads_to_its_level(frost):
    rewrite(frost, Path("frost/two.toml"), '"mine"', '"mien"')
    press(frost, "Zip")
    assert not Path("frost.zip").exists() and "Play the zip" not in frost.shell.gui.shown
    press(frost, "Pack finding 1")
    assert frost.world.level.name == "Two" and "two.toml:3" in frost.messages[0]


@pytest.mark.long
def test_it_is_saved_zipped_installed_and_played_from_the_zip(frost):
    paint(frost)
    press(frost, "Zip", "Save and zip", "Install")
    assert sand_in("frost.zip") and sand_in(user_folder("packs") / "frost.zip")
    press(frost, "Play the zip")
    assert isinstance(frost.screen, PlayScreen) and "frost.zip" in frost.navigator.level_path.parts


@pytest.mark.long
def test_another_zip_of_its_name_is_replaced_only_if_asked(frost):
    theirs = write_zip().read_bytes()
    paint(frost)
    press(frost, "Zip", "Leave them out", "Keep both")
    assert Path("frost.zip").read_bytes() == theirs and not sand_in("frost-2.zip")
    press(frost, "Zip", "Save and zip")
    assert frost.menu is None and sand_in("frost-2.zip")
    frost.key("ctrl+z")
    assert "Play the zip" not in frost.shell.gui.shown


@pytest.mark.long
def test_a_loose_level_becomes_a_pack_with_its_unsaved_work(window):
    paint(edit(window, DELL, Path("dell.toml")))
    press(window, "Pack", "Make a pack of it")
    fill_in(window, name="Dales")
    root = own_packs_folder() / "dales"
    assert (order(root), pack_at(root).base.id, sand_in(root)) == (["dell.toml"], "classic", True)
    assert Path("dell.toml").read_text() == DELL and "Zip" in window.shell.gui.shown


@pytest.mark.long
def test_a_zipped_pack_is_read_only_and_its_copy_has_all_its_files(window):
    before = write_zip().read_bytes()
    paint(edit(window, path=Path("frost.zip/two.toml")))
    press(window, "Pack")
    assert not {"Zip", "Move up two.toml"} & set(window.shell.gui.shown)
    press(window, "Make an editable copy", "Make it")
    root = own_packs_folder() / "frost"
    assert sand_in(root / "two.toml") and (root / "models/mine.toml").exists()
    assert Path("frost.zip").read_bytes() == before and window.navigator.level_path == root / "two.toml"
    press(edit(window, path=Path("frost.zip/two.toml")), "Pack", "Edit your own")
    assert window.navigator.level_path == root / "two.toml"


@pytest.mark.long
def test_a_built_in_pack_is_the_base_of_its_copy(window):
    press(edit(window, path=shipped_levels()["raven-pass"]), "Pack", "Make an editable copy", "Make it")
    pack = pack_at(own_packs_folder() / "my-frontier")
    assert (pack.base.id, len(pack.levels), window.navigator.level_path) == ("frontier", 10, pack.levels[3])
    assert not [finding for finding in check_pack(pack) if finding.severity == "error"]


@pytest.mark.long
def test_a_long_list_scrolls_and_the_panel_stays_in_the_window(window):
    names = [f"l{number}.toml" for number in range(30)]
    write_pack(changes={"pack.toml": f'base = "classic"\nlevels = {names}'} | dict.fromkeys(names, "wrong = 1"))
    Path("frost/l29.toml").write_text(snow_level("Last"))
    press(edit(window, path=Path("frost/l29.toml")), "Pack", "Move up l29.toml", "Check")
    gui = window.shell.gui
    assert gui.area.contains(gui.shown["Pack finding 1"]) and "Edit l0.toml" not in gui.shown
    window.hover((gui.shown["New level"].centerx, gui.shown["New level"].top - 30))
    window.wheel(30)
    window.frames()
    assert "Edit l0.toml" in gui.shown and order()[28] == "l29.toml"
