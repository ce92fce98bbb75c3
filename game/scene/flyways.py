"""The ways that tonight's fliers will take, marked in the air."""

from collections.abc import Iterable

from game.base.arrays import Array
from game.render.lens import all_seeing_lens
from game.scene.art import Art
from game.scene.routes import Routes
from game.sim.layout import Layout
from game.sim.systems.raids import Approach


def flyway_marks(art: Art, layout: Layout, approaches: Iterable[Approach], clock: float) -> list[Array]:
    return Routes(list(approaches)).in_the_air(art, layout, all_seeing_lens(), clock)
