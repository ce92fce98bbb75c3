"""A pack's music, one piece at a time."""

import io
from collections.abc import Callable, Mapping
from pathlib import Path

import pygame

from game.base.problems import InputError, Problem
from game.base.reading import read_bytes
from game.base.watching import Stamps, stamps_of
from game.content.packs.art_files import MUSIC_NAMES

_FADE_SECONDS = 1.0  # out and then in, which together last as long as twilight


class MusicPlayer:
    """Silent where there is no sound device. An occasion is one of `MUSIC_NAMES`."""

    def __init__(self, audible: bool, warn: Callable[[str], None]) -> None:
        self.volume = 0  # percent
        self.playing: Path | None = None
        self._audible = audible
        self._warn = warn
        self._pieces: dict[str, list[Path]] = {name: [] for name in MUSIC_NAMES}
        self._turns = dict.fromkeys(MUSIC_NAMES, 0)
        self._stamps: Stamps = {}
        self._damaged: set[Path] = set()
        self._loudness = 0.0  # of the fade, from 0 to 1

    def use_files(self, files: Mapping[str, Path], built_in: bool) -> None:
        """The title screen shows a built-in pack's level, so such a pack leaves the title music as it is."""
        before = dict(self._pieces)
        for occasion in MUSIC_NAMES:
            names = sorted((name for name in files if name.partition("-")[0] == occasion), key=lambda n: (len(n), n))
            if names or not (built_in and occasion == "title"):
                self._pieces[occasion] = [files[name] for name in names]
        stamps = stamps_of(path for pieces in self._pieces.values() for path in pieces)
        changed = {path for path in stamps if stamps[path] != self._stamps.get(path)}
        self._stamps = stamps
        self._damaged -= changed
        for occasion, pieces in self._pieces.items():
            if self.playing in pieces and (self.playing in changed or pieces != before[occasion]):
                self._turns[occasion] = pieces.index(self.playing)
                self._stop()

    def update(self, seconds: float, occasion: str) -> None:
        if not self._audible:
            return
        pieces = [path for path in self._pieces[occasion] if path not in self._damaged] if self.volume else []
        if self.playing is None and not pieces:
            self._loudness = 0.0
            return
        leaving = self.playing is not None and self.playing not in pieces
        self._loudness = min(max(self._loudness + (-seconds if leaving else seconds) / _FADE_SECONDS, 0.0), 1.0)
        pygame.mixer.music.set_volume(self._loudness * self.volume / 100)
        if leaving:
            if not self._loudness:
                self._stop()
        elif self.playing is None or not pygame.mixer.music.get_busy():
            self._start(pieces[self._turns[occasion] % len(pieces)], alone=len(pieces) == 1)
            self._turns[occasion] += 1

    def _start(self, path: Path, alone: bool) -> None:
        """One that is `alone` loops without a gap."""
        self._stop()
        try:
            # From memory, so that the file can be replaced while it plays. It is still decoded bit by bit.
            pygame.mixer.music.load(io.BytesIO(read_bytes(path)))
            pygame.mixer.music.play(-1 if alone else 0)
            self.playing = path
        except (InputError, pygame.error) as error:
            self._damaged.add(path)
            unplayable = Problem(str(path), "is not Ogg Vorbis, WAV or MP3 music, or is damaged.")
            self._warn(str(error if isinstance(error, InputError) else unplayable))

    def _stop(self) -> None:
        pygame.mixer.music.unload()
        self.playing = None
