"""A model as its file has it, before it is fitted to a use. Every reader of other programs' formats gives one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from game.base.arrays import Array, Floats
from game.base.problems import Problem
from game.base.texture import Texture


@dataclass(frozen=True, eq=False)
class Piece:
    """Triangles of one node and one material."""

    names: tuple[str, ...]  # of its node, its mesh and the nodes above it, nearest first
    faces: Array  # int32 [n, 3] into the model's vertices, anticlockwise from outside in the rest pose
    colours: Array  # uint32 0xRRGGBB in sRGB for each face, by which its texture is multiplied
    texture: Texture | None = None
    uvs: Array | None = None  # float32 [n, 3, 2], where there is a texture
    double_sided: bool = False
    glows: bool = False


@dataclass(frozen=True, eq=False)
class SourceModel:
    """In the file's own units, with y up. Every index is in range, and every number finite."""

    vertices: Floats  # [n, 3], in the rest pose
    pieces: tuple[Piece, ...]
    clips: Mapping[str, float]  # the seconds that each lasts
    pose: Callable[[str, float], Floats]  # the vertices at so many seconds into a clip
    files: tuple[Path, ...] = ()  # the others that it names, whether they exist or not
    warnings: tuple[Problem, ...] = ()


# The path of a file that another names: (the naming file, the name as written, what it is). It needn't exist.
# Raises `InputError` for one that may not be read.
FindFile = Callable[[Path, str, str], Path]
