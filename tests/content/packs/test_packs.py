import io
import json
import shutil
import stat
import wave
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.api import Game
from game.base import zips
from game.base.folders import user_folder
from game.content import load_level
from game.content.packs.art_files import SOUND_NAMES
from game.shell.sound import RECIPES
from tests.support.packs import FROST, FROST_RULES, MANIFEST, MINE, snow_level, write_pack, write_zip


def state(cli, *words):
    status, out, err = cli("info", *words, "--json")
    assert status == 0, err
    return json.loads(out)


def silence(seconds):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, 22050, 0, "NONE", ""))
        file.writeframes(bytes(2 * 22050 * seconds))
    return data.getvalue()


def refusal(cli, *words):
    status, _, err = cli(*words)
    assert status == 2
    return err


def reds(cli, *words):
    status, _, err = cli("render", *words, "-o", "out.png", "--size", "200x200", "--look-at", "4,2")
    assert status == 0, err
    red, green, _ = np.moveaxis(np.asarray(Image.open("out.png")).astype(int), -1, 0)
    return int(((red > 120) & (green < 20)).sum()), err


@pytest.mark.long
@pytest.mark.parametrize("prefix", ["", "frost/", "My Documents/Fröst 2/", "frost\\"])
def test_a_zip_made_by_hand_is_the_same_game_as_its_folder(cli, prefix):
    write_pack()
    write_zip(prefix=prefix, changes={".DS_Store": "x", "__MACOSX/frost/._pack.toml": "\0", "models/._mine.toml": "\0"})
    for level in ("one", "TWO.toml"):
        assert state(cli, "frost.zip", "--level", level) == state(cli, "frost", "--level", level)
    assert state(cli, "frost.zip") == state(cli, "frost/one.toml") == state(cli, "frost/pack.toml")
    assert (state(cli, "frost.zip")["ground"]["snow"], state(cli, "frost", "--level", "two")["name"]) == (30, "Two")
    assert reds(cli, "frost.zip") == reds(cli, "frost") and reds(cli, "frost")[0] > 500


def test_a_level_knows_its_pack_from_any_folder_and_in_any_case(cli, monkeypatch):
    manifest = 'levels = ["Levels\\\\Three.toml"]'
    write_pack(changes={"pack.toml": manifest, "levels/three.toml": snow_level("Three"), "draft.toml": snow_level("D")})
    assert Game.open("frost", level="three").state()["name"] == load_level("frost").name == "Three"
    monkeypatch.chdir("frost/levels")
    assert [state(cli, name)["pack"] for name in ("three.toml", "..", "../draft.toml")] == ["frost"] * 3


def test_a_loose_level_is_classic_unless_it_names_a_pack(cli):
    Path("a.toml").write_text(snow_level("A"))
    assert 'unknown character "*"' in refusal(cli, "info", "a.toml")
    Path("a.toml").write_text('pack = "frost"\n' + snow_level("A"))
    assert 'a.toml:1:8: no pack called "frost" is built in or installed' in refusal(cli, "info", "a.toml")
    cli("pack", "install", write_zip())
    assert state(cli, "a.toml")["stock"]["coal"] == 0
    Path("b.toml").write_text('pack = "frontier"\n[map]\nground = "."')
    assert state(cli, "b.toml")["pack"] == "frontier"


