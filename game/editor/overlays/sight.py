"""What a tower or an archer would see from a tile."""

from game.base.lines import Line, Tone, counted
from game.content.kinds import BuildingKind, UnitKind
from game.content.rules import Rules
from game.scene.art import Art
from game.scene.marks import centres, edged_rings, sight_marks
from game.scene.preview import Preview
from game.sim.entities import Building
from game.sim.layout import Layout
from game.sim.sight import building_sight, unit_sight
from game.terrain import Tile

Shooter = BuildingKind | UnitKind

_OVER_THE_REST = 0.1  # of the overlays


def shooters(rules: Rules) -> list[Shooter]:
    """The town's first, with its towers before its keep."""
    kinds: list[Shooter] = [kind for kind in rules.buildings.values() if kind.weapon]
    kinds += [kind for kind in rules.unit_kinds if kind.weapon and kind.weapon.arrows]
    return sorted(kinds, key=lambda kind: (kind.enemy, isinstance(kind, BuildingKind) and kind.heart))


def sight_from(art: Art, layout: Layout, kind: Shooter, tile: Tile) -> Preview:
    if isinstance(kind, UnitKind):
        sight = unit_sight(layout, kind, tile)
    else:
        room = layout.terrain.width - kind.size[0], layout.terrain.height - kind.size[1]
        if min(room) < 0:
            return Preview()
        sight = building_sight(layout, Building(0, kind, (min(tile[0], room[0]), min(tile[1], room[1]))))
    seen, hidden = set(sight.tiles), set(sight.hidden)
    words = f"{kind.title} here: sees {counted(len(seen), 'tile')}" + (f"; {len(hidden)} hidden" if hidden else "")
    made = [sight_marks(art, seen, hidden), edged_rings(art, centres([tile]), Tone.GOLD, 0.9)]
    for each in made:
        each["bias"] += _OVER_THE_REST
    return Preview(made, lines=[Line(words, Tone.GOOD)])
