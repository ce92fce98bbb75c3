"""Which file a model's name means, its settings, and what is said of mistakes."""

import json
from pathlib import Path

import numpy as np
import pytest

from game.base.problems import InputError
from game.content import load_level
from game.content.packs import imports
from game.content.packs.art_files import load_models
from game.content.packs.finding import pack_at
from game.scene.pack_art import load_art
from tests.support.model_files import figure, image_bytes
from tests.support.model_packs import MINE, box, figure_of, glb, model_pack, reds
from tests.support.packs import MINE as SOLIDS

TALL, LOW = box((1, 2, 1)), box((1, 0.5, 1))
BLUE_PICTURE = image_bytes([[(0, 0, 255, 255)]])


def findings(cli, pack="frost"):
    return [(each["file"], each["severity"], each["code"]) for each in json.loads(cli("check", pack, "--json")[1])]


@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"Mine.GLB": TALL}, "mine"),
        ({"Kit/Old Mine.glb": TALL}, "kit/old mine"),
        ({"Kit/GLB/Old Mine.glb": TALL, "Kit/Previews/Old Mine.png": BLUE_PICTURE}, "Old Mine"),
        ({"mine.glb": TALL, "kit/mine.glb": LOW}, "mine"),
        ({"a/mine.glb": LOW, "b/mine.glb": TALL}, "b/mine.glb"),
        ({"house.glb": TALL}, "house"),
        ({"pit.toml": 'file = "Kit\\\\MINE.glb"', "kit/mine.glb": TALL}, "pit"),
        ({"mine.toml": "scale = 1", "kit/mine.glb": TALL}, "mine"),
    ],
)
def test_a_name_finds_its_file(cli, files, name):
    assert figure_of(model_pack(files, f'{MINE}model = "{name}"')).high[1] == pytest.approx(3.84)
    assert findings(cli) == []


def test_a_name_that_two_folders_hold_is_reported_with_both(cli):
    model_pack({"a/mine.glb": LOW, "b/mine.glb": TALL})
    assert '"a/mine", "b/mine"' in cli("check", "frost")[1]


def test_a_texture_is_no_sprite_and_replaces_no_model(cli):
    pack = model_pack({"mine.glb": box(image="textures/House.png"), "Textures/house.png": BLUE_PICTURE})
    assert not figure_of(pack, "house").model.imported and findings(cli) == []
    assert set(figure_of(pack).model.parts[0].mesh.colours.tolist()) == {0x0000FF}


def test_solids_come_before_a_file_of_the_same_name_which_is_reported(cli):
    assert not figure_of(model_pack({"mine.toml": SOLIDS, "mine.glb": TALL})).model.imported
    assert findings(cli) == [("frost/models/mine.glb", "warning", "unused-file")]


def test_play_reads_only_what_is_used_and_check_reads_all(cli):
    model_pack({"mine.glb": TALL, "kit/broken.glb": b"glTF", "kit/mine.fbx": b"", "kit/License.txt": b""})
    assert cli("render", "frost", "-o", "out.png")[::2] == (0, "")
    assert findings(cli) == [("frost/models/kit/broken.glb", "error", "unreadable")]


def test_a_missing_image_is_a_warning_wherever_the_model_is_shown(cli):
    model_pack({"mine.glb": box(image="gone.png")})
    status, _, said = cli("render", "frost", "-o", "out.png")
    assert status == 0 and 'mine.glb: the image "gone.png" is missing' in said
    assert findings(cli) == [("frost/models/mine.glb", "warning", "missing-image")]


@pytest.mark.parametrize(
    "files",
    [{"mine.glb": box(image="../../secret.png")}, {"mine.toml": 'file = "../../secret.png"'}],
)
def test_a_model_reaches_no_file_outside_its_pack(cli, files):
    Path("secret.png").write_bytes(BLUE_PICTURE)
    status, _, said = cli("render", model_pack(files), "-o", "out.png")
    assert status == 2 and "outside the pack" in said


def test_a_zipped_pack_looks_the_same(cli):
    files = {"Kit/Mine.glb": box(image="textures/a.png"), "Kit/Textures/A.png": image_bytes()}
    assert cli("pack", "zip", model_pack(files, buildings=[("mine", (5, 5))]), "frost.zip")[0] == 0
    for pack in ("frost", "frost.zip"):
        assert cli("render", pack, "-o", f"{pack}.png", "--size", "200x200", "--look-at", "5,5")[::2] == (0, "")
    assert Path("frost.png").read_bytes() == Path("frost.zip.png").read_bytes()


