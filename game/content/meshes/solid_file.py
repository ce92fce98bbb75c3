"""Reading a model that is written in TOML as simple solids."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.meshes.solids import SHAPES, normals, rotation, shape_triangles
from game.content.models import Mesh, Model, Part, mesh_of
from game.content.palette import Palette, read_colour
from game.content.toml.document import Document
from game.content.toml.table import Table

_SHOWN = ("always", "joined", "unjoined", "carrying", "crewed")
_MOTIONS = ("none", "spin", "stride", "counterstride", "strike", "flap", "door", "aim")
_SETTINGS = ("scale", "lift", "turn", "hide", "show", "clips")
_MOST_SOLIDS = 500
_MOST_TRIANGLES = 20_000
_SLENDER = 0.18  # a solid that is narrower than this two ways is left out of the coarse mesh, unless it glows
_COARSE_SIDES = 4
_THINNEST = 1e-4

_Faces = tuple[Floats, Array, Mask]  # triangles, their colours, and which glow


def load_model(path: Path, palette: Palette) -> Model:
    return read_solids(Document.read(path), palette)


def read_solids(document: Document, palette: Palette) -> Model:
    table = Table(document)
    if "parts" not in table and (key := next(filter(_SETTINGS.__contains__, table), None)):
        lack = f"{key} is a setting for a model file, and there is none of this name beside this file"
        table.report(key, f'{lack}. Put it here, or name it with file = "...". To resize a kind, use its rules.')
        document.raise_problems()
    parts = table.table("parts")
    made: list[int] = []
    model = Model(tuple(_part(parts.table(name), palette, made) for name in parts), **read_placing(table))
    if not model.parts:
        table.report("parts", "this model has no parts. Add [parts.body] with a list of solids.")
    elif all(part.shown == "carrying" for part in model.parts):
        table.report("parts", 'every part has shown = "carrying", so there is nobody to carry them. Add [parts.body].')
    table.finish()
    document.raise_problems()
    return model


def read_placing(table: Table) -> dict[str, Any]:
    """The fields of `Model` that any model's file may give, if it does."""
    joins = table.raw("joins", [])
    if not isinstance(joins, list):
        table.report("joins", 'joins must be a list of kinds, such as ["wall", "gate"].')
        joins = []
    fields = {
        "draped": table.flag("draped"),
        "joins": tuple(str(name).lower() for name in joins),
        "aligns": table.flag("aligns"),
        "deck": table.number("deck", 0, high=4),
        "chimney": table.numbers("chimney", 3) if "chimney" in table else None,
    }
    return {key: value for key, value in fields.items() if key in table}


def _part(table: Table, palette: Palette, made: list[int]) -> Part:
    """`made` counts the triangles of each of the model's solids so far."""
    motion = table.choice("motion", _MOTIONS, "none")
    solids = [_solid(solid, palette, made, motion) for solid in table.tables("solids", _MOST_SOLIDS)]
    if not solids:
        table.report("solids", 'this part has no solids. Add solids = [{ shape = "box", ... }].')
        table.document.raise_problems()
    fine, coarse = zip(*solids, strict=True)
    part = Part(
        mesh=_joined(fine),
        coarser=(_joined(coarse),),
        shown=table.choice("shown", _SHOWN, "always"),
        motion=motion,
        pivot=table.numbers("pivot", 3, (0, 0, 0)) or (0, 0, 0),
    )
    table.finish()
    return part


def _joined(solids: Sequence[_Faces]) -> Mesh:
    return mesh_of(*map(np.concatenate, zip(*solids, strict=True)))


def _solid(table: Table, palette: Palette, made: list[int], motion: str) -> tuple[_Faces, _Faces]:
    """In full, and coarse."""
    shape = table.choice("shape", SHAPES) or "box"
    sides = table.integer("sides", 6, low=3, high=32)
    top = table.numbers("top", 2, (1, 1)) or (1, 1)
    size = table.numbers("size", 3) or (1, 1, 1)
    axes = np.diag(size)
    for key, axis in (("lean", 0), ("tilt", 2), ("turn", 1)):
        axes = rotation(axis, table.number(key, 0, low=-360, high=360)) @ axes
    at, step = (np.array(table.numbers(key, 3, (0, 0, 0)) or (0, 0, 0)) for key in ("at", "step"))
    repeat, ring = (table.integer(key, 1, low=1, high=32) for key in ("repeat", "ring"))
    colour = read_colour(table, "colour", palette)
    glows = table.flag("glows")
    table.finish()

    def placed(triangles: Floats, turns_over: bool = False) -> _Faces:
        triangles = np.concatenate([triangles @ axes.T + at + step * i for i in range(repeat)])
        triangles = np.concatenate([triangles @ rotation(1, 360 * i / ring).T for i in range(ring)])
        if not turns_over:  # the camera and the sun are always above, so what faces straight down is never seen
            facing = normals(triangles)
            triangles = triangles[facing[:, 1] > -0.999 * np.linalg.norm(facing, axis=1)]
        return triangles, np.full(len(triangles), colour, np.uint32), np.full(len(triangles), glows)

    plain = shape_triangles(shape, sides, top)
    made.append(max(len(plain), 1) * repeat * ring)
    if sum(made) > _MOST_TRIANGLES:
        table.report("shape", f"with this solid the model has more than the limit of {_MOST_TRIANGLES:,} triangles.")
        table.document.raise_problems()
    fine = placed(plain, motion != "none")
    if not len(fine[0]) or np.ptp(fine[0][..., ::2].reshape(-1, 2), axis=0).max() < _THINNEST:
        table.report("size", "nothing of this solid can be seen from above. Give it a width and a depth.")
    if sorted(size)[1] < _SLENDER and not glows and repeat == 1:
        return fine, placed(np.zeros((0, 3, 3)))
    if shape not in ("cylinder", "ball") or sides <= _COARSE_SIDES:
        return fine, placed(plain, motion == "spin")  # the sole of a far-off foot is too small to miss
    # Fewer sides make it thinner, so it is widened to cover as much.
    widening = math.cos(math.pi / 2 / sides) / math.cos(math.pi / 2 / _COARSE_SIDES)
    return fine, placed(
        shape_triangles("gem" if shape == "ball" else shape, _COARSE_SIDES, top) * (widening, 1, widening),
        motion == "spin",
    )
