"""Lays a map's layers over each other, and decides how each piece stands."""

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.content.map_art.cutouts import Cutouts
from game.content.map_art.model import Drawing, Kind, Stance
from game.content.map_art.slices import pivots_of
from game.content.map_art.stamps import Stamp, StampedLayer
from game.content.map_art.stances import LOW, is_diamond, is_overhead, rise
from game.content.tiled.frame import Frame
from game.content.tiled.meanings import Meanings
from game.content.tiled.model import TileLayer
from game.terrain import COLOURED, Terrain

_LEAST_LIFT = 0.25  # cells' heights; a layer that is shifted up by less is only nudged
_HEADROOM = 2  # cells' heights under a layer that is named as overhead
_MOST_ASIDE = 16  # half tiles, which is more than any thing in slices is wide
_TALLEST_BLOCK = 1.3  # a floor of blocks rises no more than this


class Arrangement:
    """`add` the layers from the lowest up."""

    def __init__(self, meanings: Meanings, frame: Frame, terrain: Terrain, cutouts: Cutouts) -> None:
        self.kinds: list[Kind] = []
        self.pieces: list[tuple[Array, Floats]] = []  # for each layer, their kinds and feet
        self._meanings = meanings
        self._frame = frame
        self._open = terrain.walkable
        self._cutouts = cutouts
        self._square = frame.grid.orientation == "orthogonal"
        self._floor_rise = 0.0
        self._floored = np.zeros(frame.shape, bool)
        self._drawn = np.zeros(frame.shape, bool)
        self._stamped = np.zeros(frame.shape, bool)  # if only with a blank tile
        self._left_to_us = np.zeros(frame.shape, bool)
        self._rgb = np.zeros((*frame.shape, 3), np.float32)

    @property
    def mean_colour(self) -> Floats:
        return np.asarray(self._rgb[self._drawn].sum(axis=0, dtype=np.float64) / max(self._drawn.sum(), 1))

    @property
    def colours(self) -> Array:
        rgb = np.where(self._drawn[..., None], self._rgb, self.mean_colour.astype(np.float32))
        red, green, blue = np.moveaxis(rgb.round().astype(np.uint32), -1, 0)
        return np.asarray((COLOURED | red << 16 | green << 8 | blue) * (self._stamped & ~self._left_to_us))

    def add(self, stamped: StampedLayer) -> None:
        height, width = self._frame.shape
        x, y = np.clip(stamped.feet, 0, (width - 1, height - 1)).astype(np.intp).T
        on_cells = isinstance(stamped.layer, TileLayer)
        frames = [self._frames(stamp) for stamp in stamped.stamps]
        shown = np.array([bool(some) for some in frames], bool)[stamped.which]
        if on_cells:
            plain = np.array([stamp.is_ours or self._cutouts.is_missing(stamp.picture) for stamp in stamped.stamps])
            self._stamped[y, x] = True
            self._left_to_us[y[plain[stamped.which]], x[plain[stamped.which]]] = True
        if not shown.any():
            return
        which, tiles = stamped.which[shown], (y[shown], x[shown])
        stands = self._stands(stamped, frames, which, tiles)
        shift, lift, overhead = self._offset(stamped)
        level = Stance.FLOATS if lift else Stance.LIES
        upright = np.where(self._open[tiles] & (lift == 0), Stance.STANDS_BACK.value, Stance.STANDS.value)
        feet = stamped.feet[shown]
        aside = np.zeros_like(feet)
        if on_cells and not self._square and stands.any():
            firsts = [some[0][0] if some else None for some in frames]
            aside[stands] = feet[stands] - pivots_of(firsts, which[stands], feet[stands])
        halves = (aside * 2 + _MOST_ASIDE).astype(np.int64).T
        sizes = len(frames), len(Stance), 2 * _MOST_ASIDE, 2 * _MOST_ASIDE
        traits = np.ravel_multi_index((which, np.where(stands, upright, level.value), *halves), sizes)
        different, kinds = np.unique(traits, return_inverse=True)
        self.pieces.append((kinds + len(self.kinds), feet + shift))
        for number, stance, east, south in np.transpose(np.unravel_index(different, sizes)).tolist():
            drawings, lengths = zip(*frames[number], strict=True)
            steps = (east - _MOST_ASIDE) / 2, (south - _MOST_ASIDE) / 2
            self.kinds.append(Kind(drawings, lengths, Stance(stance), lift, steps))
        if on_cells and not overhead:
            self._colour(frames, which, tiles, stands)

    def _frames(self, stamp: Stamp) -> list[tuple[Drawing, int]]:
        if stamp.is_ours or stamp.said == "hidden":
            return []
        cut = [(self._cutouts[picture], length) for picture, length in stamp.frames]
        seen = next((cutout for cutout, _ in cut if cutout), None)
        if seen is None:
            return []
        nothing = Drawing(seen, np.zeros((2, 2)), np.zeros(2))  # for a frame that is blank
        return [(stamp.drawing(cutout, self._frame.grid) if cutout else nothing, length) for cutout, length in cut]

    def _offset(self, stamped: StampedLayer) -> tuple[Floats, float, bool]:
        """A layer's shift on Tiled's screen, as one along the ground and a lift. A storey has its height instead,
        and an image layer's shift only says where it is.
        """
        right, down = np.subtract(stamped.layer.offset, self._frame.ground_offset).tolist()
        lift = -down / self._frame.grid.tile_height
        if self._meanings.layers[stamped.layer].said.height:
            down = lift = 0
        elif self._square or lift < _LEAST_LIFT or stamped.layer.picture:
            lift = 0
        else:
            down = 0
        shift = self._frame.steps(np.array([(right, down)]))[0]
        if is_overhead(stamped.layer) and not lift and not self._square:
            return shift + _HEADROOM, _HEADROOM, True  # nearer and higher, which is the same place on Tiled's screen
        return shift, lift, False

    def _stands(
        self, stamped: StampedLayer, frames: list[list[tuple[Drawing, int]]], which: Array, tiles: tuple[Array, Array]
    ) -> Mask:
        """In a map of blocks, those that are the floor lie, and the same ones stand when they are put on it."""
        if self._square:
            return np.array([stamp.said == "upright" for stamp in stamped.stamps], bool)[which]
        rises = np.array([rise(some[0][0]) if some and not is_diamond(some[0][0]) else 0.0 for some in frames])
        if stamped.layer is self._meanings.floor:
            usual = float(np.median(rises[which]))
            self._floor_rise = max(usual, 0) if usual <= _TALLEST_BLOCK else 0
        is_floor = isinstance(stamped.layer, TileLayer) & ~self._floored[tiles]
        said = np.array([stamp.said or "" for stamp in stamped.stamps])[which]
        tall = rises[which] > LOW + self._floor_rise * is_floor
        return np.asarray((said == "upright") | (tall & (said != "flat")))

    def _colour(
        self, frames: list[list[tuple[Drawing, int]]], which: Array, tiles: tuple[Array, Array], stands: Mask
    ) -> None:
        looks = np.array(
            [(*some[0][0].cutout.colour, _cells_covered(some[0][0])) if some else (0,) * 4 for some in frames]
        )
        covers = np.minimum(looks[which, 3] * (1 if self._square else 2), 1) * ~stands
        share = np.where(self._drawn[tiles], covers, 1)
        self._rgb[tiles] += (looks[which, :3] - self._rgb[tiles]) * share[:, None]
        self._drawn[tiles] = True
        self._floored[tiles] |= ~stands


def _cells_covered(drawing: Drawing) -> float:
    return drawing.cutout.pixels * abs(float(np.linalg.det(drawing.axes)))
