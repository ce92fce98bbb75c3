"""Reading a model that another program made, whatever its format."""

from pathlib import Path
from typing import Any

import numpy as np

from game.base.problems import InputError, Problem
from game.base.reading import is_file
from game.content.meshes.gltf.reader import read_gltf
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.obj.reader import read_obj
from game.content.meshes.source import FindFile, SourceModel
from game.content.meshes.vox.reader import read_vox

_READERS = {".glb": read_gltf, ".gltf": read_gltf, ".obj": read_obj, ".vox": read_vox}
MODEL_SUFFIXES = tuple(_READERS)


def beside(naming: Path, name: str, what: str) -> Path:
    """The `FindFile` of a loose file."""
    return naming.parent / name


def read_model_file(path: Path, find: FindFile = beside) -> SourceModel:
    """It has at least one triangle, and each of its vertices belongs to one."""
    if path.suffix.lower() not in _READERS:
        raise InputError(Problem(str(path), f"is not a model file. Export it as one of: {', '.join(MODEL_SUFFIXES)}."))
    if not is_file(path):
        raise InputError(Problem(str(path), "there is no such file."))
    with np.errstate(all="ignore"):  # the readers check their results for overflow
        return _READERS[path.suffix.lower()](NamedFiles(path, find))


def describe(model: SourceModel, clip: str | None = None, seconds: float = 0.0) -> dict[str, Any]:
    """At rest, or so many seconds into a clip. Repeated faces and those of no area count as written."""
    vertices = model.vertices if clip is None else model.pose(clip, seconds)
    first, second, third = vertices[np.concatenate([piece.faces for piece in model.pieces]).T]
    return {
        "triangles": len(first),
        "area": float(np.linalg.norm(np.cross(second - first, third - first), axis=1).sum() / 2),
        "low": (vertices.min(axis=0) + 0.0).tolist(),  # adding 0 turns -0 into 0
        "high": (vertices.max(axis=0) + 0.0).tolist(),
        "clips": dict(model.clips),
    }
