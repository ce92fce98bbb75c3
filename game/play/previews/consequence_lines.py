"""What a plan would lead to, in words."""

from collections import Counter

import numpy as np

from game.base.lines import Line, Tone, capitalised, counted
from game.base.slices import in_slices
from game.content.kinds import Goods
from game.content.rules import SUBTILE, Rules
from game.play.previews.neighbours import influence_lines
from game.play.previews.sights import sight_lines
from game.sim.commands.consequences import Consequences
from game.sim.commands.plan import Plan
from game.sim.entities import Building
from game.sim.navigation.grid import route_length
from game.sim.systems import burning, raids
from game.sim.systems.economy import Harvest
from game.sim.world import World
from game.words.amounts import describe_goods
from game.words.rents import rent_lines
from game.words.scores import score_change_lines

_MOST_RAID_LINES = 4
_ANOTHER_WAY = 8  # tiles from the old one


def subject_of(plan: Plan) -> Building | None:
    """The building that it makes, unless it makes different kinds."""
    alike = len({building.kind.name for building in plan.builds}) == 1
    return plan.builds[0] if alike else plan.upgrade


def consequence_lines(world: World, plan: Plan, ahead: Consequences) -> list[Line]:
    subject = subject_of(plan)
    harvest = ahead.harvest if len(plan.builds) <= 1 else None
    return [
        *(_harvest_lines(world, subject, harvest) if subject and harvest else ()),
        *(_weapon_lines(subject, ahead) if subject else ()),
        *(influence_lines(world, subject.kind) if subject else ()),
        *_income_lines(world, plan, ahead, harvest),
        *score_change_lines(ahead.income, world.rules),
        *_people_lines(world, plan, ahead),
        *_burning_lines(world, plan, ahead),
        *_raid_lines(world, ahead),
    ]


def change_line(change: Goods, rules: Rules, suffix: str = " a day", prefix: str = "") -> Line:
    text = describe_goods(change, rules, "+")
    return Line(f"{prefix}{text}{suffix}", Tone.WARNING if min(change.values()) < 0 else Tone.GOOD)


def burning_line(exposed: bool) -> Line:
    if exposed:
        return Line("At risk of burning tonight", Tone.BAD)
    return Line("At risk if raiders break through", Tone.QUIET)


def saved_and_exposed(world: World, plan: Plan, ahead: Consequences) -> tuple[frozenset[int], frozenset[int]]:
    """Of the buildings that stand both before and after."""
    before = burning.danger(world.layout, world.day).exposed.difference(plan.removes)
    after = ahead.danger.exposed.intersection(world.buildings)
    return before - after, after - before


def _harvest_lines(world: World, building: Building, harvest: Harvest) -> list[Line]:
    if harvest.door is None:
        return [Line("Cut off from the keep: it would give nothing", Tone.WARNING)]
    rent = rent_lines(building, harvest.neighbours, world)
    if not any(harvest.potential.values()):
        return [
            Line("It would pay nothing here" if rent else "There is nothing to gather in reach", Tone.WARNING),
            *rent,
        ]
    lines = [change_line(harvest.goods, world.rules), *rent]
    if harvest.hungry:
        lines.append(Line("The hungry pay no rent today", Tone.WARNING))
    if harvest.workers < harvest.needs:
        full = change_line(harvest.potential, world.rules).text
        lines.append(Line(f"Has {harvest.workers} of {harvest.needs} workers. With a house: {full}", Tone.WARNING))
    if harvest.percent < 100:
        paved = any(kind.pace > 100 and not world.is_locked(kind) for kind in world.rules.buildable)
        advice = ". Roads help" if paved else ""
        lines.append(Line(f"The walk to the keep costs {100 - harvest.percent}%{advice}", Tone.QUIET))
    return lines


def _weapon_lines(building: Building, ahead: Consequences) -> list[Line]:
    weapon = building.kind.weapon
    if weapon is None or ahead.sight is None:
        return []
    if weapon.follows_land:
        return sight_lines(weapon, [ahead.sight], ahead.approaches)
    bonus = (ahead.range - weapon.range) / SUBTILE
    return [Line(f"Range {ahead.range / SUBTILE:.1f}" + (f" (+{bonus:.1f} from height)" if bonus else ""), Tone.GOOD)]


def _income_lines(world: World, plan: Plan, ahead: Consequences, harvest: Harvest | None) -> list[Line]:
    lines = []
    others = Counter[str]()
    for each in in_slices(ahead.others.values()):
        others.update(each)
    subject = subject_of(plan)
    if change := {name: amount for name, amount in (others if harvest else ahead.income).items() if amount}:
        if (plan.recruit or (subject and subject.kind.crew)) and max(change.values()) < 0:
            prefix = "Takes workers: "
        elif subject and harvest:
            prefix = "Elsewhere: " if subject.kind.beds else "Neighbours: "
        else:
            prefix = "Now: " if plan.boon else ""
        lines.append(change_line(change, world.rules, prefix=prefix))
    elif plan.boon and not plan.boon.helps_in_a_fight:
        lines.append(Line("No change in income now", Tone.QUIET))
    if ahead.upkeep:
        upkeep = {name: -amount for name, amount in ahead.upkeep.items()}
        lines.append(change_line(upkeep, world.rules, " a day in upkeep"))
    return lines


