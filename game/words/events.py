"""What the player is told of an event."""

from collections import Counter

from game.base.lines import Line, Tone, capitalised, counted
from game.content.level import Level
from game.content.rules import Rules
from game.content.scenario.triggers import Action, End, Give, Say, StartRaid, Unlock
from game.sim.events import DawnReport, Event, EventType
from game.sim.world import Tally
from game.words.amounts import describe_goods, describe_people, describe_units
from game.words.goals import describe_goal, describe_who
from game.words.reasons import describe_reason

_TALLIES = {
    Tally.BUILDINGS_LOST: "buildings lost",
    Tally.CAMPS_DESTROYED: "camps destroyed",
    Tally.DEFENDERS_LOST: "defenders lost",
    Tally.ENEMIES_SLAIN: "enemies slain",
}
_GOAL_NEWS = {
    EventType.GOAL_MET: ("Done", Tone.GOOD),
    EventType.GOAL_ADDED: ("New goal", Tone.GOLD),
    EventType.GOAL_FAILED: ("Failed", Tone.WARNING),
}


def describe_event(event: Event, level: Level) -> list[Line]:
    """Nothing, for an event that is only seen or heard."""
    if event.report:
        return [Line(f"Day {event.amount}", Tone.GOLD), *map(Line, _dawn_sentences(event.report, level.rules))]
    if event.reason:
        return [Line(describe_reason(event.reason), Tone.WARNING)]
    if event.action:
        return _action(event.action, level.rules)
    if event.what is EventType.ENDED:
        return [_ending(event, level)]
    if event.fallen_boss:
        return [Line(f"The {event.fallen_boss.label} has fallen!", Tone.GOLD)]
    if event.boon:
        return [Line(f"Boon: {event.boon.title}", Tone.GOOD)]
    if event.goal:
        news, tone = _GOAL_NEWS[event.what]
        return [Line(f"{news}: {describe_goal(event.goal, level)}", tone)]
    return []


def describe_speech(speech: Say) -> str:
    return f"{speech.speaker}: {speech.text}" if speech.speaker else speech.text


def _action(action: Action, rules: Rules) -> list[Line]:
    match action:
        case Say():
            return [Line(describe_speech(action))]
        case Give() if action.people or any(action.goods.values()):
            gains = [describe_goods(action.goods, rules, "+")] if any(action.goods.values()) else []
            people = (
                [("+" if action.people > 0 else "-") + describe_people(abs(action.people))] if action.people else []
            )
            taken = min([action.people, *action.goods.values()]) < 0
            return [Line(", ".join(gains + people), Tone.WARNING if taken else Tone.GOOD)]
        case StartRaid():
            return [Line(f"A raid is coming: {describe_units(action.raid.units, rules)}", Tone.WARNING)]
        case Unlock():
            return [Line(f"New building: {rules.buildings[action.building].title}", Tone.GOOD)]
        case End() if action.won:
            return [Line(action.text or "The level is won.", Tone.GOLD)]
        case End():
            return [Line(action.text or "The level is lost.", Tone.WARNING)]
    return []


def _ending(event: Event, level: Level) -> Line:
    if event.building:
        return Line(f"The {event.building.kind.label} has fallen.", Tone.WARNING)
    if event.goal and event.amount:
        text = describe_goal(event.goal, level).rstrip(".")
        return Line(f"Time ran out: {text[0].lower()}{text[1:]}.", Tone.WARNING)
    if event.goal:
        return Line(f"{capitalised(describe_who(event.goal.who, level.rules))} did not survive.", Tone.WARNING)
    return Line("Every goal is met." if not any(goal.optional for goal in level.goals) else "You have won.", Tone.GOLD)


def _dawn_sentences(report: DawnReport, rules: Rules) -> list[str]:
    losses = ", ".join(f"{words}: {report.tally[key]}" for key, words in _TALLIES.items() if key in report.tally)
    sentences = [f"{losses.capitalize() or 'A quiet night'}.", f"Gathered {describe_goods(report.gathered, rules)}."]
    if report.eaten:
        sentences.append(f"The town ate {describe_goods({rules.town.eats: report.eaten}, rules)}.")
    sentences += _hunger(report)
    if report.upkeep:
        sentences.append(f"Upkeep took {describe_goods(report.upkeep, rules)}.")
    sentences += _unpaid(report, rules)
    if report.damaged:
        sentences.append(f"{counted(report.damaged, 'damaged building')} will yield less until repaired.")
    if report.ruins:
        sentences.append(f"{counted(report.ruins, 'ruin')} to rebuild.")
    return sentences + _mourning(report)


def dawn_warnings(report: DawnReport, rules: Rules) -> list[str]:
    """Who can't work today, and why."""
    return _hunger(report) + _unpaid(report, rules) + _mourning(report)


def _hunger(report: DawnReport) -> list[str]:
    return [f"Too hungry to work today: {report.hungry}."] if report.hungry else []


def _unpaid(report: DawnReport, rules: Rules) -> list[str]:
    unpaid = Counter(building.kind.name for building in report.unpaid)
    idle = ", ".join(rules.buildings[name].counted(count) for name, count in unpaid.items())
    return [f"Upkeep unpaid, so not working today: {idle}."] if unpaid else []


def _mourning(report: DawnReport) -> list[str]:
    beds = "bed stays" if report.mourned == 1 else "beds stay"
    soldiers = counted(report.mourned, "soldier")
    return [f"The town mourns {soldiers}, whose {beds} empty for now."] if report.mourned else []
