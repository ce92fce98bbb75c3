"""The numbers of an OBJ file: its vertices, and the corners of its faces."""

from array import array
from dataclasses import dataclass

import numpy as np

from game.base.arrays import Array, Floats
from game.base.problems import quoted
from game.content.meshes.obj.outline import Outline
from game.content.meshes.obj.polygons import triangulated
from game.content.meshes.obj.text import Text


@dataclass(frozen=True, eq=False)
class Geometry:
    """The triangles are in the order of the outline's groups."""

    positions: Floats
    colours: Floats  # of each vertex, and white where it has none
    triangles: Array  # [n, 3] into the positions
    uvs: Floats  # [n, 3, 2], with v upwards
    has_uvs: Array  # of each triangle
    group_ends: Array  # in triangles


def read_geometry(text: Text, outline: Outline) -> Geometry:
    positions, colours = _vertices(text, outline.vertices)
    rows = [row for group in outline.faces.values() for row in group]
    counts, written_vertices, written_uvs = _corners(text, rows)
    corner_rows = np.repeat(rows, counts)
    if not written_vertices.all():
        raise text.error(int(corner_rows[(written_vertices == 0).argmax()]), "vertices are numbered from 1, not 0.")
    vertices = _resolved(text, written_vertices, corner_rows, outline.vertices, "vertex")
    if not outline.uvs:  # some exporters number them without writing any
        written_uvs[:] = 0
    uv_numbers = _resolved(text, written_uvs, corner_rows, outline.uvs, "texture coordinate")
    corners = triangulated(positions[vertices], counts)
    last_faces = np.cumsum([len(group) for group in outline.faces.values()]) - 1
    uvs, has_uvs = _uvs(text, outline.uvs)[uv_numbers[corners]], written_uvs[corners].any(axis=1)
    return Geometry(positions, colours, vertices[corners], uvs, np.asarray(has_uvs), np.cumsum(counts - 2)[last_faces])


def _vertices(text: Text, rows: list[int]) -> tuple[Floats, Floats]:
    numbers = array("d")
    for row in rows:
        words = text.words(row)
        if len(words) < 4:
            text.numbers(row, words[1:])  # which knows the likelier cause
            raise text.error(row, "a vertex needs three numbers: x, y and z.")
        numbers.extend(text.numbers(row, words[1:7]) if len(words) >= 7 else [*text.numbers(row, words[1:4]), 1, 1, 1])
    table = np.array(numbers).reshape(-1, 6)
    colours = table[:, 3:]
    return table[:, :3], colours / 255 if colours.max(initial=0) > 2 else colours


def _uvs(text: Text, rows: list[int]) -> Floats:
    """With one more at the end, for corners that have none."""
    numbers = array("d")
    for row in rows:
        numbers.extend([*text.numbers(row, text.words(row)[1:3]), 0, 0][:2])
    numbers.extend((0, 0))
    return np.array(numbers).reshape(-1, 2)


def _corners(text: Text, rows: list[int]) -> tuple[Array, Array, Array]:
    """How many each face has, and the vertex and texture coordinate of each as written, or 0."""
    counts, vertices, uvs = array("q"), array("q"), array("q")
    for row in rows:
        words = text.words(row)[1:]
        counts.append(len(words))
        for word in words:
            vertex, _, rest = word.partition("/")
            try:
                vertices.append(int(vertex))
                uvs.append(int(rest.partition("/")[0] or 0))
            except (ValueError, OverflowError) as error:
                raise text.error(row, f"{quoted(word)} is not a corner, such as 7, 7/2 or 7/2/5.") from error
    return np.array(counts), np.array(vertices), np.array(uvs)


def _resolved(text: Text, written: Array, corner_rows: Array, rows: list[int], what: str) -> Array:
    """From 0, and -1 for none. A negative number counts back from the face's own line."""
    numbers = np.where(written < 0, np.searchsorted(rows, corner_rows) + written, written - 1)
    if (wrong := (written != 0) & ((numbers < 0) | (numbers >= len(rows)))).any():
        row, number = int(corner_rows[wrong.argmax()]), written[wrong.argmax()]
        known = f"the file has {len(rows)}" if number > 0 else f"only {np.searchsorted(rows, row)} come before it"
        raise text.error(row, f"this face names {what} {number}, but {known}.")
    return numbers
