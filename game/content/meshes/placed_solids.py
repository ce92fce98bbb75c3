"""Solids where a model puts them, gathered into arrays."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.meshes.solids import Shape, normals, surface_of

_SMALLEST_AREA = 1e-12


@dataclass(frozen=True, eq=False)
class Solid:
    shape: Shape
    axes: Floats  # [copy, 3, 3]
    origins: Floats  # [copy, 3]
    colours: tuple[int, ...]  # one for each of the model's colour schemes
    glows: bool
    mottle: float

    @property
    def is_flat(self) -> bool:
        return self.shape.name == "patch" or not all(self.shape.size)


@dataclass(frozen=True, eq=False)
class Faces:
    """Each array has a row for each triangle. Polygons and convex pieces are numbered in rising order."""

    triangles: Floats
    normals: Floats  # of length 1
    solids: Array
    polygons: Array
    pieces: Array
    tones: Floats
    drawn: Mask
    flat: Mask  # its piece has no inside


def faces_of(solids: Sequence[Solid]) -> Faces:
    """There must be a solid."""
    surfaces = [surface_of(solid.shape) for solid in solids]
    placed = []
    for solid, surface in zip(solids, surfaces, strict=True):
        for axes, origin in zip(solid.axes, solid.origins, strict=True):
            placed.append((surface, surface.triangles @ axes.T + origin))
    copies = [len(solid.axes) for solid in solids]
    sizes = [len(triangles) for _, triangles in placed]
    copy = np.repeat(np.arange(len(placed)), sizes)
    owners = np.repeat(np.arange(len(solids)), copies)[copy]
    triangles = np.concatenate([triangles for _, triangles in placed])
    mirrored = (np.linalg.det(np.concatenate([solid.axes for solid in solids])) < 0)[copy]
    triangles[mirrored] = triangles[mirrored, ::-1]
    polygons, pieces, tones, drawn = (
        np.concatenate([getattr(surface, name) for surface, _ in placed])
        for name in ("polygons", "pieces", "tones", "drawn")
    )
    polygons, pieces = (_renumbered(numbers, copy) for numbers in (polygons, pieces))
    # Copies, such as a row of logs, each vary as a whole, and a single solid face by face.
    by_copy = (np.array(copies) > 1)[owners]
    scatter = np.sin(np.where(by_copy, copy, polygons) ** 2 * 12.9898 + owners) * 43758.5453 % 1
    tones = tones * (1 + (2 * scatter - 1) * np.array([solid.mottle for solid in solids])[owners])
    outward = normals(triangles)
    areas = np.linalg.norm(outward, axis=1, keepdims=True)
    flat = np.array([solid.is_flat for solid in solids])[owners]
    columns = triangles, outward / np.maximum(areas, _SMALLEST_AREA), owners, polygons, pieces, tones, drawn, flat
    return Faces(*(column[areas[:, 0] > _SMALLEST_AREA] for column in columns))


def _renumbered(numbers: Array, copy: Array) -> Array:
    return np.asarray(np.cumsum((np.diff(numbers, prepend=-1) != 0) | (np.diff(copy, prepend=-1) != 0)) - 1)
