"""What `SourceModel` promises, and ways of looking at one."""

import json

import numpy as np

from game.content.meshes.model_file import describe, read_model_file


def check_sound(model):
    assert model.vertices.dtype == np.float64 and np.isfinite(model.vertices).all()
    used = np.unique(np.concatenate([piece.faces for piece in model.pieces]))
    assert np.array_equal(used, np.arange(len(model.vertices)))
    for piece in model.pieces:
        assert piece.faces.dtype == np.int32 and piece.faces.shape == (len(piece.colours), 3)
        assert piece.colours.dtype == np.uint32 and piece.colours.max() <= 0xFFFFFF
        assert (piece.texture is None) == (piece.uvs is None)
        if piece.texture:
            assert piece.uvs.dtype == np.float32 and piece.uvs.shape == (len(piece.faces), 3, 2)
            assert np.isfinite(piece.uvs).all()
            assert piece.texture.pixels.dtype == np.uint8 and piece.texture.pixels.shape[2] == 4
    for clip, seconds in list(model.clips.items())[:4]:
        assert seconds >= 0
        for share in (0, 0.4, 1):
            posed = model.pose(clip, share * seconds)
            assert posed.shape == model.vertices.shape and np.isfinite(posed).all()
    json.dumps(describe(model), allow_nan=False)
    assert all(str(warning).isprintable() and warning.severity == "warning" for warning in model.warnings)
    return model


def read_sound(path):
    return check_sound(read_model_file(path))


def triangles(model):
    return model.vertices[np.concatenate([piece.faces for piece in model.pieces])]


def normals(model):
    """Each twice as long as its triangle's area."""
    first, second, third = triangles(model).transpose(1, 0, 2)
    return np.cross(second - first, third - first)


def volume(model):
    """Below 0 if it is inside out."""
    return np.linalg.det(triangles(model)).sum() / 6


def box(model, *moment):
    found = describe(model, *moment)
    return found["low"] + found["high"]
