"""What happened in a tick or a command, for showing and reporting. Events never bear on the future."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from game.content.boons import Boon
from game.content.kinds import Ability, Goods, UnitKind, Weapon
from game.content.scenario.conditions import Goal
from game.content.scenario.triggers import Action
from game.sim.entities import Building, SubtilePoint
from game.sim.reasons import Reason


class EventType(Enum):
    BUILT = auto()
    DEMOLISHED = auto()
    DESTROYED = auto()
    ORDERED = auto()
    TRAINED = auto()
    REPAIRED = auto()
    SHOT = auto()
    HIT = auto()
    BLAST = auto()
    FELL = auto()
    YIELDED = auto()
    DUSK = auto()
    DAWN = auto()
    GOAL_MET = auto()
    ENDED = auto()
    NOTICE = auto()
    UNDONE = auto()
    REDONE = auto()
    GOAL_ADDED = auto()
    GOAL_FAILED = auto()
    ARRIVED = auto()
    ACTED = auto()  # by a trigger
    UPGRADED = auto()
    SPLASHED = auto()
    BOON_OFFERED = auto()
    BOON_CHOSEN = auto()


FIGHTING = frozenset({EventType.SHOT, EventType.HIT, EventType.BLAST})


@dataclass(frozen=True)
class DawnReport:
    tally: Mapping[str, int]
    gathered: Goods
    eaten: int
    hungry: int
    upkeep: Goods
    unpaid: tuple[Building, ...]
    ruins: int = 0
    mourned: int = 0
    damaged: int = 0  # the buildings that yield less for it


@dataclass(frozen=True)
class Event:
    what: EventType
    where: SubtilePoint = (0, 0)
    subject: int = 0  # an entity's id
    amount: int = 0  # damage, a blast's or a splash's radius, the day; 1 if a goal's time ran out, or a ruin is rebuilt
    unit_kind: UnitKind | None = None  # if the subject is a unit
    building: Building | None = None  # the subject, or the keep whose fall ended the game
    goods: Goods | None = None
    goal: Goal | None = None  # the one that is met, added or failed
    action: Action | None = None
    reason: Reason | None = None
    report: DawnReport | None = None
    weapon: Weapon | None = None  # that was shot, or splashed
    ability: Ability | None = None
    boon: Boon | None = None
    striker: str = ""  # the kind that hit a building, unless it fell while its shot was in the air

    @property
    def fallen_boss(self) -> UnitKind | None:
        kind = self.unit_kind
        return kind if self.what is EventType.FELL and kind and kind.boss and kind.enemy else None
