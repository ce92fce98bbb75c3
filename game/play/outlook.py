"""What is known of the town as a whole: its forecast, tonight's routes and what will burn.

In a small game it is worked out when it is asked for. In a large one that would freeze the window, so it is done in
slices, and meanwhile the last answers are shown and the game's clock waits.
"""

from functools import partial

from game.base.sliced_job import SlicedJob
from game.base.slices import give_way
from game.scene.routes import Routes
from game.scene.tags import DayTags
from game.sim.systems import economy, raids, villagers
from game.sim.world import DAY, World

# The work is counted in tiles searched.
_MOST_AT_ONCE = 400_000
_FOR_A_BUILDING = 150
_FOR_A_RAID = 2_000


def is_large(world: World, night: int = 0) -> bool:
    """By a count and not by the clock, so that a level behaves alike on every machine."""
    night = night or world.day

    def work() -> int:
        tonight = raids.raids_on(world.setting, night)
        searches = 1 + len({name for raid in tonight for name in raid.units})
        return (
            world.terrain.ground.size * searches + _FOR_A_BUILDING * len(world.buildings) + _FOR_A_RAID * len(tonight)
        )

    return world.layout.derived(("work", night), work) > _MOST_AT_ONCE


class Outlook:
    def __init__(self, world: World) -> None:
        self._last = _survey(world).copy() if is_large(world) else world.copy()
        self._underway: tuple[object, SlicedJob[World]] | None = None

    def is_ready(self, world: World) -> bool:
        return not is_large(world) or world.layout.knows(_key(world))

    def surveyed(self, world: World) -> World:
        """The world itself, or else an earlier one about which all is known."""
        if self.is_ready(world):
            if self._last.layout is not world.layout and not is_large(world):
                self._last = world.copy()  # the next building may be the one that makes it large
            return world
        return self._last

    def work(self, world: World, seconds: float) -> None:
        wanted = None if self.is_ready(world) else (world.layout, _key(world))
        if self._underway and self._underway[0] != wanted:
            self.drop()
        if wanted is None:
            return
        self._underway = self._underway or (wanted, SlicedJob(partial(_survey, world.for_another_thread())))
        job = self._underway[1]
        job.advance(seconds)
        if job.done:
            self._underway = None
            world.layout.learn_from(job.result().layout)
            self._last = world.copy()

    def drop(self) -> None:
        if self._underway:
            self._underway[1].drop()
        self._underway = None


def _key(world: World) -> tuple[object, ...]:
    return "surveyed", world.day, world.phase, economy.staffing(world)


def _survey(world: World) -> World:
    """Asks all that a tick, the panels and the scene will, so that the layout has it."""
    give_way()
    economy.forecast(world)
    economy.jobs(world)
    economy.cut_off(world.layout)
    villagers.doors(world)
    if world.phase == DAY:
        Routes.of(world.layout, world.day)
        DayTags.of(world)
    world.layout.derived(_key(world), bool)
    return world
