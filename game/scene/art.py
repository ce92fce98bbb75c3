"""The palette and all models, packed into meshes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from game.base.arrays import Floats
from game.content.landscapes import DEFAULT_LANDSCAPE, PLAIN_LANDSCAPE, Landscape
from game.content.looks import Look, Use
from game.content.meshes.altering import altered
from game.content.models import Mesh, Model, mesh_of
from game.content.palette import Palette, colour_of
from game.render import styles
from game.render.meshes import Meshes
from game.render.packing import MeshPacker, Shape
from game.scene.mark_shapes import coarse_mark_shapes, mark_shapes

STAND_IN = "crate"


@dataclass(frozen=True, eq=False)
class Figure:
    """A model with the mesh number of each of its parts, standing still. Those of its other poses follow each."""

    model: Model
    meshes: tuple[int, ...]
    low: Floats
    high: Floats
    lit: bool  # it has a window or a flame
    variants: tuple["Figure", ...] = ()  # the model's other forms


class Art:
    def __init__(
        self,
        palette: Palette,
        models: Mapping[str, Model],
        looks: Iterable[Look] = (),
        fitted: Mapping[tuple[str, Use], Model] | None = None,
        landscapes: Mapping[str, Landscape] | None = None,
    ) -> None:
        """A look that is tinted or scaled must be among `looks`, and is otherwise shown plain.

        `models` serve any use. Where one of the `fitted` is put to another use than its own, the first is shown.
        """
        self.palette = palette
        self.landscapes = {DEFAULT_LANDSCAPE: PLAIN_LANDSCAPE, **(landscapes or {})}
        packer = MeshPacker()
        # Marks come first, so that their numbers stay the same when the models are reloaded.
        shapes = mark_shapes()
        coarse = shapes | coarse_mark_shapes()
        self.marks = {name: packer.add([_plain(shape), _plain(coarse[name])]) for name, shape in shapes.items()}
        self._figures: dict[str | tuple[str, Use] | Look, Figure] = {}
        for name, model in models.items():
            self._figures[name] = _figure(packer, model)
        for (name, use), model in (fitted or {}).items():
            self._figures[name, use] = _figure(packer, model)
            if name not in self._figures or use == Use():
                self._figures[name] = self._figures[name, use]
        for look in looks:
            shown = self._at_hand(look)
            if shown.tint or shown.scale != 1:
                tint = self.colour(shown.tint) if shown.tint else None
                self._figures[look] = _figure(packer, altered(self._unaltered(shown).model, tint, shown.scale))
        self.meshes: Meshes = packer.packed()
        table = self.meshes.table
        self.face_counts = table["stop_face"] - table["first_face"] + table["stop_textured"] - table["first_textured"]
        self.imported = np.zeros(len(table), bool)  # for each pose's finest form
        for figure in self._figures.values():
            for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
                self.imported[mesh : mesh + len(part.mesh.poses)] = figure.model.imported

    def colour(self, name: str) -> int:
        return colour_of(name, self.palette)

    def landscape(self, name: str) -> Landscape:
        """The default, if the name has gone with its pack."""
        return self.landscapes.get(name) or self.landscapes[DEFAULT_LANDSCAPE]

    def has_model(self, name: str) -> bool:
        return name in self._figures

    def figure(self, look: str | Look) -> Figure:
        return self._figures.get(look) or self._unaltered(self._at_hand(Look(look) if isinstance(look, str) else look))

    def _unaltered(self, look: Look) -> Figure:
        return self._figures.get((look.model, look.use)) or self._figures[look.model]

    def _at_hand(self, look: Look) -> Look:
        """Itself, or else its stand-in, which keeps its tint."""
        if self.has_model(look.model):
            return look
        stand_in = self._at_hand(look.stand_in) if look.stand_in else Look(STAND_IN)
        return replace(stand_in, tint=look.tint or stand_in.tint)


def _figure(packer: MeshPacker, model: Model) -> Figure:
    lit = any(part.mesh.glows.any() for part in model.parts)
    forms = ([_shape(mesh, model) for mesh in (part.mesh, *part.coarser)] for part in model.parts)
    corners = np.concatenate([part.mesh.poses[0] for part in model.parts], dtype=np.float64)
    low, high = corners.min(axis=0), corners.max(axis=0)
    if model.sprite:  # which turns
        high[::2] = np.abs(corners[:, ::2]).max()
        low[::2] = -high[::2]
    meshes = tuple(map(packer.add, forms))
    return Figure(model, meshes, low, high, lit, tuple(_figure(packer, each) for each in model.variants))


def _plain(triangles: Floats) -> Shape:
    return _shape(mesh_of(triangles, np.zeros(len(triangles), np.uint32), np.zeros(len(triangles), bool)), Model(()))


def _shape(mesh: Mesh, model: Model) -> Shape:
    colours = mesh.colours | np.where(mesh.glows, 255, 0).astype(np.uint32) << 24
    poses = mesh.poses if model.imported else mesh.poses.round(6) + 0.0  # so that solids which touch leave no crack
    style = (styles.SPRITE if model.sprite else 0) | (styles.FOLLOWS_HEADING if model.mirrors else 0)
    style |= styles.PAVED if model.paved else 0
    shape = Shape(poses, mesh.faces, colours, style=style, error=mesh.error)
    paint = mesh.paint
    return replace(shape, textures=paint.textures, texture_numbers=paint.numbers, uvs=paint.uvs) if paint else shape
