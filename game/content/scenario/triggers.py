"""Triggers, and what they can do."""

from dataclasses import dataclass

from game.content.kinds import Goods
from game.content.looks import Look
from game.content.scenario.conditions import Area, Condition, Who
from game.content.things import Placed, Raid
from game.terrain import Tile


@dataclass(frozen=True)
class Say:
    text: str
    speaker: str
    portrait: Look | None


@dataclass(frozen=True)
class Give:
    """Negative amounts are taken."""

    goods: Goods
    people: int


@dataclass(frozen=True)
class SpawnUnits:
    unit: Placed
    count: int


@dataclass(frozen=True)
class SpawnBuilding:
    building: Placed


@dataclass(frozen=True)
class StartRaid:
    raid: Raid  # its night is the one in which it is started
    now: bool  # by day, night falls


@dataclass(frozen=True)
class ChangeSide:
    who: Who
    side: str


@dataclass(frozen=True)
class JoinRaid:
    raiders: Who


@dataclass(frozen=True)
class PlaySound:
    sound: str


@dataclass(frozen=True)
class ChangeGround:
    area: Area
    ground: int


@dataclass(frozen=True)
class Unlock:
    building: str


@dataclass(frozen=True)
class AddGoals:
    goals: tuple[int, ...]  # places in `Level.goals`


@dataclass(frozen=True)
class MoveCamera:
    at: Tile


@dataclass(frozen=True)
class End:
    won: bool
    text: str


Action = (
    Say
    | Give
    | SpawnUnits
    | SpawnBuilding
    | StartRaid
    | ChangeSide
    | JoinRaid
    | PlaySound
    | ChangeGround
    | Unlock
    | AddGoals
    | MoveCamera
    | End
)


@dataclass(frozen=True)
class Trigger:
    when: Condition
    actions: tuple[Action, ...]
    name: str = ""
    repeat: bool = False
    entry: int = 0

    @property
    def period(self) -> int:
        """The ticks between its firings, if it repeats and waits only for a time since the start."""
        return self.when.amount if self.repeat and self.when.kind == "time" and not self.when.subject else 0
