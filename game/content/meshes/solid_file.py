"""Reading a model that is written in TOML as simple solids."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from game.base.arrays import Floats
from game.base.problems import quoted, suggestion
from game.content.meshes.baking import baked
from game.content.meshes.placed_solids import Faces, Solid, faces_of
from game.content.meshes.solid_cache import kept_or_made
from game.content.meshes.solids import SHAPES, Shape, rotation, surface_of
from game.content.models import AROUND, Mesh, Model, Part, mesh_of
from game.content.palette import Palette, colour_of, read_colour
from game.content.toml.document import Document
from game.content.toml.table import Table

_SHOWN = ("always", "joined", "unjoined", "carrying", "crewed")
_MOTIONS = ("none", "spin", "stride", "counterstride", "strike", "flap", "door", "aim")
_SETTINGS = ("scale", "lift", "turn", "hide", "show", "clips")
_MIRRORS = {"x": (-1, 1, 1), "z": (1, 1, -1)}
_MOST_SOLIDS = 500
_MOST_TRIANGLES = 20_000
_MOST_FORMS = 8
_MOST_SCHEMES = 8
_SLENDER = 0.18  # a solid that is narrower than this two ways is left out of the coarse mesh, unless it glows
_COARSE_SIDES = 4
_THINNEST = 1e-4
_NOTHING = mesh_of(np.zeros((0, 3, 3)), np.zeros(0, np.uint32), np.zeros(0, bool))

_Choices = Mapping[str, tuple[int, ...]]  # the model's own colour names, each with a colour for every scheme


@dataclass(frozen=True, eq=False)
class _Written:
    """A part whose meshes are yet to be made."""

    part: Part
    variant: str
    chimney: tuple[float, ...] | None
    solids: tuple[list[Solid], list[Solid]]  # in full, and coarse
    faces: tuple[Faces, Faces | None]

    @property
    def is_fixed(self) -> bool:
        return self.part.shown == "always" and self.part.motion == "none"


def read_solids(document: Document, palette: Palette) -> Model:
    return kept_or_made(document, palette, lambda: _model(document, palette))


def _model(document: Document, palette: Palette) -> Model:
    table = Table(document)
    if "parts" not in table and (key := next(filter(_SETTINGS.__contains__, table), None)):
        lack = f"{key} is a setting for a model file, and there is none of this name beside this file"
        table.report(key, f'{lack}. Put it here, or name it with file = "...". To resize a kind, use its rules.')
        document.raise_problems()
    reader = _PartReader(palette, _colour_choices(table.table("colours"), palette))
    parts = table.table("parts")
    written = [reader.part(parts.table(name)) for name in parts]
    placing = read_placing(table)
    if "paved" in table:
        read_colour(table, "paved", palette)
        placing["paved"] = str(table.raw("paved", "")).lower()
    forms = list(dict.fromkeys(each.variant for each in written if each.variant)) or [""]
    if not written:
        table.report("parts", "this model has no parts. Add [parts.body] with a list of solids.")
    elif any(all(each.part.shown == "carrying" for each in written if each.variant in ("", form)) for form in forms):
        table.report("parts", 'every part has shown = "carrying", so there is nobody to carry them. Add [parts.body].')
    elif len(forms) > _MOST_FORMS:
        table.report("parts", f"its parts name {len(forms)} variants, and the limit is {_MOST_FORMS}.")
    table.finish()
    document.raise_problems()
    first, *others = _variants(written, forms, reader.schemes, Model((), **placing))
    return replace(first, variants=tuple(others))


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


def _variants(written: Sequence[_Written], forms: Sequence[str], schemes: int, plain: Model) -> list[Model]:
    """Every form in every colour scheme."""
    parts = {each: _in_each_scheme(each, written, schemes) for each in written}
    models = []
    for form in forms:
        shown = [each for each in written if each.variant in ("", form)]
        chimney = next((each.chimney for each in shown if each.chimney), plain.chimney)
        for scheme in range(schemes):
            models.append(replace(plain, parts=tuple(parts[each][scheme] for each in shown), chimney=chimney))
    return models


def _in_each_scheme(one: _Written, written: Sequence[_Written], schemes: int) -> list[Part]:
    # One that moves or is drawn for several sides can't count on where the others are.
    stays = one.part.motion == "none" and one.part.shown in ("always", "crewed")
    others = [each for each in written if stays and each is not one and each.is_fixed]
    others = [each for each in others if each.variant in ("", one.variant)]

    def meshes(form: int, turns_over: bool) -> list[Mesh]:
        if (faces := one.faces[form]) is None:
            return [_NOTHING] * schemes
        return baked(one.solids[form], faces, [it for each in others if (it := each.faces[form])], turns_over)

    # The sole of a far-off foot is too small to miss.
    forms = zip(meshes(0, one.part.motion != "none"), meshes(1, one.part.motion == "spin"), strict=True)
    return [replace(one.part, mesh=fine, coarser=(coarse,)) for fine, coarse in forms]


def _colour_choices(table: Table, palette: Palette) -> _Choices:
    lists = {name: [text.lower() for text in table.texts(name, _MOST_SCHEMES)] for name in table}
    for name, colours in lists.items():
        if not colours and table.raw(name) == []:
            table.report(name, f'{name} lists no colours. Give some, such as ["roof_red", "#66708c"].')
        for colour in colours:
            if colour not in palette and not re.fullmatch("#[0-9a-f]{6}", colour):
                table.report(name, f"unknown colour {quoted(colour)}. {suggestion(colour, palette)}")
    table.document.raise_problems()
    schemes = max(map(len, lists.values()), default=1)
    return {
        name: tuple(colour_of(colours[scheme % len(colours)], palette) for scheme in range(schemes))
        for name, colours in lists.items()
    }


class _PartReader:
    def __init__(self, palette: Palette, choices: _Choices) -> None:
        self.schemes = max(map(len, choices.values()), default=1)
        self._palette = {**palette, **{name: colours[0] for name, colours in choices.items()}}
        self._choices = choices
        self._triangles = 0

    def part(self, table: Table) -> _Written:
        motion = table.choice("motion", _MOTIONS, "none")
        tables = table.tables("solids", _MOST_SOLIDS)
        if not tables:
            table.report("solids", 'this part has no solids. Add solids = [{ shape = "box", ... }].')
            table.document.raise_problems()
        read = [self._solid(solid) for solid in tables]
        fine, coarse = [solid for solid, _ in read], [solid for _, solid in read if solid]
        faces = faces_of(fine)
        for unseen in _unseen(faces, len(fine), motion != "none"):
            tables[unseen].report("size", "nothing of this solid can be seen from above. Give it a width and a depth.")
        shown = table.choice("shown", _SHOWN, "always")
        pivot = table.numbers("pivot", 3, (0, 0, 0)) or (0, 0, 0)
        written = _Written(
            Part(_NOTHING, (), shown, motion, pivot, _around(table, shown)),
            table.text("variant", "").lower(),
            table.numbers("chimney", 3) if "chimney" in table else None,
            (fine, coarse),
            (faces, faces_of(coarse) if coarse else None),
        )
        table.finish()
        return written

    def _solid(self, table: Table) -> tuple[Solid, Solid | None]:
        """In full, and coarse."""
        shape = _shape(table)
        repeat, ring = (table.integer(key, 1, low=1, high=32) for key in ("repeat", "ring"))
        mirrors = dict.fromkeys(table.choices("mirror", _MIRRORS))
        self._triangles += max(len(surface_of(shape).triangles), 1) * repeat * ring * 2 ** len(mirrors)
        if self._triangles > _MOST_TRIANGLES:
            table.report(
                "shape", f"with this solid the model has more than the limit of {_MOST_TRIANGLES:,} triangles."
            )
            table.document.raise_problems()
        colour = read_colour(table, "colour", self._palette)
        colours = self._choices.get(str(table.raw("colour", "")).strip().lower(), (colour,) * self.schemes)
        glows = table.flag("glows")
        solid = Solid(
            shape, *_copies(table, repeat, list(mirrors), ring), colours, glows, table.number("mottle", 0, high=1)
        )
        detail = table.flag("detail", sorted(shape.size)[1] < _SLENDER and not glows and repeat == 1)
        table.finish()
        return solid, None if detail else replace(solid, shape=_coarse(shape))


def _shape(table: Table) -> Shape:
    name = table.choice("shape", SHAPES) or "box"
    return Shape(
        name,
        table.numbers("size", 3) or (1, 1, 1),
        table.integer("sides", 6, low=3, high=32),
        table.numbers("top", 2, (1, 1)) or (1, 1),
        table.integer("rows", 1, low=1, high=16),
        **{key: table.number(key, high=4) for key in ("lap", "bevel", "point", "thickness") if key in table},
    )


def _coarse(shape: Shape) -> Shape:
    plain = replace(shape, rows=1, lap=0, bevel=0, point=0 if shape.point < _SLENDER else shape.point)
    if shape.name == "arch":
        return replace(plain, name="box")
    if shape.name not in ("cylinder", "ball") or shape.sides <= _COARSE_SIDES:
        return plain
    # Fewer sides make it thinner, so it is widened to cover as much.
    widening = math.cos(math.pi / 2 / shape.sides) / math.cos(math.pi / 2 / _COARSE_SIDES)
    width, height, depth = shape.size
    name = "gem" if shape.name == "ball" else shape.name
    return replace(plain, name=name, size=(width * widening, height, depth * widening), sides=_COARSE_SIDES)


def _copies(table: Table, repeat: int, mirrors: Sequence[str], ring: int) -> tuple[Floats, Floats]:
    """The axes and the origin of each."""
    turning = np.eye(3)
    for key, axis in (("lean", 0), ("tilt", 2), ("turn", 1)):
        if key in table:
            turning = rotation(axis, table.number(key, low=-360, high=360)) @ turning
    at, step = (table.numbers(key, 3, (0, 0, 0)) or (0, 0, 0) for key in ("at", "step"))
    placings = np.empty((repeat, 3, 4))
    placings[:, :, :3] = turning
    placings[:, :, 3] = [
        [start + length * copy for start, length in zip(at, step, strict=True)] for copy in range(repeat)
    ]
    for mirror in mirrors:
        placings = np.concatenate([placings, np.diag(_MIRRORS[mirror]) @ placings])
    if ring > 1:
        placings = np.concatenate([rotation(1, 360 * copy / ring) @ placings for copy in range(ring)])
    return placings[:, :, :3], placings[:, :, 3]


def _unseen(faces: Faces, count: int, turns_over: bool) -> list[int]:
    """The solids that show nothing from above."""
    widths = np.ptp(faces.triangles[..., ::2], axis=1).max(axis=1, initial=0)
    seen = (widths >= _THINNEST) & (turns_over | (faces.normals[:, 1] > -0.999))
    return sorted(set(range(count)) - set(faces.solids[seen].tolist()))


def _around(table: Table, shown: str) -> tuple[tuple[int, bool], ...]:
    around = table.table("around")
    wanted = tuple((way, around.flag(name)) for way, name in enumerate(AROUND) if way and name in around)
    around.finish()
    if wanted and shown not in ("joined", "unjoined"):
        table.report("around", 'around is for a part with shown = "joined" or "unjoined".')
    return wanted
