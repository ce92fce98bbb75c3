"""What towers and archers see, on the ground and in words."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from game.base.arrays import Array
from game.base.lines import Line, Tone, counted
from game.base.slices import in_slices
from game.content.kinds import Weapon
from game.content.rules import SUBTILE
from game.scene.art import Art
from game.scene.marks import marks, sight_marks
from game.sim.entities import Building
from game.sim.layout import Layout, weapon_range
from game.sim.sight import Sight, building_sight
from game.sim.systems.raids import Approach
from game.sim.world import World
from game.terrain import Tile


def sight_of(layout: Layout, tower: Building) -> Sight:
    """Of one that stands in the layout."""
    return layout.derived(("sight", tower.id), partial(building_sight, layout, tower))


def seen_and_hidden(sights: Sequence[Sight]) -> tuple[set[Tile], set[Tile]]:
    """Seen by any of them, and hidden from all who have it in range."""
    seen = {tile for sight in sights for tile in sight.tiles}
    return seen, {tile for sight in sights for tile in sight.hidden} - seen


def weapon_marks(art: Art, world: World, tower: Building, sight: Sight, ring_tone: Tone) -> Array:
    """The very tiles, or a ring for a weapon that takes no notice of the land."""
    if tower.kind.weapon and tower.kind.weapon.follows_land:
        return sight_marks(art, *seen_and_hidden([sight]))
    size = 2 * weapon_range(world.terrain, tower) / SUBTILE
    return marks(art, "range", np.divide(tower.centre, SUBTILE), ring_tone, size=size, layer=4)


def sight_lines(weapon: Weapon, sights: Sequence[Sight], approaches: Iterable[Approach]) -> list[Line]:
    seen, hidden = seen_and_hidden(sights)
    lines = [Line(f"Sees {counted(len(seen), 'tile')}" + (f"; {len(hidden)} hidden" if hidden else ""), Tone.GOOD)]
    if routes := [way.tiles for way in approaches if way.tiles and not (weapon.splash and way.kind.flies)]:
        covered = len({tile for tiles in in_slices(routes, 4) for tile in seen.intersection(tiles)})
        text = f"Covers {counted(covered, 'tile') if covered else 'none'} of the route"
        lines.append(Line(text, Tone.GOLD if covered else Tone.WARNING))
    return lines
