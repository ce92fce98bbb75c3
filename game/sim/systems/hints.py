"""Which of a level's hints applies now. It follows from the world alone, so undo and loading get it right."""

from collections.abc import Container

from game.sim.systems.conditions import holds
from game.sim.world import World


def current_hint(world: World, dismissed: Container[int] = ()) -> int | None:
    """Its place in the level's."""
    for number, hint in enumerate(world.level.hints):
        if number not in dismissed and holds(world, hint.when) and not (hint.until and holds(world, hint.until)):
            return number
    return None
