"""Sound effects, made from a few plucked notes and bursts of noise when first needed, unless a pack has its own."""

import io
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pygame

from game.base.arrays import Floats
from game.base.problems import InputError, Problem
from game.base.reading import read_bytes

RATE = 44_100

_GAP = 0.09  # seconds before one sound may start again, so that a battle doesn't roar
_CHANNELS = 24  # so that a fight leaves one free for what matters

# Start, length, pitch in hertz and loudness. A negative pitch is noise with that much brightness.
_Layer = tuple[float, float, float, float]


def _knocks(count: int, gap: float, pitch: float, loudness: float) -> list[_Layer]:
    return [(n * gap, 0.08, tone, loudness) for n in range(count) for tone in (pitch, -1400)]


RECIPES: dict[str, tuple[_Layer, ...]] = {
    "place": ((0, 0.09, -900, 0.5), (0, 0.14, 147, 0.6), (0.06, 0.22, 440, 0.25)),
    "remove": ((0, 0.3, -500, 0.6), (0, 0.18, 110, 0.4)),
    "refuse": ((0, 0.12, 196, 0.35), (0.1, 0.2, 165, 0.35)),
    "order": ((0, 0.07, 587, 0.16), (0.04, 0.1, 784, 0.14)),
    "shot": ((0, 0.1, -4000, 0.12), (0, 0.06, 330, 0.08)),
    "hit": ((0, 0.07, -1500, 0.22), (0, 0.09, 123, 0.25)),
    "blast": ((0, 0.7, -260, 0.9), (0, 0.5, 65, 0.6)),
    "dusk": ((0, 1.2, 220, 0.3), (0.3, 1.2, 175, 0.3), (0.6, 1.8, 147, 0.35)),
    "dawn": ((0, 0.9, 392, 0.22), (0.14, 0.9, 494, 0.22), (0.28, 0.9, 587, 0.22), (0.42, 1.4, 784, 0.22)),
    "done": ((0, 0.4, 659, 0.22), (0.1, 0.7, 988, 0.2)),
    "speech": ((0, 0.16, 523, 0.14), (0.08, 0.3, 659, 0.14)),
    "upgrade": (*_knocks(3, 0.08, 1175, 0.14), (0, 0.12, 147, 0.4), (0.26, 0.5, 523, 0.2), (0.36, 0.7, 784, 0.2)),
    "rebuild": (*_knocks(3, 0.11, 196, 0.4), (0.33, 0.4, 440, 0.22)),
    "boon": ((0, 1.3, 262, 0.16), (0.1, 1.2, 392, 0.16), (0.2, 1.2, 659, 0.15), (0.42, 1.3, 1047, 0.13)),
    # It waits for the first notes of the dawn.
    "coins": tuple((0.6 + 0.07 * n, 0.2, pitch, 0.1) for n, pitch in enumerate((2093, 2637, 2349, 3136, 2637, 3520))),
    "torch": ((0, 0.16, -500, 0.14), (0.05, 0.2, -900, 0.12), (0.11, 0.22, -1600, 0.07)),
    "fire": ((0, 1.1, -220, 0.22), *((start, 0.025, -6000, 0.16) for start in (0.05, 0.19, 0.26, 0.48, 0.57, 0.83))),
    "bolt": ((0, 0.05, -1200, 0.3), (0, 0.3, 98, 0.35), (0, 0.26, 104, 0.2), (0.03, 0.2, -3200, 0.1)),
    "lob": ((0, 0.08, -500, 0.25), (0, 0.16, 82, 0.3), (0.08, 0.25, -800, 0.1)),
    "sizzle": ((0, 0.25, -450, 0.35), (0.04, 0.7, -7000, 0.13)),
    "crash": ((0, 0.4, -330, 0.5), (0, 0.25, 73, 0.4), (0.12, 0.06, -1800, 0.14), (0.22, 0.05, -1400, 0.1)),
    "windup": tuple((0.17 * n, 0.45, 73 * 2 ** (n / 6), 0.2 + 0.03 * n) for n in range(7)),
    "slam": ((0, 0.9, -160, 0.55), (0, 0.7, 49, 0.45), (0, 0.12, -2200, 0.35), (0, 0.35, 185, 0.15)),
    "spear": ((0, 0.16, -3000, 0.25), (0.13, 0.1, -900, 0.5), (0.13, 0.25, 131, 0.45)),
    "heal": ((0, 0.6, 523, 0.14), (0.09, 0.6, 659, 0.14), (0.18, 0.6, 880, 0.13), (0.27, 0.9, 1319, 0.1)),
    "doors": (*((0.035 * n, 0.05, 190 + 14 * n, 0.09) for n in range(7)), (0.27, 0.12, 92, 0.22)),
    "attack_alert": tuple(
        (start, 0.34, pitch * part, 0.2 / part) for start, pitch in ((0, 740), (0.16, 554)) for part in (1, 2)
    ),
    # A bell, whose partials are not in tune with each other.
    "keep_alarm": tuple(
        (0.24 * n, 0.7, (622, 440)[n % 2] * part, 0.34 / part) for n in range(5) for part in (1, 1.19, 2.4, 3.9)
    ),
    # It waits for the last notes of the dusk.
    "raid_horn": tuple(
        (start, length, pitch * part, 0.2 / part)
        for start, length, pitch in ((0.9, 0.5, 147), (1.2, 1.4, 220))
        for part in (1, 1.005, 2, 3, 4)
    ),
}
# What hundreds may do at once waits longer than `_GAP`.
_LONGER_GAPS = {
    **dict.fromkeys(("bolt", "lob", "crash"), 0.45),
    **dict.fromkeys(("torch", "sizzle", "slam"), 0.8),
    **dict.fromkeys(("fire", "windup"), 1.4),
    "doors": 2.0,
    "keep_alarm": 4.0,
    **dict.fromkeys(("attack_alert", "raid_horn"), 6.0),
}


