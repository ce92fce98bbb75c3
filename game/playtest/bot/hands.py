"""How the bot acts: one script step at a time, keeping the script."""

import time
from dataclasses import dataclass, replace

from game.playtest.runner import command_for, run_script
from game.playtest.script import Step
from game.record.session import Session
from game.sim.plan import Plan
from game.sim.world import World


class OutOfTimeError(Exception):
    pass


@dataclass(frozen=True)
class Strategy:
    name: str
    caution: float  # defence wanted for each unit of tonight's threat
    soldiers: float  # the share of that defence which should be on foot
    leash: int  # tiles from the keep within which defenders go out to fight
    seed: int = 0


class Hands:
    def __init__(self, session: Session, deadline: float) -> None:
        self.session = session
        self.steps: list[Step] = []
        self._deadline = deadline

    @property
    def world(self) -> World:
        return self.session.world

    def plan(self, step: Step) -> Plan:
        if time.time() > self._deadline:
            raise OutOfTimeError
        return self.session.plan(command_for(self.world, step))

    def do(self, step: Step) -> bool:
        if self.plan(step).refusal:
            return False
        self.session.submit(command_for(self.world, step))
        self.steps.append(step)
        return True

    def wait(self, seconds: float) -> None:
        if time.time() > self._deadline:
            raise OutOfTimeError
        step = Step("wait", number=seconds)
        run_script(self.session, [step])
        if self.steps and self.steps[-1].verb == "wait":
            step = replace(step, number=seconds + (self.steps.pop().number or 0))
        self.steps.append(step)
