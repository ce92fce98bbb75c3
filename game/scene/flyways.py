"""The ways that tonight's fliers will take, marked in the air."""

from collections.abc import Iterable

from game.base.arrays import Array
from game.render.meshes import joined
from game.scene.art import Art
from game.scene.footing import flight_heights
from game.scene.marks import centres, marks, rounded, trail
from game.sim.layout import Layout
from game.sim.systems.raids import Approach

_COLOUR = 0x8C30A8


def flyway_marks(art: Art, layout: Layout, approaches: Iterable[Approach], clock: float) -> list[Array]:
    """A dotted line at the height of flight, and a dot under each of its darts to show which tiles they cross."""
    made = []
    for tiles in dict.fromkeys(way.tiles for way in approaches if way.kind.flies and len(way.tiles) > 1):
        darts, dots = (
            trail(art, shape, rounded(centres(tiles)), _COLOUR, size, spacing, clock * 0.7, 200)
            for shape, size, spacing in (("chevron", 0.62, 2.0), ("disc", 0.14, 0.4))
        )
        flight = joined([darts, dots])
        flight["origin"][:, 1] = flight_heights(layout, flight["origin"][:, ::2].astype(float))
        made += [flight, marks(art, "disc", darts["origin"][:, ::2], _COLOUR, 130, 0.14)]
    return made
