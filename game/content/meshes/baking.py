"""A part's solids as meshes: without the faces that can't be seen, and darkened where little light gets in."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from game.content.meshes.colours import channels, packed
from game.content.meshes.occlusion import Occluders
from game.content.meshes.placed_solids import Faces, Solid
from game.content.models import Mesh, mesh_of

_REACH = 0.3  # tiles within which one face shades another
_REACH_SHARE = 0.2  # but no more than this of the model's size
_DEEPEST_SHADE = np.array([0.34, 0.44, 0.5])  # what is taken from red, green and blue, which leaves it warm


def baked(solids: Sequence[Solid], faces: Faces, beside: Sequence[Faces], turns_over: bool) -> list[Mesh]:
    """One for each colour scheme. What is `beside` it is always there with it."""
    everything = [faces, *beside]
    occluders = Occluders(everything)
    kept = faces.drawn & ~occluders.bury(faces)
    if not turns_over:  # the camera and the sun are always above, so what faces straight down is never seen
        kept &= faces.normals[:, 1] > -0.999
    triangles, owners, polygons = faces.triangles[kept], faces.solids[kept], faces.polygons[kept]
    glows = np.array([solid.glows for solid in solids])[owners]
    shade = np.zeros(len(triangles))
    if len(triangles):
        corners = np.concatenate([each.triangles for each in everything]).reshape(-1, 3)
        low, high = corners.min(axis=0), corners.max(axis=0)
        reach = min(_REACH, _REACH_SHARE * float((high - low).max()))
        founded = bool(low[1] < -0.1 and high[1] > 0.2) and not turns_over
        shade = occluders.shade(triangles, faces.normals[kept], reach, founded) * ~glows
        shade = (np.bincount(polygons, shade) / np.bincount(polygons).clip(1))[polygons]
    light = faces.tones[kept, None] * (1 - shade[:, None] * _DEEPEST_SHADE)
    schemes = packed(channels(np.array([solid.colours for solid in solids])[owners].T) * light)
    mesh = mesh_of(triangles, schemes[0], glows)
    return [replace(mesh, colours=colours) for colours in schemes]
