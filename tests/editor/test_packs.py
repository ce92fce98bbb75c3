"""The editor offers what the level's rules have, and keeps the rules wherever the level is saved."""

import shutil
from pathlib import Path

import pytest

from game.base.folders import own_levels, user_folder
from game.content import load_level
from game.editor.change import Change
from game.editor.open_level import OpenLevel
from game.editor.screen import EditScreen
from game.sim.hashing import world_hash
from tests.editor.steps import edit, example_pack, fill_in, paint_sand, rewrite, text_of, zipped
from tests.support.levels import DELL, DELL_PATH

ONE = Path("frost/one.toml")


@pytest.fixture
def frost(window):
    example_pack()
    return edit(window, path=ONE)


def essence(level):
    """What a copy must share with its original."""
    grounds = [(ground.name, ground.symbol, ground.pace) for ground in level.rules.grounds]
    costs = {name: kind.cost for name, kind in level.rules.buildings.items()}
    return grounds, costs, list(level.rules.units), level.terrain.ground.tolist(), len(level.triggers)


def save_as(window, path):
    window.press_button("Save as")
    fill_in(window, file=str(path))


def test_a_packs_ground_is_painted_and_nothing_else_changes(frost):
    before = text_of(frost)
    frost.press_button("Coal seam")
    frost.click(frost.pixel((9, 4)))
    assert text_of(frost) == before.replace("YY***.......**", "YY***....c..**")


@pytest.mark.parametrize("symbol", ["❄", "é", "𝄞", "#"])
def test_any_symbol_can_be_painted(window, symbol):
    edit(window, DELL + f'[rules.grounds.snow]\nsymbol = "{symbol}"\ncolour = "#ffffff"\n')
    window.press_button("Snow")
    window.drag(window.pixel((5, 4)), window.pixel((8, 4)))
    window.key("ctrl+s")
    assert load_level(DELL_PATH).terrain.where(lambda ground: ground.name == "snow").sum() == 4


@pytest.mark.long
def test_a_copy_outside_the_pack_keeps_its_rules_even_after_undo(frost):
    original = load_level(ONE)
    paint_sand(frost, (9, 4))
    save_as(frost, "alone.toml")
    shutil.rmtree("frost")
    frost.wait(1)
    assert load_level("alone.toml").terrain.ground_at((9, 4)).name == "sand"
    frost.key("ctrl+z")
    frost.key("ctrl+s")
    assert essence(load_level("alone.toml")) == essence(original)
    assert "# it is locked until now" in Path("alone.toml").read_text()
    assert "level" not in frost.shell.notices.broken_files


@pytest.mark.long
def test_a_copy_inside_the_pack_is_the_same_text(frost):
    save_as(frost, "frost/three")
    assert Path("frost/three.toml").read_text() == ONE.read_text()


@pytest.mark.long
def test_a_mistake_in_the_levels_own_rules_is_carried_along(window):
    example_pack()
    edit(window, DELL + '[rules.buildings.mine]\nhealth = "lots"  # mend\n', Path("frost/dell.toml"))
    save_as(window, "alone.toml")
    rewrite(window, Path("alone.toml"), '"lots"  # mend', "7")
    assert (window.world.rules.buildings["mine"].health, window.world.rules.buildings["mine"].workers) == (7, 2)


@pytest.mark.long
@pytest.mark.parametrize("where", ["zip", "installed zip", "installed folder"])
def test_a_zipped_or_installed_level_is_saved_as_a_copy(window, where):
    user_folder("packs").mkdir(parents=True)
    place = Path("frost") if where == "zip" else user_folder("packs") / "frost"
    pack = example_pack(place) if where == "installed folder" else zipped(example_pack(), place)
    kept = pack / "one.toml" if pack.is_dir() else pack
    before = kept.read_bytes()
    paint_sand(edit(window, path=pack / "one.toml"), (9, 4))
    wanted = essence(window.world.level)
    window.key("ctrl+s")
    suggested = window.menu.fields["File"]
    fill_in(window, file=str(pack / "one.toml"))
    assert "nothing is written" in window.menu.lines[0].text
    fill_in(window, file=suggested)
    [copy] = own_levels()
    assert (essence(load_level(copy)), kept.read_bytes()) == (wanted, before)
    assert ('pack = "example"' in copy.read_text()) == (where != "zip")


def test_a_level_is_not_saved_over_the_packs_own_files(frost):
    before = Path("frost/rules.toml").read_text()
    save_as(frost, "frost/rules")
    assert "can't be called" in frost.menu.lines[0].text and Path("frost/rules.toml").read_text() == before


def test_work_can_be_saved_while_the_rules_are_broken(frost):
    paint_sand(frost, (9, 4))
    rewrite(frost, Path("frost/rules.toml"), "[grounds.ice]", "[grounds.ice")
    frost.key("ctrl+s")
    assert ONE.read_text() == text_of(frost) and not frost.navigator.open_level.unsaved


@pytest.mark.long
@pytest.mark.parametrize("fate", ["kept", "changed", "gone"])
def test_a_level_taken_from_a_save_keeps_the_saves_rules(window, fate):
    example_pack()
    window.navigator.open(ONE)
    window.frames()
    window.key("return")
    window.key("f5")
    window.shell.writer.finish()
    wanted, state = essence(window.world.level), world_hash(window.world)
    window.navigator.title()
    if fate == "gone":
        shutil.rmtree("frost")
    elif fate == "changed":
        rewrite(window, Path("frost/rules.toml"), "wood = 15", "wood = 99")
    window.navigator.open(next(user_folder("saves").glob("quick*")))
    window.frames()
    window.key("f2")
    assert isinstance(window.screen, EditScreen) and world_hash(window.world) == state
    assert window.shell.graphics.art.has_model("mine") == (fate != "gone")
    window.key("ctrl+s")
    window.key("return")
    assert [essence(load_level(path)) for path in own_levels()] == [wanted]


def test_unsaved_work_that_is_set_aside_keeps_the_packs_rules():
    example_pack()
    left = OpenLevel.open(ONE)
    left.history.apply(Change(values={("name",): "Left"}))
    left.keep_recovery()()
    left.close()
    level = OpenLevel.open(ONE)
    kept = load_level(level.set_aside(*level.recovered()))
    assert (kept.name, essence(kept)) == ("Left", essence(level.draft.level))
