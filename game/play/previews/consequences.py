"""Shows what a plan would lead to, before the click."""

from collections import Counter

import numpy as np

from game.base.lines import Line, Tone, capitalised, counted
from game.content.kinds import Goods
from game.content.rules import SUBTILE, Rules
from game.scene.art import Art
from game.scene.marks import marks
from game.scene.preview import Preview, Tag
from game.sim.commands.consequences import Consequences, foresee
from game.sim.commands.plan import Plan
from game.sim.entities import Building
from game.sim.navigation.grid import route_length
from game.sim.systems import raids
from game.sim.world import World
from game.words.amounts import describe_goods


class ConsequencePreview:
    """Remembers the last answer, since the cursor rests on a tile for many frames."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._last: tuple[object, Preview] | None = None

    def add_to(self, preview: Preview, world: World, plan: Plan) -> None:
        key = (world.layout, world.day, world.hungry, len(world.units), plan.steps_aside, plan.builds, plan.removes)
        if self._last is None or self._last[0] != key:
            self._last = key, self._show(world, plan, foresee(world, plan))
        shown = self._last[1]
        preview.marks += shown.marks
        preview.lines += shown.lines
        preview.tags += shown.tags
        preview.highlights |= shown.highlights
        preview.approaches = shown.approaches
        preview.gathered = shown.gathered

    def _show(self, world: World, plan: Plan, ahead: Consequences) -> Preview:
        shown = Preview(lines=_yield_lines(world, plan, ahead) + _raid_lines(world, ahead))
        if ahead.harvest:
            shown.gathered = ahead.harvest.tiles
        if ahead.range:
            centre = np.divide(plan.builds[0].centre, SUBTILE)
            shown.marks.append(marks(self._art, "range", centre, Tone.PLAIN, size=2 * ahead.range / SUBTILE, layer=4))
        for key, change in ahead.others.items():
            shown.tags.append(_tag(world, world.buildings[key], _change_line(change, world.rules, "")))
        shown.highlights = dict.fromkeys(ahead.cuts_off | ahead.strands, Tone.WARNING)
        shown.approaches = ahead.approaches if ahead.reroutes else None
        return shown


def _tag(world: World, building: Building, line: Line) -> Tag:
    x, y = (part / SUBTILE for part in building.centre)
    return Tag((x, float(world.terrain.surface(x, y)) + 1.1, y), line)


def _change_line(change: Goods, rules: Rules, suffix: str = " a day", prefix: str = "") -> Line:
    text = describe_goods(change, rules, "+")
    return Line(f"{prefix}{text}{suffix}", Tone.WARNING if min(change.values()) < 0 else Tone.GOOD)


def _yield_lines(world: World, plan: Plan, ahead: Consequences) -> list[Line]:
    lines = []
    harvest = ahead.harvest
    if harvest and harvest.door is None:
        lines.append(Line("Cut off from the keep: it would give nothing", Tone.WARNING))
    elif harvest and not any(harvest.potential.values()):
        lines.append(Line("There is nothing to gather in reach", Tone.WARNING))
    elif harvest:
        lines.append(_change_line(harvest.goods, world.rules))
        if harvest.workers < harvest.needs:
            full = _change_line(harvest.potential, world.rules).text
            lines.append(Line(f"Has {harvest.workers} of {harvest.needs} workers. With a house: {full}", Tone.WARNING))
        if harvest.percent < 100:
            lines.append(Line(f"The walk to the keep costs {100 - harvest.percent}%. Roads help", Tone.QUIET))
    others: Counter[str] = Counter()
    for change in ahead.others.values():
        others.update(change)
    if change := {name: amount for name, amount in (others if harvest else ahead.income).items() if amount}:
        lines.append(_change_line(change, world.rules, prefix="Neighbours: " if harvest else ""))
    if ahead.upkeep:
        lines.append(
            _change_line({name: -amount for name, amount in ahead.upkeep.items()}, world.rules, " a day in upkeep")
        )
    if ahead.people:
        meals = ahead.people * world.rules.town.meal
        food = world.rules.resources[world.rules.town.eats].label
        lines.append(
            Line(
                f"{ahead.people:+} people, who eat {abs(meals)} {food} a day",
                Tone.GOOD if meals >= 0 else Tone.WARNING,
            )
        )
    if ahead.range:
        weapon = plan.builds[0].kind.weapon
        bonus = (ahead.range - weapon.range) / SUBTILE if weapon else 0
        lines.append(
            Line(f"Range {ahead.range / SUBTILE:.1f}" + (f" (+{bonus:.1f} from height)" if bonus else ""), Tone.GOOD)
        )
    if count := len(ahead.cuts_off):
        lines.append(Line(f"Cuts off {counted(count, 'building')}", Tone.WARNING))
    if count := len(ahead.strands - plan.steps_aside.keys()):  # the plan itself warns of those
        lines.append(Line(f"Cuts off {counted(count, 'soldier')} from the keep", Tone.WARNING))
    return lines


def _raid_lines(world: World, ahead: Consequences) -> list[Line]:
    texts = []
    for before, after in zip(raids.approaches(world.layout, world.day), ahead.approaches, strict=True):
        who = capitalised(after.kind.plural)
        longer = round(route_length(after.tiles) - route_length(before.tiles))
        if new := [building for building in after.breaks if building not in before.breaks]:
            verb = "attack" if new[0] == after.breaks[-1] else "break through"
            texts.append(f"{who} will {verb} the {new[0].kind.label}")
        elif longer:
            texts.append(f"{who} will walk {counted(abs(longer), 'tile')} {'further' if longer > 0 else 'less'}")
    return [Line(text, Tone.GOLD) for text in list(dict.fromkeys(texts))[:4]]
