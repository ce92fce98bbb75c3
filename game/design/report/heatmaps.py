"""Where raiders went and who fell, on a plan with tile coordinates. All nights share one scale and one frame."""

from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from game.content.kinds import BuildingKind
from game.content.rules import TICKS_PER_SECOND
from game.design.report.land import plan
from game.design.report.markup import png, text
from game.design.statistics import NightPlaces
from game.sim.world import World
from game.terrain import Tile

_TRAFFIC_INKS = ("#ffe98a", "#fdbb4b", "#f7812c", "#dc3a1e", "#8f0a1f")
_KILL_INKS = ("#f3b5e4", "#dd7ed2", "#b548bd", "#7d22a0", "#430a6b")
_BUILDING_INKS = {
    "keep": "#101828",
    "towers": "#1f62d6",
    "walls": "#5b4630",
    "other buildings": "#8a93a3",
    "roads": "#cdbf9f",
}
_LOSS = 'fill="none" stroke="#007a78" stroke-linecap="round"'
_RUIN = 'fill="none" stroke="#e0231b"'
_SECONDS = "\N{NO-BREAK SPACE}s"
_SIDE = 440  # of a map's longer side, in the drawing's units
_LEFT = 36
_TOP = 24
_MARGIN = 3  # tiles round all that happened


class Heatmaps:
    def __init__(self, world: World, nights: Iterable[NightPlaces]) -> None:
        self._world = world
        nights = list(nights)
        most_seconds = max((max(night.traffic.values(), default=0) for night in nights), default=0) / TICKS_PER_SECOND
        self._seconds = colour_bounds(most_seconds, 0)
        self._kills = colour_bounds(max((max(night.kills.values(), default=0) for night in nights), default=0), 1)
        tiles = {tile for night in nights for tile in (*night.traffic, *night.kills, *night.losses)}
        tiles |= {at for night in nights for _, at, _ in (*night.standing, *night.ruins)}
        xs, ys = zip(*tiles or [(0, 0)], strict=True)
        self._xs, self._ys = _span(xs, world.terrain.width), _span(ys, world.terrain.height)
        self._tile = _SIDE / max(len(self._xs), len(self._ys))

    def key(self) -> str:
        """It also holds the plan that every map refers to, so it must be on the page once."""
        shapes = {name: f'<rect width="1" height="1" fill="{ink}"/>' for name, ink in _BUILDING_INKS.items()}
        shapes["destroyed"] = f'<rect x=".1" y=".1" width=".8" height=".8" {_RUIN} stroke-width=".2"/>'
        shapes["a defender fell"] = f'<path d="{_crosses([(0, 0)])}" {_LOSS} stroke-width=".2"/>'
        frame = slice(self._ys.start, self._ys.stop), slice(self._xs.start, self._xs.stop)
        land = plan(self._world)[frame]
        for number, ground in enumerate(self._world.rules.grounds):
            if len(pixels := land[self._world.terrain.ground[frame] == number]):
                ink = bytes(pixels.mean(axis=0).astype("uint8")).hex()
                shapes[text(ground.label)] = f'<rect width="1" height="1" fill="#{ink}"/>'
        entries = "".join(f'<span><svg viewBox="0 0 1 1">{shape}</svg>{name}</span>' for name, shape in shapes.items())
        box = f'x="{self._xs.start}" y="{self._ys.start}" width="{len(self._xs)}" height="{len(self._ys)}"'
        image = f'<svg width="0" height="0"><defs><image id="land" {box} href="{png(land)}"/></defs></svg>'
        return f"<div class=key>{entries}{image}</div>"

    def row(self, night: NightPlaces) -> str:
        seconds = {tile: ticks / TICKS_PER_SECOND for tile, ticks in night.traffic.items()}
        town = self._town(night)
        line = f'stroke-width="{max(0.2, 1.6 / self._tile):.2f}"'
        ruins = f'<path d="{_boxes((at, size) for _, at, size in night.ruins)}" {_RUIN} {line}/>'
        losses = f'<path d="{_crosses(night.losses)}" {_LOSS} {line}/>'
        traffic = self._figure(
            town + _heat(seconds, self._seconds, _TRAFFIC_INKS) + ruins,
            _scale(self._seconds, _TRAFFIC_INKS),
            f"Seconds that raiders spent on each tile, in all.{_peak(seconds, _SECONDS)}",
        )
        deaths = self._figure(
            town + _heat(night.kills, self._kills, _KILL_INKS) + losses,
            _scale(self._kills, _KILL_INKS),
            f"Enemies killed on each tile.{_peak(night.kills, '')}",
        )
        return f"<div class=row>{traffic}{deaths}</div>"

    def _town(self, night: NightPlaces) -> str:
        kinds = self._world.rules.buildings
        return _filled((_BUILDING_INKS[_role(kinds[kind])], at, size) for kind, at, size in night.standing)

    def _figure(self, shapes: str, scale: str, caption: str) -> str:
        xs, ys, tile = self._xs, self._ys, self._tile
        width, height = len(xs) * tile, len(ys) * tile
        every = next(step for step in _round_numbers() if step * tile >= 40)
        columns = {x: _LEFT + (x - xs.start + 0.5) * tile for x in xs if x % every == 0}
        rows = {y: _TOP + (y - ys.start + 0.5) * tile for y in ys if y % every == 0}
        lines = [f"M{at:.1f} {_TOP - 4}v{height + 4:.1f}" for at in columns.values()]
        lines += [f"M{_LEFT - 4} {at:.1f}h{width + 4:.1f}" for at in rows.values()]
        labels = [f'<text x="{at:.1f}" y="{_TOP - 8}" text-anchor="middle">{x}</text>' for x, at in columns.items()]
        labels += [f'<text x="{_LEFT - 7}" y="{at + 5:.1f}" text-anchor="end">{y}</text>' for y, at in rows.items()]
        return (
            f'<figure><svg viewBox="0 0 {_LEFT + _SIDE + 12} {_TOP + height + 48:.0f}" font-size="14" role="img" '
            f'aria-label="{text(caption)}"><svg x="{_LEFT}" y="{_TOP}" width="{width:.1f}" height="{height:.1f}" '
            f'viewBox="{xs.start} {ys.start} {len(xs)} {len(ys)}"><use href="#land"/>{shapes}</svg>'
            f'<path d="{"".join(lines)}" stroke="#222a3c" opacity=".16"/>{"".join(labels)}'
            f'<g transform="translate({_LEFT} {_TOP + height + 10:.0f})">{scale}</g></svg>'
            f"<figcaption>{text(caption)}</figcaption></figure>"
        )


