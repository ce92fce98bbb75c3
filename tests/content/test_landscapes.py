"""Landscapes, from a pack's file to a level, its saves and its copies."""

import shutil
import zipfile
from pathlib import Path

import pytest

from game.content import InputError, load_level
from game.content.opening import open_draft
from game.content.packs.finding import pack_at
from game.content.packs.pack import built_in_pack
from game.editor.open_level import OpenLevel
from game.record.opening import open_game
from game.scene.art import Art
from game.scene.pack_art import art_for, load_art
from game.sim.hashing import world_hash
from game.sim.world import World
from tests.content.tiled.maps import tmx
from tests.editor.forms.steps import choose
from tests.editor.steps import edit, example_pack, rewrite, text_of
from tests.support.levels import DELL, DELL_PATH
from tests.support.packs import snow_level, write_pack

MOOR = """\
[moor]
base = "marsh"
day = { sky = "rust" }
colours.grass = "#102030"
grounds.forest.litter = ["mine"]
grounds.snow.scenery = []
"""


def pack_with(landscapes, changes=None):
    return write_pack(changes={"landscapes.toml": landscapes} | (changes or {}))


def moor_pack():
    return pack_with(MOOR, {"one.toml": 'landscape = "Moor"\n' + snow_level("One")})


def test_a_landscape_has_all_of_its_base_that_it_doesnt_change():
    art = load_art(pack_at(pack_with(MOOR)).rules)
    moor, marsh = art.landscape("moor"), art.landscape("marsh")
    assert (moor.label, moor.day.sky, moor.day.sun, moor.night) == ("Moor", 0xFF0000, marsh.day.sun, marsh.night)
    assert moor.colours == {**marsh.colours, "grass": 0x102030}
    assert (moor.grounds["forest"].litter, moor.grounds["snow"].scenery) == (("mine",), ())
    assert (moor.grounds["forest"].scenery, moor.weather) == (marsh.grounds["forest"].scenery, marsh.weather)


def test_a_pack_changes_keys_of_its_bases_landscape_and_may_name_a_base_that_comes_later():
    text = '[fen]\nbase = "marsh"\n[MARSH]\nweather = []\noutskirts.rise = 7\n[bare]\n'
    landscapes, built_in = pack_at(pack_with(text)).landscapes, built_in_pack().landscapes
    assert [(landscapes[name].weather, landscapes[name].outskirts.rise) for name in ("marsh", "fen")] == [((), 7)] * 2
    assert (landscapes["marsh"].label, landscapes["marsh"].colours) == ("Autumn marsh", built_in["marsh"].colours)
    assert (landscapes["bare"].day, landscapes["bare"].grounds) == (built_in["meadow"].day, {})


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('base = "mars"', 'unknown base "mars". Did you mean "marsh"?'),
        ('base = "moor"', "in a circle: moor > moor"),
        ('base = "b"\n[b]\nbase = "moor"', "in a circle: moor > b > moor"),
        ('colours.gras = "#ffffff"', 'unknown colour "gras". Did you mean "grass"?'),
        ('colours.grass = "#fff"', '"#fff"'),
        ('day.sun = "rusty"', 'Did you mean "rust"?'),
        ('grounds.forrest.litter = ["oak"]', 'unknown ground "forrest". Did you mean "forest"?'),
        ('grounds.forest.scenery = ["oak", "pinne"]', 'unknown model "pinne". Did you mean "pine"?'),
        ("grounds.grass.litter_percent = 301", "from 0 to 300"),
        ('outskirts.ground = "snwo"', 'Did you mean "snow"?'),
        ('outskirts.landmark = ["oak"]', 'Did you mean "landmarks"?'),
        ('weather = [{ kind = "snov", colours = ["rust"] }]', 'Did you mean "snow"?'),
        ('weather = [{ kind = "snow" }]', "weather needs a colour"),
        ('weather = [{ kind = "snow", colours = ["#12"] }]', 'unknown colour "#12"'),
        ("".join(f"[n{n}]\n" for n in range(32)), "33 landscapes, and the limit is 32"),
    ],
)
def test_check_names_the_place_and_the_cause_of_a_mistake(cli, line, words):
    status, output, _ = cli("check", pack_with(f"[moor]\n{line}\n"))
    assert status == 1 and words in output and output.count("\n") == 1
    assert output.startswith(f"{Path('frost/landscapes.toml')}:{line.strip().count(chr(10)) + 2}:")


def test_check_finds_a_misnamed_file(cli):
    assert "Call it landscapes.toml" in cli("check", write_pack(changes={"landscape.toml": MOOR}))[1]


def test_a_level_names_a_known_landscape_and_no_hash_follows_it():
    DELL_PATH.write_text(DELL)
    plain = load_level(DELL_PATH)
    DELL_PATH.write_text('landscape = "canyon"\n' + DELL)
    chosen = load_level(DELL_PATH)
    assert (plain.landscape, chosen.landscape) == ("meadow", "canyon")
    assert world_hash(World.start(plain)) == world_hash(World.start(chosen))
    DELL_PATH.write_text('landscape = "canion"\n' + DELL)
    with pytest.raises(InputError, match=r'dell.toml:1:13: unknown landscape "canion". Did you mean "canyon"'):
        load_level(DELL_PATH)


def test_a_save_and_a_replay_keep_it_and_outlive_its_pack(cli):
    Path("a.txt").write_text("save a.save\n")
    assert cli("run", moor_pack(), "a.txt", "--replay", "a.replay")[0] == 0
    level = open_game(Path("a.save")).world.level
    assert art_for(level.rules).art.landscape(level.landscape).name == "moor"
    Path("frost/rules.toml").write_text("broken")
    assert art_for(level.rules).art.landscape(level.landscape).name == "moor"
    shutil.rmtree("frost")
    level = open_game(Path("a.save")).world.level
    assert (level.landscape, art_for(level.rules).art.landscape(level.landscape).name) == ("moor", "meadow")
    assert cli("replay", "a.replay", "--verify")[0] == 0
    assert OpenLevel.of_level(level).draft.sound_level().landscape == "meadow"


