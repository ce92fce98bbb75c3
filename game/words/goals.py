"""A goal as a player reads it."""

from game.base.lines import capitalised, counted
from game.content.level import Level
from game.content.rules import TICKS_PER_SECOND, Rules
from game.content.scenario.conditions import Condition, Goal, Who
from game.content.sides import ENEMY, NEUTRAL, TOWN
from game.words.amounts import describe_people

_SIDES = {TOWN: "your people", ENEMY: "the enemies", NEUTRAL: "the bystanders"}


def describe_goal(goal: Goal, level: Level) -> str:
    if goal.text:
        return goal.text
    text = capitalised(describe_condition(goal, level))
    if goal.last_day:
        return f"{text} {'through' if goal.must_last else 'by'} day {goal.last_day}"
    return text


def describe_condition(condition: Condition, level: Level) -> str:
    """As something to do."""
    rules = level.rules
    amount = condition.amount
    who = describe_who(condition.who, rules, amount)
    group = _size_of_group(condition.who, level)
    match condition.kind:
        case "survive":
            return f"survive {counted(amount, 'night')}"
        case "stock":
            return f"hold {amount} {rules.resources[condition.subject].label}"
        case "population":
            return f"house and feed {describe_people(amount)}"
        case "build":
            label = rules.buildings[condition.subject].label
            return f"build {label} × {amount}" if amount != 1 else f"build {_with_article(label)}"
        case "destroy":
            return f"destroy {_camps(condition, level)}"
        case "reach" | "enter":
            return f"bring {who} to the flag"
        case "escort":
            return f"escort {'every ' if group > 1 else ''}{who} to the flag"
        case "protect":
            return (
                f"protect {who}"
                if group < 2 or not condition.who
                else f"protect {condition.who.word}, at least {amount}"
            )
        case "health":
            share = "unharmed" if amount == 100 else f"at {amount}% health or more"
            return f"keep {describe_who(condition.who, rules)} {share}"
        case "score":
            return f"score {amount:,} {'point' if amount == 1 else 'points'}"
        case "alive":
            return f"have {who}"
        case "dies":
            return f"defeat {'every ' if group > 1 else ''}{who}"
        case "day" | "night":
            return f"last until {condition.kind} {amount}"
        case "phase":
            return f"wait for the {condition.subject}"
        case "time":
            return f"hold out for {amount / TICKS_PER_SECOND:g} s"
        case "fired":
            return condition.subject
        case "moved":
            return "move the hero"
        case "not":
            return "don't " + " or ".join(describe_condition(part, level) for part in condition.parts)
        case _:
            parts = (describe_condition(part, level) for part in condition.parts)
            return (" and " if condition.kind == "all" else " or ").join(parts)


def describe_who(who: Who | None, rules: Rules, count: int = 1) -> str:
    if who is None:
        return "the " + next((kind.label for kind in rules.unit_kinds if kind.leader), "hero")
    if who.by == "kind":
        kind = rules.units.get(who.word) or rules.buildings[who.word]
        return f"the {kind.label}" if count == 1 else kind.counted(count)
    words = who.word if who.by == "name" else _SIDES[who.word]
    return words if count == 1 else f"{count} of {words}"


def _size_of_group(who: Who | None, level: Level) -> int:
    """How many the level starts with under that name."""
    return level.name_counts[who.word] if who and who.by == "name" else 0


def _camps(condition: Condition, level: Level) -> str:
    kind = level.rules.buildings.get(condition.subject)
    if kind and condition.amount == 1:
        return f"the {kind.label}"
    enemies = {each.kind for each in level.buildings if level.rules.building_kind(each.kind, each.side).enemy}
    return kind.counted(condition.amount) if kind and len(enemies) == 1 else "the enemy's buildings"


def _with_article(label: str) -> str:
    return f"an {label}" if label[0].lower() in "aeio" else f"a {label}"
