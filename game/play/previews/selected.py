"""What the selection shows on the map: what it sees, gathers and counts for, and its rally point."""

import numpy as np

from game.base.lines import Line, Tone
from game.content.rules import SUBTILE
from game.play.previews.neighbours import influence_marks, neighbours_preview
from game.play.previews.sights import seen_and_hidden, sight_of, weapon_marks
from game.play.selection import Selection
from game.scene.art import Art
from game.scene.marks import centres, marks, sight_marks, trail
from game.scene.preview import Preview, Tag
from game.sim.entities import Building, rows_of, tile_of
from game.sim.sight import unit_sight
from game.sim.systems import economy, rents
from game.sim.world import World
from game.terrain import Tile

_MOST_SIGHTS = 40
_FAINT = 45  # so that a fight can be seen through it


class SelectedPreview:
    """It is kept until the selection moves or the town changes."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._last: tuple[object, Preview] = None, Preview()

    def of(self, world: World, selection: Selection) -> Preview:
        building = selection.building(world)
        shooters = [] if building or not selection.ids else _shooters(world, selection.ids)
        key = world.layout, shooters, building and (building.id, world.rallies.get(building.id))
        if key != self._last[0]:
            self._last = key, self._building(world, building) if building else self._sights(world, shooters)
        return self._last[1]

    def _sights(self, world: World, shooters: list[tuple[str, Tile]]) -> Preview:
        sights = [unit_sight(world.layout, world.rules.units[name], tile) for name, tile in shooters]
        return Preview([sight_marks(self._art, *seen_and_hidden(sights), _FAINT)] if sights else [])

    def _building(self, world: World, building: Building) -> Preview:
        shown = neighbours_preview(world, rents.neighbours(world.layout, building))
        shown.gathered = economy.gathered_tiles(world.layout, building)
        shown.marks += influence_marks(self._art, world, [building])
        if building.kind.weapon:
            shown.marks.append(weapon_marks(self._art, world, building, sight_of(world.layout, building), Tone.GOOD))
        if point := world.rallies.get(building.id):
            way = [np.divide(building.centre, SUBTILE), *centres([point])]
            shown.marks.append(trail(self._art, "disc", np.array(way), Tone.GOLD, 0.17, 0.5))
            shown.marks.append(marks(self._art, "ring", centres([point]), Tone.GOLD, size=1.3, layer=4))
            x, height, y = world.terrain.centre(point)
            shown.tags.append(Tag((x, height + 0.9, y), Line("Rally point", Tone.GOLD), above=True))
        return shown


def _shooters(world: World, ids: list[int]) -> list[tuple[str, Tile]]:
    """The kind and tile of those whose shots depend on the land."""
    units = rows_of(world.units, np.isin(world.units["id"], ids) & world.units_that("arrows"))[:_MOST_SIGHTS]
    kinds = ((world.kind_of(unit), tile_of(unit)) for unit in units)
    return [(kind.name, tile) for kind, tile in kinds if kind.weapon and kind.weapon.follows_land]