def test_art_without_a_pack_has_a_landscape(art):
    assert Art(art.palette, {"oak": art.figure("oak").model}).landscape("marsh").name == "meadow"


def test_the_default_leaves_colours_and_scenery_to_a_packs_palette_and_rules():
    meadow = pack_at(write_pack(changes={"palette.toml": 'rust = "#ff0000"\nsky_top = "#010203"'})).landscapes["meadow"]
    assert (meadow.colours, meadow.day.sky) == ({}, 0x010203)
    assert {growth.scenery for growth in meadow.grounds.values()} == {None}


def test_a_zip_holds_its_landscapes_and_their_imported_models(cli):
    pack_with('[moor]\noutskirts.landmarks = ["tor"]', {"models/tor.obj": "v 0 0 0\nv 1 0 0\nv 0 1 1\nf 1 2 3\n"})
    assert cli("pack", "zip", "frost", "frost.zip")[0] == 0
    assert "frost/landscapes.toml" in zipfile.ZipFile("frost.zip").namelist()
    art = load_art(pack_at(Path("frost.zip")).rules)
    assert art.landscape("moor").outskirts.landmarks == ("tor",) and art.figure("tor").model.imported


@pytest.mark.parametrize("name", ["copy.toml", "copy.tmx"])
def test_a_copy_outside_the_pack_has_the_nearest_base(cli, name):
    status, _, said = cli("convert", moor_pack() / "one.toml", name)
    assert (status, load_level(name).landscape) == (0, "marsh") and '"moor" stays behind' in said


def test_it_goes_to_tiled_and_back(cli):
    assert cli("new", "a.toml", "--size", "16x16", "--landscape", "Canyon")[0] == 0
    assert [cli("convert", *pair)[0] for pair in (("a.toml", "b.tmj"), ("b.tmj", "c.toml"))] == [0, 0]
    assert (load_level("c.toml").landscape, load_level("c.toml").source["format"]) == ("canyon", 2)


def test_new_refuses_an_unknown_landscape(cli):
    status, _, said = cli("new", "a.toml", "--landscape", "mars")
    assert status == 2 and 'Did you mean "marsh"?' in said and not Path("a.toml").exists()


def test_a_side_file_chooses_for_a_map_that_was_made_for_another_game():
    path = tmx('<properties><property name="landscape" value="lunar"/></properties>')
    assert load_level(path).landscape == "meadow" and '"landscape"' in open_draft(path).imported.summary
    path.with_suffix(".tilehold.toml").write_text('landscape = "mountain"')
    assert load_level(path).landscape == "mountain"
    path.with_suffix(".tilehold.toml").write_text('landscape = "mountin"')
    with pytest.raises(InputError, match=r'tilehold.toml:1:13: .*Did you mean "mountain"'):
        load_level(path)


@pytest.mark.long
def test_the_editor_offers_the_packs_landscapes_and_keeps_what_was_typed(window):
    green = edit(window, DELL).picture()[250:350, 450:650].mean(axis=(0, 1))
    window.press_button("Level")
    window.press_button("Level: name")
    window.key("ctrl+a")
    window.type("Drifts")
    choose(window, "Level: landscape", "Snowy mountain")
    window.frames()
    assert window.picture()[250:350, 450:650].mean(axis=(0, 1))[2] > green[2] + 40
    assert (window.world.level.name, window.world.level.landscape) == ("Drifts", "mountain")
    assert 'landscape = "mountain"' in text_of(window)
    window.key("ctrl+z")
    assert window.world.level.landscape == "meadow"


@pytest.mark.long
def test_a_changed_file_is_taken_up_and_a_broken_one_leaves_the_last(window):
    file = example_pack() / "landscapes.toml"
    edit(window, path=file.with_name("one.toml"))
    rewrite(window, file, "rise = 6", "rise = 9")
    assert window.shell.graphics.art.landscape("first_snow").outskirts.rise == 9
    rewrite(window, file, "rise = 9", "rise = 99")
    assert "landscapes.toml:" in window.shell.notices.broken_files["art"][0]
    assert window.shell.graphics.art.landscape("first_snow").outskirts.rise == 9
    rewrite(window, file, "rise = 99 }", "rise = 3 }\n[thaw]")
    window.press_button("Level")
    choose(window, "Level: landscape", "Thaw")
    assert (window.world.level.landscape, window.shell.notices.broken_files) == ("thaw", {})


def test_the_built_in_levels_show_every_landscape():
    classic, frontier = (built_in_pack(name) for name in ("classic", "frontier"))
    assert {load_level(path).landscape for path in classic.levels} == set(classic.landscapes)
    assert {load_level(path).landscape for path in frontier.levels} == set(frontier.landscapes)


def test_the_built_in_models_are_light_enough_to_plant_by_the_thousand(art):
    for landscape in art.landscapes.values():
        limits = dict.fromkeys(landscape.models, 46) | dict.fromkeys(landscape.outskirts.landmarks, 120)
        limits |= {name: 12 for growth in landscape.grounds.values() for name in growth.litter}
        for name, limit in (limits | dict.fromkeys(("pine", "oak", "birch", "boulder", "crag"), 46)).items():
            forms = art.figure(name), *art.figure(name).variants
            assert max(art.face_counts[list(form.meshes)].sum() for form in forms) <= limit, name
