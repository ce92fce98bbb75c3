"""A borrowed model, in another colour or size."""

from dataclasses import replace

import numpy as np

from game.content.models import Mesh, Model

_TINT_SHARE = 0.72
_LUMINANCE = np.array([0.3, 0.55, 0.15]) / 255


def altered(model: Model, tint: int | None, scale: float) -> Model:
    def mesh(old: Mesh) -> Mesh:
        return replace(old if tint is None else _tinted(old, tint), triangles=old.triangles * scale)

    def point(old: tuple[float, ...]) -> tuple[float, ...]:
        return tuple(part * scale for part in old)

    parts = tuple(replace(p, mesh=mesh(p.mesh), coarse=mesh(p.coarse), pivot=point(p.pivot)) for p in model.parts)
    return replace(model, parts=parts, deck=model.deck * scale, chimney=model.chimney and point(model.chimney))


def _tinted(mesh: Mesh, tint: int) -> Mesh:
    """Light and dark stay apart, so that its details still show. What glows keeps its colour."""
    shifts = np.array([16, 8, 0])
    old = mesh.colours[:, None] >> shifts & 255
    wanted = (tint >> shifts & 255) * (0.62 + 0.55 * (old @ _LUMINANCE))[:, None]
    new = np.clip(old + (wanted - old) * _TINT_SHARE, 0, 255).astype(np.int64)
    return replace(mesh, colours=np.where(mesh.glows, mesh.colours, (new << shifts).sum(axis=1)).astype(np.uint32))
