"""A playtest as one HTML page that needs no other file."""

import base64
import io
from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from PIL import Image

from game.base.arrays import Array
from game.base.lines import capitalised
from game.base.problems import InputError, Problem, printable
from game.content.packs.finding import built_in_base, pack_or_its_base
from game.content.palette import Palette, colour_of
from game.content.rules import Rules
from game.design.playtest import PlaytestResult
from game.design.statistics import GameStatistics
from game.render.renderer import Renderer
from game.scene.builder import SceneBuilder
from game.scene.framing import whole_map
from game.scene.pack_art import art_for
from game.sim.world import World

_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2em auto; padding: 0 1em; color: #222a3c }
img, svg { width: 100%; border-radius: 8px } .map { image-rendering: pixelated }
.row { display: grid; grid-template-columns: repeat(auto-fit, minmax(280px, 1fr)); gap: 1em } figure { margin: 0 }
td, th { text-align: left; padding: .15em 1.2em .15em 0 } figcaption { color: #566 }
polyline, line { fill: none; stroke-width: 2.5 }
"""
_LARGEST_DRAWN = 256  # tiles a side; a larger map would take seconds to light, and is shown from above
_FRIEND = (30, 90, 220)
_ENEMY = (220, 60, 20)
_KEEP_INK = 0x3A74D4
_PALEST_INK = 190
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")


class _Series(NamedTuple):
    label: str
    colour: int
    values: list[int]


def _text(value: object) -> str:
    return escape(printable(str(value)))


def report_page(world: World, result: PlaytestResult, statistics: GameStatistics, findings: Sequence[Problem]) -> str:
    """`world` is the end of the game that `statistics` watched."""
    rules = world.rules
    palette = _palette_for(rules)
    picture, plan = _picture_and_plan(world, palette)
    ruins = np.zeros_like(statistics.deaths)
    for _, _, (x, y) in statistics.ruins:
        ruins[1, y, x] = 1
    maps = {
        "Traffic: friends in blue, enemies in orange": statistics.traffic,
        "Deaths: friends in blue, enemies in orange": statistics.deaths,
        "Where walls and buildings broke": ruins,
    }
    days = [dawn.day for dawn in statistics.dawns]
    keep = next((kind.label for kind in rules.buildings.values() if kind.heart), "keep")
    stocks = [
        _Series(resource.label, colour_of(resource.colour, palette), [dawn.stock[name] for dawn in statistics.dawns])
        for name, resource in rules.resources.items()
    ]
    broken = [(night, rules.buildings[kind].label, f"{x},{y}") for night, kind, (x, y) in statistics.ruins]
    games = [
        (
            a.strategy.name if a.strategy else "doing nothing",
            a.strategy.seed if a.strategy else "",
            "out of time" if a.out_of_time else a.outcome,
            a.day,
        )
        for a in (result.idle, *result.attempts)
    ]
    parts = [
        f"<h1>{_text(world.level.name)}: {'won' if result.won else 'not proven'}</h1>",
        f"<p>{_text(result.reason)} The maps and charts show its best game.</p>",
        f'<img alt="The map at the end" src="{_png(picture)}">',
        "<h2>Findings</h2>",
        _table(("Severity", "Line", "Message"), [(f.severity, f.line or "", f.message) for f in findings]),
        "<h2>Heatmaps</h2><p>North is up.</p><div class=row>",
        *(
            f'<figure><img class=map alt="{c}" src="{_png(_heat(plan, m))}"><figcaption>{c}</figcaption></figure>'
            for c, m in maps.items()
        ),
        "</div><h2>By day</h2><div class=row>",
        _chart(
            f"{capitalised(keep)} health at dawn",
            days,
            [_Series(keep, _KEEP_INK, [dawn.keep for dawn in statistics.dawns])],
        ),
        _chart("Stock at dawn", days, stocks),
        "</div><h2>What broke</h2>",
        _table(("Night", "Building", "Tile"), broken),
        "<h2>Games</h2>",
        _table(("Strategy", "Seed", "Outcome", "Day"), games),
    ]
    head = f'<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>{_text(world.level.name)}: playtest</title>'
    return "\n".join([head, f"<style>{_STYLE}</style>", *parts, "</html>\n"])


def _palette_for(rules: Rules) -> Palette:
    try:
        return pack_or_its_base(rules.origin).palette
    except InputError:  # which is among the findings
        return built_in_base(rules.origin).palette


def _picture_and_plan(world: World, palette: Palette) -> tuple[Array, Array]:
    if max(world.terrain.ground.shape) > _LARGEST_DRAWN:
        colours = np.array([colour_of(ground.colour, palette) for ground in world.rules.grounds])
        plan = _plan(world, colours[world.terrain.ground])
        return plan, plan
    builder = SceneBuilder(art_for(world.rules).art, world.terrain)
    picture = Renderer().draw(builder.build(world).scene, whole_map(world.terrain, (1280, 720)).camera).rgb()
    return picture, _plan(world, builder.land.colours[..., 0])


def _table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    body = "".join("<tr>" + "".join(f"<td>{_text(cell)}</td>" for cell in row) + "</tr>" for row in rows)
    return f"<table><tr>{''.join(f'<th>{head}</th>' for head in heads)}</tr>{body}</table>" if rows else "<p>None.</p>"


def _png(pixels: Array) -> str:
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "PNG", compress_level=1)
    return "data:image/png;base64," + base64.b64encode(data.getvalue()).decode()


def _plan(world: World, colours: Array) -> Array:
    """A pale map from above, with the buildings dark."""
    rgb = np.stack([colours >> shift & 255 for shift in (16, 8, 0)], axis=-1) * 0.45 + 135
    rgb[world.terrain.where(lambda ground: not ground.walkable and not ground.water)] -= 30
    rgb[~world.terrain.solid] = 255
    rgb[world.layout.occupants > 0] = 105
    return np.asarray(rgb, np.uint8)


def _heat(plan: Array, counts: Array) -> Array:
    heated = plan.copy()
    for side, colour in zip(counts, (_FRIEND, _ENEMY), strict=True):
        marked = side > 0
        share = 0.25 + 0.7 * np.sqrt(side[marked] / max(side.max(), 1))
        heated[marked] = heated[marked] + (np.array(colour) - heated[marked]) * share[:, None]
    return heated


def _chart(caption: str, days: list[int], series: Sequence[_Series]) -> str:
    top = max(1, *(max(each.values) for each in series))
    span = max(days[-1] - days[0], 1)
    xs = [50 + (day - days[0]) * 380 / span for day in days]
    shapes = [f'<path d="M50 20V220H430" fill="none" stroke="#aab"/><text x="44" y="25" text-anchor="end">{top}</text>']
    shapes.append('<text x="44" y="224" text-anchor="end">0</text>')
    shapes += [
        f'<text x="{x:.0f}" y="240" text-anchor="middle">{day}</text>'
        for x, day in list(zip(xs, days, strict=True))[:: len(days) // 14 + 1]
    ]
    for row, (label, colour, values) in enumerate(series):
        points = " ".join(f"{x:.0f},{220 - value * 200 / top:.0f}" for x, value in zip(xs, values, strict=True))
        ink = f'stroke="#{_darkened(colour):06x}" stroke-dasharray="{_DASHES[row % len(_DASHES)]}"'
        x, y = 50 + row % 2 * 200, 265 + row // 2 * 20
        shapes.append(f'<polyline points="{points}" {ink}/><line x1="{x}" x2="{x + 24}" y1="{y}" y2="{y}" {ink}/>')
        shapes.append(f'<text x="{x + 30}" y="{y + 4}">{_text(label)} {values[-1]}</text>')
    height = 260 + (len(series) + 1) // 2 * 20
    drawing = f'<svg viewBox="0 0 450 {height}" font-size="13">{"".join(shapes)}</svg>'
    return f"<figure>{drawing}<figcaption>{_text(caption)}</figcaption></figure>"


def _darkened(colour: int) -> int:
    """If it is too pale to show on a white page."""
    channels = colour.to_bytes(3)
    share = min(_PALEST_INK * 3 / max(sum(channels), 1), 1)
    return int.from_bytes(bytes(int(channel * share) for channel in channels))
