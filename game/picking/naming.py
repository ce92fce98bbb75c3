"""A hit in the words of the command line and the picking panel."""

from typing import Any

from game.picking.hit import Hit
from game.sim.entities import tile_of
from game.sim.world import World


def describe_hit(world: World, hit: Hit | None) -> dict[str, Any]:
    if hit is None:
        return {"tile": None, "point": None, "object": None}
    thing = None
    if building := world.buildings.get(hit.object or 0):
        thing = {"kind": building.kind.name, "at": list(building.at)}
    elif (unit := world.unit(hit.object or 0)) is not None:
        thing = {"kind": world.kind_of(unit).name, "at": list(tile_of(unit))}
    return {"tile": list(hit.tile), "point": [round(part, 9) + 0.0 for part in hit.point], "object": thing}


def hit_in_words(world: World, hit: Hit | None) -> str:
    facts = describe_hit(world, hit)
    if facts["tile"] is None:
        return "nothing"
    words = "tile {},{}, point ({:.3f}, {:.3f}, {:.3f})".format(*facts["tile"], *facts["point"])
    return words + (", {} at {},{}".format(facts["object"]["kind"], *facts["object"]["at"]) if facts["object"] else "")
