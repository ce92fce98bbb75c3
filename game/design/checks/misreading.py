"""What a level's mistakes leave unknown. They have been reported, and must not be reported again by their effects."""

from game.content.draft import Draft
from game.content.scenario.conditions import Who
from game.content.sides import SIDES

_WITHOUT_GAIN = ("say", "camera", "take", "lose")


def broken_entries(draft: Draft, table: str) -> set[object]:
    return {path[1] for path in draft.document.problem_paths if len(path) > 1 and str(path[0]).lower() == table}


def triggers_are_in_doubt(draft: Draft) -> bool:
    """Whether a trigger that can't be read might open a way to something."""
    entries = draft.entries("triggers")
    if entries and broken_entries(draft, "rules"):
        return True
    broken = broken_entries(draft, "triggers")
    actions = (entry.get("do") for number, entry in enumerate(entries) if number in broken)
    return not all(
        isinstance(action, dict) and action.get("kind") in _WITHOUT_GAIN
        for each in actions
        for action in (each if isinstance(each, list) else [each])
    )


def goals_are_whole(draft: Draft) -> bool:
    return len({goal.entry for goal in draft.level.goals if not goal.added}) == len(draft.entries("goals"))


def misread_things(draft: Draft) -> set[Who | None]:
    """Every way to call the buildings and units that were left out for a mistake."""
    level = draft.level
    conditions = [condition.who for condition in level.conditions() if condition.who]
    found: set[Who | None] = set()
    for table, things in (("buildings", level.buildings), ("units", level.units)):
        kept = {placed.entry for placed in things}
        for entry in (entry for number, entry in enumerate(draft.entries(table)) if number not in kept):
            kind, name = (" ".join(str(entry.get(key, "")).lower().split()) for key in ("kind", "name"))
            found |= {Who("kind", kind), *(Who("side", side) for side in SIDES)}
            found |= {who for who in conditions if who.word.lower() == name}
            if table == "units" and kind in level.rules.units and level.rules.units[kind].leader:
                found.add(None)
    return found
