"""Finds room for what floats over the world: tips, messages, labels and arrows."""

import heapq
import math
from collections.abc import Sequence

import pygame

_MOST_TRIES = 150


def nearest_clear(wanted: pygame.Rect, others: Sequence[pygame.Rect], area: pygame.Rect, gap: int) -> pygame.Rect:
    """The place in `area` nearest to the wanted one that keeps `gap` from the others, or else one that hides little."""
    wanted = wanted.clamp(area)
    spaced = [other.inflate(2 * gap, 2 * gap) for other in others]
    waiting = [(0.0, wanted.topleft)]
    seen = {wanted.topleft}
    tried: list[pygame.Rect] = []
    while waiting and len(tried) < _MOST_TRIES:
        place = wanted.move_to(topleft=heapq.heappop(waiting)[1])
        if (number := place.collidelist(spaced)) < 0:
            return place
        tried.append(place)
        met = spaced[number]
        for side in ({"left": met.right}, {"right": met.left}, {"top": met.bottom}, {"bottom": met.top}):
            moved = place.move_to(**side)
            if moved.topleft not in seen and area.contains(moved):
                seen.add(moved.topleft)
                heapq.heappush(waiting, (math.dist(moved.topleft, wanted.topleft), moved.topleft))
    return min(tried, key=lambda place: sum(math.prod(place.clip(other).size) for other in spaced))
