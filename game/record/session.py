"""A game in progress: the world, its undo history, and the log of all that was done to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from game.record.history import Dawn, History, latest_that_fit
from game.record.losses import NOTED, Losses
from game.sim.commands import applying, planning
from game.sim.commands.kinds import UNDOABLE, Command, Redo, Undo
from game.sim.commands.plan import Plan, refused
from game.sim.events import FIGHTING, Event, EventType
from game.sim.hashing import world_hash
from game.sim.reasons import Cause
from game.sim.systems.displacement import leave_closed_tiles
from game.sim.systems.tick import step
from game.sim.versions import SIMULATION_VERSION
from game.sim.world import PLAYING, World

HASH_INTERVAL = 200  # ticks

_MOST_REMEMBERED = 200_000  # units and buildings in the whole undo history, so that a save stays within its limit
_ENDS_UNDO = FIGHTING | {EventType.DUSK, EventType.ENDED}


@dataclass(frozen=True)
class Snapshot:
    """What a save holds. Its worlds are never changed."""

    world: World
    past: tuple[World, ...] = ()
    future: tuple[World, ...] = ()
    groups: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # the player's numbered groups of units
    dismissed: frozenset[int] = frozenset()  # hints, by their place
    losses: Losses = field(default_factory=Losses)
    history: History | None = None  # None where the game begins

    def varied(self, raids_percent: int) -> "Snapshot":
        past, future = (tuple(each.varied(raids_percent) for each in worlds) for worlds in (self.past, self.future))
        history = self.history and self.history.varied(raids_percent)
        return replace(self, world=self.world.varied(raids_percent), past=past, future=future, history=history)


@dataclass
class Log:
    commands: list[tuple[int, Command]] = field(default_factory=list)  # with the ticks that came before each
    hashes: dict[int, str] = field(default_factory=dict)  # by tick, before that tick's commands


class Session:
    """Live play, scripts and playback all go through `submit` and `tick`."""

    def __init__(self, start: Snapshot, simulation: int = SIMULATION_VERSION) -> None:
        self.start = start
        self.simulation = simulation
        self.groups = dict(start.groups)
        self.dismissed = start.dismissed
        self.losses = start.losses
        self.losses_at_dawn = Losses()  # of the day and night that ended last
        self.world = self._restored(start.world)
        self.history = start.history or History().with_dawn(self.world)
        self.ticks = 0
        self.log = Log()
        self._past = start.past
        self._future = start.future
        self._events: list[Event] = []
        self.unfinished: Command | Literal["tick"] | None = None  # the step that an exception cut short
        self._checkpoint = start, 0, 0  # with the ticks and the commands before it
        self._last_event_tick = 0

    def _restored(self, stored: World, near: World | None = None) -> World:
        world = stored.copy(keep_cache=False)  # a cache grows as it is asked, so threads can't share one
        world.simulation = self.simulation
        if near:
            world.lay_out_from(near)
        leave_closed_tiles(world, [])  # an older game may have left someone there
        return world

    def snapshot(self) -> Snapshot:
        world = self.world.copy(keep_cache=False)
        return Snapshot(world, self._past, self._future, dict(self.groups), self.dismissed, self.losses, self.history)

    def at(self, dawn: Dawn) -> Snapshot:
        """One of its history's, without those that came later. Groups lose the units that were yet to come."""
        groups = {key: tuple(unit for unit in units if unit < dawn.world.next_id) for key, units in self.groups.items()}
        return Snapshot(dawn.world, groups=groups, dismissed=self.dismissed, history=self.history.until(dawn))

    def plan(self, command: Command) -> Plan:
        if not isinstance(command, Undo | Redo):
            return planning.plan(self.world, command)
        if self.world.outcome != PLAYING:
            return refused(Cause.GAME_OVER, self.world.outcome)
        if isinstance(command, Undo):
            return Plan() if self._past else refused(Cause.NOTHING_TO_UNDO)
        return Plan() if self._future else refused(Cause.NOTHING_TO_REDO)

    def submit(self, command: Command) -> Plan:
        """Carry out a command unless its plan is a refusal, and return the plan."""
        self.unfinished = command
        plan = self.plan(command)
        if not plan.refusal:
            self._carry_out(command, plan)
            self.log.commands.append((self.ticks, command))
        self.unfinished = None
        return plan

    def _carry_out(self, command: Command, plan: Plan) -> None:
        if isinstance(command, Undo):
            self._future += (self.world.copy(keep_cache=False),)
            self.world = self._restored(self._past[-1], self.world)
            self._past = self._past[:-1]
            self._note([Event(EventType.UNDONE)])
        elif isinstance(command, Redo):
            self._past += (self.world.copy(keep_cache=False),)
            self.world = self._restored(self._future[-1], self.world)
            self._future = self._future[:-1]
            self._note([Event(EventType.REDONE)])
        else:
            if isinstance(command, UNDOABLE):
                past = *self._past, self.world.copy(keep_cache=False)
                self._past = past[-latest_that_fit(past, _MOST_REMEMBERED) :]
                self._future = ()
            was_over = self.world.outcome != PLAYING
            self._note(applying.apply(self.world, plan))
            if was_over:  # the dawn of the win is now one to play on from
                self.history = self.history.with_dawn(self.world)

    def tick(self) -> None:
        self.unfinished = "tick"
        self._note(step(self.world))
        self.ticks += 1
        if self.ticks % HASH_INTERVAL == 0:
            self.log.hashes[self.ticks] = world_hash(self.world)
            self._checkpoint = self.snapshot(), self.ticks, len(self.log.commands)
        self.unfinished = None

    def skip_rest(self, end: int) -> None:
        """Call after a tick. If a whole hash interval changed nothing, neither will those up to `end`: skip them."""
        now = self.log.hashes.get(self.ticks)
        before = self.ticks - HASH_INTERVAL
        last_command_tick = self.log.commands[-1][0] if self.log.commands else -1
        if now is None or now != self.log.hashes.get(before) or max(last_command_tick, self._last_event_tick) >= before:
            return
        for tick in range(self.ticks + HASH_INTERVAL, end + 1, HASH_INTERVAL):
            self.log.hashes[tick] = now
            self.ticks = tick
        self._checkpoint = self._checkpoint[0], self.ticks, len(self.log.commands)

    def intact(self) -> "Session":
        """Itself, or if a step was cut short, the game as it stood before that, played again from a checkpoint."""
        if self.unfinished is None:
            return self
        snapshot, ticks, commands = self._checkpoint
        twin = Session(snapshot, self.simulation)
        twin.groups = dict(self.groups)
        twin.dismissed = self.dismissed
        twin.start = self.start
        twin.ticks = ticks
        twin.log = Log(self.log.commands[:commands], dict(self.log.hashes))
        for due, command in [*self.log.commands[commands:], (self.ticks, None)]:
            while twin.ticks < due:
                twin.tick()
            if command:
                twin.submit(command)
        return twin

    def take_events(self) -> list[Event]:
        events = self._events
        self._events = []
        return events

    def fork(self) -> "Session":
        """An independent session with the same start, log and present."""
        twin = Session(self.snapshot(), self.simulation)
        twin.start = self.start
        twin.ticks = self.ticks
        twin._checkpoint = self._checkpoint
        twin._last_event_tick = self.ticks
        twin.log = Log(list(self.log.commands), dict(self.log.hashes))
        return twin

    def _note(self, events: list[Event]) -> None:
        if not events:
            return
        self._events += events
        self._last_event_tick = self.ticks + 1
        if any(event.what in _ENDS_UNDO for event in events):
            self._past = self._future = ()
        for event in events:
            if event.what in NOTED:
                self.losses = self.losses.after(self.world, event)
            elif event.what is EventType.DAWN:
                self.losses_at_dawn, self.losses = self.losses, Losses()
        self.history = self.history.after(self.world, events, self.losses_at_dawn)
