"""Figures by day, as lines."""

from collections.abc import Sequence
from typing import NamedTuple

from game.design.report.markup import text

_PALEST_INK = 190
_DASHES = ("none", "7 3", "2 3", "9 3 2 3")


class Series(NamedTuple):
    label: str
    colour: int
    values: list[int]


def chart(caption: str, days: list[int], series: Sequence[Series]) -> str:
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
        shapes.append(f'<text x="{x + 30}" y="{y + 4}">{text(label)} {values[-1]}</text>')
    height = 260 + (len(series) + 1) // 2 * 20
    drawing = f'<svg viewBox="0 0 450 {height}" font-size="13">{"".join(shapes)}</svg>'
    return f"<figure>{drawing}<figcaption>{text(caption)}</figcaption></figure>"


def _darkened(colour: int) -> int:
    """If it is too pale to show on a white page."""
    channels = colour.to_bytes(3)
    share = min(_PALEST_INK * 3 / max(sum(channels), 1), 1)
    return int.from_bytes(bytes(int(channel * share) for channel in channels))
