"""Which lines of an OBJ file hold what. It is all that the limits need, and comes before any number is read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from game.content.meshes.file_limits import NAMINGS, PIECES, TRIANGLES
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.obj.text import Text

MAX_CORNERS = 2_000  # cutting up a face that crosses itself takes more than linear time


class Group(NamedTuple):
    object_name: str = ""
    name: str = ""
    material: str = ""


@dataclass
class Outline:
    """In rows of the text."""

    vertices: list[int] = field(default_factory=list)
    uvs: list[int] = field(default_factory=list)
    libraries: list[int] = field(default_factory=list)
    faces: dict[Group, list[int]] = field(default_factory=dict)


def outline_of(text: Text, files: NamedFiles) -> Outline:
    outline, triangles = Outline(), 0
    object_name = group_name = material = ""
    faces: list[int] | None = None
    short_face = None
    for row, line in enumerate(text.lines):
        if not (words := line.split(None, 1)):
            continue
        keyword = words[0]
        if keyword == "v":
            outline.vertices.append(row)
        elif keyword == "vt":
            outline.uvs.append(row)
        elif keyword == "f":
            corners = len(text.words(row)) - 1
            if corners > MAX_CORNERS:
                raise text.error(row, f"this face has more than the limit of {MAX_CORNERS:,} corners. Triangulate it.")
            if corners < 3:
                short_face = short_face or row + 1
                continue
            if faces is None:
                group = Group(object_name, group_name, material)
                files.tally.add(PIECES, group not in outline.faces)
                faces = outline.faces.setdefault(group, [])
            faces.append(row)
            triangles += corners - 2
            if triangles > TRIANGLES.most:
                break
        elif keyword in ("o", "g", "usemtl"):
            files.tally.add(NAMINGS)
            name, faces = text.name(row), None
            if keyword == "usemtl":
                material = name
            else:
                object_name, group_name = (name, "") if keyword == "o" else (object_name, name)
        elif keyword == "mtllib":
            outline.libraries.append(row)
    files.tally.add(TRIANGLES, triangles)
    if short_face:
        files.warn(text.path, "faces with fewer than three corners are left out.", "damaged-model", short_face)
    return outline
