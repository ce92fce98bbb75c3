"""A Tiled map's art as meshes, after those of a pack's models, and the frame that each animated one shows."""

from bisect import bisect_right
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate

import numpy as np

from game.content.map_art.model import MapArt
from game.render.meshes import Meshes
from game.render.packing import MeshPacker, Shape
from game.scene.art import Art
from game.scene.picture_shapes import shapes_of

_NOTHING = Shape(np.zeros((1, 0, 3)), np.zeros((0, 3), int), np.zeros(0))


@dataclass(frozen=True)
class _Animation:
    meshes: list[int]  # of its frames; pieces name the first
    ends: list[int]  # in milliseconds


class MapMeshes:
    def __init__(self, art: Art, map_art: MapArt) -> None:
        packer = MeshPacker(art.meshes)
        self.nothing = packer.add([_NOTHING])
        self.of_kinds = np.full((len(map_art.kinds), 2), -1, np.int32)  # on the ground, and solid
        self._animations: list[_Animation] = []
        for number, kind in enumerate(map_art.kinds):
            frames = [shapes_of(kind, drawing, map_art.square) for drawing in kind.frames]
            for part, shapes in enumerate(zip(*frames, strict=True)):
                if any(shapes):
                    meshes = [packer.add([shape or _NOTHING]) for shape in shapes]
                    self.of_kinds[number, part] = meshes[0]
                    if len(meshes) > 1 and any(kind.milliseconds):
                        self._animations.append(_Animation(meshes, list(accumulate(kind.milliseconds))))
        self.meshes = packer.packed()
        self.animated = [animation.meshes[0] for animation in self._animations]
        self.radii = self.meshes.radii.copy()  # which hold every frame
        for animation in self._animations:
            self.radii[animation.meshes[0]] = self.radii[animation.meshes].max()
        self._shown = self.animated, self.meshes

    def at(self, seconds: float) -> Meshes:
        """With each animation's frame in the place of its first. It is the same object until one moves on."""
        now = int(seconds * 1000)
        frames = [each.meshes[bisect_right(each.ends, now % each.ends[-1])] for each in self._animations]
        if frames != self._shown[0]:
            table = self.meshes.table.copy()
            table[self.animated] = self.meshes.table[frames]
            self._shown = frames, self.meshes._replace(table=table)
        return self._shown[1]


@lru_cache(maxsize=1)
def map_meshes(art: Art, map_art: MapArt) -> MapMeshes:
    return MapMeshes(art, map_art)
