"""The time between a game's end and its menu, in which a fallen keep is seen to collapse."""

from dataclasses import dataclass, field

from game.content.scenario.triggers import Say
from game.sim.entities import Building
from game.view.camera_controller import CameraController

_COLLAPSE_SHOWN = 2.2  # seconds
_ABOVE_THE_BAND = 0.26  # of the window's height: how far above its middle the fallen keep is shown


@dataclass
class Ending:
    text: str = ""  # why the game ended, until its menu has opened
    last_words: list[Say] = field(default_factory=list)
    collapse_left: float = 0.0  # seconds

    @property
    def due(self) -> bool:
        return bool(self.text) and not self.collapse_left

    def show_collapse(self, keep: Building, camera: CameraController, reduced_motion: bool) -> None:
        camera.glide_to(keep.tiles[len(keep.tiles) // 2], _ABOVE_THE_BAND)
        self.collapse_left = 0 if reduced_motion else _COLLAPSE_SHOWN

    def update(self, seconds: float) -> None:
        self.collapse_left = max(self.collapse_left - seconds, 0)
