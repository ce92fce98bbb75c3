"""Icons, drawn from the models by the game's own renderer."""

import numpy as np

from game.base.arrays import Array
from game.content.looks import Look
from game.geometry.view import View
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.scene.art import Art
from game.scene.daylight import light_at
from game.scene.land.surface import build_land
from game.terrain import GroundKind, Terrain

_HOLE = GroundKind("void", "_", "void", walkable=False, water=False, solid=False, colour="earth")
_EAST_TO_WEST = (True, False, False, False) * 2
_FACING_THE_VIEW = np.array([(right := View((0, 0, 0), (1, 1)).camera.axes[0]), (0, 1, 0), (-right[2], 0, right[0])]).T


class IconRenderer:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._renderer = Renderer(threads=1)
        self._nowhere = build_land(Terrain(np.zeros((1, 1), np.uint8), np.zeros((2, 2), np.uint8), (_HOLE,)), art)
        self._no_casters = joined([])

    def draw(self, look: str | Look, side: int) -> Array:
        """RGBA [side, side, 4], clear around the model. What joins neighbours is shown running east to west."""
        figure = self._art.figure(look)
        parts = []
        corners = []
        for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
            for axes in turned(np.array(part.quarters(_EAST_TO_WEST)) * np.pi / 2):
                parts.append(instances(mesh, (0, 0, 0), axes, id=ids.BUILDING))
                corners.append(part.mesh.poses[0] @ (_FACING_THE_VIEW if figure.model.sprite else axes).T)
        # Foundations belong underground.
        solid = joined(parts)
        points = np.maximum(np.concatenate(corners), (-np.inf, 0, -np.inf))
        view = View((0, 0, 0), (side, side), zoom=side)
        seen = view.camera.project_many(points)
        right, up, _ = np.array(view.camera.axes)
        offset = ((seen.min(axis=0) + seen.max(axis=0)) / 2 - side / 2) / view.pixels_per_unit
        view = View(
            tuple(right * offset[0] - up * offset[1]),
            (side, side),
            zoom=side * side * 0.96 / max(float(np.ptp(seen, axis=0).max()), side / 100),
        )
        scene = Scene(
            self._nowhere, self._art.meshes, light_at(0), (0x606470, 0x606470), casters=self._no_casters, standing=solid
        )
        frame = self._renderer.draw(scene, view.camera)
        heights = frame.points()[..., 1]
        return np.dstack([frame.rgb(), ((frame.ids != ids.SKY) & (heights > -0.08)) * np.uint8(255)])
