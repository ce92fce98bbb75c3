"""What the toolbar holds: buildings by day, and the leader's abilities by night."""

import math
from dataclasses import replace

from game.base.lines import Line, Tone, capitalised, counted
from game.content.kinds import BuildingKind
from game.content.rules import TICKS_PER_SECOND
from game.play.command_button import price_tags
from game.play.requests import Aim, OpenGroup, PlayValues, ToolChoice
from game.sim.entities import RECHARGES
from game.sim.world import World
from game.ui.gui import Gui
from game.ui.toolbar import Slot, digit_key, slots_in_a_row
from game.words.amounts import describe_goods
from game.words.changes import describe_ability

PlaySlot = Slot[ToolChoice | OpenGroup]

ABILITY_KEYS = ("ability", "second_ability")  # the action of each slot
_DIGITS = 10


def kind_with_key(world: World, digit: int, shift: bool, chosen: object) -> BuildingKind | None:
    """The first ten have the digits. With Shift, each press of a digit goes ten further."""
    sharing = world.rules.buildable[digit::_DIGITS]
    if shift and (later := tuple(kind for kind in sharing[1:] if not world.is_locked(kind)) or sharing[1:]):
        return later[(later.index(chosen) + 1) % len(later) if chosen in later else 0]
    return sharing[0] if sharing else None


def open_upgrades(world: World, kind: BuildingKind) -> list[BuildingKind]:
    return [upgrade for upgrade in world.rules.upgrades_of(kind) if not world.is_locked(upgrade)]


def folded_name(group: str) -> str:
    return f"{capitalised(group or 'other')}…"


def _key_names(place: int) -> tuple[str, str]:
    """Short, and in full."""
    presses, digit = divmod(place, _DIGITS)
    key = digit_key(digit)
    if not presses:
        return key, key
    return "⇧" + key * presses, f"Shift+{', '.join(key * presses)}"


def building_slots(gui: Gui, values: PlayValues) -> list[PlaySlot]:
    """By group. Where one row can't hold them all, each group but the open one is folded into a slot."""
    world = values.world
    town = world.rules, world.level.locked, frozenset(world.unlocked), tuple(world.stock.items())
    shown = frozenset(values.new_buildings), values.group, values.key_name("demolish"), gui.area.width, gui.scale
    return world.layout.latest("building slots", (town, shown), lambda: _grouped_slots(gui, values))


def _grouped_slots(gui: Gui, values: PlayValues) -> list[PlaySlot]:
    rules = values.world.rules
    groups: dict[str, list[PlaySlot]] = {}
    for place, kind in enumerate(rules.buildable):
        if not values.world.is_locked(kind):  # the others keep their keys
            slot = _building_slot(kind, place, values.world, kind.name in values.new_buildings)
            groups.setdefault(kind.group, []).append(slot)
    grouped = any(groups)
    folding = grouped and sum(map(len, groups.values())) >= slots_in_a_row(gui, len(groups))
    opened = values.group if values.group in groups else next(iter(groups), "")
    slots: list[PlaySlot] = []
    for group, members in groups.items():
        title = capitalised(group or "other") if grouped else ""
        if folding and group != opened and len(members) > 1:
            tip = [Line(title), *(member.tip[0] for member in members)]
            note = counted(len(members), "kind")
            folded: PlaySlot = Slot(folded_name(group), members[0].icon, "", OpenGroup(group), tip, note=note)
            slots.append(replace(folded, group=title, new=any(member.new for member in members)))
        else:
            slots += [replace(member, group=title) for member in members]
    key = values.key_name("demolish")
    tip = [Line(f"Demolish ({key})"), Line(f"Gives back {rules.town.refund_percent}% of the cost.", Tone.QUIET)]
    return [*slots, Slot("Demolish", "demolish", key, "demolish", tip)]


def _building_slot(kind: BuildingKind, place: int, world: World, new: bool) -> PlaySlot:
    name = kind.title
    key, key_in_full = _key_names(place)
    tip = [
        Line(f"{name} ({key_in_full})"),
        Line(describe_goods(kind.cost, world.rules), Tone.GOLD),
        Line(kind.about, Tone.QUIET),
    ]
    tip += [Line(f"{who}: {count}") for who, count in (("Workers", kind.workers), ("Crew", kind.crew)) if count]
    if kind.upkeep:
        tip.append(Line(f"Upkeep: {describe_goods(kind.upkeep, world.rules)} a day"))
    if upgrades := open_upgrades(world, kind):
        tip.append(Line(f"Upgrades: {' or '.join(upgrade.label for upgrade in upgrades)}"))
    if kind.dragged:
        tip.append(Line("Drag to build a row."))
    return Slot(name, kind.look, key, kind, tip, price_tags(world, kind.cost), new=new)


def ability_slots(values: PlayValues) -> list[PlaySlot]:
    world = values.world
    leader = world.leader()
    if leader is None:
        return []
    slots: list[PlaySlot] = []
    for slot, ability in enumerate(world.abilities_of(leader)):
        key = values.key_name(ABILITY_KEYS[slot])
        tip = [
            Line(f"{ability.name} ({key})"),
            *(Line(text, Tone.QUIET) for text in (ability.about, *describe_ability(ability)) if text),
            Line(f"Click to aim, or point at the ground and press {key}."),
        ]
        wait = math.ceil(int(leader[RECHARGES[slot]]) / TICKS_PER_SECOND)
        icon = ability.look if ability.icon else world.kind_of(leader).look
        charge = max(1 - int(leader[RECHARGES[slot]]) / max(ability.reload, 1), 0) if wait else None
        note = f"{wait} s" if wait else "ready"
        slots.append(Slot(ability.name, icon, key, Aim(slot), tip, note=note, dim=wait > 0, charge=charge))
    return slots
