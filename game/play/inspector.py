"""The selection panel: what is selected, what it is doing, and what it can be told."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from game.base.arrays import Record
from game.base.lines import Line, Tone, capitalised
from game.content.kinds import BuildingKind, Kind
from game.content.rules import SUBTILE
from game.play.command_button import command_button
from game.sim.commands.construction import repair_cost
from game.sim.commands.kinds import Command, Repair, Stop, Train
from game.sim.commands.plan import Plan
from game.sim.entities import ATTACK, HOLD, MOVE, ORDERS, RAID, WORK, Building, post_of, rows_of
from game.sim.layout import weapon_range
from game.sim.systems import economy
from game.sim.world import World
from game.ui.gui import PADDING, SIDE_WIDTH, Gui
from game.words.amounts import describe_goods

Offer = tuple[str, Command, Sequence[Line]]

_BUTTON = 28


def draw_inspector(
    gui: Gui, world: World, selected: Sequence[int], plan: Callable[[Command], Plan], keys: Callable[[str], str]
) -> Command | None:
    if not selected:
        return None
    building = world.buildings.get(selected[0])
    lines, offers = _building(world, building) if building else _units(world, selected, keys)
    place = gui.rect(SIDE_WIDTH, len(offers) * (_BUTTON + 4) + 4 if offers else 0)
    place.height += gui.measure(lines, SIDE_WIDTH - 2 * PADDING).height
    place.bottomleft = gui.inside.bottomleft
    y = gui.card(lines, place, SIDE_WIDTH - 2 * PADDING)
    asked = None
    for row, (name, command, tip) in enumerate(offers):
        cell = gui.rect(SIDE_WIDTH - 2 * PADDING, _BUTTON, midtop=(place.centerx, y + gui.px(6 + row * (_BUTTON + 4))))
        # Units can always stop, and planning that for hundreds would take a frame.
        if command_button(gui, name, cell, plan(command) if building else Plan(), tip):
            asked = command
    return asked


def _heading(world: World, key: int, kind: Kind) -> list[Line]:
    name = world.name_of(key)
    lines = [Line(capitalised(name)), Line(kind.title, Tone.QUIET)] if name else [Line(kind.title)]
    usual = (world.rules.buildings if isinstance(kind, BuildingKind) else world.rules.units)[kind.name]
    if kind.neutral:
        return [*lines, Line("Neutral: it takes no side and no orders.", Tone.QUIET)]
    if kind.enemy != usual.enemy:
        return [*lines, Line("On the enemy's side." if kind.enemy else "On your side.", Tone.QUIET)]
    as_described = kind.about and (isinstance(kind, BuildingKind) or kind == usual)
    return [*lines, Line(kind.about, Tone.QUIET)] if as_described else lines


def _building(world: World, building: Building) -> tuple[list[Line], list[Offer]]:
    kind = building.kind
    offers = list[Offer]()
    lines = [
        *_heading(world, building.id, kind),
        Line(f"Health {world.health_of(building)} of {kind.health}"),
    ]
    if harvest := economy.forecast(world).harvests.get(building.id):
        lines.append(Line(f"Yields {describe_goods(harvest.goods, world.rules)} a day", Tone.GOOD))
        if harvest.needs:
            lines.append(Line(f"Workers {harvest.workers} of {harvest.needs}"))
        if 0 < harvest.percent < 100:
            lines.append(Line(f"The walk costs {100 - harvest.percent}%", Tone.WARNING))
    if kind.upkeep:
        lines.append(Line(f"Upkeep {describe_goods(kind.upkeep, world.rules)} a day"))
    if building.id in world.unpaid:
        lines.append(Line("Not working today: its upkeep went unpaid", Tone.WARNING))
    if building.id in economy.cut_off(world.layout):
        lines.append(Line("Cut off from the keep", Tone.WARNING))
    if kind.weapon:
        lines.append(Line(f"Range {weapon_range(world.terrain, building) / SUBTILE:.1f}"))
    if kind.own:
        for unit in (world.rules.units[name] for name in kind.trains):
            tip = [Line(f"{describe_goods(unit.cost, world.rules)} and one person"), Line(unit.about, Tone.QUIET)]
            offers.append((f"Train {unit.label}", Train(unit.name, building.at), tip))
        if building.id in world.damage:
            offers.append(
                ("Repair", Repair(building.at), [Line(describe_goods(repair_cost(world, building), world.rules))])
            )
    return lines, offers


def _units(world: World, selected: Sequence[int], keys: Callable[[str], str]) -> tuple[list[Line], list[Offer]]:
    units = rows_of(world.units, np.isin(world.units["id"], selected))
    kind = world.kind_of(units[0])
    if len(units) == 1:
        lines = [
            *_heading(world, selected[0], kind),
            Line(f"Health {units[0]['health']} of {max(kind.health, units[0]['full_health'])}"),
        ]
        lines.append(Line(_doing(world, units[0], in_detail=True), Tone.GOOD))
    else:
        # One of each sort stands for the rest.
        sorts = ((units["kind"] * len(ORDERS) + units["order"]) * 2 + (units["job"] < 0)) * 2 + (units["carrying"] > 0)
        _, firsts, counts = np.unique(sorts, return_index=True, return_counts=True)
        kinds = Counter[str]()
        doings = Counter[str]()
        for first, count in sorted(zip(firsts.tolist(), counts.tolist(), strict=True)):
            kinds[world.kind_of(units[first]).name] += count
            doings[_doing(world, units[first])] += count
        lines = [Line(", ".join(world.rules.units[name].counted(count) for name, count in kinds.items()))]
        lines += [Line(f"{doing}: {count}", Tone.GOOD) for doing, count in doings.items()]
    offers: list[Offer] = [
        (f"Stop ({keys('stop')})", Stop(tuple(selected)), [Line("Stop"), Line("Guard the ground nearby.", Tone.QUIET)]),
        (
            f"Hold ({keys('hold')})",
            Stop(tuple(selected), True),
            [Line("Hold"), Line("Fight, but never leave this tile.", Tone.QUIET)],
        ),
    ]
    return lines, offers if kind.own else []


def _doing(world: World, unit: Record, in_detail: bool = False) -> str:
    if unit["order"] == MOVE and in_detail:
        more = len(world.queues.get(int(unit["id"]), ()))
        return "Moving to {},{}".format(*post_of(unit)) + (f", then {more} more" if more else "")
    if unit["order"] == WORK:
        if unit["job"] < 0:
            return "Taking shelter"
        return "Carrying goods" if unit["carrying"] else "Working"
    resting = "On guard" if world.kind_of(unit).weapon else "Resting"
    return {MOVE: "Moving", HOLD: "Holding", ATTACK: "Attacking", RAID: "Raiding"}.get(int(unit["order"]), resting)
