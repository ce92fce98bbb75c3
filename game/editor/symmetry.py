"""The mirror images of what is drawn or placed."""

from typing import NamedTuple

from game.base.arrays import Array
from game.terrain import Tile

# For each mode, whether each of its images is flipped from east to west, and from north to south.
SYMMETRIES: dict[str, tuple[tuple[bool, bool], ...]] = {
    "off": (),
    "east-west": ((True, False),),
    "north-south": ((False, True),),
    "four ways": ((True, False), (False, True), (True, True)),
    "half turn": ((True, True),),
}


class Flip(NamedTuple):
    """Of a map, or a piece of one, that has this size."""

    across: bool
    down: bool
    size: Tile

    def corner(self, at: Tile, size: Tile = (1, 1)) -> Tile:
        """The north-west tile of a footprint's image."""
        x, y = at
        return self.size[0] - x - size[0] if self.across else x, self.size[1] - y - size[1] if self.down else y

    def grid(self, cells: Array) -> Array:
        """Of tiles or of corners."""
        return cells[:: -1 if self.down else 1, :: -1 if self.across else 1]


def flips(symmetry: str, size: Tile) -> list[Flip]:
    return [Flip(across, down, size) for across, down in SYMMETRIES[symmetry]]
