"""The settings in force."""

from copy import deepcopy
from functools import partial

from game.render.renderer import Renderer
from game.shell.controls import Controls
from game.shell.music import MusicPlayer
from game.shell.notices import Notices
from game.shell.settings import Settings, recover_settings, store_settings
from game.shell.sound import SoundPlayer
from game.shell.window import fill_screen


class Preferences:
    def __init__(
        self, renderer: Renderer, controls: Controls, sounds: SoundPlayer, music: MusicPlayer, notices: Notices
    ) -> None:
        self._renderer = renderer
        self._controls = controls
        self._sounds = sounds
        self._music = music
        self._notices = notices
        self.settings = Settings()
        notices.attempt(self._load)
        self._stored = deepcopy(self.settings)
        self._apply()

    def keep(self) -> None:
        """Call after changing `settings`."""
        self._apply()
        if self._notices.attempt(partial(store_settings, self.settings, self._stored, self._notices.warn)):
            self._stored = deepcopy(self.settings)

    def _load(self) -> None:
        self.settings = recover_settings(self._notices.warn)

    def _apply(self) -> None:
        self._renderer.quality = self.settings.quality
        self._controls.bind(self.settings.keys)
        self._sounds.volume = self.settings.volume
        self._music.volume = self.settings.music_volume
        fill_screen(self.settings.full_screen)
