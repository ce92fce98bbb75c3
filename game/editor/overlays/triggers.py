"""The outlines of the places where triggers watch and act, which are always shown."""

import numpy as np

from game.base.lines import Line, Tone
from game.content.level import Level
from game.content.scenario.conditions import Area
from game.editor.overlays.near import REACH
from game.editor.trigger_places import trigger_places
from game.scene import indicators
from game.scene.art import Art
from game.scene.preview import Preview, Tag
from game.terrain import Terrain, Tile

_MOST_PLACES = 30  # the nearest
_MOST_TAGS_AT_A_PLACE = 3


class TriggerOutlines:
    """An edit that leaves the triggers alone moves no more than the tags in view."""

    def __init__(self) -> None:
        self._read: object = None
        self._texts: dict[Area, dict[str, None]] = {}
        self._bounds = np.zeros((0, 4), int)
        self._outlined: object = None
        self._areas: list[Area] = []
        self._tagged: Terrain | None = None
        self._preview = Preview()

    def of(self, art: Art, level: Level, middle: Tile) -> Preview:
        if self._read != (read := (level.triggers, level.goals, level.rules)):
            self._texts = {}
            for place in trigger_places(level):
                self._texts.setdefault(place.area, {})[place.text] = None
            self._bounds = np.array(list(self._texts), int).reshape(-1, 4)
            self._outlined = None
        self._read = read
        if self._outlined != (art, middle):
            self._outlined, self._tagged = (art, middle), None
            self._areas = self._nearest(middle)
            self._preview = Preview([indicators.area_outline(art, area, Tone.WARNING) for area in self._areas])
        if self._areas and self._tagged is not level.terrain:
            self._tagged = level.terrain
            self._preview.tags = self._tags(level.terrain)
        return self._preview

    def _nearest(self, middle: Tile) -> list[Area]:
        distances = np.hstack([self._bounds[:, :2] - middle, middle - self._bounds[:, 2:]]).max(axis=1)
        nearest = np.argsort(distances, kind="stable")[:_MOST_PLACES]
        return [Area(*bounds) for bounds in self._bounds[nearest[distances[nearest] <= REACH]].tolist()]

    def _tags(self, terrain: Terrain) -> list[Tag]:
        corners = np.array(self._areas)[:, 2:] + 1  # since a goal's flag may stand in the middle
        heights = terrain.surface(*corners.T).tolist()
        return [
            Tag((x, height, y), Line(text, Tone.WARNING), 0.85)
            for area, (x, y), height in zip(self._areas, corners.tolist(), heights, strict=True)
            for text in list(self._texts[area])[:_MOST_TAGS_AT_A_PLACE]
        ]
