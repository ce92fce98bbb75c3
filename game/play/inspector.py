"""The selection panel: what is selected, what it is doing, and what it can be told."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import pygame

from game.base.arrays import Record
from game.base.lines import Line, Tone, capitalised, counted
from game.content.kinds import BuildingKind, Kind, UnitKind
from game.play.building_facts import building_facts
from game.play.command_button import previewed_button, price_tags
from game.play.portraits import draw_health, draw_medallion
from game.play.requests import PlayRequest, PlayValues
from game.play.slots import open_upgrades
from game.sim.commands.construction import repair_cost
from game.sim.commands.kinds import Command, Repair, Stop, Train, Upgrade
from game.sim.entities import ATTACK, HOLD, MOVE, ORDERS, RAID, WORK, Building, post_of, rows_of
from game.sim.world import World
from game.ui import theme
from game.ui.gui import PADDING, SIDE_WIDTH, Gui, button_row
from game.ui.toolbar import draw_prices
from game.words.amounts import describe_goods
from game.words.changes import describe_changes, describe_fighter

_BUTTON = 28
_HEADER = 52
_INNER = SIDE_WIDTH - 2 * PADDING
_CAPTION = 22
_CHANGE_ROW = 15
_MOST_CHANGES = 4  # on an upgrade's button; its tip has them all
_MOST_ASKED = 50


class Offer(NamedTuple):
    name: str
    command: Command
    tip: Sequence[Line]
    upgrade: BuildingKind | None = None
    changes: Sequence[str] = ()
    caption: str = ""  # over its button
    recruit: UnitKind | None = None

    @property
    def height(self) -> int:
        return _BUTTON + (max(len(self.changes), 2) * _CHANGE_ROW + 2 if self.upgrade else 0)

    @property
    def gap(self) -> int:
        """Above it."""
        return _CAPTION if self.caption else 4


class Contents(NamedTuple):
    name: str
    kind: Kind
    health: int
    full_health: int
    lines: list[Line]
    offers: list[Offer]
    orders: Sequence[Offer] = ()  # side by side

    @property
    def least_height(self) -> int:
        """Without its lines."""
        buttons = sum(offer.gap + offer.height for offer in (*self.offers, *self.orders[:1]))
        return _HEADER + buttons + (12 if buttons else 8)


def train_button(kind: UnitKind) -> str:
    return f"Train {kind.label}"


def upgrade_button(kind: BuildingKind) -> str:
    return f"Upgrade to {kind.label}"


def _contents(values: PlayValues) -> Contents:
    building = values.world.buildings.get(values.selected[0])
    if building:
        return _building(values.world, building, values.surveyed)
    return _units(values.world, values.selected, values.key_name)


def least_inspector_height(gui: Gui, values: PlayValues) -> int:
    return gui.px(_contents(values).least_height) if values.selected else 0


def draw_inspector(gui: Gui, values: PlayValues, room: pygame.Rect) -> PlayRequest | None:
    """At the bottom left of `room`. Where that is too low, the words make way for the buttons."""
    if not values.selected:
        return None
    contents = _contents(values)
    place = gui.rect(SIDE_WIDTH, contents.least_height)
    texts = _fitted(gui, contents.lines, room.height - place.height)
    place.height += sum(text.height for text in texts)
    place.bottomleft = room.bottomleft
    inner = gui.panel(place)
    medallion = gui.rect(42, 42, topleft=(place.left + gui.px(7), place.top + gui.px(7)))
    draw_medallion(gui, medallion, contents.kind.look, Tone.BAD if contents.kind.enemy else theme.BRASS)
    left = medallion.right + gui.px(6)
    beside = pygame.Rect(left, place.top + gui.px(12), inner.right - left, medallion.height)
    draw_health(gui, beside, contents.name, contents.health, contents.full_health)
    y = place.top + gui.px(_HEADER)
    for text in texts:
        gui.surface.blit(text, (inner.left, y))
        y += text.height
    asked = None
    below = 2
    for offer in contents.offers:
        below += offer.gap
        cell = gui.rect(_INNER, offer.height, midtop=(place.centerx, y + gui.px(below)))
        below += offer.height
        gui.write(offer.caption, theme.BRASS, 12, bold=True, bottomleft=cell.topleft)
        label = "" if offer.upgrade or offer.recruit else offer.name
        asked = previewed_button(gui, values, offer.name, cell, offer.command, offer.tip, label=label) or asked
        _draw_upgrade(gui, values, offer, cell)
        _draw_recruit(gui, values, offer, cell)
    row = gui.rect(_INNER, _BUTTON, midtop=(place.centerx, y + gui.px(below + 4)))
    for order, cell in zip(contents.orders, button_row(gui, row, len(contents.orders) or 1), strict=False):
        if gui.button(order.name, cell, tip=order.tip):  # units can always stop, and a plan for hundreds is slow
            asked = order.command
    return asked


def _fitted(gui: Gui, lines: Sequence[Line], room: int) -> list[pygame.Surface]:
    """The quiet ones are left out first."""
    texts = {
        line: gui.words(line.text, line.tone, 12 if line.tone is Tone.QUIET else 14, width=_INNER) for line in lines
    }
    while texts and sum(text.height for text in texts.values()) > room:
        del texts[next((line for line in texts if line.tone is Tone.QUIET), [*texts][-1])]
    return [*texts.values()]


def _draw_recruit(gui: Gui, values: PlayValues, offer: Offer, cell: pygame.Rect) -> None:
    if (kind := offer.recruit) is None:
        return
    room = cell.inflate(-gui.px(10), 0).move(0, -gui.px(1))
    left = gui.surface.blit(gui.icon(kind.look, 22), gui.rect(22, 22, midleft=room.midleft)).right + gui.px(2)
    prices = draw_prices(gui, price_tags(values.world, kind.cost), room.width * 2 // 5, midright=room.midright)
    tone = theme.DISABLED if values.plan(offer.command).refusal else theme.CREAM
    gui.write(offer.name, tone, 12, bold=True, most=max(prices.left - left, 1), midleft=(left, room.centery))


def _draw_upgrade(gui: Gui, values: PlayValues, offer: Offer, cell: pygame.Rect) -> None:
    if (kind := offer.upgrade) is None:
        return
    allowed = values.plan(offer.command).refusal is None
    left = cell.left + gui.px(52)
    middle = cell.top + gui.px(14)
    gui.surface.blit(gui.icon(kind.look, 46), gui.rect(46, 46, midleft=(cell.left + gui.px(3), cell.centery)))
    tone = theme.CREAM if allowed else theme.DISABLED
    gui.write(kind.title, tone, bold=True, most=gui.px(100), midleft=(left, middle))
    draw_prices(gui, price_tags(values.world, kind.cost), gui.px(54), midright=(cell.right - gui.px(6), middle))
    for row, text in enumerate(offer.changes):
        corner = left, cell.top + gui.px(_BUTTON - 4 + row * _CHANGE_ROW)
        gui.write(text, Tone.GOOD if allowed else Tone.QUIET, 12, most=cell.right - left, topleft=corner)


def _name(world: World, key: int, kind: Kind) -> str:
    return capitalised(world.name_of(key)) or kind.title


def _about(world: World, key: int, kind: Kind) -> list[Line]:
    lines = [Line(kind.title, Tone.QUIET)] if world.name_of(key) else []
    usual = (world.rules.buildings if isinstance(kind, BuildingKind) else world.rules.units)[kind.name]
    if kind.neutral:
        return [*lines, Line("Neutral: it takes no side and no orders.", Tone.QUIET)]
    if kind.enemy != usual.enemy:
        return [*lines, Line("On the enemy's side." if kind.enemy else "On your side.", Tone.QUIET)]
    as_described = kind.about and (isinstance(kind, BuildingKind) or kind == usual)
    return [*lines, Line(kind.about, Tone.QUIET)] if as_described else lines


def _building(world: World, building: Building, surveyed: World) -> Contents:
    kind = building.kind
    rules = world.rules
    lines = [*_about(world, building.id, kind), *building_facts(world, building, surveyed)]
    offers = list[Offer]()
    contents = Contents(_name(world, building.id, kind), kind, world.health_of(building), kind.health, lines, offers)
    if not kind.own:
        return contents
    for unit in (rules.units[name] for name in kind.trains):
        tip = [Line(f"{describe_goods(unit.cost, rules)} and one person"), Line(unit.about, Tone.QUIET)]
        tip += map(Line, (f"Health {unit.health}", *describe_fighter(unit)))
        offers.append(Offer(train_button(unit), Train(unit.name, building.at), tip, recruit=unit))
    if building.id in world.damage:
        offers.append(Offer("Repair", Repair(building.at), [Line(describe_goods(repair_cost(world, building), rules))]))
    upgrades = open_upgrades(world, kind)
    for upgrade in upgrades:
        caption = "" if upgrade is not upgrades[0] else "Upgrade to one of" if len(upgrades) > 1 else "Upgrade to"
        changes = describe_changes(kind, upgrade, rules)
        name = upgrade_button(upgrade)
        tip = [Line(f"{name}: {describe_goods(upgrade.cost, rules)}"), Line(upgrade.about, Tone.QUIET)]
        tip += [Line(text) for text in changes[_MOST_CHANGES:]]
        offers.append(Offer(name, Upgrade(building.at, upgrade.name), tip, upgrade, changes[:_MOST_CHANGES], caption))
    return contents


def _units(world: World, selected: Sequence[int], keys: Callable[[str], str]) -> Contents:
    chosen = np.isin(world.units["id"], selected)
    units = rows_of(world.units, chosen)
    kind = world.kind_of(units[0])
    if len(units) == 1:
        lines = [
            *_about(world, selected[0], kind),
            *(Line(text, Tone.QUIET) for text in describe_fighter(kind)),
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
    if kind.enemy and kind.answer:
        lines.append(Line(f"Answer: {kind.answer}", Tone.GOLD))
    if kind.own and any(world.kind_of(unit).climbs for unit in units[:_MOST_ASKED]):
        lines.append(Line("Right click a wall to climb it, or drag along it to line it.", Tone.QUIET))
    orders = [
        Offer(
            f"Stop ({keys('stop')})",
            Stop(tuple(selected)),
            [Line("Stop"), Line("Guard the ground nearby.", Tone.QUIET)],
        ),
        Offer(
            f"Hold ({keys('hold')})",
            Stop(tuple(selected), True),
            [Line("Hold"), Line("Fight, but never leave this tile.", Tone.QUIET)],
        ),
    ]
    name = _name(world, selected[0], kind) if len(units) == 1 else counted(len(units), "unit")
    health = int(units["health"].sum()), int(world.full_health()[chosen].sum())
    return Contents(name, kind, *health, lines, [], orders if kind.own else [])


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
