"""Pictures of the models from other programs that a level doesn't use yet, and whose art is therefore not loaded."""

from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace

import pygame

from game.base.arrays import Array
from game.base.problems import InputError
from game.content.looks import Look, Use
from game.content.packs.art_files import load_models
from game.content.packs.finding import pack_or_its_base
from game.content.rules import Rules
from game.scene.art import Art
from game.scene.icons import IconRenderer

_SIDE = 160


class UnusedModels:
    """They are read on a thread, since one may take seconds."""

    def __init__(self) -> None:
        self._reader = ThreadPoolExecutor(1)
        self._pictures: dict[str, Future[Array | None]] = {}

    @property
    def busy(self) -> bool:
        return not all(picture.done() for picture in self._pictures.values())

    def picture(self, rules: Rules, model: str) -> pygame.Surface | None:
        """None until it is made, or if the model can't be read."""
        if model not in self._pictures:
            self._pictures[model] = self._reader.submit(_drawn, rules, model)
        pixels = self._pictures[model].result() if self._pictures[model].done() else None
        return None if pixels is None else pygame.image.frombytes(pixels.tobytes(), (_SIDE, _SIDE), "RGBA")

    def close(self) -> None:
        """It can still be used, as when the editor comes back from play."""
        self._pictures = {model: picture for model, picture in self._pictures.items() if not picture.cancel()}


def _drawn(rules: Rules, model: str) -> Array | None:
    try:
        pack = pack_or_its_base(rules.origin)
        fitted = load_models(pack, replace(rules, level_looks=(Look(model),))).fitted.get((model, Use()))
    except InputError:
        return None  # placing it shows why
    return IconRenderer(Art(pack.palette, {model: fitted})).draw(model, _SIDE) if fitted else None
