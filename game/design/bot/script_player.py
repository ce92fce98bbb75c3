"""How the bot acts: one script step at a time, keeping the script."""

import time
from itertools import count, takewhile

from game.content.rules import TICKS_PER_SECOND
from game.design.script import Step
from game.design.script_runner import TickListener, command_for
from game.record.session import Session
from game.sim.commands.plan import Plan
from game.sim.events import Event
from game.sim.world import NIGHT, PLAYING, World
from game.terrain import Tile

_AXES = ((1, 0), (0, 1))


class OutOfTimeError(Exception):
    pass


class ScriptPlayer:
    def __init__(
        self, session: Session, deadline: float, watch: TickListener | None = None, banned: frozenset[str] = frozenset()
    ) -> None:
        self.banned = banned
        self.session = session
        self.steps: list[Step] = []
        self._deadline = deadline
        self._watch = watch
        self._unseen: list[tuple[World, list[Event]]] = []

    @property
    def world(self) -> World:
        return self.session.world

    def check_time(self) -> None:
        if time.time() > self._deadline:
            raise OutOfTimeError

    def plan(self, step: Step) -> Plan:
        self.check_time()
        return self.session.plan(command_for(self.world, step))

    def do(self, step: Step) -> bool:
        self.check_time()
        if self.session.submit(command_for(self.world, step)).refusal:
            return False
        self.steps.append(step)
        return True

    def build_along(self, kind: str, tiles: list[Tile]) -> bool:
        """In straight drags."""
        left = set(tiles)
        built = True
        while left:
            x, y = start = min(left)
            runs = (list(takewhile(left.__contains__, ((x + dx * n, y + dy * n) for n in count()))) for dx, dy in _AXES)
            run = max(runs, key=len) if self.world.rules.buildings[kind].dragged else [start]
            left -= set(run)
            built &= self.do(Step("build", kind, start, run[-1] if len(run) > 1 else None))
        return built

    def branch(self) -> "ScriptPlayer":
        """One that goes on from here by itself. The watcher sees its ticks only if it is adopted."""
        twin = ScriptPlayer(self.session.fork(), self._deadline, None, self.banned)
        twin.steps = list(self.steps)
        unseen = twin._unseen
        if self._watch:
            twin._watch = lambda world, events: unseen.append((world.copy(), events))
        return twin

    def adopt(self, branch: "ScriptPlayer") -> None:
        self.session = branch.session
        self.steps = branch.steps
        if self._watch:
            for world, events in branch._unseen:
                self._watch(world, events)

    def wait(self, seconds: float) -> None:
        self.check_time()
        session = self.session
        night = self.world.phase == NIGHT
        by_day = list[bool]()
        try:
            while len(by_day) < round(seconds * TICKS_PER_SECOND) and self.world.outcome == PLAYING:
                session.tick()
                events = session.take_events()
                by_day.append(self.world.phase != NIGHT)
                if self._watch:
                    self._watch(self.world, events)
                self.check_time()
        finally:
            self._note_wait(len(by_day) / TICKS_PER_SECOND, night, by_day)

    def _note_wait(self, seconds: float, night: bool, by_day: list[bool]) -> None:
        if self.steps and self.steps[-1].verb == "wait" and not self.steps[-1].kind:
            seconds += self.steps.pop().number or 0
        if night and any(by_day):  # said so, the script still holds if the night comes to last longer
            self.steps.append(Step("wait", "dawn"))
            seconds = (sum(by_day) - 1) / TICKS_PER_SECOND
        if seconds:
            self.steps.append(Step("wait", number=seconds))