def _people_lines(world: World, plan: Plan, ahead: Consequences) -> list[Line]:
    lines = []
    if ahead.people:
        meals = ahead.people * world.rules.town.meal
        food = world.rules.resources[world.rules.town.eats].label
        text = f"{ahead.people:+} people, who eat {abs(meals)} {food} a day"
        lines.append(Line(text, Tone.GOOD if meals >= 0 else Tone.WARNING))
    if unmanned := [building for building in plan.builds if building.id in ahead.uncrewed]:
        lines.append(Line(f"No crew: it needs {unmanned[0].kind.crew}. Build a house", Tone.WARNING))
    if emptied := [world.buildings[key] for key in sorted(ahead.uncrewed) if key in world.buildings]:
        lines.append(Line(f"Leaves {_named(emptied)} without a crew", Tone.WARNING))
    if ahead.blinds:
        blinded = _named([world.buildings[key] for key in ahead.blinds])
        lines.append(Line(f"Hides {counted(sum(ahead.blinds.values()), 'tile')} from {blinded}", Tone.WARNING))
    if count := len(ahead.cuts_off):
        lines.append(Line(f"Cuts off {counted(count, 'building')}", Tone.WARNING))
    if count := len(ahead.strands - plan.steps_aside.keys()):  # the plan itself warns of those
        lines.append(Line(f"Cuts off {counted(count, 'soldier')} from the keep", Tone.WARNING))
    return lines


def _named(buildings: list[Building]) -> str:
    """Such as "2 towers", or "3 buildings" if they differ."""
    alike = len({building.kind.name for building in buildings}) == 1
    return buildings[0].kind.counted(len(buildings)) if alike else counted(len(buildings), "building")


def _burning_lines(world: World, plan: Plan, ahead: Consequences) -> list[Line]:
    lines = []
    new = {building.id for building in plan.builds}
    if len(new) == 1 and new <= ahead.danger.all:
        lines.append(burning_line(new <= ahead.danger.exposed))
    elif count := len(new & ahead.danger.exposed):
        lines.append(Line(f"{count} of them at risk of burning tonight", Tone.BAD))
    saved, exposed = saved_and_exposed(world, plan, ahead)
    if saved:
        until = ", until they break through" if saved <= ahead.danger.behind_walls else ""
        lines.append(Line(f"Saves {_named([world.buildings[key] for key in saved])} from torches{until}", Tone.GOOD))
    if exposed:
        lines.append(Line(f"Raiders will then burn {_named([world.buildings[key] for key in exposed])}", Tone.BAD))
    return lines


def _raid_lines(world: World, ahead: Consequences) -> list[Line]:
    """Kinds that do the same are named together."""
    kinds: dict[str, dict[str, None]] = {}
    for before, after in in_slices(zip(raids.approaches(world.layout, world.day), ahead.approaches, strict=True), 1):
        if before.tiles == after.tiles and before.breaks == after.breaks:
            continue
        longer = round(route_length(after.tiles) - route_length(before.tiles))
        if _turns_aside(before, after):
            deed = "turn aside and come another way"
        elif new := [b for b in after.breaks if b.id not in world.buildings or b.kind.label not in _labels(before)]:
            deed = f"{'attack' if new[0] == after.breaks[-1] else 'be held up by'} the {new[0].kind.label}"
        elif longer:
            deed = f"walk {counted(abs(longer), 'tile')} {'further' if longer > 0 else 'less'}"
        else:
            continue
        kinds.setdefault(deed, {})[after.kind.plural] = None
    lines = []
    for deed, plurals in list(kinds.items())[:_MOST_RAID_LINES]:
        who = " and ".join(plurals) if len(plurals) <= 2 else f"{next(iter(plurals))} and others"
        lines.append(Line(f"{capitalised(who)} will {deed}", Tone.GOLD))
    return lines


def _labels(approach: raids.Approach) -> set[str]:
    return {building.kind.label for building in approach.breaks}


def _turns_aside(before: raids.Approach, after: raids.Approach) -> bool:
    """Whether it makes for the same building by a way far from the old one, where other defences will meet it."""
    if not before.breaks or before.breaks[-1:] != after.breaks[-1:]:
        return False
    old = np.array(before.tiles)
    return any(
        np.abs(old - tile).max(axis=1).min() > _ANOTHER_WAY for tile in in_slices(after.tiles[:: _ANOTHER_WAY // 2], 4)
    )
