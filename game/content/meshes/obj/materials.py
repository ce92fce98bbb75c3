"""The materials of an OBJ file, from its MTL files."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.base.arrays import Floats
from game.base.problems import quoted
from game.base.texture import Wrap
from game.content.meshes import srgb
from game.content.meshes.file_limits import MATERIAL_LINES
from game.content.meshes.model_images import ModelImages, TexturePlan
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.obj.outline import Outline
from game.content.meshes.obj.text import Text

_GREY = (0.8, 0.8, 0.8)
_LEAST_GLOW = 0.5
_KEYWORDS = ("kd", "ke", "map_kd", "map_d", "map_ke")
_BETWEEN_LIBRARIES = re.compile(r'(?:(?<=\.mtl)|(?<=\.mtl"))\s+', re.IGNORECASE)
_OPTION = re.compile(
    r"-(?:(s|o|t|mm)((?:\s+[-+]?[\d.]+(?:e[-+]?\d+)?(?=\s)){1,3})"
    r"|(blendu|blendv|bm|boost|cc|clamp|colorspace|imfchan|texres|type)\s+(\S+))\s+",
    re.IGNORECASE,
)


@dataclass(frozen=True, eq=False)
class Material:
    colour: tuple[float, ...] = _GREY  # in sRGB, for where there is no texture
    texture: TexturePlan | None = None
    scale: tuple[float, ...] = (1, 1)
    offset: tuple[float, ...] = (0, 0)
    glows: bool = False


def read_materials(obj: Text, outline: Outline, files: NamedFiles, images: ModelImages) -> dict[str, Material]:
    """Those that faces use. Any that can't be found are plain grey."""
    wanted = {group.material: rows[0] for group, rows in reversed(outline.faces.items())}
    libraries = dict.fromkeys(_libraries(obj, outline, files))
    materials: dict[str, Material] = {}
    for path in filter(None, libraries):
        text = Text(path, files.read(path), files.tally)
        files.tally.add(MATERIAL_LINES, len(text.lines))
        for name, rows in _entries(text).items():
            if name in wanted and name not in materials:
                materials[name] = _material(text, rows, images)
    for name, row in wanted.items():
        if name not in materials and name not in ("", "None", "(null)") and None not in libraries:
            message = f"no MTL file has the material {quoted(name)}, so its faces are grey."
            files.warn(obj.path, message, "missing-material", row + 1)
    return {name: materials.get(name, Material()) for name in wanted}


def _libraries(obj: Text, outline: Outline, files: NamedFiles) -> Iterator[Path | None]:
    """None for each that is missing."""
    named = set()
    for row in outline.libraries:
        for name in _BETWEEN_LIBRARIES.split(obj.rest(row)):
            if not name or name in named:
                continue
            named.add(name)
            # Renaming an OBJ and its MTL leaves the old name inside.
            names = dict.fromkeys((name.strip('"'), f"{obj.path.stem}.mtl"))
            path = next(filter(None, (files.locate(obj.path, each, "material file") for each in names)), None)
            if path is None:
                message = f'the material file "{name[-200:]}" is missing, so its materials are grey.'
                files.warn(obj.path, message, "missing-material", row + 1)
            yield path


def _entries(text: Text) -> dict[str, dict[str, int]]:
    """For each material, the row of each keyword that is used."""
    entries: dict[str, dict[str, int]] = {}
    rows: dict[str, int] = {}
    for row, line in enumerate(text.lines):
        keyword = "".join(line.split(None, 1)[:1]).lower()
        if keyword == "newmtl":
            rows = entries[text.name(row)] = {}
        elif keyword in _KEYWORDS:
            rows[keyword] = row
    return entries


def _material(text: Text, rows: dict[str, int], images: ModelImages) -> Material:
    diffuse, emitted = _colour(text, rows.get("kd")), _colour(text, rows.get("ke"))
    if emitted is not None and emitted.max() >= _LEAST_GLOW and "map_ke" not in rows:
        diffuse, glows = emitted / max(emitted.max(), 1), True
    else:
        glows = False
    if diffuse is None or ("map_kd" in rows and not diffuse.any()):  # Maya writes black beside a texture
        colour: tuple[float, ...] = _GREY
    else:
        # Blender writes linear light. Other programs write the colour as it is shown.
        is_linear = text.lines[0].startswith("# Blender")
        colour = tuple(srgb.from_linear(diffuse) if is_linear else diffuse)
    if (row := rows.get("map_kd")) is None:
        return Material(colour, glows=glows)
    options, name = _map(text, row)
    if not name or (image := images.named(text.path, name, row + 1)) is None:
        return Material(colour, glows=glows)
    mask = None
    if "map_d" in rows and (mask_name := _map(text, rows["map_d"])[1]):
        mask = images.named(text.path, mask_name, rows["map_d"] + 1)
    wrap = Wrap.CLAMP if options.get("clamp") == ["on"] else Wrap.REPEAT
    plan = images.plan(TexturePlan(image, (wrap, wrap), 128, None if mask is image else mask, blended=True))
    scale = (*text.numbers(row, options.get("s", ())), 1, 1)[:2]
    offset = (*text.numbers(row, options.get("o", ())), 0, 0)[:2]
    return Material(colour, plan, scale, offset, glows)


def _colour(text: Text, row: int | None) -> Floats | None:
    if row is None or (words := text.words(row)[1:])[:1] in (["spectral"], ["xyz"]):
        return None
    if len(words) in (0, 2):
        raise text.error(row, "a colour needs three numbers: red, green and blue.")
    return np.resize(text.numbers(row, words[:3]), 3)


def _map(text: Text, row: int) -> tuple[dict[str, list[str]], str]:
    """Its options, and the name of its image."""
    rest, options, start = text.rest(row), {}, 0
    while option := _OPTION.match(rest, start):
        options[(option[1] or option[3]).lower()] = (option[2] or option[4]).lower().split()
        start = option.end()
    return options, rest[start:].strip('"')
