"""How things look that are about to be placed, and areas that are marked."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from game.base.arrays import Array
from game.base.lines import Line, Tone
from game.content.looks import Look
from game.content.scenario.conditions import Area
from game.editor.items import Item
from game.editor.placement import Fit
from game.editor.state import EditorState
from game.render.meshes import instances, joined, turned
from game.scene.art import Art
from game.scene.indicators import area_outline
from game.scene.marks import fault_marks, marks, ribbon, tile_marks
from game.scene.posing import UNIT_SCALE
from game.scene.preview import Preview
from game.sim.entities import Building
from game.terrain import Terrain

MOST_GHOSTS = 200
_MOST_FILLED = 48 * 48  # tiles; a larger area has only its edge


def ghosts_of(state: EditorState, items: Sequence[Item], fits: Sequence[Fit], terrain: Terrain) -> Preview:
    """With what is wrong with them. The first have models, and the rest only their tiles."""
    preview = Preview()
    art = state.art
    for tone in (Tone.PLAIN, Tone.BAD):
        these = [item for item, fit in zip(items, fits, strict=True) if bool(fit.faults) == (tone is Tone.BAD)]
        tiles = (tile for item in these for tile in item.thing.tiles)
        preview.marks.append(tile_marks(art, filter(terrain.contains, tiles), tone))
        for area in filter(None, (item.thing.area for item in these if item.thing.to)):
            preview.marks.append(goal_outline(art, terrain, area, Tone.BAD if tone is Tone.BAD else Tone.GOLD))
        modelled = [item for item in these[:MOST_GHOSTS] if terrain.contains(item.thing.at)]
        things = (item.thing for item in modelled)
        if buildings := [Building(0, kind, t.at, t.turn) for t in things if (kind := t.building(state.rules))]:
            preview.ghosts.append((buildings, tone))
        if figures := list(_figures(state, modelled, terrain)):
            preview.figures.append((joined(figures), tone))
    faults = {tile: fault for fit in fits for tile, fault in fit.faults.items()}
    preview.marks.append(fault_marks(art, filter(terrain.contains, faults)))
    preview.lines += [Line(fault, Tone.BAD) for fault in list(faults.values())[:1]]
    return preview


def _figures(state: EditorState, items: Sequence[Item], terrain: Terrain) -> Iterator[Array]:
    """Of all but the buildings."""
    right = state.viewport.controller.view.camera.axes[0]
    facing_the_view = math.atan2(right[2], right[0]) + math.pi / 4
    poses: defaultdict[Look, list[tuple[float, ...]]] = defaultdict(list)  # each a place, an angle and a scale
    for item in items:
        thing = item.thing
        x, y = (part + 0.5 for part in thing.tiles[0])
        if unit := thing.unit(state.rules):
            poses[unit.look].append((x, y, math.pi / 4, UNIT_SCALE))
        elif thing.table == "decorations":
            each = item.decoration()
            poses[each.look].append((x + each.offset[0], y + each.offset[1], math.radians(each.turn), each.scale))
        elif thing.table == "raids" or thing.area:
            poses[Look("goal_flag" if thing.area else "raid_banner")].append((x, y, facing_the_view, 1))
    for look, alike in poses.items():
        figure = state.art.figure(look)
        draped = figure.model.draped
        east, south, angles, scales = np.transpose(alike)
        origins = np.stack([east, terrain.surface(east, south) * (not draped), south], axis=1)
        axes = turned(angles, scales)
        for part, mesh in zip(figure.model.parts, figure.meshes, strict=True):
            if part.shown == "always":
                yield instances(mesh, origins, axes, draped=draped)


def _on_map(terrain: Terrain, area: Area) -> Area:
    return Area(*np.clip(area, 0, (terrain.width - 1, terrain.height - 1) * 2).tolist())


def goal_outline(art: Art, terrain: Terrain, area: Area, tone: Tone) -> Array:
    return area_outline(art, _on_map(terrain, area), tone)


def region_outline(art: Art, terrain: Terrain, area: Area, tone: Tone) -> Array:
    """As far as it is on the map."""
    left, top, right, bottom = np.add(_on_map(terrain, area), (0, 0, 1, 1)).tolist()
    corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
    along = np.cumsum([0, *[right - left, bottom - top] * 2])
    points = np.stack([np.interp(np.arange(along[-1] + 1), along, corners[:, axis]) for axis in (0, 1)], axis=1)
    steps = points[:-1], points[1:]
    made = [ribbon(art, *steps, Tone.SHADOW, 170, 0.26, layer=5), ribbon(art, *steps, tone, 255, 0.13, layer=6)]
    if (right - left) * (bottom - top) <= _MOST_FILLED:
        made.append(marks(art, "tile", np.mgrid[left:right, top:bottom].reshape(2, -1).T + 0.5, tone, 55, layer=0))
    return joined(made)
