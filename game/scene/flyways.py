"""The ways that tonight's fliers will take, marked in the air."""

from collections.abc import Iterable

from game.base.arrays import Array
from game.base.lines import Tone
from game.scene.art import Art
from game.scene.footing import flight_heights
from game.scene.marks import centres, rounded, trail
from game.sim.layout import Layout
from game.sim.systems.raids import Approach

_COLOUR = 0xE85CFF


def flyway_marks(art: Art, layout: Layout, approaches: Iterable[Approach], clock: float) -> list[Array]:
    """Chevrons at the height of flight, and a dot under each to show which tiles they cross."""
    made = []
    for tiles in dict.fromkeys(way.tiles for way in approaches if way.kind.flies and len(way.tiles) > 1):
        above, below = (
            trail(art, shape, rounded(centres(tiles)), Tone.BAD, size, 1.4, clock * 0.7, opacity)
            for shape, size, opacity in (("chevron", 0.8, 245), ("disc", 0.16, 170))
        )
        above["origin"][:, 1] = flight_heights(layout, above["origin"][:, ::2].astype(float))
        above["tint"] = below["tint"] = _COLOUR
        made += [above, below]
    return made
