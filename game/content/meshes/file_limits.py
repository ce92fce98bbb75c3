"""How much a model file may hold. Readers count first and allocate afterwards, so that a refusal is quick."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from game.base.arrays import Array
from game.base.problems import InputError, Problem

MAX_TEXTURE_SIDE = 8192
MAX_DEPTH = 256  # of nodes within nodes
MAX_COORDINATE = 1e12


@dataclass(frozen=True)
class Limit:
    most: int
    what: str
    advice: str


_SIMPLIFY = "Simplify it, as with Blender's Decimate modifier."
_JOIN = "Join its objects."
_FEWER_CLIPS = "Export only the clips that are needed."

TRIANGLES = Limit(500_000, "triangles", _SIMPLIFY)
NODES = Limit(20_000, "nodes", _JOIN)
PIECES = Limit(20_000, "pieces, each of one object and one material", _JOIN)
PRIMITIVES = Limit(50_000, "primitives", _JOIN)
INSTANCES = Limit(100_000, "instances", "Export fewer copies.")
JOINTS = Limit(100_000, "joints", "Export only the bones that deform it.")
MORPH_TARGETS = Limit(20_000, "morph targets", "Export it without shape keys.")
MOVING_NUMBERS = Limit(24_000_000, "numbers in morph targets and skin weights", "Export it without shape keys.")
IMPLIED_NUMBERS = Limit(24_000_000, "numbers in sparse accessors", _SIMPLIFY)
CLIPS = Limit(1_000, "clips", _FEWER_CLIPS)
CHANNELS = Limit(100_000, "animation channels", _FEWER_CLIPS)
KEY_NUMBERS = Limit(16_000_000, "numbers in animation keys", _FEWER_CLIPS)
JSON_OBJECTS = Limit(800_000, "JSON objects and lists", _FEWER_CLIPS)
JSON_VALUES = Limit(3_000_000, "JSON values", _FEWER_CLIPS)
LINES = Limit(1_500_000, "lines of text", _SIMPLIFY)
NAMINGS = Limit(200_000, "changes of object, group or material", _JOIN)
MATERIAL_LINES = Limit(400_000, "lines in its MTL files", "Remove the materials that it doesn't use.")
VOXELS = Limit(6_000_000, "voxels", "Make it smaller, or hollow.")
VOXEL_FACES = Limit(3_000_000, "uncovered voxel faces", "Make it smaller.")
VOXEL_MODELS = Limit(4_096, "voxel models", _JOIN)
VOXEL_NODES = Limit(20_000, "nodes, shown or hidden", _JOIN)
VOXEL_ENTRIES = Limit(200_000, "chunks and attributes", _JOIN)
TEXELS = Limit(MAX_TEXTURE_SIDE**2, "pixels of texture", "Make its images smaller.")
NAMED_FILES = Limit(1_000, "images and other files", "Join its textures into one image.")
NAMED_BYTES = Limit(128 * 2**20, "bytes in its images and other files", "Make its images smaller.")


class Tally:
    """What one file has used of each limit."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._counts: Counter[str] = Counter()

    def add(self, limit: Limit, count: int = 1) -> None:
        self._counts[limit.what] += count
        if self._counts[limit.what] > limit.most:
            message = f"has more than the limit of {limit.most:,} {limit.what}. {limit.advice}"
            raise InputError(Problem(str(self._path), message))


def in_bounds(numbers: Array) -> bool:
    """False for what is not a number, too."""
    return bool((np.abs(numbers) <= MAX_COORDINATE).all())