def _role(kind: BuildingKind) -> str:
    if kind.heart or kind.weapon:
        return "keep" if kind.heart else "towers"
    if kind.passes == "all":
        return "roads"
    return "walls" if kind.dragged or kind.passes != "nobody" else "other buildings"


def _span(places: Sequence[int], size: int) -> range:
    """Of a small map, all of it."""
    return range(size) if size <= 48 else range(max(min(places) - _MARGIN, 0), min(max(places) + _MARGIN + 1, size))


def _round_numbers() -> Iterable[int]:
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def colour_bounds(most: float, least: int) -> list[int]:
    """Where each colour begins: round numbers, the last of which is reached if the counts are large enough."""
    numbers: list[int] = []
    for number in _round_numbers():
        if number > most and len(numbers) >= len(_TRAFFIC_INKS) - 1:
            return [least, *numbers[1 - len(_TRAFFIC_INKS) :]]
        numbers += [number] * (number > least)
    raise AssertionError


def _heat(counts: Mapping[Tile, float], bounds: Sequence[int], inks: Sequence[str]) -> str:
    return _filled((inks[bisect_right(bounds, amount) - 1], tile, (1, 1)) for tile, amount in counts.items())


def _filled(boxes: Iterable[tuple[str, Tile, Tile]]) -> str:
    by_ink: dict[str, list[tuple[Tile, Tile]]] = {}
    for ink, at, size in boxes:
        by_ink.setdefault(ink, []).append((at, size))
    return "".join(f'<path fill="{ink}" d="{_boxes(alike)}"/>' for ink, alike in by_ink.items())


def _scale(bounds: Sequence[int], inks: Sequence[str]) -> str:
    return "".join(
        f'<rect x="{place * 56}" width="56" height="12" fill="{ink}"/>'
        f'<text x="{place * 56}" y="28">{bound}{"+" * (bound == bounds[-1])}</text>'
        for place, (bound, ink) in enumerate(zip(bounds, inks, strict=True))
    )


def _peak(counts: Mapping[Tile, float], unit: str) -> str:
    if not counts:
        return " None."
    (x, y), most = max(counts.items(), key=lambda entry: entry[1])
    return f" The most is {round(most, None if most >= 10 else 1):g}{unit}, at {x},{y}."


def _boxes(boxes: Iterable[tuple[Tile, Tile]]) -> str:
    return "".join(f"M{x} {y}h{width}v{height}h-{width}z" for (x, y), (width, height) in boxes)


def _crosses(tiles: Iterable[Tile]) -> str:
    return "".join(f"M{x}.15 {y}.15l.7 .7m0 -.7l-.7 .7" for x, y in tiles)
