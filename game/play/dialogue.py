"""What a level's triggers say, one speech at a time. The game goes on meanwhile."""

from collections import deque

from game.base.lines import Tone
from game.content.scenario.triggers import MoveCamera, Say
from game.play.portraits import draw_medallion
from game.sim.events import Event
from game.ui.gui import MARGIN, PADDING, SIDE_WIDTH, Gui
from game.view.camera_controller import CameraController

_MOST_WAITING = 30
_LEAST_SECONDS = 2.5
_LETTERS_A_SECOND = 16
_LINGERING = 5  # seconds more, while no other speech is waiting
_WIDTH = 620
_PORTRAIT = 76
_BUTTON = (64, 24)


class Dialogue:
    def __init__(self) -> None:
        self.waiting: deque[Say] = deque()  # the first is shown
        self._shown_for = 0.0

    def take(self, events: list[Event], camera: CameraController) -> None:
        """It also moves the camera where a trigger asks."""
        for action in (event.action for event in events):
            if isinstance(action, MoveCamera):
                camera.glide_to(action.at)
            elif isinstance(action, Say) and action not in self.waiting and len(self.waiting) < _MOST_WAITING:
                self.waiting.append(action)

    def advance(self) -> None:
        if self.waiting:
            self.waiting.popleft()
        self._shown_for = 0.0

    def update(self, seconds: float) -> None:
        """Each stays long enough to be read."""
        if self.waiting:
            self._shown_for += seconds
            reading = _LEAST_SECONDS + len(self.waiting[0].text) / _LETTERS_A_SECOND
            if self._shown_for > reading + (_LINGERING if len(self.waiting) == 1 else 0):
                self.advance()


def draw_speech(gui: Gui, speech: Say, more: bool, bottom: int) -> bool:
    """Returns whether the player is done with it."""
    width = min(_WIDTH, max(gui.area.width / gui.scale - 2 * (SIDE_WIDTH + 2 * MARGIN), _WIDTH / 2))
    indent = _PORTRAIT + PADDING if speech.portrait else 0
    text_width = max(width - indent - 3 * PADDING - _BUTTON[0], 80)
    text = gui.words(" ".join(speech.text.split()), size=15, width=text_width)
    heading = gui.px(22) if speech.speaker else 0
    place = gui.rect(width, 0)
    place.height = max(heading + text.height, gui.px(_PORTRAIT if speech.portrait else _BUTTON[1])) + gui.px(
        2 * PADDING
    )
    place.midbottom = gui.area.centerx, bottom - gui.px(6)
    room = gui.panel(place)
    if speech.portrait:
        draw_medallion(gui, gui.rect(_PORTRAIT, _PORTRAIT, midleft=room.midleft), speech.portrait)
    left = room.left + gui.px(indent)
    top = room.centery - (heading + text.height) // 2
    gui.write(speech.speaker, Tone.GOLD, 15, bold=True, most=gui.px(text_width), topleft=(left, top))
    gui.surface.blit(text, (left, top + heading))
    return gui.button("Next speech", gui.rect(*_BUTTON, bottomright=room.bottomright), "Next" if more else "Close")
