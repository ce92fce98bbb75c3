"""Telling the user things: in passing, or for as long as a file is broken."""

from collections.abc import Callable

from game.base.lines import Line, Tone, lines_of
from game.base.problems import InputError
from game.shell.sound import SoundPlayer
from game.ui.gui import Gui
from game.ui.messages import Messages

_MOST_ERROR_LINES = 4
_MOST_LASTING_LINES = 3


class Notices:
    def __init__(self, sounds: SoundPlayer) -> None:
        self.messages = Messages()
        self.broken_files: dict[str, list[str]] = {}  # the lines of an error, by topic
        self._sounds = sounds

    def tell(self, *lines: Line) -> None:
        self.messages.add(*lines)
        if lines[0].tone is Tone.BAD:
            self._sounds.play("refuse")

    def warn(self, text: str) -> None:
        self.messages.add(*lines_of(text, Tone.WARNING))

    def attempt(self, action: Callable[[], object]) -> bool:
        """Do something with files, and show the user why if it fails."""
        try:
            action()
        except InputError as error:
            self.messages.add(*lines_of(str(error), Tone.BAD)[:_MOST_ERROR_LINES])
            return False
        return True

    def draw(self, gui: Gui) -> None:
        lasting = [Line(text) for texts in self.broken_files.values() for text in texts[:_MOST_LASTING_LINES]]
        if lasting:
            lasting.insert(0, Line("Still showing the last good version", Tone.BAD))
        self.messages.draw(gui, lasting)
