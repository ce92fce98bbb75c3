"""Every plus and minus of a rent, and what would make the building grow."""

from game.base.lines import Line, Tone, capitalised
from game.content.kinds import NeighbourRule, Rent
from game.content.looks import Look
from game.sim.entities import Building
from game.sim.systems.rents import Neighbour, rent_from
from game.sim.world import World
from game.words.amounts import describe_goods


def tone_of(amount: int) -> Tone:
    return Tone.WARNING if amount < 0 else Tone.GOOD


def rent_lines(home: Building, near: tuple[Neighbour, ...], world: World) -> list[Line]:
    rules = world.rules
    rent = home.kind.rent
    if rent is None:
        return []
    lines = [Line(f"  {rent.amount:+} by itself", Tone.QUIET)]
    for each in near:
        to_keep = " to the keep" if each.joined else ""
        lines.append(Line(f"  {each.amount + each.joined:+} {each.building.kind.label}{to_keep}", tone_of(each.amount)))
    now = rent_from(home, near)
    if (look := home.kind.look_at_rent(now)) != home.kind.look:
        lines.append(Line(f"{_stage_name(look)}: it has grown", Tone.GOLD))
    if stage := next(((least, look) for least, look in rent.stages if least > now), None):
        wishes = ", ".join(_wishes(rent, near, world))
        goal = f"{_stage_name(stage[1])} once it pays {describe_goods({rent.resource: stage[0]}, rules)} a day"
        lines.append(Line(f"{goal}. Try: {wishes}" if wishes else goal, Tone.QUIET))
    return lines


def _stage_name(look: Look) -> str:
    return capitalised(look.model.replace("_", " "))


def _wishes(rent: Rent, near: tuple[Neighbour, ...], world: World) -> list[str]:
    wishes = []
    for rule in rent.neighbours:
        kind = world.rules.buildings[rule.kind]
        if world.is_locked(kind):
            continue
        label = kind.label
        found = next((each for each in near if each.building.kind.is_among((rule.kind,))), None)
        if found is None and rule.amount > 0:
            wishes.append(f"{label} {describe_reach(rule)} ({rule.amount:+})")
        elif found and rule.amount < 0:
            wishes.append(f"no {label} ({-rule.amount:+})")
        elif found and rule.joined > found.joined:
            wishes.append(f"{label} to the keep ({rule.joined:+})")
    return wishes


def describe_reach(rule: NeighbourRule) -> str:
    return f"within {rule.reach}" if rule.reach else "at the door"
