"""Keeps the art, the icons, the sounds and the music those of the level that is shown."""

from game.base.problems import InputError
from game.content.packs.pack import classic_rules
from game.content.rules import Rules
from game.scene.icons import IconRenderer
from game.scene.pack_art import PackArt, art_for
from game.shell.music import MusicPlayer
from game.shell.notices import Notices
from game.shell.sound import SoundPlayer
from game.ui.gui import Gui
from game.view.world_view import Graphics


class ShownArt:
    def __init__(self, graphics: Graphics, gui: Gui, sounds: SoundPlayer, music: MusicPlayer, notices: Notices) -> None:
        self.rules = classic_rules()
        self._graphics = graphics
        self._gui = gui
        self._sounds = sounds
        self._music = music
        self._notices = notices
        self._told = ""

    def follow(self, rules: Rules) -> None:
        before = self.rules
        self.rules = rules
        if rules is before or (rules.origin, rules.looks, rules.grounds) == (
            before.origin,
            before.looks,
            before.grounds,
        ):
            return
        try:
            found = art_for(rules)
        except InputError as error:
            self._notices.broken_files["art"] = str(error).split("\n")
            return
        self._notices.broken_files.pop("art", None)
        self._use(found)
        if found.error:
            self._notices.warn(str(found.error.problems[0]))

    def reload(self) -> None:
        """A mistake raises `InputError`, and leaves the last good art."""
        found = art_for(self.rules)
        if found.error:
            raise found.error
        self._use(found)

    def _use(self, found: PackArt) -> None:
        if found.art is not self._graphics.art:
            self._graphics.art = found.art
            self._gui.use_icons(IconRenderer(found.art).draw)
        if found.notice and found.notice != self._told:
            self._notices.warn(found.notice)
        self._told = found.notice
        self._notices.attempt(lambda: self._sounds.use_files(found.sounds))
        self._music.use_files(found.music, built_in=self.rules.origin.id == self.rules.origin.built_in)
