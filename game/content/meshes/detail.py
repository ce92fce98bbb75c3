"""Makes a part of a fitted surface: the mesh as it is drawn, and its coarser forms."""

from dataclasses import replace

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.meshes.painting import flattened, survey
from game.content.meshes.simplifying import coarser_forms
from game.content.meshes.surfaces import areas_of, open_faces, with_backs
from game.content.models import Mesh, Part

_DOZEN_PIXELS = 12.0  # see `Mesh.error`
_UNSEEN = 0.25  # pixels by which a form may deviate
_CLOSE_UP = 100.0  # pixels to a tile's side, from which all detail is shown
_SMALLEST_PICTURE = 24.0  # pixels of a face, under which a coarser form gives it one colour


def part_of(mesh: Mesh, two_sided: Mask, motion: str = "none") -> Part:
    found = survey(mesh, areas_of(mesh.triangles))
    near, far = open_faces(mesh)
    near, far = ((shows | found.holed.any()) & two_sided for shows in (near, far))
    coarser = []
    for form in coarser_forms(_telling_poses(mesh.poses), mesh.faces, found.means):
        scale = min(_UNSEEN / max(form.deviation, 1e-9), _CLOSE_UP)  # the most pixels to a tile that it is shown at
        coarse = _moved(mesh, form.origins, form.faces)
        large = areas_of(coarse.triangles) * scale**2 > _SMALLEST_PICTURE
        textured = found.holed[form.origins] | (found.varied[form.origins] & large)
        coarse = with_backs(flattened(coarse, found.means[form.origins], textured), far[form.origins])
        coarser.append(replace(coarse, error=_DOZEN_PIXELS / scale))
    return Part(with_backs(flattened(mesh, found.means, found.varied), near), tuple(coarser), motion=motion)


def _telling_poses(poses: Array) -> Floats:
    """The still one, and the one least like it, so that joints are kept."""
    some = poses[:, :: poses.shape[1] // 200 + 1]
    spans = np.linalg.norm(some - np.roll(some, len(some[0]) // 2, axis=1), axis=2)
    return np.asarray(poses[sorted({0, int(np.abs(spans - spans[0]).sum(axis=1).argmax())})], np.float64)


def _moved(mesh: Mesh, origins: Array, faces: Array) -> Mesh:
    """The faces `origins` with other corners. A picture stays where it was, and a face that grows shows more of it."""
    paint = mesh.paint
    if paint:
        old, new = mesh.poses[0][mesh.faces[origins]].astype(np.float64), mesh.poses[0][faces]
        sides = old[:, 1:] - old[:, :1]
        gram = sides @ sides.transpose(0, 2, 1)
        gram += np.eye(2) * (1e-9 * gram.trace(axis1=1, axis2=2) + 1e-30)[:, None, None]
        shares = np.linalg.solve(gram, sides @ (new - old[:, :1]).transpose(0, 2, 1)).transpose(0, 2, 1)
        uvs = paint.uvs[origins]
        uvs = (uvs[:, :1] + shares @ (uvs[:, 1:] - uvs[:, :1])).astype(np.float32)
        paint = replace(paint, numbers=paint.numbers[origins], uvs=uvs)
    return Mesh(mesh.poses, faces, mesh.colours[origins], mesh.glows[origins], paint)
