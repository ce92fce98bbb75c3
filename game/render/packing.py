"""Gathers shapes, with their poses, coarser forms and textures, into the arrays that the kernels read."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array
from game.base.texture import Texture
from game.render.meshes import MESH, TEXTURED_FACE, Meshes
from game.render.textures import NO_TEXTURES, TexturePacker

_NO_MESHES = Meshes(
    np.zeros((0, 3), np.float32),
    np.zeros((0, 3), np.uint32),
    np.zeros(0, np.uint32),
    np.zeros(0, TEXTURED_FACE),
    np.zeros(0, MESH),
    NO_TEXTURES,
    0,
)


@dataclass(frozen=True, eq=False)
class Shape:
    poses: Array  # [pose, vertex, 3]
    faces: Array  # [n, 3], anticlockwise from outside
    colours: Array  # for each face, as in `Meshes`; it multiplies a texture
    textures: Sequence[Texture] = ()
    texture_numbers: Array | None = None  # for each face: its place in `textures`, or -1 for none
    uvs: Array | None = None  # [n, 3, 2]
    style: int = 0  # bits of `game.render.styles`
    error: float = 1.0  # it stands in for a finer form once this length takes fewer pixels than the pipeline asks for


class MeshPacker:
    def __init__(self, base: Meshes = _NO_MESHES) -> None:
        """The meshes of `base` keep their numbers."""
        self._vertices = _Rows(base.vertices)
        self._faces = _Rows(base.faces)
        self._colours = _Rows(base.colours)
        self._textured = _Rows(base.textured)
        self._table = _Rows(base.table)
        self._textures = TexturePacker(base.textures)

    def add(self, forms: Sequence[Shape]) -> int:
        """From the finest form to the coarsest. Returns the number of the first pose, which the others follow."""
        count = len(forms[0].poses)
        first = self._table.count
        radii = np.max([np.linalg.norm(form.poses, axis=2).max(axis=1, initial=0) for form in forms], axis=0)
        for form, coarser in zip(forms, [*forms[1:], None], strict=True):
            rows = self._rows_for(form)
            rows["radius"] = radii
            rows["coarse"] = self._table.count + np.arange(count) + (count if coarser else 0)
            rows["coarse_error"] = coarser.error if coarser else math.inf
            self._table.add(rows)
        return first

    def _rows_for(self, shape: Shape) -> Array:
        count, vertices, _ = shape.poses.shape
        numbers = np.full(len(shape.faces), -1) if shape.texture_numbers is None else shape.texture_numbers
        flat = numbers < 0
        if len(shape.faces) and not 0 <= shape.faces.min() <= shape.faces.max() < vertices:
            raise IndexError("a face names a vertex that its shape lacks")
        textured = np.zeros(np.count_nonzero(~flat), TEXTURED_FACE)
        if len(textured):
            assert shape.uvs is not None
            textured["corners"] = shape.faces[~flat]
            textured["colour"] = shape.colours[~flat]
            textured["level"] = np.array([self._textures.add(each) for each in shape.textures])[numbers[~flat]]
            textured["uvs"] = shape.uvs[~flat]
            repeats = np.array([any(each.wrap) for each in shape.textures])[numbers[~flat]]
            textured["wraps"] = repeats & (abs(textured["uvs"] - 0.5) > 0.5).any(axis=(1, 2))
        rows = np.zeros(count, MESH)
        rows["first_vertex"] = self._vertices.add(shape.poses.reshape(-1, 3)) + np.arange(count) * vertices
        rows["vertices"] = vertices
        rows["first_face"] = self._faces.add(shape.faces[flat])
        rows["stop_face"] = self._faces.count
        rows["first_textured"] = self._textured.add(textured)
        rows["stop_textured"] = self._textured.count
        rows["style"] = shape.style
        self._colours.add(shape.colours[flat])
        return rows

    def packed(self) -> Meshes:
        table = self._table.joined()
        return Meshes(
            self._vertices.joined(),
            self._faces.joined(),
            self._colours.joined(),
            self._textured.joined(),
            table,
            self._textures.packed(),
            int(table["vertices"].max(initial=0)),
        )


class _Rows:
    """An array that is built up in pieces, and keeps the type of the first."""

    def __init__(self, first: Array) -> None:
        self._first = first
        self._bytes = bytearray(first.tobytes())
        self.count = len(first)

    def add(self, rows: Array) -> int:
        """Returns where they begin."""
        self._bytes += rows.astype(self._first.dtype, copy=False).tobytes()
        self.count += len(rows)
        return self.count - len(rows)

    def joined(self) -> Array:
        return np.frombuffer(self._bytes.copy(), self._first.dtype).reshape(-1, *self._first.shape[1:])
