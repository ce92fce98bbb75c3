"""Who changes a rent: the neighbours of a home, and how far a neighbour counts."""

from collections.abc import Iterable, Sequence

from game.base.arrays import Array
from game.base.lines import Line, Tone
from game.content.footprints import footprint
from game.content.kinds import BuildingKind, NeighbourRule
from game.content.rules import Rules
from game.scene.art import Art
from game.scene.indicators import building_tag
from game.scene.marks import region_marks
from game.scene.preview import Preview
from game.sim.entities import Building
from game.sim.systems.rents import Neighbour
from game.sim.world import World
from game.terrain import Tile
from game.words.rents import describe_reach, tone_of


def neighbours_preview(world: World, near: Iterable[Neighbour]) -> Preview:
    shown = Preview()
    for each in near:
        line = Line(f"{each.amount + each.joined:+}", tone_of(each.amount))
        shown.tags.append(building_tag(world, each.building, line, 0.1 if each.building.kind.passes == "all" else 1.1))
        shown.highlights[each.building.id] = line.tone
    return shown


def _rules_about(rules: Rules, kind: BuildingKind) -> dict[NeighbourRule, BuildingKind]:
    """Each with a kind of home that has it."""
    homes = (home for home in reversed(list(rules.buildings.values())) if home.rent)
    return {rule: home for home in homes if home.rent for rule in home.rent.neighbours if kind.is_among((rule.kind,))}


def influence_lines(world: World, kind: BuildingKind) -> list[Line]:
    return [
        Line(f"{rule.amount:+} rent for each {home.label} {describe_reach(rule)}", Tone.QUIET)
        for rule, home in _rules_about(world.rules, kind).items()
        if not world.is_locked(home)
    ]


def influence_marks(art: Art, world: World, buildings: Sequence[Building]) -> list[Array]:
    """Round the tiles on which a home has these, all of one kind, for a neighbour."""
    made = []
    for rule in _rules_about(world.rules, buildings[0].kind):
        tiles = {tile for each in buildings for tile in _within(each, rule.reach) if world.terrain.contains(tile)}
        made.append(region_marks(art, tiles, tone_of(rule.amount), 50 if rule.amount > 0 else 0))
    return made


def _within(building: Building, reach: int) -> list[Tile]:
    if not reach:
        return building.tiles + building.surroundings
    x, y = building.at
    width, height = building.size
    return footprint((x - reach, y - reach), (width + 2 * reach, height + 2 * reach))
