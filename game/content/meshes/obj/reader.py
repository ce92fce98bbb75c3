"""An OBJ file as a `SourceModel`."""

import numpy as np

from game.base.arrays import Array
from game.base.problems import InputError, Problem, quoted
from game.base.reading import read_bytes
from game.content.meshes import srgb
from game.content.meshes.file_limits import MAX_COORDINATE
from game.content.meshes.model_images import ModelImages
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.obj.geometry import Geometry, read_geometry
from game.content.meshes.obj.materials import Material, read_materials
from game.content.meshes.obj.outline import Group, outline_of
from game.content.meshes.obj.text import Text
from game.content.meshes.source import Piece, SourceModel


def read_obj(files: NamedFiles) -> SourceModel:
    text, images = Text(files.path, read_bytes(files.path), files.tally), ModelImages(files)
    outline = outline_of(text, files)
    if not outline.faces:
        raise InputError(Problem(str(files.path), 'has no faces: no line begins with "f" and names three corners.'))
    materials = read_materials(text, outline, files, images)
    geometry = read_geometry(text, outline)
    used, faces = np.unique(geometry.triangles, return_inverse=True)
    vertices, faces = geometry.positions[used], faces.reshape(-1, 3).astype(np.int32)
    pieces = []
    for group, start, end in zip(outline.faces, [0, *geometry.group_ends], geometry.group_ends, strict=False):
        material = materials[group.material]
        if material.texture and not geometry.has_uvs[start:end].any():
            images.warn(files.path, f"faces of the material {quoted(group.material)} have no texture coordinates")
            material = Material(material.colour, glows=material.glows)
        pieces.append(_piece(group, material, geometry, slice(start, end), faces, images))
    return SourceModel(vertices, tuple(pieces), {}, lambda clip, seconds: vertices, files.paths, files.warnings)


def _piece(
    group: Group, material: Material, geometry: Geometry, own: slice, faces: Array, images: ModelImages
) -> Piece:
    """A texture or vertex colours take the place of Kd, which exporters leave at their own default beside them."""
    colours, uvs = geometry.colours[geometry.triangles[own]].mean(axis=1), None
    if texture := images.texture(material.texture):
        uvs = geometry.uvs[own] * material.scale + material.offset
        uvs[..., 1] = 1 - uvs[..., 1]
        uvs = np.clip(uvs, -MAX_COORDINATE, MAX_COORDINATE).astype(np.float32)
    elif (colours == 1).all():
        colours[:] = material.colour
    names = tuple(dict.fromkeys(filter(None, (group.name, group.object_name))))
    # The format can't say that a leaf or a flag has two sides, and its editors show both.
    return Piece(names, faces[own], srgb.packed(colours), texture, uvs, double_sided=True, glows=material.glows)
