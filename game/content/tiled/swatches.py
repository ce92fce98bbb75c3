"""The average colour and the extent of a tile's image."""

from dataclasses import dataclass

import numpy as np

from game.content.tiled.model import Tileset
from game.content.tiled.pictures import Pictures


@dataclass(frozen=True)
class Swatch:
    colour: tuple[float, float, float]
    pixels: float  # that it covers
    height: int  # from its highest visible pixel to its lowest


class Swatches:
    def __init__(self) -> None:
        self.pictures = Pictures()
        self.known: dict[tuple[Tileset, int], Swatch | None] = {}

    def of(self, tileset: Tileset, number: int) -> Swatch | None:
        if (tileset, number) not in self.known:
            self.known[tileset, number] = self._measured(tileset, number)
        return self.known[tileset, number]

    def _measured(self, tileset: Tileset, number: int) -> Swatch | None:
        piece = self.pictures.of(tileset, number)
        if piece is None:
            return None
        step = max(piece.size) // 256 + 1
        pixels = np.asarray(piece)[::step, ::step].reshape(-1, 4).astype(np.int64)
        weights = pixels[:, 3] / 255
        red, green, blue = (weights @ pixels[:, :3] / max(weights.sum(), 1e-9)).tolist()
        rows = np.flatnonzero(weights.reshape(-(-piece.height // step), -1).max(axis=1) > 0.5)
        height = (int(np.ptp(rows)) + 1) * step if len(rows) else 0
        return Swatch((red, green, blue), float(weights.sum()) * step * step, height)
