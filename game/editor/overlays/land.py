"""The overlays that follow from the land and the buildings near the view."""

import numpy as np

from game.base.arrays import Array, Mask
from game.base.lines import Line, Tone
from game.content.footprints import suits
from game.content.kinds import Goods
from game.content.rules import SUBTILE
from game.editor.overlays.near import SNAP, Near
from game.scene.preview import Preview, Tag
from game.sim.layout import weapon_range
from game.sim.sight import building_sight
from game.sim.survey import sites_for, tiles_gathered, window_sums
from game.sim.systems import economy
from game.terrain import STEP, Tile


def _lattice(near: Near, offset: int) -> list[Tile]:
    x, y = (part // SNAP * SNAP + offset for part in near.middle)
    spots = [(x + dx * SNAP, y + dy * SNAP) for dx in range(-3, 4) for dy in range(-3, 4)]
    return list(filter(near.world.terrain.contains, spots))


def grid(near: Near, found: None) -> Preview:
    centre = near.world.terrain.centre
    return Preview(tags=[Tag(centre((x, y)), Line(f"{x},{y}"), 0.8) for x, y in _lattice(near, 0)], grid=True)


def heights(near: Near, found: None) -> Preview:
    whole = near.world.terrain
    low, high = whole.height_range
    steps = near.terrain.heights[:-1, :-1].astype(int)
    paleness = (steps - low) * 170 // max(high - low, 1) + steps % 2 * 30
    made = [
        near.fill(~near.pale, Tone.PLAIN, opacity=paleness),
        near.fill(near.pale, Tone.SHADOW, opacity=(200 - paleness) * 2 // 3),
    ]
    corners = ((x, int(whole.heights[y, x]), y) for x, y in _lattice(near, SNAP // 2))
    return Preview(made, tags=[Tag((x, h * STEP, y), Line(str(h), Tone.GOLD), 0.8) for x, h, y in corners], grid=True)


def walkable(near: Near, found: None) -> Preview:
    weights = near.world.layout.friends.weights[1:-1, 1:-1][near.slices]
    return Preview([near.fill(weights <= 0, Tone.BAD, opacity=190, layer=1)])


def buildable(near: Near, found: None) -> Preview:
    """Small dots where one of the smallest buildings fits, and large ones where a larger one does."""
    alike = {
        (kind.size, *(suits(ground, kind) for ground in near.terrain.grounds)): kind
        for kind in near.world.rules.buildable
        if kind.stands_on == "level"
    }
    near = near.with_margin(max((max(kind.size) for kind in alike.values()), default=0))
    free = near.world.layout.occupants[near.slices] == 0
    smallest = min((min(kind.size) for kind in alike.values()), default=0)
    covered: dict[float, Mask] = {}
    for kind in alike.values():
        size = 0.25 if min(kind.size) == smallest else 0.7
        fits = window_sums(sites_for(near.terrain, kind, free)[::-1, ::-1], kind.size)[::-1, ::-1] > 0
        covered[size] = covered.get(size, fits) | fits
    made = [near.fill(area & ~near.pale, Tone.PLAIN, size=size, layer=2) for size, area in covered.items()]
    made += [near.fill(area & near.pale, Tone.SHADOW, size=size, opacity=90, layer=2) for size, area in covered.items()]
    return Preview(made)


def reachable(near: Near, found: Mask | None) -> Preview:
    return Preview([] if found is None else [near.fill(found[near.slices], 0x3070FF, opacity=100)])


def tower_cover(near: Near, found: None) -> Preview:
    layout = near.world.layout
    weapons = [kind.weapon for kind in near.world.rules.buildings.values() if kind.weapon]
    near = near.with_margin(max((max(each.range, each.most_range) for each in weapons), default=0) // SUBTILE + 1)
    towers = np.zeros(near.terrain.ground.shape, int)
    ys, xs = np.ogrid[: near.terrain.height, : near.terrain.width]
    for building in (layout.buildings[key] for key in np.unique(layout.occupants[near.slices]).tolist() if key):
        if building.kind.weapon and building.kind.weapon.follows_land:
            for x, y in filter(near.area.contains, building_sight(layout, building).tiles):
                towers[y - near.cut.top, x - near.cut.left] += 1
        elif reach := weapon_range(layout.terrain, building):
            middle = np.divide(building.centre, SUBTILE) - 0.5 - near.cut[:2]
            towers += np.hypot(xs - middle[0], ys - middle[1]) <= reach / SUBTILE
    return Preview([near.fill(towers > 0, Tone.GOOD, opacity=np.minimum(70 + towers * 45, 220), layer=1)])


def yields(near: Near, harvests: dict[Tile, Goods] | None) -> Preview:
    """Each site in the colour of what it would gather most of, and stronger for more."""
    rules, layout = near.world.rules, near.world.layout
    workplaces = [(kind, kind.gathers) for kind in rules.buildable if kind.gathers]
    near = near.with_margin(max((max(kind.size) + gathers.reach for kind, gathers in workplaces), default=0))
    grounds = near.terrain.grounds
    worths: dict[str, Array] = {}
    for kind, gathers in workplaces:
        tiles = tiles_gathered(near.terrain, kind, economy.gatherable(layout, gathers, near.slices))
        gain = tiles * gathers.per_tile * sites_for(near.terrain, kind, layout.occupants[near.slices] == 0) // 100
        # Open land is everywhere, so what is gathered from it gives way to any fair site for the rest.
        worth = gain * (4 if any(grounds[number].walkable for number in gathers.grounds(grounds)) else 14)
        worths[gathers.resource] = np.maximum(worths.get(gathers.resource, 0), worth)
    best = np.max(list(worths.values()), axis=0, initial=0)
    rims = near.fill((best > 0) & near.pale, Tone.SHADOW, "frame", 0.9, opacity=110, layer=3)  # for a pale colour
    preview = Preview([rims])
    for name, worth in worths.items():
        colour = near.art.colour(rules.resources[name].colour)
        strength = np.minimum(40 + worth, 240)
        preview.marks.append(near.fill((worth > 0) & (worth == best), colour, size=0.85, opacity=strength, layer=2))
    for tile, goods in ((tile, goods) for tile, goods in (harvests or {}).items() if near.area.contains(tile)):
        text = ", ".join(f"+{n} {rules.resources[name].label}" for name, n in goods.items() if name in rules.resources)
        preview.tags.append(Tag(near.world.terrain.centre(tile), Line(text, Tone.GOOD)))
    return preview
