"""Buildings that come down: they shudder, lean and sink, in dust and flying rubble."""

import numpy as np

from game.base.arrays import Array, Floats
from game.render.meshes import turned
from game.scene.art import Art
from game.scene.particles import billows, debris, dust_rings
from game.sim.entities import Building

SECONDS = 2.2

_SINKING = 0.5  # the share of a collapse by which the building is gone
_LEAN = 0.3  # radians
_RUBBLE = (0xB8B2A6, 0x8A5F40, 0x86837E, 0xA87C50)
_SOOT = 0x4A4550


def flattened(parts: Array, done: float) -> Array:
    """What is left above the ground of buildings that are being taken down."""
    parts["axes"][:, 1] *= 1 - done * done
    parts["opacity"] = int(255 * (1 - done**3))
    return parts


def collapse_parts(art: Art, building: Building, parts: Array, base: Floats, done: float, calm: bool) -> list[Array]:
    """`parts` are the building's as it stood, and `base` is the middle of its footprint."""
    radius = max(building.size) / 2
    made = [billows(art, base, radius, done)]
    if not calm:
        made.append(debris(art, base + np.array([0, 0.5, 0]), radius + 0.8, done, _RUBBLE, int(8 + 10 * radius), 0.17))
    if 0.15 < done < 0.75:
        made.append(dust_rings(art, base[None], np.array([radius + 0.3]), np.array([(done - 0.15) / 0.6])))
    if (down := done / _SINKING) < 1:
        heading = turned(building.id * 2.4)[0]
        lean = _LEAN * down**1.5 / max(radius, 1)
        cos, sin = np.cos(lean), np.sin(lean)
        tipped = heading @ np.array([(cos, sin, 0), (-sin, cos, 0), (0, 0, 1)]) @ heading.T
        shudder = heading[:, 2] * (0 if calm else 0.04 * np.sin(done * 110) * (1 - down))
        tall = float(art.figure(building.kind.look).high[1])
        ground = np.outer(parts["draped"], (0, base[1], 0))  # which the renderer adds to what is draped
        parts["origin"] = (parts["origin"] + ground - base) @ tipped.T + base - ground + shudder
        parts["origin"][:, 1] -= tall * 0.6 * down**2
        parts["axes"] = tipped @ parts["axes"]
        parts["axes"][:, 1] *= 1 - 0.4 * down**2
        parts["opacity"] = int(255 * min(6 * (1 - down), 1))
        parts["tint"] = int(130 * down) << 24 | _SOOT
        made.append(parts)
    return made
