"""Gathers shapes, with their poses, coarser forms and textures, into the arrays that the kernels read."""

from collections.abc import Sequence
from dataclasses import dataclass

from game.base.arrays import Array
from game.base.texture import Texture
from game.render.meshes import Meshes


@dataclass(frozen=True, eq=False)
class Shape:
    poses: Array  # [pose, vertex, 3]
    faces: Array  # [n, 3], anticlockwise from outside
    colours: Array  # for each face, as in `Meshes`; it multiplies a texture
    textures: Sequence[Texture] = ()
    texture_numbers: Array | None = None  # for each face: its place in `textures`, or -1 for none
    uvs: Array | None = None  # [n, 3, 2]
    style: int = 0  # bits of `game.render.styles`
    error: float = 1.0  # a coarser form stands in once this length takes fewer pixels than the pipeline asks for
