"""Shows what a plan would lead to, before the click."""

from collections import deque
from dataclasses import replace

from game.base.lines import Line, Tone, counted
from game.content.kinds import Goods
from game.play.previews.consequence_lines import change_line, consequence_lines, saved_and_exposed, subject_of
from game.play.previews.neighbours import influence_marks, neighbours_preview
from game.play.previews.sights import weapon_marks
from game.scene.art import Art
from game.scene.indicators import building_tag, flame_tag
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.sim.commands.consequences import Consequences, foresee
from game.sim.commands.plan import Plan
from game.sim.entities import Building
from game.sim.systems.rents import rents
from game.sim.world import World

_REMEMBERED = 6  # plans: the boons on offer, and what the cursor is on


class ConsequencePreview:
    """Remembers the last answers, since the cursor rests on a tile or a button for many frames."""

    def __init__(self, art: Art) -> None:
        self._art = art
        self._latest: deque[tuple[object, Preview]] = deque(maxlen=_REMEMBERED)

    def of(self, world: World, plan: Plan) -> Preview:
        """It is shared, so add it to another and don't change it."""
        state = world.layout, world.day, world.hungry, len(world.units), world.mourned, dict(world.damage)
        key = replace(plan, refusal=None), state
        shown = next((preview for its_key, preview in self._latest if its_key == key), None)
        if shown is None:
            shown = self._show(world, plan, foresee(world, plan))
            self._latest.appendleft((key, shown))
        return shown

    def _show(self, world: World, plan: Plan, ahead: Consequences) -> Preview:
        art = self._art
        shown = Preview(lines=consequence_lines(world, plan, ahead))
        if subject := subject_of(plan):
            shown.marks += influence_marks(art, world, plan.builds or [subject])
            if ahead.sight:
                shown.marks.append(weapon_marks(art, world, subject, ahead.sight, Tone.PLAIN))
            if ahead.harvest:
                shown.gathered = ahead.harvest.tiles
                shown.add(neighbours_preview(world, ahead.harvest.neighbours))
        rebuilt = [building for building in plan.builds if world.ruin_at(building.at)] if world.ruins else []
        shown.marks.append(tile_marks(art, (tile for building in rebuilt for tile in building.tiles), Tone.PLAIN))
        saved, exposed = saved_and_exposed(world, plan, ahead)
        notes = {key: _yield_note(world, world.buildings[key], change) for key, change in ahead.others.items()}
        notes |= {key: Line(f"Sees {counted(lost, 'tile')} less", Tone.WARNING) for key, lost in ahead.blinds.items()}
        notes |= {key: Line("No crew", Tone.WARNING) for key in ahead.uncrewed if key in world.buildings}
        notes |= dict.fromkeys(saved, Line("Saved", Tone.GOOD))
        shown.tags += [building_tag(world, world.buildings[key], line) for key, line in notes.items()]
        burnt = [*map(world.buildings.__getitem__, exposed), *(b for b in plan.builds if b.id in ahead.danger.all)]
        shown.tags += [flame_tag(world, building, building.id in ahead.danger.exposed) for building in burnt]
        shown.highlights |= dict.fromkeys([*saved, *plan.repairs, *_changed_by_boon(world, plan)], Tone.GOOD)
        shown.highlights |= dict.fromkeys([*ahead.cuts_off, *ahead.strands, *ahead.blinds, *exposed], Tone.WARNING)
        shown.approaches = ahead.approaches if ahead.reroutes else None
        return shown


def _yield_note(world: World, building: Building, change: Goods) -> Line:
    kind = building.kind
    line = change_line(change, world.rules, "")
    # Damage and hunger change what a building pays, and not how it looks.
    if kind.rent and building.id not in world.damage and not world.hungry:
        before = rents(world.layout)[building.id]
        more = change.get(kind.rent.resource, 0)
        if more > 0 and kind.look_at_rent(before + more) != kind.look_at_rent(before):
            return Line(f"{line.text}, grows", Tone.GOLD)
    return line


def _changed_by_boon(world: World, plan: Plan) -> list[int]:
    changes = plan.boon.changes if plan.boon else {}
    return [b.id for b in world.buildings.values() if b.kind.own and b.kind.is_among(changes)] if changes else []
