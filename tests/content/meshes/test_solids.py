from pathlib import Path

import numpy as np
import pytest

from game.base.folders import data_folder
from game.base.problems import InputError
from game.content.meshes import solid_cache
from game.content.meshes.solid_file import read_solids
from game.content.meshes.solids import normals
from game.content.packs.pack import built_in_pack
from game.content.toml.document import Document
from tests.support.solids import load_model

PALETTE = {"white": 0xFFFFFF, "red": 0xFF0000}
CUBE = 'shape = "box", size = [1, 1, 1]'


def part(name, *solids, more="", colour="white"):
    listed = ", ".join(f'{{ {solid}, colour = "{colour}" }}' for solid in solids)
    return f"[parts.{name}]\n{more}\nsolids = [{listed}]\n"


def model(text):
    return read_solids(Document.parse("model.toml", text), PALETTE)


def mesh(*solids):
    return model(part("body", *solids)).parts[0].mesh


@pytest.mark.parametrize(
    ("solid", "volume"),
    [
        ('shape = "box", bevel = 0.25', 0.875),
        ('shape = "box", point = 0.3', 0.8),
        ('shape = "box", rows = 3', 1),
        ('shape = "box", at = [2, 0, 0], mirror = "x"', 2),
        ('shape = "arch", sides = 5', 0.75),
        ('shape = "gable", thickness = 0.2', 0.6),
    ],
)
def test_shapes_face_outwards_and_cover_what_they_should(solid, volume):
    triangles = mesh(f"{solid}, size = [1, 1, 1]").triangles
    assert (normals(triangles)[:, 1] / 2 * triangles[:, :, 1].mean(axis=1)).sum() == pytest.approx(volume)


def test_buried_faces_and_the_back_of_a_window_are_left_out():
    assert len(mesh(CUBE, 'shape = "ball", at = [0, 0.2, 0], size = [0.5, 0.5, 0.5]').faces) == 10
    assert len(mesh(CUBE, 'shape = "box", at = [0, 0.2, 0.51], size = [0.3, 0.3, 0]').faces) == 12
    assert len(mesh(CUBE, 'shape = "box", at = [0, 1, 0], size = [0.3, 0.3, 0]').faces) == 14


@pytest.mark.parametrize(("more", "left"), [("", 0), ('shown = "crewed"', 10), ('motion = "aim"', 10)])
def test_only_what_is_always_there_buries_another_part(more, left):
    inner = part("inner", 'shape = "box", at = [0, 0.2, 0], size = [0.5, 0.5, 0.5]')
    assert len(model(inner + part("outer", CUBE, more=more)).parts[0].mesh.faces) == left


def test_a_wall_is_darker_under_an_eave_and_a_window_is_not():
    def colour_of_the_wall(glows, *more):
        made = mesh(f'shape = "box", size = [2, 0.3, 2], glows = {glows}', *more)
        (colour,) = set(made.colours[np.isclose(made.triangles[:, :, 0], 1).all(axis=1)].tolist())
        return colour

    eave = 'shape = "box", at = [0, 0.3, 0], size = [3, 0.3, 3]'
    assert colour_of_the_wall("false", eave) < 0xF00000
    assert colour_of_the_wall("false") == colour_of_the_wall("true", eave) == 0xFFFFFF


def test_every_form_comes_in_every_colour_scheme():
    made = model(
        'chimney = [0, 1, 0]\n[colours]\npaint = ["red", "#0000ff"]\n'
        + part("post", CUBE + ", at = [5, 0, 0]")
        + part("low", CUBE, more='variant = "low"', colour="paint")
        + part("tall", 'shape = "box", size = [1, 2, 1]', more='variant = "tall"\nchimney = [0, 2, 0]', colour="paint")
    )
    found = [
        (len(each.parts), each.parts[1].mesh.triangles.max(), each.chimney[1], each.parts[1].mesh.colours[0])
        for each in (made, *made.variants)
    ]
    assert found == [(2, 1, 1, 0xFF0000), (2, 1, 1, 0xFF), (2, 2, 2, 0xFF0000), (2, 2, 2, 0xFF)]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[colours]\npaint = ["redd"]\n' + part("a", CUBE), 'unknown colour "redd".*red'),
        ("[colours]\npaint = []\n" + part("a", CUBE), "lists no colours"),
        (part("a", CUBE, more="around = { south = true }"), "around is for a part with shown"),
        (part("a", CUBE, more='shown = "joined"\naround = { sooth = true }'), "unknown key.*south"),
        (part("a", CUBE + ', mirror = "y"'), "unknown mirror"),
        ("".join(part(name, CUBE, more=f'variant = "{name}"') for name in "abcdefghi"), "9 variants"),
    ],
)
def test_mistakes_are_named(text, words):
    with pytest.raises(InputError, match=words):
        model(text)


def test_a_kept_model_is_the_same_and_is_made_again_when_damaged_or_recoloured(monkeypatch):
    monkeypatch.setattr(solid_cache, "cache_folder", lambda: Path("kept"))
    palette = built_in_pack().palette

    def facts(colours):
        wall = load_model(data_folder("assets") / "models" / "wall.toml", colours)
        return [
            (each.joins, part.around, part.shown, form.triangles.tolist(), form.colours.tolist(), form.glows.tolist())
            for each in (wall, *wall.variants)
            for part in each.parts
            for form in (part.mesh, *part.coarser)
        ]

    made = facts(palette)
    (file,) = Path("kept").iterdir()
    written = file.stat().st_mtime_ns
    assert facts(palette) == facts({**palette, "grass": 0}) == made and file.stat().st_mtime_ns == written
    file.write_bytes(file.read_bytes()[:-900] + bytes(900))
    assert facts(palette) == made != facts({**palette, "stone": 0})
