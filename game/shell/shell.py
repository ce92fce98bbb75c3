"""The services that all screens share. Each has its own file; this only holds them."""

from game.scene.art import Art
from game.scene.icons import IconRenderer
from game.shell.background import Background
from game.shell.background_writer import BackgroundWriter
from game.shell.controls import Controls
from game.shell.music import MusicPlayer
from game.shell.notices import Notices
from game.shell.preferences import Preferences
from game.shell.screens import Screens
from game.shell.settings import Settings
from game.shell.shown_art import ShownArt
from game.shell.sound import SoundPlayer
from game.shell.timings import Timings
from game.ui.gui import Gui
from game.view.world_view import Graphics


class Shell:
    def __init__(self, art: Art) -> None:
        self.graphics = Graphics(art)
        self.gui = Gui(IconRenderer(art).draw)
        self.controls = Controls()
        self.screens = Screens()
        self.sounds = SoundPlayer()
        self.notices = Notices(self.sounds)
        self.music = MusicPlayer(self.sounds.audible, self.notices.warn)
        self.art = ShownArt(self.graphics, self.gui, self.sounds, self.music, self.notices)
        self.writer = BackgroundWriter(self.notices.attempt)
        self.background = Background()
        self.timings = Timings()
        self.preferences = Preferences(self.graphics.renderer, self.controls, self.sounds, self.music, self.notices)

    @property
    def settings(self) -> Settings:
        return self.preferences.settings
