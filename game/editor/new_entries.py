"""What a newly placed raid or decoration starts with."""

from typing import Any

from game.content.level import Level
from game.terrain import Tile


def usual_enemy(level: Level) -> list[str]:
    """The one for a new raid, unless the rules have none."""
    raider = next((name for raid in reversed(level.raids) for name in raid.units), None)
    return [raider] if raider else [kind.name for kind in level.rules.unit_kinds if kind.enemy][:1]


def new_raid(level: Level, here: Tile) -> dict[str, Any]:
    """For the night after the last raid's, unless the level is won by then."""
    night = max((raid.night for raid in level.raids), default=0) + 1
    needed = [goal for goal in level.goals if not goal.optional]
    if needed and all(goal.kind == "survive" for goal in needed):
        night = min(night, max(goal.amount for goal in needed))
    return {"night": night, "from": list(here), "units": dict.fromkeys(usual_enemy(level), 1 + 2 * night)}


def new_decoration(level: Level, model: str, here: Tile) -> dict[str, Any]:
    """Like the last one of that model, so that many of a sort are quickly placed."""
    entry: dict[str, Any] = {"model": model, "at": list(here)}
    if last := next((each for each in reversed(level.decorations) if each.look.model == model), None):
        entry |= {"scale": last.scale, "tint": last.look.tint}
    return {key: value for key, value in entry.items() if value not in (1, "")}
