"""How the bot acts: one script step at a time, keeping the script."""

import time

from game.content.rules import TICKS_PER_SECOND
from game.design.script import Step
from game.design.script_runner import TickListener, command_for, run_script
from game.record.session import Session
from game.sim.commands.plan import Plan
from game.sim.events import Event
from game.sim.world import NIGHT, World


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
        if (step.verb in ("build", "train") and step.kind in self.banned) or self.plan(step).refusal:
            return False
        self.session.submit(command_for(self.world, step))
        self.steps.append(step)
        return True

    def wait(self, seconds: float) -> None:
        self.check_time()
        night = self.world.phase == NIGHT
        by_day = list[bool]()

        def after_tick(world: World, events: list[Event]) -> None:
            by_day.append(world.phase != NIGHT)
            if self._watch:
                self._watch(world, events)
            self.check_time()

        try:
            run_script(self.session, [Step("wait", number=seconds)], after_tick)
        except OutOfTimeError:
            seconds = len(by_day) / TICKS_PER_SECOND
            raise
        finally:
            self._note_wait(seconds, night, by_day)

    def _note_wait(self, seconds: float, night: bool, by_day: list[bool]) -> None:
        if self.steps and self.steps[-1].verb == "wait" and not self.steps[-1].kind:
            seconds += self.steps.pop().number or 0
        if night and any(by_day):  # said so, the script still holds if the night comes to last longer
            self.steps.append(Step("wait", "dawn"))
            seconds = (sum(by_day) - 1) / TICKS_PER_SECOND
        if seconds:
            self.steps.append(Step("wait", number=seconds))
