"""Turns the time between frames into ticks."""

from game.content.rules import TICKS_PER_SECOND

SPEEDS = (1, 2, 4)


class Pace:
    def __init__(self) -> None:
        self.speed = 1
        self.paused = False
        self.between = 0.0  # how far on the next tick is, 0 to 1

    def ticks(self, seconds: float, least_speed: int = 1) -> int:
        if self.paused:
            return 0
        due, self.between = divmod(self.between + seconds * max(self.speed, least_speed) * TICKS_PER_SECOND, 1)
        return int(due)

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self.paused = False

    def toggle_pause(self) -> None:
        self.paused = not self.paused

    def act(self, action: str | None) -> None:
        if action == "pause":
            self.toggle_pause()
        elif action == "speed":
            self.set_speed(SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)])
