"""The overlays that there are."""

from collections.abc import Callable
from typing import Any, NamedTuple

from game.design import raid_ways
from game.editor.overlays import land, raids
from game.editor.overlays.near import Near
from game.scene.preview import Preview

SIGHT = "Sight"
BURNING = "Burning"


class Overlay(NamedTuple):
    legend: str
    paint: Callable[[Near, Any], Preview] | None = None  # is given what the search last found
    search: raid_ways.Search | None = None  # of the whole map


OVERLAYS = {
    "Grid": Overlay("Tiles, and their coordinates.", land.grid),
    "Heights": Overlay("Corner heights. Higher land is paler.", land.heights),
    "Walkable": Overlay("Red where the town's people can't walk.", land.walkable),
    "Buildable": Overlay("A dot where small buildings fit, a square for large ones.", land.buildable),
    "Reachable": Overlay("Blue where one can walk from the keep.", land.reachable, raid_ways.reachable),
    "Yield": Overlay("Each site's best resource, in its colour. Stronger is more.", land.yields, raid_ways.harvests),
    "Tower cover": Overlay("What placed towers hit. Deeper blue for more of them.", land.tower_cover),
    SIGHT: Overlay("From the cursor: blue is hit, hatched is in range but hidden."),
    "Raid routes": Overlay(
        "Red on foot, purple in the air; a ring where they break in.", raids.routes, raid_ways.routes
    ),
    BURNING: Overlay("Red burns. Hatched burns once they break in.", raids.burning, raid_ways.what_burns),
}
