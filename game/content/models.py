"""A model as the game uses it, whatever file it came from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.base.texture import Texture

AROUND = ("east", "south_east", "south", "south_west", "west", "north_west", "north", "north_east")


@dataclass(frozen=True, eq=False)
class Paint:
    """The pictures on a mesh's faces, which its colours multiply."""

    textures: tuple[Texture, ...]
    numbers: Array  # for each face: its place in `textures`, or -1 for none
    uvs: Array  # [face, 3, 2]


@dataclass(frozen=True, eq=False)
class Mesh:
    poses: Array  # [pose, vertex, 3]; in the first it stands still
    faces: Array  # [n, 3], anticlockwise from outside
    colours: Array  # 0xRRGGBB for each face
    glows: Mask
    paint: Paint | None = None
    error: float = 1.0  # of a coarser form: it stands in where this length takes only a dozen pixels

    @property
    def triangles(self) -> Floats:
        return np.asarray(self.poses[0][self.faces], np.float64)

    def only(self, which: Array) -> "Mesh":
        """With these faces, and only the vertices that they need."""
        used, faces = np.unique(self.faces[which], return_inverse=True)
        paint = self.paint and replace(self.paint, numbers=self.paint.numbers[which], uvs=self.paint.uvs[which])
        return replace(
            self,
            poses=self.poses[:, used],
            faces=faces.reshape(-1, 3),
            colours=self.colours[which],
            glows=self.glows[which],
            paint=paint if paint and (paint.numbers >= 0).any() else None,
        )


def mesh_of(triangles: Floats, colours: Array, glows: Mask) -> Mesh:
    corners = triangles.reshape(-1, 3)
    keys = np.ascontiguousarray(corners.round(9) + 0.0).view(f"V{3 * corners.itemsize}")  # far faster than by rows
    _, first, faces = np.unique(keys.ravel(), return_index=True, return_inverse=True)
    return Mesh(corners[None, first], faces.reshape(-1, 3), colours, glows)


@dataclass(frozen=True, eq=False)
class Part:
    mesh: Mesh
    coarser: tuple[Mesh, ...] = ()  # for when it is ever smaller on screen
    shown: str = "always"
    motion: str = "none"
    pivot: tuple[float, ...] = (0, 0, 0)
    around: tuple[tuple[int, bool], ...] = ()  # places in `AROUND`, and whether each must be joined

    def quarters(self, joined: Sequence[bool], turn: int = 0) -> list[int]:
        """The quarter turns at which it is drawn on a building that is `joined` so, in the order of `AROUND`."""
        if self.shown not in ("joined", "unjoined"):
            return [] if self.shown == "carrying" else [turn]
        wanted = (0, self.shown == "joined"), *self.around
        sides = range(len(joined) // 2)
        return [side for side in sides if all(joined[(way + 2 * side) % 8] == state for way, state in wanted)]


@dataclass(frozen=True)
class Clip:
    """A run of poses at even steps. One that repeats leaves out its end, which is its start."""

    first: int
    count: int
    seconds: float


NO_CLIP = Clip(0, 0, 1.0)


@dataclass(frozen=True, eq=False)
class Model:
    """The origin is the middle of the footprint, on the ground. Units face +x."""

    parts: tuple[Part, ...]
    draped: bool = False  # bends to follow the ground
    joins: tuple[str, ...] = ()
    aligns: bool = False  # turns to lie in line with what it joins
    paved: str = ""  # the colour in which it is painted into the ground, as a road that winds
    deck: float = 0.0  # how far above the ground units stand on it
    chimney: tuple[float, ...] | None = None  # where smoke rises from
    imported: bool = False  # from another program's file
    sprite: bool = False  # a picture that turns to face the view
    mirrors: bool = False  # a sprite that shows which way it is going
    bends: bool = False  # a straight length, which is drawn once for each arm of a corner
    clips: Mapping[str, Clip] = field(default_factory=dict)  # of its parts whose motion is "clips"
    variants: tuple["Model", ...] = ()  # its other forms, of which a place chooses one
