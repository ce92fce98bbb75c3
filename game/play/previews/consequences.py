"""Shows what a plan would lead to, before the click."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from game.base.lines import Line, Tone, counted
from game.base.sliced_job import SlicedJob
from game.base.slices import in_slices
from game.content.kinds import Goods
from game.play.outlook import Outlook, is_large
from game.play.previews.consequence_lines import change_line, consequence_lines, saved_and_exposed, subject_of
from game.play.previews.neighbours import influence_marks, neighbours_preview
from game.play.previews.sights import weapon_marks
from game.scene.art import Art
from game.scene.indicators import building_tag, flame_tag
from game.scene.marks import tile_marks
from game.scene.preview import Preview
from game.scene.routes import Routes
from game.sim.commands.consequences import foresee
from game.sim.commands.plan import Plan
from game.sim.entities import Building
from game.sim.sight import Sight, building_sight
from game.sim.systems import economy, raids
from game.sim.systems.rents import Neighbour, neighbours, rents
from game.sim.world import World
from game.terrain import Tile

STILL_WORKING = Line("Working out what it would change…", Tone.QUIET)

_REMEMBERED = 6  # plans: the boons on offer, and what the cursor is on
_PASSING = 3  # frames; a plan that is shown no longer is only on the cursor's way, and not worth a search


class ConsequencePreview:
    """Remembers the last answers, since the cursor rests on a tile or a button for many frames.

    In a large game they are worked out in slices, and until then only what is near the plan is shown.
    """

    def __init__(self, art: Art, outlook: Outlook) -> None:
        self._art = art
        self._outlook = outlook
        self._latest: deque[_Answer] = deque(maxlen=_REMEMBERED)

    def of(self, world: World, plan: Plan) -> Preview:
        """It is shared, so add it to another and don't change it."""
        whole = not is_large(world)
        builds = [(each.kind.name, each.at, each.turn) for each in plan.builds]
        key = builds, replace(plan, refusal=None, builds=(), steps_aside=plan.steps_aside if whole else {})
        state = _state_of(world)
        answer = next((each for each in self._latest if each.key == key and each.state == state), None)
        if answer is None:
            answer = _Answer(key, state, (_in_full if whole else _near_by)(self._art, world, plan), whole)
            if len(self._latest) == _REMEMBERED:
                self._latest.pop().drop()
            self._latest.appendleft(answer)
        answer.wanted = None if answer.whole else plan
        return answer.shown

    @property
    def busy(self) -> bool:
        return any(each.wanted for each in self._latest)

    def begin_frame(self) -> None:
        """What wasn't asked for in the last one is dropped."""
        for answer in self._latest:
            if answer.wanted is None:
                answer.drop()
            answer.frames = answer.frames + 1 if answer.wanted else 0
            answer.wanted = None

    def work(self, world: World, seconds: float) -> None:
        """Call after a frame is drawn. A button in it may have changed the world, and so outdated its plans."""
        answer = next((each for each in self._latest if each.wanted and each.frames >= _PASSING), None)
        if answer and answer.wanted and answer.state == _state_of(world) and self._outlook.is_ready(world):
            answer.job = answer.job or SlicedJob(
                partial(_in_full, self._art, world.for_another_thread(), answer.wanted)
            )
            answer.job.advance(seconds)
            if answer.job.done:
                answer.shown, answer.whole, answer.wanted, answer.job = answer.job.result(), True, None, None

    def drop(self) -> None:
        for answer in self._latest:
            answer.drop()


@dataclass
class _Answer:
    key: object
    state: object
    shown: Preview
    whole: bool
    wanted: Plan | None = None  # in this frame, if it isn't whole
    frames: int = 0  # for which it has been wanted
    job: SlicedJob[Preview] | None = None

    def drop(self) -> None:
        if self.job:
            self.job.drop()
        self.job = None


def _state_of(world: World) -> object:
    """What consequences go by. Villagers come out all day, and take ids, which changes none."""
    fighters = len(world.units) - int(np.count_nonzero(world.units_that("worker")))
    return world.layout, world.day, world.hungry, fighters, world.mourned, dict(world.damage)


def _near_by(art: Art, world: World, plan: Plan) -> Preview:
    """What needs no search of the map: what it sees, gathers and counts for."""
    shown = Preview(lines=[STILL_WORKING])
    if subject := subject_of(plan):
        sight = building_sight(world.layout, subject) if subject.kind.weapon else None
        gathered = economy.gathered_tiles(world.layout, subject)
        shown.add(_surroundings(art, world, plan, sight, gathered, neighbours(world.layout, subject)))
    return shown


def _surroundings(
    art: Art, world: World, plan: Plan, sight: Sight | None, gathered: Sequence[Tile], near: Iterable[Neighbour]
) -> Preview:
    shown = Preview()
    if subject := subject_of(plan):
        shown.marks += influence_marks(art, world, plan.builds or [subject])
        if sight:
            shown.marks.append(weapon_marks(art, world, subject, sight, Tone.PLAIN))
        shown.gathered = gathered
        shown.add(neighbours_preview(world, near))
    return shown


def _in_full(art: Art, world: World, plan: Plan) -> Preview:
    ahead = foresee(world, plan)
    gathered, near = (ahead.harvest.tiles, ahead.harvest.neighbours) if ahead.harvest else ((), ())
    shown = _surroundings(art, world, plan, ahead.sight, gathered, near)
    shown.lines = consequence_lines(world, plan, ahead)
    rebuilt = [building for building in plan.builds if world.ruin_at(building.at)] if world.ruins else []
    shown.marks.append(tile_marks(art, (tile for building in rebuilt for tile in building.tiles), Tone.PLAIN))
    saved, exposed = saved_and_exposed(world, plan, ahead)
    notes = {key: _yield_note(world, world.buildings[key], change) for key, change in in_slices(ahead.others.items())}
    notes |= {key: Line(f"Sees {counted(lost, 'tile')} less", Tone.WARNING) for key, lost in ahead.blinds.items()}
    notes |= {key: Line("No crew", Tone.WARNING) for key in ahead.uncrewed if key in world.buildings}
    notes |= dict.fromkeys(saved, Line("Saved", Tone.GOOD))
    shown.tags += [building_tag(world, world.buildings[key], line) for key, line in in_slices(notes.items(), 8)]
    burnt = [*map(world.buildings.__getitem__, exposed), *(b for b in plan.builds if b.id in ahead.danger.all)]
    shown.tags += [flame_tag(world, b, b.id in ahead.danger.exposed) for b in in_slices(burnt, 8)]
    shown.highlights |= dict.fromkeys([*saved, *plan.repairs, *_changed_by_boon(world, plan)], Tone.GOOD)
    shown.highlights |= dict.fromkeys([*ahead.cuts_off, *ahead.strands, *ahead.blinds, *exposed], Tone.WARNING)
    if ahead.reroutes:
        pairs = zip(raids.approaches(world.layout, world.day), ahead.approaches, strict=True)
        shown.routes = Routes(ahead.approaches)
        shown.old_routes = Routes([old for old, new in pairs if old != new], aloft=False)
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
