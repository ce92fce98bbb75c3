import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support.model_files import figure, image_bytes
from tests.support.model_packs import box, reds
from tests.support.outside import outside_data
from tests.support.packs import write_pack


def test_it_describes_a_file_before_any_fitting(cli):
    Path("a.glb").write_bytes(box((2, 3, 4), translation=[10, 0, 0]))
    facts = {"triangles": 12, "area": 52, "low": [9, 0, -2], "high": [11, 3, 2], "clips": {}}
    assert json.loads(cli("model", "a.glb", "--json")[1]) == facts


def test_it_lists_nodes_and_the_clips_that_would_play_with_the_settings(cli):
    figure().write(Path("a.gltf"))
    Path("a.toml").write_text('hide = "Sword"\nclips = { attack = "" }')
    status, said, _ = cli("model", "a.toml")
    assert status == 0 and "Nodes: Body\nHidden nodes: Sword\n" in said and "Death (1 s)" in said
    assert "As a unit: idle = Idle, walk = Walk, attack = none, fall = Death" in said


@pytest.mark.parametrize("clip", ["Death", "death", "fall"])
def test_it_poses_a_model(cli, clip):
    figure().write(Path("a.glb"))
    assert json.loads(cli("model", "a.glb", "--json", "--clip", clip, "--at", 1)[1])["low"][2] == pytest.approx(-2)


@pytest.mark.parametrize("file", ["a.glb", "a.png", "frost/models/mine.toml"])
def test_it_draws_each_kind_of_model(cli, file):
    write_pack()
    Path("a.png").write_bytes(picture := image_bytes([[(255, 0, 0, 255), (0, 255, 0, 255)]] * 2))
    Path("a.glb").write_bytes(box(image=picture))
    assert cli("model", file, "-o", "out.png")[0] == 0
    pixels = np.asarray(Image.open("out.png"))
    assert reds(pixels)[pixels[..., 3] > 0].mean() > 0.3 and pixels[0, 0, 3] == 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["gone.glb"], "there is no such file"),
        (["cut.glb"], "cut.glb: "),
        (["clear.png"], "wholly transparent"),
        (["a.glb", "--clip", "Wlak"], 'Did you mean "Walk"?'),
        (["a.glb", "--at", "1"], "--clip"),
        (["a.png", "-o", "a.png"], "this command reads it"),
    ],
)
def test_what_cant_be_used_is_refused_with_its_cause(cli, words, cause):
    Path("cut.glb").write_bytes(figure().write(Path("a.glb")).read_bytes()[:-40])
    Path("clear.png").write_bytes(image_bytes([[(0, 0, 0, 0)]]))
    Path("a.png").write_bytes(image_bytes())
    status, said, error = cli("model", *words)
    assert (status, said) == (2, "") and cause in error


@pytest.mark.long
def test_every_public_model_is_drawn_or_refused_by_name(cli):
    folder = outside_data("models")
    for each in json.loads((folder / "expected.json").read_text())["models"]:
        status, _, error = cli("model", folder / each["path"], "-o", "out.png")
        if status:
            assert "Draco" in error or "meshopt" in error
        else:
            assert np.asarray(Image.open("out.png"))[..., 3].mean() > 1, each["path"]
