"""The overlays of the raiders' ways. What they show was searched for in the background, perhaps some edits ago."""

import numpy as np

from game.base.lines import Line, Tone
from game.content.rules import SUBTILE
from game.design.raid_ways import MAY_BURN, WILL_BURN, Burning
from game.editor.overlays.near import Near, lie_in
from game.scene.marks import region_marks
from game.scene.preview import Preview, Tag
from game.scene.routes import Routes
from game.sim.navigation.grid import as_tiles

_FIRE = 0xF5380F


def routes(near: Near, found: Routes | None) -> Preview:
    return Preview(routes=found, hides_raid_tags=True)


def burning(near: Near, found: Burning | None) -> Preview:
    if found is None:
        return Preview()
    terrain = near.world.terrain
    land = found.land[near.slices] * near.terrain.walkable  # nothing can be built on a cliff, and it must stay plain
    outlined = set(as_tiles(np.argwhere(land == WILL_BURN)[:, ::-1] + near.cut[:2]))
    preview = Preview(
        [
            near.fill(land == WILL_BURN, _FIRE, opacity=120),
            near.fill(land == MAY_BURN, _FIRE, "hatch", opacity=190),
            region_marks(near.art, outlined, Tone.BAD, 0),
        ],
        hides_raid_tags=True,
    )
    for x, y, fate in (found.buildings[lie_in(near.area, found.buildings[:, :2] // SUBTILE)]).tolist():
        point = x / SUBTILE, float(terrain.surface(x / SUBTILE, y / SUBTILE)) + 1, y / SUBTILE
        words, opacity = ("Will burn", 1.0) if fate == WILL_BURN else ("May burn", 0.4)
        preview.tags.append(Tag(point, Line(words, Tone.BAD), opacity, flame=True))
    return preview
