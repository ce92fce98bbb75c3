"""Why a command is refused, or does less than was asked."""

from dataclasses import dataclass, field
from enum import Enum, auto

from game.content.footprints import GroundFault
from game.content.kinds import Goods


class Cause(Enum):
    GAME_OVER = auto()
    WAIT_FOR_DAWN = auto()
    ALREADY_NIGHT = auto()
    NOTHING_TO_UNDO = auto()
    NOTHING_TO_REDO = auto()
    OFF_MAP = auto()
    TOO_DEAR = auto()
    UNKNOWN_BUILDING = auto()
    NOT_BUILDABLE = auto()
    LOCKED = auto()
    NOT_DRAGGED = auto()
    BAD_GROUND = auto()
    BUILDING_IN_THE_WAY = auto()
    ENEMY_IN_THE_WAY = auto()
    ON_RAID_POINT = auto()
    IN_TERRITORY = auto()
    NO_ROOM_TO_STEP_ASIDE = auto()
    CUT_OFF = auto()
    NOTHING_TO_DEMOLISH = auto()
    NOT_DEMOLISHABLE = auto()
    PROTECTED = auto()
    RAIDERS_LAST_WAY = auto()
    NOTHING_TO_REPAIR = auto()
    NO_TRAINER = auto()
    NO_TRAINER_THERE = auto()
    UNPAID = auto()
    NOBODY_TO_TRAIN = auto()
    NO_ROOM_OUTSIDE = auto()
    NOBODY_TO_ORDER = auto()
    NO_WAY = auto()
    NO_ENEMY = auto()
    NO_FIGHTER = auto()
    RECHARGING = auto()
    OUT_OF_RANGE = auto()
    OUT_OF_REACH = auto()
    RECHARGES_AT_NIGHT = auto()
    NO_SUCH_ABILITY = auto()
    NOT_EQUIPPED = auto()
    ABILITY_COUNT = auto()
    ABILITIES_FIXED = auto()
    NO_ABILITY_CHOICE = auto()
    NOTHING_TO_UPGRADE = auto()
    NO_SUCH_UPGRADE = auto()
    NOTHING_TO_REBUILD = auto()
    NO_BOON_OFFERED = auto()
    BOON_NOT_OFFERED = auto()
    NO_RALLY = auto()
    NOT_WON = auto()
    NO_SANDBOX = auto()
    NO_SUCH_ENEMY = auto()
    EMPTY_RAID = auto()
    TOO_MANY_RAIDS = auto()
    TOO_MANY_RAIDERS = auto()
    NO_WAY_IN = auto()


@dataclass(frozen=True)
class Reason:
    cause: Cause
    name: str = ""  # the label of the kind, or the ability or outcome, that it is about
    amount: int = 0  # ticks to wait, or a range in subtiles
    short: Goods = field(default_factory=dict)  # by label
    ground: GroundFault | None = None
    known: tuple[str, ...] = ()  # the names that would have done
    left_out: int = 0  # tiles of a drag that is built without them
