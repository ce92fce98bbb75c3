"""Flat shapes with smooth edges: they are drawn large and scaled down."""

from collections.abc import Iterable
from itertools import pairwise

import pygame

from game.ui import theme

Point = tuple[float, float]

_SAMPLES = 3
_LARGE = 400_000  # pixels, above which fewer samples are taken


class Drawing:
    """Places are in the caller's own units, of which each is `unit` pixels, counted from `origin`."""

    def __init__(self, size: tuple[float, float], unit: float = 1, origin: Point = (0, 0), matte: int = 0) -> None:
        """Edges fade towards `matte`, which should be the outermost colour."""
        self._size = max(round(size[0] * unit), 1), max(round(size[1] * unit), 1)
        samples = _SAMPLES if self._size[0] * self._size[1] < _LARGE else 2
        self.surface = pygame.Surface((self._size[0] * samples, self._size[1] * samples), pygame.SRCALPHA)
        self.surface.fill(theme.colour(matte, 0))
        self.unit = unit * samples
        self._origin = origin

    def _at(self, point: Point) -> Point:
        return (point[0] + self._origin[0]) * self.unit, (point[1] + self._origin[1]) * self.unit

    def polygon(self, rgb: int, points: Iterable[Point], grown: float = 0, alpha: int = 255) -> None:
        """`grown` widens it all round, with round corners."""
        corners = [pygame.Vector2(self._at(point)) for point in points]
        colour = theme.colour(rgb, alpha)
        pygame.draw.polygon(self.surface, colour, corners)
        for start, end in zip(corners, [*corners[1:], corners[0]], strict=True) if grown else ():
            pygame.draw.circle(self.surface, colour, start, grown * self.unit)
            if (end - start).length() > 0.01:
                aside = (end - start).normalize().rotate(90) * grown * self.unit
                pygame.draw.polygon(self.surface, colour, [start + aside, end + aside, end - aside, start - aside])

    def line(self, rgb: int, points: Iterable[Point], width: float) -> None:
        for start, end in pairwise(points):
            self.polygon(rgb, (start, end, start), width / 2)

    def disc(self, rgb: int, middle: Point, radius: float) -> None:
        pygame.draw.circle(self.surface, theme.colour(rgb), self._at(middle), radius * self.unit)

    def finished(self) -> pygame.Surface:
        return pygame.transform.smoothscale(self.surface, self._size)


def diamond(x: float, y: float, across: float, down: float) -> list[Point]:
    """From its middle to its corners."""
    return [(x - across, y), (x, y - down), (x + across, y), (x, y + down)]


def gradient(size: tuple[int, int], *colours: pygame.Color, sideways: bool = False) -> pygame.Surface:
    """Through evenly spaced colours, from the top or the left."""
    size = max(size[0], 1), max(size[1], 1)
    steps = size[0] if sideways else size[1]
    strip = pygame.Surface((steps, 1) if sideways else (1, steps), pygame.SRCALPHA)
    for step in range(steps):
        first, share = divmod(step * (len(colours) - 1) / steps, 1)
        strip.set_at((step, 0) if sideways else (0, step), colours[int(first)].lerp(colours[int(first) + 1], share))
    return pygame.transform.scale(strip, size)