@pytest.mark.parametrize(
    ("changes", "place", "cause"),
    [
        ({"pack.toml": MANIFEST.replace("two", "twoo")}, "pack.toml:3:23", 'Did you mean "two.toml"'),
        ({"pack.toml": MANIFEST.replace("two", "one")}, "pack.toml:3:23", "two levels are called"),
        ({"pack.toml": MANIFEST.replace("two", "../two")}, "pack.toml:3:23", "outside the pack"),
        ({"pack.toml": MANIFEST.replace("two", "/etc/two")}, "pack.toml:3:23", "outside the pack"),
        ({"pack.toml": MANIFEST.replace("two", "rules")}, "pack.toml:3:23", "neither a level"),
        ({"pack.toml": MANIFEST.replace("classic", "clasic")}, "pack.toml:2:8", 'Did you mean "classic"'),
        ({"pack.toml": MANIFEST.replace("classic", "frost")}, "pack.toml:2:8", "circle: frost > frost"),
        ({"pack.toml": MANIFEST.replace("Frost", "Classic")}, "pack.toml:1:8", "built-in pack"),
        ({"pack.toml": 'name = "A"'}, "pack.toml:1:1", "needs a level"),
        ({"pack.toml": MANIFEST + "format = 2"}, "pack.toml:4:10", "Update Tilehold"),
        ({"rules.toml": FROST_RULES.replace("coal = 3", "cole = 3")}, "rules.toml:13:12", 'Did you mean "coal"'),
        ({"rules.toml": FROST_RULES.replace('"*"', '"~"')}, "rules.toml:5:10", "already means water"),
        ({"rules.toml": FROST_RULES.replace('"*"', '"**"')}, "rules.toml:5:10", "one character"),
        ({"rules.toml": FROST_RULES.replace("#eef", "eef")}, "rules.toml:7:10", '"#80a040"'),
        ({"rules.toml": FROST_RULES + "[resources.people]"}, "rules.toml:15:1", "can't name a resource"),
        ({"palette.toml": 'rust = "red"'}, "palette.toml:1:8", "must be a colour"),
        ({"models/mine.toml": MINE.replace("box", "bax")}, "models/mine.toml:2:21", 'Did you mean "box"'),
        ({"one.toml": snow_level("One").replace("hero", "heor")}, "one.toml:4:19", 'Did you mean "hero"'),
    ],
)
@pytest.mark.parametrize("write", [write_pack, write_zip])
def test_a_mistake_names_the_file_in_the_pack_its_line_and_the_cause(cli, write, changes, place, cause):
    path = write(changes=changes)
    err = refusal(cli, "render", path, "-o", "a.png")
    assert f"{path}/{place}: " in err and cause in err
    assert cause in refusal(cli, "pack", "install", path)
    assert not list(user_folder("packs").glob("*"))


@pytest.mark.parametrize("name", ["../evil.toml", "/tmp/evil.toml", "C:\\evil.toml", "a\\..\\..\\evil.toml"])
def test_a_zip_with_a_name_that_leads_out_is_refused(cli, name):
    assert "outside it" in refusal(cli, "pack", "install", write_zip(changes={name: "x"}))


def test_links_that_lead_out_are_refused(cli):
    Path("secret.toml").write_text(MINE)
    write_pack(changes={"models/mine.toml": None, "models/other.toml": MINE})
    Path("frost/models/mine.toml").symlink_to(Path("secret.toml").resolve())
    assert "link to a file outside" in refusal(cli, "render", "frost", "-o", "a.png")
    assert cli("pack", "zip", "frost", "out.zip")[0] and not Path("out.zip").exists()
    with zipfile.ZipFile(write_zip(), "a") as file:
        link = zipfile.ZipInfo("models/link.toml")
        link.external_attr = (stat.S_IFLNK | 0o777) << 16
        file.writestr(link, "../../secret.toml")
    assert "is a link" in refusal(cli, "info", "frost.zip")


def test_a_zip_past_a_limit_or_damaged_is_refused(cli, monkeypatch):
    write_zip("many.zip", {f"notes/{number}": "" for number in range(zips.MAX_FILES)})
    assert "limit of 5,000 files" in refusal(cli, "info", "many.zip")
    monkeypatch.setattr(zips, "MAX_UNPACKED_BYTES", 2**20)
    assert "unpacks to more than" in refusal(cli, "info", write_zip("bomb.zip", {"zeros": "0" * 2**20}))
    Path("cut.zip").write_bytes(write_zip().read_bytes()[:-30])
    assert "damaged or cut off" in refusal(cli, "info", "cut.zip")
    assert "holds no pack.toml" in refusal(cli, "info", write_zip("none.zip", {"pack.toml": None}))
    with zipfile.ZipFile(write_zip(), "a", zipfile.ZIP_BZIP2) as file:
        file.writestr("notes", "x")
    assert "Deflate" in refusal(cli, "info", "frost.zip")


@pytest.mark.long
def test_a_pack_stands_on_an_installed_one_but_not_in_a_circle_or_without_end(cli):
    cli("pack", "install", write_zip())
    bare = dict.fromkeys(("rules.toml", "palette.toml", "models/mine.toml"))
    write_pack("thaw", bare | {"pack.toml": 'base = "Frost"\nlevels = ["one.toml"]'})
    assert reds(cli, "thaw")[0] > 500
    assert "They need its base too" in cli("pack", "zip", "thaw", "thaw.zip")[2]
    for number in range(10):
        write_pack(user_folder("packs") / f"p{number}", {"pack.toml": f'base = "p{number + 1}"\nlevels = ["one.toml"]'})
    assert "limit of 8 bases" in refusal(cli, "info", "p0")
    write_pack(user_folder("packs") / "p2", {"pack.toml": 'base = "p0"\nlevels = ["one.toml"]'})
    assert "circle: p0 > p1 > p2 > p0" in refusal(cli, "info", "p0")
    status, out, err = cli("pack", "list", "--json")
    assert (status, [pack["id"] for pack in json.loads(out)]) == (0, ["classic", "frontier", "frost"])
    assert "broken" in err


