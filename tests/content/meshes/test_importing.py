"""The steps from a model's file to what is drawn."""

from pathlib import Path

import numpy as np
import pytest

from game.content.looks import Use
from game.content.meshes.clips import chosen_clips
from game.content.meshes.hiding import shown_pieces
from game.content.meshes.importing import imported, plan
from game.content.meshes.model_file import beside
from game.content.meshes.opening import open_model
from game.content.meshes.source import Piece
from game.content.meshes.surfaces import faces_across
from tests.support.model_files import SQUARE, SQUARE_FACES, Gltf, image_bytes, vox_model, write_vox

PICTURE = image_bytes(np.repeat([[(255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 0)]], 4, axis=1))


def part_from(path):
    return imported(plan(open_model(path, None, beside), Use())).parts[0]


@pytest.mark.parametrize(
    ("role", "names", "chosen"),
    [
        ("unit", "Jump_Idle Idle Running_A Walking_Backwards Walking_A", {"idle": "Idle", "walk": "Walking_A"}),
        (
            "unit",
            "AnimalArmature|Idle AnimalArmature|Run",
            {"idle": "AnimalArmature|Idle", "walk": "AnimalArmature|Run"},
        ),
        ("unit", "Survey animation.model.walk", {"idle": "Survey", "walk": "animation.model.walk"}),
        ("unit", "fall die attack-kick-right attack-melee-right", {"attack": "attack-melee-right", "fall": "die"}),
        ("unit", "Death_A_Pose Death_A RobotPunch", {"attack": "RobotPunch", "fall": "Death_A"}),
        ("unit", "Block_Attack 1H_Ranged_Shoot 2H_Melee_Attack 1H_Melee_Attack", {"attack": "1H_Melee_Attack"}),
        ("shooter", "Melee_Attack 1H_Ranged_Reload 1H_Ranged_Shoot", {"attack": "1H_Ranged_Shoot"}),
        ("unit", "mixamo.com", {"walk": "mixamo.com"}),
        ("building", "Spin", {"idle": "Spin"}),
        ("building", "open close", {}),
    ],
)
def test_clips_are_found_by_their_usual_names(role, names, chosen):
    assert chosen_clips({name: float("Pose" not in name) for name in names.split()}, Use(role), {}) == chosen


@pytest.mark.parametrize(
    ("hide", "show", "shoots", "held"),
    [
        ([], [], False, ["Round_Shield", "1H_Sword"]),
        ([], [], True, ["Round_Shield", "Crossbow"]),
        (["round*"], [], False, ["Tall_Shield", "1H_Sword"]),
        (["*shield"], ["2h*"], False, ["2H_Sword"]),
    ],
)
def test_each_hand_keeps_one_thing_and_all_its_fingers(hide, show, shoots, held):
    nodes = {
        "handslot.l": ["Sword_Offhand", "Round_Shield", "Tall_Shield"],
        "handslot.r": ["2H_Sword", "Crossbow", "1H_Sword"],
        "hand.r": ["Thumb", "Finger"],
    }
    pieces = [Piece((name, hand), np.zeros((0, 3)), np.zeros(0)) for hand, names in nodes.items() for name in names]
    assert [piece.names[0] for piece in shown_pieces(pieces, hide, show, shoots)] == [*held, "Thumb", "Finger"]


@pytest.mark.parametrize(("left", "right", "textured"), [(0.05, 0.3, False), (0.05, 0.6, True), (0.7, 0.9, True)])
def test_a_face_of_one_colour_is_flat_and_a_picture_or_a_hole_stays_textured(left, right, textured):
    gltf = Gltf()
    uvs = {"TEXCOORD_0": [(left, 1), (right, 1), (right, 0), (left, 0)]}
    material = gltf.material(texture=gltf.texture(PICTURE), alphaMode="MASK")
    gltf.node(mesh=gltf.mesh(SQUARE, SQUARE_FACES, uvs, material=material))
    mesh = part_from(gltf.write(Path("a.glb"))).mesh
    assert (mesh.paint is not None, mesh.colours.tolist()) == (textured, [0xFFFFFF if textured else 0xFF0000] * 2)


@pytest.mark.parametrize(("clip", "ahead"), [("Walk", 1), ("animation.frog.walk", -1)])
def test_a_units_front_is_taken_to_be_where_its_program_puts_it(clip, ahead):
    gltf = Gltf()
    gltf.clip(clip, gltf.node(mesh=gltf.box((1, 2, 1))), "scale", [0, 1], [(1, 1, 1)] * 2)
    gltf.node(mesh=gltf.box((0.01, 0.01, 1)), translation=[0, 1, 1])
    model = imported(plan(open_model(gltf.write(Path("a.glb")), None, beside), Use("unit")))
    assert (model.parts[0].mesh.poses[0, :, 0] * ahead).max() > 0.5


def test_doubled_faces_are_dropped_and_only_an_open_surface_gets_backs():
    gltf = Gltf()
    material = gltf.material(doubleSided=True)
    for mesh in (gltf.box(material=material), gltf.box(material=material)):
        gltf.node(mesh=mesh)
    gltf.node(mesh=gltf.square(material), translation=[3, 0, 0])
    assert len(part_from(gltf.write(Path("a.glb"))).mesh.faces) == 12 + 2 * 2


def test_a_voxel_model_has_no_gaps_when_simplified():
    steps = [(x, y, z, 1) for x in range(16) for y in range(16) for z in range(16) if 2 * z <= min(x + y, 33 - x - y)]
    coarser = part_from(write_vox(Path("a.vox"), vox_model((16, 16, 16), steps))).coarser
    assert len(coarser) > 2 and all((faces_across(mesh.faces) >= 0).all() for mesh in coarser)
