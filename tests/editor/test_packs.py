"""The editor offers what the level's rules have, and keeps the rules wherever the level is saved."""

import shutil
from pathlib import Path

import pytest

from game.base.folders import own_levels, user_folder
from game.content import load_level
from game.editor.change import Change
from game.editor.open_level import OpenLevel
from game.editor.overlays import OVERLAYS
from game.editor.screen import EditScreen
from game.sim.hashing import world_hash
from tests.editor.steps import edit, example_pack, fill_in, look_at, paint_sand, rewrite, text_of, zipped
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


def test_many_grounds_come_in_pages(window):
    grounds = (f'[rules.grounds.g{n}]\nsymbol = "{chr(0x4E00 + n)}"\ncolour = "#808080"\n' for n in range(58))
    edit(window, DELL + "".join(grounds))
    for _ in range(3):
        assert window.shell.gui.shown["More"].top > window.size[1] // 2
        window.press_button("More")
    window.key("0")
    window.click(window.pixel((5, 4)))
    assert window.world.terrain.ground_at((5, 4)).name == "g57"


def test_kinds_that_share_a_label_can_each_be_placed_and_raid(window):
    twins = '[rules.units.runner]\nlabel = "raider"\n'
    edit(window, DELL + twins).press_button("Units")
    for name, tile in (("raider", (5, 4)), ("runner", (7, 4))):
        window.key(str(window.world.rules.unit_number(name) + 1))
        window.click(window.pixel(tile))
    window.press_button("Raids")
    window.press_button("Add")
    window.press_button("Raid: units.runner")
    window.type("4")
    window.key("return")
    level = window.world.level
    assert ([unit.kind for unit in level.units[1:]], level.raids[0].units) == (
        ["raider", "runner"],
        {"raider": 3, "runner": 4},
    )


def test_forms_have_the_packs_resources_and_enemies(frost):
    for buttons, fields in (
        (["Level"], {"coal": "9"}),
        (["Raids", "Add"], {"from": "9 9", "ice_wight": "5"}),
        (["Goals", "3. Stock"], {"coal": "13"}),
        (["Start at…"], {"coal": "77"}),
    ):
        for button in buttons:
            frost.press_button(button)
        fill_in(frost, **fields)
    level = frost.world.level
    assert (level.stock["coal"], level.raids[-1].units, level.goals[2].amount) == (9, {"ice_wight": 5}, 13)
    assert frost.world.stock["coal"] == 77


def test_the_forms_of_large_rules_fit_the_window(window):
    resources = "".join(f"[rules.resources.{name}]\n" for name in ("night", "briefing", *"abcdefghijk"))
    enemy = "enemy = true\nhealth = 5\nspeed = 1\nweapon = { damage = 5, range = 1, reload = 1 }\n"
    enemies = "".join(f"[rules.units.e{n}]\n{enemy}" for n in range(30))
    edit(window, DELL + resources + enemies)
    for buttons, count in ((["Level"], 21), (["Start at…"], 17), (["Raids", "Add"], 4)):
        for button in buttons:
            window.press_button(button)
        window.frames()
        assert len(window.menu.fields) == count and window.shell.gui.area.contains(window.menu.place)
        if count != 4:
            window.press_button("Cancel")
    fill_in(window, units="{ e29 = 2 }")
    assert window.world.level.raids[0].units == {"e29": 2}


@pytest.mark.parametrize("name", [name for name in OVERLAYS if name != "Tower cover"])
def test_each_overlay_shows_on_snow(frost, name):
    look_at(frost, (9, 14))
    before = frost.picture()[70:380, 230:760].astype(int)
    frost.press_button(name)
    assert (abs(frost.picture()[70:380, 230:760] - before) > 40).any(axis=2).sum() > 300


def test_new_land_is_of_the_commonest_open_ground(frost):
    frost.press_button("Resize")
    fill_in(frost, width="30", height="22")
    assert {frost.world.terrain.ground_at(tile).name for tile in ((29, 0), (0, 21), (29, 21))} == {"snow"}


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


def test_a_copy_inside_the_pack_is_the_same_text(frost):
    save_as(frost, "frost/three")
    assert Path("frost/three.toml").read_text() == ONE.read_text()


def test_a_mistake_in_the_levels_own_rules_is_carried_along(window):
    example_pack()
    edit(window, DELL + '[rules.buildings.mine]\nhealth = "lots"  # mend\n', Path("frost/dell.toml"))
    save_as(window, "alone.toml")
    rewrite(window, Path("alone.toml"), '"lots"  # mend', "7")
    assert (window.world.rules.buildings["mine"].health, window.world.rules.buildings["mine"].workers) == (7, 2)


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


def test_open_lists_the_packs_levels_and_takes_a_packs_path(frost):
    frost.press_button("Open")
    names = [choice.name for choice in frost.menu.choices]
    assert names[:3] == ["one.toml", "two.toml", "1-first-steps.toml"]
    fill_in(frost, file=str(zipped("frost", "other.zip")))
    frost.press_button("Open")
    frost.press_button("two.toml")
    assert frost.navigator.level_path.parts[-2:] == ("other.zip", "two.toml")
