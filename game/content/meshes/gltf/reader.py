"""A glTF or GLB file as a `SourceModel`."""

from collections.abc import Mapping
from functools import partial

import numpy as np

from game.base.arrays import Floats, Mask
from game.content.meshes.file_limits import MAX_COORDINATE, in_bounds
from game.content.meshes.gltf.accessors import Accessors
from game.content.meshes.gltf.clips import Clip, count_clips, read_clips
from game.content.meshes.gltf.document import Document
from game.content.meshes.gltf.materials import Materials
from game.content.meshes.gltf.nodes import NodeTree
from game.content.meshes.gltf.posing import Rig, RigBuilder
from game.content.meshes.gltf.scene import Binder, BoundPrimitive, shown_meshes
from game.content.meshes.model_images import ModelImages
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.source import Piece, SourceModel


def read_gltf(files: NamedFiles) -> SourceModel:
    document, images = Document(files), ModelImages(files)
    accessors, tree = Accessors(document), NodeTree(document)
    materials = Materials(document, accessors, images)

    # First all that the limits count, which is quick.
    shown = shown_meshes(document, accessors, tree)
    if not shown:
        raise document.error("has no triangles in its scene. Export it with a mesh selected and visible.")
    count_clips(document, accessors)
    for mesh in shown:
        for reader in mesh.primitives:
            materials.surface(reader.primitive.material, reader.place)

    builder = RigBuilder(tree)
    binder = Binder(document, accessors, materials, builder)
    primitives = [primitive for mesh in shown for primitive in binder.bind(mesh)]
    clips = read_clips(document, accessors, builder.weight_slots)
    rig = Rig(builder)
    vertices = rig.vertices(rig.rest_state)
    if not in_bounds(vertices):
        raise document.error(f"has nodes that are moved or scaled beyond {MAX_COORDINATE:g} units.")
    mirrored = rig.mirrored_at_rest()
    pieces = tuple(_piece(primitive, mirrored, images) for primitive in primitives)
    seconds = {name: clip.seconds for name, clip in clips.items()}
    return SourceModel(vertices, pieces, seconds, partial(_pose, rig, clips), files.paths, files.warnings)


def _piece(primitive: BoundPrimitive, mirrored: Mask, images: ModelImages) -> Piece:
    geometry, surface = primitive.geometry, primitive.surface
    count = len(geometry.positions)
    firsts = primitive.first_vertex + count * np.arange(primitive.copies, dtype=np.int32)
    faces = (geometry.faces + firsts[:, None, None]).reshape(-1, 3)
    turned = mirrored[faces[:, 0]]
    faces[turned] = faces[turned, ::-1]
    texture = uvs = None
    if geometry.uvs is not None and (texture := images.texture(surface.texture)):
        uvs = geometry.uvs[(faces - primitive.first_vertex) % count]
    colours = np.tile(geometry.colours, primitive.copies)
    return Piece(primitive.names, faces, colours, texture, uvs, surface.double_sided, surface.glows)


def _pose(rig: Rig, clips: Mapping[str, Clip], clip: str, seconds: float) -> Floats:
    """Before a clip's first key and after its last, those keys hold."""
    with np.errstate(all="ignore"):
        vertices = rig.vertices(clips[clip].state_at(rig.rest_state, seconds))
    # Keys that are each in bounds may multiply beyond them, and no check at loading could try every moment.
    return vertices if in_bounds(vertices) else np.clip(np.nan_to_num(vertices), -MAX_COORDINATE, MAX_COORDINATE)
