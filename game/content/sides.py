"""What a kind becomes when a level puts it on a side that isn't its own."""

from dataclasses import replace

from game.content.kinds import BuildingKind, Kind, UnitKind

TOWN = "town"
ENEMY = "enemy"
NEUTRAL = "neutral"
SIDES = (TOWN, ENEMY, NEUTRAL)
SIDE_NUMBERS = ("", *SIDES)  # as the unit table holds them; nothing means the kind's own


def side_of(kind: Kind) -> str:
    if kind.neutral:
        return NEUTRAL
    return ENEMY if kind.enemy else TOWN


def unit_on_side(kind: UnitKind, side: str) -> UnitKind:
    """One that is given a side is never a worker, since workers come and go with the town's beds."""
    if not side:
        return kind
    kind = replace(kind, enemy=side == ENEMY, neutral=side == NEUTRAL, worker=False)
    if side == TOWN:
        return kind
    return replace(kind, leader=False, ability=None, abilities=(), weapon=kind.weapon if side == ENEMY else None)


def building_on_side(kind: BuildingKind, side: str) -> BuildingKind:
    if side in ("", side_of(kind)):
        return kind
    if side == TOWN:
        return replace(kind, enemy=False, territory=0, loot={})
    idle = replace(kind, heart=False, buildable=False, beds=0, workers=0, yields={}, upkeep={}, gathers=None, trains=())
    idle = replace(idle, crew=0, rent=None, burns=False)
    if side == ENEMY:
        return replace(idle, enemy=True, passes="enemies" if kind.passes == "friends" else kind.passes)
    return replace(idle, enemy=False, neutral=True, weapon=None, territory=0, loot={})
