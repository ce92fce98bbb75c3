"""The bot's game on the map. Marks are smaller than their tiles and have dark rims, so that any land shows through."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import numpy as np

from game.base.arrays import Array
from game.base.lines import Line, Tone, capitalised
from game.content.rules import TICKS_PER_SECOND, Rules
from game.design.difficulty import NIGHT_WORDS, night_word
from game.design.playtester.studies import Verdict
from game.design.report.heatmaps import colour_bounds
from game.design.statistics import NightPlaces
from game.editor.overlays.near import Near, lie_in
from game.editor.playtesting.wording import NIGHT_TONES
from game.render.meshes import joined
from game.scene.marks import centres, edged_rings, marks
from game.scene.preview import Preview, Tag
from game.terrain import Tile
from game.words.durations import describe_nights

TIME, DESTROYED, FALLEN = "Time spent", "Destroyed", "Fallen"
HEATMAPS = {
    TIME: "How long raiders were on each tile, added up.",
    DESTROYED: "The buildings that fell, the bot's own among them.",
    FALLEN: "Where raiders were killed, and where defenders fell.",
}

_WARM = (0xFFE44D, 0xFFAE1F, 0xFF701A, 0xE0261C, 0x8F0A2A)
_PURPLE = (0xFF9CE6, 0xF05CD8, 0xC235DB, 0x8A24D0, 0x4E14A0)
_DEFENDER = 0x2EF2E0
_BUILT = {"walls": 0xF4EBD6, "towers": 0x3D8BFF, "other": 0x9AA3B2}
_BANNER = 1.6  # its height

_Box = tuple[str, Tile, Tile]  # a building's kind, place and size
Legend = tuple[str, list[tuple[int, str]]]  # a title, and colours with their meanings


class Heatmap:
    """Of one night or of all. Single nights share a scale."""

    def __init__(self, verdict: Verdict, shown: str, night: int | None) -> None:
        self.subject = verdict, shown, night
        self._shown = shown
        every = verdict.recorded.places
        chosen = [places for number, places in sorted(every.items()) if night in (None, number)]
        heat = sum(map(self._heat, chosen), Counter[Tile]())
        peaks = [heat] if night is None else map(self._heat, every.values())
        unit = TICKS_PER_SECOND if shown == TIME else 1
        most = max((max(each.values(), default=0) for each in peaks), default=0)
        self._bounds = colour_bounds(most / unit, int(shown != TIME))
        self._tiles = _rows(list(heat))
        self._grades = np.searchsorted(self._bounds, np.array(list(heat.values())) / unit, "right") - 1
        self._losses = _rows(list({tile for places in chosen for tile in places.losses}))
        self._ruins = list(dict.fromkeys(ruin for places in chosen for ruin in places.ruins))
        self._town = next((places.standing for places in reversed(chosen) if places.standing), [])
        self._words: defaultdict[Tile, defaultdict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
        for each in (each for each in verdict.best.nights if night in (None, each.night)):
            for tile in verdict.recorded.raid_points.get(each.night, ()):
                self._words[tile][night_word(each)].append(each.night)

    def _heat(self, places: NightPlaces) -> Counter[Tile]:
        return {TIME: places.traffic, FALLEN: places.kills}.get(self._shown, Counter())

    @property
    def legends(self) -> list[Legend]:
        steps = [f"{bound}+" if bound else f"<{self._bounds[1]}" for bound in self._bounds]
        own: Mapping[str, Legend] = {
            TIME: ("Seconds", list(zip(_WARM, steps, strict=True))),
            DESTROYED: ("", [(Tone.BAD, f"destroyed: {len(self._ruins) or 'nothing'}")]),
            FALLEN: ("Raiders", [*zip(_PURPLE, steps, strict=True), (_DEFENDER, "defender")]),
        }
        town = "The bot's town", [(colour, name) for name, colour in _BUILT.items()]
        return [own[self._shown], town] if self._shown else []

    def paint(self, near: Near) -> Preview:
        preview = self._raid_points(near)
        if self._shown:
            preview.marks += self._town_marks(near) + self._heat_marks(near)
        if self._shown == FALLEN:
            places = self._losses[_on_map(near, self._losses)] + 0.5
            preview.marks.append(_rimmed(near, "cross", places, _DEFENDER, 1.0, 7))
        if self._shown == DESTROYED:
            places = _footprints(near, self._ruins)
            preview.marks.append(_rimmed(near, "tile", places, Tone.BAD, 0.8, 4))
            preview.marks.append(marks(near.art, "cross", places, Tone.PLAIN, size=0.85, layer=5))
        return preview

    def _heat_marks(self, near: Near) -> list[Array]:
        shown = _on_map(near, self._tiles)
        return [
            _rimmed(near, "disc", self._tiles[shown & (self._grades == grade)] + 0.5, colour, 0.5 + grade * 0.09, 5)
            for grade, colour in enumerate(_WARM if self._shown == TIME else _PURPLE)
        ]

    def _town_marks(self, near: Near) -> list[Array]:
        """Only what the bot added, and not its roads."""
        rules, layout = near.world.rules, near.world.layout
        by_role: defaultdict[str, list[_Box]] = defaultdict(list)
        for box in self._town:
            if near.area.contains(box[1]) and not layout.building_at(box[1]):
                by_role[_role(rules, box[0])].append(box)
        return [_rimmed(near, "tile", _footprints(near, by_role[role]), _BUILT[role], 0.72, 2) for role in _BUILT]

    def _raid_points(self, near: Near) -> Preview:
        preview = Preview(hides_raid_tags=True)
        terrain = near.world.terrain
        for tile in filter(terrain.contains, filter(near.area.contains, self._words)):
            words = sorted(self._words[tile], key=NIGHT_WORDS.index, reverse=True)
            preview.marks.append(edged_rings(near.art, centres([tile]), NIGHT_TONES[words[0]], 2.2, layer=6))
            x, height, y = terrain.centre(tile)
            for word in words:
                text = f"{capitalised(word)}: {describe_nights(self._words[tile][word])}"
                preview.tags.append(Tag((x, height + _BANNER, y), Line(text, NIGHT_TONES[word]), above=True))
        return preview


def _rows(tiles: Sequence[Tile]) -> Array:
    return np.array(tiles, int).reshape(-1, 2)


def _on_map(near: Near, tiles: Array) -> Array:
    """And near the view. The map may have shrunk since."""
    return lie_in(near.area, tiles) & (tiles < near.world.terrain.ground.shape[::-1]).all(axis=1)


def _footprints(near: Near, boxes: Sequence[_Box]) -> Array:
    tiles = _rows([(x + dx, y + dy) for _, (x, y), size in boxes for dx, dy in np.ndindex(size)])
    return np.asarray(tiles[_on_map(near, tiles)] + 0.5)


def _role(rules: Rules, name: str) -> str:
    kind = rules.buildings.get(name)
    if kind is None or kind.passes == "all":
        return ""
    return "towers" if kind.weapon else "walls" if kind.dragged or kind.passes != "nobody" else "other"


def _rimmed(near: Near, shape: str, places: Array, colour: int, size: float, layer: int) -> Array:
    rims = marks(
        near.art, "disc" if shape == "cross" else shape, places, Tone.SHADOW, 235, size + 0.15, layer=layer - 1
    )
    return joined([rims, marks(near.art, shape, places, colour, 255, size, layer=layer)])