def test_zipping_takes_what_is_needed_and_installing_keeps_what_it_replaces(cli):
    write_pack(changes={"notes.txt": "private", "README.md": "Hello", "old.save": "x"})
    assert cli("pack", "zip", "frost", "frost/out.zip")[0] == 0
    assert {name.removeprefix("frost/") for name in zipfile.ZipFile("frost/out.zip").namelist()} == {
        *FROST,
        "README.md",
    }
    assert cli("pack", "install", "frost/out.zip")[0] == cli("pack", "install", "frost/out.zip")[0] == 0
    assert not user_folder("replaced-packs").exists()
    cli("pack", "install", write_zip("frost (1).zip", {"one.toml": snow_level("New")}))
    shutil.rmtree("frost")
    assert json.loads(cli("pack", "list", "--json")[1])[2:] == [
        {"id": "frost", "name": "Frost", "levels": ["one", "two"]}
    ]
    assert [state(cli, name)["name"] for name in ("frost", *user_folder("replaced-packs").iterdir())] == ["New", "One"]


def test_nothing_is_written_over_or_from_a_broken_pack(cli):
    write_pack(changes={"two.toml": "[map]"})
    assert (cli("pack", "zip", "frost", "out.zip")[0], Path("out.zip").exists()) == (1, False)
    assert "isn't an empty folder" in refusal(cli, "pack", "new", "frost")
    with zipfile.ZipFile("photos.zip", "w") as file:
        file.writestr("a.jpg", "x")
    assert "is not a zipped pack" in refusal(cli, "pack", "zip", write_pack("good"), "photos.zip")


@pytest.mark.long
def test_a_save_and_a_replay_play_after_their_pack_has_changed_or_gone(cli):
    Path("a.txt").write_text("build mine 5,4\nsave a.save\nend-day\nwait dawn\nexpect coal 6")
    assert cli("run", write_pack(), "a.txt", "--replay", "a.replay")[0] == 0
    before, whole = state(cli, "a.save"), reds(cli, "a.save")
    assert whole[0] > 500 and not whole[1]
    Path("frost/models/mine.toml").unlink()
    Path("frost/rules.toml").write_text("")
    assert "missing models: mine" in reds(cli, "a.save")[1]
    Path("frost/palette.toml").write_text("broken")
    assert "can't be read, so stand-ins" in reds(cli, "a.save")[1]
    shutil.rmtree("frost")
    assert reds(cli, "a.save")[0] == 0 and "Frost is not installed" in reds(cli, "a.save")[1]
    assert state(cli, "a.save") == before and cli("replay", "a.replay", "--verify")[0] == 0
    cli("pack", "install", write_zip())
    assert reds(cli, "a.save") == whole


@pytest.mark.long
def test_a_dropped_zip_is_installed_and_its_levels_follow_each_other_with_their_own_progress(window):
    window.shell.settings.won.append("one")  # a loose level's
    window.navigator.title()
    window.drop(write_zip())
    assert [tab.name for tab in window.menu.tabs][1:] == ["Classic  0/8", "Frost  0/2"]
    window.press_button("One")
    for onward in ("Next level", "Campaign map"):
        window.key("n")
        window.wait(0.5)
        window.hover((1, 1))
        window.press_button(onward)
    window.navigator.show_menu("levels")
    window.frames()
    assert [choice.name for choice in window.menu.choices] == ["One (won)", "Two (won)"]
    assert window.shell.settings.won == ["one", "frost/one", "frost/two"]
    window.press_button("Classic  0/8")
    assert window.menu.choices[0].name == "First Steps"


@pytest.mark.long
def test_a_dropped_level_or_folder_is_played_and_anything_else_is_explained(window):
    window.navigator.title()
    for path, name in ((write_pack(), "One"), (Path("frost/two.toml"), "Two")):
        window.drop(path)
        assert window.world.level.name == name
    window.drop(write_zip(changes={"two.toml": "[map"}))
    assert "frost.zip/two.toml:1" in window.messages[-1] and window.world.level.name == "Two"