def synthesise(name: str) -> Floats:
    """Samples from -1 to 1."""
    samples = np.zeros(round(max(start + length for start, length, _, _ in RECIPES[name]) * RATE) + 2)
    for start, length, pitch, loudness in RECIPES[name]:
        time = np.arange(round(length * RATE)) / RATE
        if pitch > 0:
            wave = np.sin(2 * np.pi * pitch * time) + 0.3 * np.sin(4 * np.pi * pitch * time) * np.exp(-time * 9)
        else:
            knots = np.random.default_rng(1).uniform(-1, 1, round(-pitch * 2 * length) + 2)
            wave = np.interp(time, np.linspace(0, length, len(knots)), knots)
        # Starts and ends at zero, so that it doesn't click.
        envelope = np.minimum(time / 0.004, 1) * (1 - time / length) ** 3
        samples[round(start * RATE) :][: len(time)] += wave * envelope * loudness
    return np.asarray(np.tanh(samples))


@contextmanager
def _errors_hushed() -> Iterator[None]:
    """ALSA writes a page of complaints straight to standard error when there is no device."""
    kept = os.dup(2)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 2)
    try:
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
        os.close(nowhere)


class SoundPlayer:
    """Silent where there is no sound device."""

    def __init__(self) -> None:
        self.volume = 0  # percent
        self._clock = 0.0
        self.started: dict[str, float] = {}  # when each sound last began
        self._sounds: dict[str, pygame.mixer.Sound] = {}
        try:
            with _errors_hushed():
                pygame.mixer.init(RATE, -16, 2, allowedchanges=0)
            pygame.mixer.set_num_channels(_CHANNELS)
            self.audible = True
        except (RuntimeError, OSError):  # no device, or a pygame built without its mixer
            self.audible = False

    def use_files(self, files: Mapping[str, Path]) -> None:
        """In place of any sounds of their names. One that can't be read raises `InputError`, after the rest are in."""
        self._sounds = {}
        problems: list[Problem] = []
        for name in files if self.audible else ():
            try:
                self._sounds[name] = pygame.mixer.Sound(file=io.BytesIO(read_bytes(files[name])))
            except InputError as error:
                problems += error.problems
            except pygame.error:
                problems.append(Problem(str(files[name]), "is not a WAV or Ogg Vorbis sound, or is damaged."))
        if problems:
            raise InputError(*problems)

    def update(self, seconds: float) -> None:
        self._clock += seconds

    def play(self, name: str) -> None:
        known = name in self._sounds or name in RECIPES
        gap = _LONGER_GAPS.get(name, _GAP)
        if not known or not self.audible or not self.volume or self._clock - self.started.get(name, -gap) < gap:
            return
        self.started[name] = self._clock
        self.sound(name).set_volume(self.volume / 100)
        self.sound(name).play()

    def sound(self, name: str) -> pygame.mixer.Sound:
        if name not in self._sounds:
            stereo = (synthesise(name) * 32_000).astype(np.int16).repeat(2)
            self._sounds[name] = pygame.mixer.Sound(buffer=stereo.tobytes())
        return self._sounds[name]
