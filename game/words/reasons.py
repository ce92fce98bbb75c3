"""A refusal or a warning as a sentence."""

import math

from game.base.problems import quoted, suggestion
from game.content.footprints import describe_ground_fault
from game.content.rules import SUBTILE, TICKS_PER_SECOND
from game.sim.reasons import Cause, Reason

_SENTENCES = {
    Cause.GAME_OVER: "The level is {name}.",
    Cause.WAIT_FOR_DAWN: "That must wait until dawn.",
    Cause.ALREADY_NIGHT: "It is already night.",
    Cause.NOTHING_TO_UNDO: "There is nothing to undo.",
    Cause.NOTHING_TO_REDO: "There is nothing to redo.",
    Cause.OFF_MAP: "That is off the map.",
    Cause.TOO_DEAR: "Not enough {resources}: you are {short} short.",
    Cause.UNKNOWN_BUILDING: "There is no building called {quoted}. {suggestion}",
    Cause.NOT_BUILDABLE: "The {name} can't be built.",
    Cause.LOCKED: "The {name} is not unlocked yet.",
    Cause.NOT_DRAGGED: "The {name} can't be dragged: place one at a time.",
    Cause.BAD_GROUND: "{ground}",
    Cause.BUILDING_IN_THE_WAY: "The {name} is in the way.",
    Cause.ENEMY_IN_THE_WAY: "An enemy is in the way.",
    Cause.ON_RAID_POINT: "Nothing can be built on a raid point.",
    Cause.IN_TERRITORY: "That is too close to the {name}.",
    Cause.NO_ROOM_TO_STEP_ASIDE: "The {name} has nowhere to step aside.",
    Cause.CUT_OFF: "The {name} will be cut off from the keep.",
    Cause.NOTHING_TO_DEMOLISH: "There is nothing to demolish here.",
    Cause.NOT_DEMOLISHABLE: "The {name} can't be demolished.",
    Cause.PROTECTED: "That must be protected: without it the level is lost.",
    Cause.RAIDERS_LAST_WAY: "The raiders' only way in must stay open.",
    Cause.NOTHING_TO_REPAIR: "There is nothing to repair.",
    Cause.NO_TRAINER: "No building trains a {name}.",
    Cause.NO_TRAINER_THERE: "No building here trains a {name}.",
    Cause.UNPAID: "The {name} is not working today, since its upkeep went unpaid.",
    Cause.NOBODY_TO_TRAIN: "Nobody is left to train. Build a house.",
    Cause.NO_ROOM_OUTSIDE: "There is no room outside the {name}.",
    Cause.NOBODY_TO_ORDER: "There is nobody to take that order.",
    Cause.NO_WAY: "There is no way there: stopping at the nearest tile.",
    Cause.NO_ENEMY: "There is no enemy there.",
    Cause.NO_FIGHTER: "There is nobody who can fight.",
    Cause.RECHARGING: "{name} is ready in {seconds} s.",
    Cause.OUT_OF_RANGE: "That is too far: {name} reaches {tiles} tiles.",
    Cause.OUT_OF_REACH: "Blades can't reach the {name}.",
    Cause.RECHARGES_AT_NIGHT: "{name} recharges only at night.",
    Cause.NO_SUCH_ABILITY: "There is no ability called {quoted}. {suggestion}",
    Cause.NOT_EQUIPPED: "The {name} has no such ability with them.",
    Cause.ABILITY_COUNT: "Choose {amount} different abilities.",
    Cause.ABILITIES_FIXED: "The {name}'s abilities are settled for this level.",
    Cause.NO_ABILITY_CHOICE: "There are no abilities to choose from.",
    Cause.NOTHING_TO_UPGRADE: "There is nothing here to upgrade.",
    Cause.NO_SUCH_UPGRADE: "That building has no upgrade called {quoted}. {suggestion}",
    Cause.NOTHING_TO_REBUILD: "There is no ruin to rebuild.",
    Cause.NO_BOON_OFFERED: "No boon is on offer.",
    Cause.BOON_NOT_OFFERED: "The boon {quoted} is not on offer. {suggestion}",
    Cause.NO_RALLY: "No building here has a rally point.",
    Cause.NOT_WON: "Only a level that has just been won can be played on.",
    Cause.NO_SANDBOX: "Raids can be called only in a level with nothing to win or score, or after the win.",
    Cause.NO_SUCH_ENEMY: "There is no enemy called {quoted}. {suggestion}",
    Cause.EMPTY_RAID: "This raid has nobody in it.",
    Cause.TOO_MANY_RAIDS: "A night can't have more than {amount:,} raids.",
    Cause.TOO_MANY_RAIDERS: "A night can't have more than {amount:,} enemies.",
    Cause.NO_WAY_IN: "From there, {name} have no way to the keep.",
}


def describe_reason(reason: Reason) -> str:
    sentence = _SENTENCES[reason.cause].format(
        name=reason.name,
        quoted=quoted(reason.name),
        suggestion=suggestion(reason.name, reason.known) if reason.known else "",
        resources=" or ".join(reason.short),
        short=", ".join(f"{amount} {label}" for label, amount in reason.short.items()),
        ground=describe_ground_fault(reason.ground, reason.name) if reason.ground else "",
        amount=reason.amount,
        seconds=math.ceil(reason.amount / TICKS_PER_SECOND),
        tiles=reason.amount // SUBTILE,
    )
    return f"{reason.left_out} left out. {sentence}" if reason.left_out else sentence