@pytest.mark.long
def test_settings_scale_turn_hide_and_choose_clips():
    def guard(settings):
        return figure_of(model_pack({"guard.glb": glb(figure()), "guard.toml": settings}), "guard")

    plain = guard("")
    assert guard("scale = 2").high == pytest.approx(2 * plain.high)
    assert guard("turn = 90").high[[2, 1, 0]] == pytest.approx(np.abs([plain.high[0], plain.high[1], plain.low[2]]))
    assert len(guard('hide = ["sw*"]').model.parts[0].mesh.faces) == 12
    clips = guard('clips = { walk = "attack", idle = "" }').model.clips
    assert clips["walk"].seconds == 0.5 and "idle" not in clips
    assert guard("deck = 0.25").model.deck == 0.25


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ('hide = ["Swrod"]', 'the model has no node "Swrod". Did you mean "Sword"?'),
        ('hide = ["*"]', "this hides the whole model"),
        ('clips = { walk = "Wlak" }', 'the model has no clip "Wlak". Did you mean "Walk"?'),
        ('clips = { fall = "Tumble" }', "It has: Idle, Walk, Attack, Death."),
        ('clips = { wlak = "Walk" }', 'Did you mean "walk"?'),
        ("scael = 2", 'Did you mean "scale"?'),
        ('file = "gone.glb"', 'there is no file "gone.glb"'),
        ('file = "guard.toml"', "file must name a model"),
    ],
)
def test_a_mistake_in_the_settings_names_its_line(cli, settings, words):
    model_pack({"guard.glb": glb(figure()), "guard.toml": f"\n{settings}"})
    status, _, said = cli("render", "frost", "-o", "out.png")
    assert status == 2 and "guard.toml:2:" in said and words in said


@pytest.mark.parametrize(
    ("limit", "most", "words"),
    [("MAX_TRIANGLES", 10, "triangles"), ("MAX_TEXELS", 3, "pixels of texture"), ("MAX_POSED_VERTICES", 99, "frames")],
)
def test_a_pack_past_a_limit_is_refused(monkeypatch, limit, most, words):
    monkeypatch.setattr(imports, limit, most)
    with pytest.raises(InputError, match=f"past the limit of {most} .*{words}"):
        load_models(pack_at(model_pack({"guard.glb": glb(figure())})))


def test_only_a_model_whose_files_changed_is_imported_again():
    pack = model_pack({"mine.glb": TALL, "house.glb": TALL})
    mine, house = figure_of(pack).model, figure_of(pack, "house").model
    (pack / "models/house.glb").write_bytes(LOW)
    assert figure_of(pack).model is mine and figure_of(pack, "house").model is not house


@pytest.mark.long
def test_the_running_game_takes_up_a_new_model_its_texture_and_its_settings(window):
    def red_after(name, data):
        Path("frost/models/kit", name).write_bytes(data)
        window.wait(0.75)
        return reds(window.picture()).sum()

    window.drop(model_pack({"kit/other.glb": LOW}, buildings=[("mine", (11, 9))]) / "one.toml")
    window.navigator.play_draft()
    assert red_after("mine.glb", box(image="paint.png")) < 50
    small = red_after("Paint.png", image_bytes([[(255, 0, 0, 255)]]))
    assert red_after("mine.toml", b"scale = 1.5") > 1.5 * small > 2000
    assert red_after("mine.glb", b"glTF") > 1000 and "mine.glb" in window.shell.notices.broken_files["art"][0]
    assert red_after("mine.glb", box(colour=(0, 0, 1, 1))) < 50 and not window.shell.notices.broken_files


@pytest.mark.parametrize(
    ("name", "data", "words"),
    [
        ("models/gaurd.glb", box(), 'Did you mean "guard"?'),
        ("models/archer.jpg", b"", "a sprite must be a PNG"),
        ("tower.glb", box(), "Put it in the folder models"),
        ("models/house.toml", b"scale = 2", "house.toml:1:9: error: scale is a setting for a model file"),
        ("music/night.ogg", b"not audio", "is not an Ogg, WAV or MP3 file"),
    ],
    ids=range(5),
)
def test_check_names_the_usual_slips_in_dropping_a_file_in(cli, name, data, words):
    path = model_pack({"mine.glb": box()}) / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(data)
    assert words in cli("check", "frost")[1]


def test_a_model_that_only_a_portrait_names_is_loaded_and_zipped_with_a_picture_from_elsewhere(cli):
    speech = '[[triggers]]\nwhen = { kind = "night", night = 1 }\ndo = [{ kind = "say", text = "Hi", portrait = "jo" }]'
    pack = model_pack({"mine.glb": box(), "jo.toml": 'file = "../people/jo.glb"'}, more=speech)
    (pack / "people").mkdir()
    (pack / "people" / "jo.glb").write_bytes(box())
    assert cli("pack", "zip", pack, "out.zip")[0] == 0
    assert load_art(load_level("out.zip").rules).has_model("jo")