@pytest.mark.long
def test_a_packs_new_model_and_sound_are_taken_up_while_playing(window):
    window.navigator.open(write_pack(changes={"models/mine.toml": None}) / "one.toml")
    window.frames()
    assert "missing models: mine" in window.messages[0]
    write_pack(
        changes={"sounds/place.wav": silence(3), "sounds/hit.ogg": "x"} | dict.fromkeys(("one.toml", "rules.toml"))
    )
    window.wait(0.75)
    i, j = window.pixel((4, 2), 0.6)
    assert window.picture()[j, i].tolist()[1:] < [20, 20]
    assert round(window.shell.sounds.sound("place").get_length()) == 3
    assert any("hit.ogg: is not a WAV" in text for text in window.messages)
    assert set(RECIPES) == set(SOUND_NAMES)


def with_trigger(action):
    return snow_level("One") + f'[[triggers]]\nwhen = {{ kind = "night" }}\ndo = [{action}]\n'


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rules.toml": None, "rules.toml.txt": FROST_RULES}, "rules.toml.txt: isn't read under this name"),
        ({"pack.toml": MANIFEST.replace("two.toml", "two")}, 'Did you mean "two.toml"'),
        ({"sound/hit.wav": "RIFF"}, "Call its folder sounds"),
        ({"one.toml": snow_level("One") + 'briefing = "Hello"'}, "Move it to the top"),
        ({"one.toml": with_trigger('{ kind = "say",\n text = "Hi" }')}, "TOML can't wrap one"),
        ({"one.toml": with_trigger('{ kind = "say", text = "Hi", portrait = "a.png" }')}, 'portrait = "jo"'),
        ({"one.toml": with_trigger('{ kind = "sound", sound = "gong" }')}, 'no sound "gong"'),
        ({"one.toml": with_trigger('{ kind = "raid", from = [7, 0], units = { guard = 1 } }')}, "lack enemy = true"),
        (
            {
                "one.toml": with_trigger('{ kind = "say", text = "Hi", speaker = "Samirra" }').replace(
                    '"hero"', '"hero", name = "Samira"'
                )
            },
            'Did you mean "Samira"',
        ),
        (
            {
                "one.toml": with_trigger('{ kind = "ground", at = [4, 2], ground = "water" }').replace(
                    '"mine"', '"mine", name = "Pit"'
                )
            },
            "destroys Pit",
        ),
    ],
)
def test_check_explains_a_designers_usual_slips(cli, changes, words):
    _, out, err = cli("check", write_pack(changes=changes))
    assert words in out + err


def test_a_mistake_in_a_tiled_scenario_keeps_the_pack_from_being_zipped(cli):
    write_pack(changes={"one.toml": with_trigger('{ kind = "spawn", unit = "archer", at = [1, 1] }')})
    cli("convert", "frost/one.toml", "frost/map.tmx")
    Path("frost/pack.toml").write_text(MANIFEST.replace("one.toml", "map.tmx"))
    assert cli("pack", "zip", "frost", "out.zip")[0] == 0
    Path("frost/map.tmx").write_text(Path("frost/map.tmx").read_text().replace("archer", "arhcer"))
    assert (cli("pack", "zip", "frost", "out.zip")[0], cli("info", "frost")[0]) == (1, 0)


@pytest.mark.long
def test_a_save_keeps_its_packs_colours_and_takes_up_its_art_when_it_is_installed_again(cli, window):
    Path("a.txt").write_text("save a.save")
    cli("run", write_pack(changes={"rules.toml": FROST_RULES.replace('"#eef3f8"', '"rust"')}), "a.txt")
    shutil.rmtree("frost")
    window.drop("a.save")
    i, j = window.pixel((6, 4))
    assert window.picture()[j, i].tolist()[1] < 20 and not window.shell.graphics.art.has_model("mine")
    cli("pack", "install", write_zip())
    window.wait(0.75)
    assert window.shell.graphics.art.has_model("mine")


def test_a_trigger_plays_the_packs_own_sound(cli, window):
    write_pack(
        changes={"one.toml": with_trigger('{ kind = "sound", sound = "Horn.wav" }'), "sounds/horn.wav": silence(1)}
    )
    assert cli("check", "frost")[:2] == (0, "")
    window.drop("frost")
    window.key("n")
    assert "horn" in window.shell.sounds.started
