"""Other people's models, against what other programs make of them."""

import json

import numpy as np
import pytest

from game.base.problems import InputError
from game.content.meshes.model_file import describe, read_model_file
from tests.content.meshes.soundness import read_sound
from tests.support.outside import DATA, outside_data

_EXPECTED = DATA / "models" / "expected.json"
_MODELS = json.loads(_EXPECTED.read_text("utf-8"))["models"] if _EXPECTED.exists() else [{"path": "absent"}]
_REFUSED = {"KHR_draco_mesh_compression": "Draco", "EXT_meshopt_compression": "meshopt"}


@pytest.mark.parametrize("expected", _MODELS, ids=lambda expected: expected["path"])
def test_a_public_model_is_read_as_other_programs_read_it(expected):
    path = outside_data("models") / expected["path"]
    if refused := [_REFUSED[name] for name in expected["needs"] if name in _REFUSED]:
        with pytest.raises(InputError, match=f"{refused[0]}.*Export it without"):
            read_model_file(path)
        return
    model = read_sound(path)
    found, margin = describe(model), 1e-3 * np.subtract(expected["high"], expected["low"]).max()
    assert found["low"] + found["high"] == pytest.approx(expected["low"] + expected["high"], abs=margin)
    assert found["area"] == pytest.approx(expected["area"], rel=1e-3)
    assert found["clips"] == pytest.approx(expected["clips"], abs=1e-4)
    if path.suffix == ".vox":
        assert found["triangles"] < 1.1 * expected["triangles"]
    else:
        assert found["triangles"] == expected["triangles"]
    for clip, box in expected.get("poses", {}).items():
        posed = describe(model, clip, 0.4 * model.clips[clip])
        assert posed["low"] + posed["high"] == pytest.approx(box, abs=margin), clip
    assert bool(model.warnings) == ("names no image" in expected.get("note", ""))
