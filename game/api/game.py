"""A game that a program plays, through the same commands as a player."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol
from weakref import WeakSet

from game.api import arguments, previews
from game.content.kinds import Goods
from game.content.rules import TICKS_PER_SECOND
from game.content.things import MAX_DAY
from game.design.outputs import REPLAY, SAVE, checked_output
from game.design.script import LONGEST_WAIT, ability_names
from game.design.script_runner import slot_of
from game.record.opening import locate, open_game
from game.record.replays import Replay, write_replay
from game.record.saves import write_save
from game.record.session import Session
from game.sim.commands.construction import drag_tiles
from game.sim.commands.kinds import (
    Attack,
    Build,
    CallRaid,
    Cast,
    ChooseBoon,
    Command,
    Demolish,
    EndDay,
    Equip,
    Move,
    PlayOn,
    Rally,
    Rebuild,
    Redo,
    Repair,
    Stop,
    Train,
    Undo,
    Upgrade,
)
from game.sim.commands.plan import refused
from game.sim.events import Event
from game.sim.reasons import Cause
from game.sim.setting import MAX_RAIDS_PERCENT
from game.sim.world import NIGHT, PLAYING
from game.terrain import Terrain, Tile
from game.words.event_facts import event_facts
from game.words.reasons import describe_reason
from game.words.state import describe

Pair = Sequence[int]

_MOST_EVENTS = 100_000


@dataclass(frozen=True)
class Result:
    """What a command did, or with `dry_run` would do. It is true if `ok`."""

    ok: bool
    reason: str | None  # why it is refused
    warning: str | None  # why it does less than was asked
    cost: dict[str, int]  # negative for a refund

    def __bool__(self) -> bool:
        return self.ok


class Listener(Protocol):
    def _before_tick(self) -> None: ...

    def _on_events(self, events: list[Event]) -> None: ...


class Game:
    """Make one with `Game.open`. Use each on one thread at a time, and give other threads a `fork`.

    A command that the rules don't allow returns a `Result` with the reason. A bad argument raises `TypeError` or
    `ValueError`. Neither changes the game.
    """

    __slots__ = ("__weakref__", "_events", "_listeners", "_part_tick", "_session", "_terrain")

    def __init__(self, session: Session | None = None) -> None:
        if not isinstance(session, Session):
            raise TypeError('open a game with Game.open("level.toml")')
        self._session = session
        self._events: deque[tuple[int, Event]] = deque(maxlen=_MOST_EVENTS)  # each with its tick
        self._part_tick = 0.0  # asked for but not yet run, from -0.5 to 0.5
        self._listeners: WeakSet[Listener] = WeakSet()
        self._terrain: tuple[Terrain, Terrain] | None = None  # the game's, and the copy

    def __reduce__(self) -> tuple[type["Game"], tuple[Session]]:
        """A copy or a pickle is a fork."""
        return Game, (self._session.fork(),)

    @classmethod
    def open(
        cls,
        file: str | os.PathLike[str],
        *,
        night: int | None = None,
        stock: Goods | None = None,
        level: str | None = None,
        raids: int | None = None,
    ) -> "Game":
        """A level, a Tiled map, a save, a replay's end, a shipped level's name, or a pack's first or named `level`.

        `raids` scales every raid to that percentage. A broken file raises `InputError`.
        """
        if night is not None:
            night = arguments.whole(night, "night", 1, MAX_DAY)
        if stock is not None:
            stock = arguments.goods(stock, "stock")
        if raids is not None:
            raids = arguments.whole(raids, "raids", 0, MAX_RAIDS_PERCENT)
        path = locate(arguments.file_name(file, "file"), None if level is None else arguments.text(level, "level"))
        return cls(Session(open_game(path, night=night, stock=stock, raids=raids)))

    @property
    def terrain(self) -> Terrain:
        """A copy of the bare land, as it is now."""
        now = self._session.world.terrain
        if self._terrain is None or self._terrain[0] is not now:
            self._terrain = now, Terrain(now.ground.copy(), now.heights.copy(), now.grounds)
        return self._terrain[1]

    def rules(self) -> dict[str, Any]:
        """The level's rules, with the keys of `rules.toml`."""
        return deepcopy(self._session.world.rules.source)

    def state(self) -> dict[str, Any]:
        """STATE, as `tilehold info --json` prints it."""
        return describe(self._session.world)

    def preview(self, kind: str, at: Pair, to: Pair | None = None, turn: int = 0) -> dict[str, Any] | None:
        """What would come of building this, or of upgrading to it. None if more than its cost is in the way."""
        world = self._session.world
        command: Build | Upgrade
        command = build = self._build_command(kind, at, to, turn)
        if not all(map(world.terrain.contains, (build.at, build.to or build.at))):
            return None
        if world.rules.buildings[build.kind].upgrade_of:
            command = Upgrade(build.at, build.kind)
        plan = self._session.plan(command)
        return previews.preview_of(world, plan) if plan.could_stand and (plan.builds or plan.upgrade) else None

    def sight(self, shooter: int) -> list[Tile]:
        """The tiles that the building or unit with this id would hit from where it stands."""
        return previews.sight_of(self._session.world, arguments.whole(shooter, "shooter", 0))

    def events(self) -> list[dict[str, Any]]:
        """What has happened since this was last called, oldest first."""
        taken = [event_facts(event, tick, self._session.world.level) for tick, event in self._events]
        self._events.clear()
        return taken

    def fork(self) -> "Game":
        """An independent game with the same past and present. It starts with no events to take."""
        twin = Game(self._session.fork())
        twin._part_tick = self._part_tick
        return twin

    def save(self, path: str | os.PathLike[str]) -> None:
        write_save(checked_output(arguments.file_name(path, "path"), SAVE), self._session.snapshot())

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """All that was played since `open`, for `tilehold replay`."""
        write_replay(checked_output(arguments.file_name(path, "path"), REPLAY), Replay.of(self._session))

    def wait(self, seconds: float) -> None:
        """Run for game seconds, or until the game ends. What is less than a tick is carried over to the next call."""
        due = self._part_tick + arguments.number(seconds, "seconds", 0, LONGEST_WAIT) * TICKS_PER_SECOND
        self._part_tick = due - round(due)
        end = self._session.ticks + round(due)
        while self._session.ticks < end and self._session.world.outcome == PLAYING:
            self._tick()
            self._session.skip_rest(end)

    def wait_for_dawn(self) -> None:
        """Run until the night or the game ends. By day it does nothing."""
        while self._session.world.phase == NIGHT and self._session.world.outcome == PLAYING:
            self._tick()

    def build(self, kind: str, at: Pair, to: Pair | None = None, turn: int = 0, *, dry_run: bool = False) -> Result:
        """With its north-west tile `at`, after `turn` quarter turns. With `to`, a drag."""
        command = self._build_command(kind, at, to, turn)
        return self._do(lambda: command, dry_run, command.at, command.to)

    def upgrade(self, kind: str, at: Pair, *, dry_run: bool = False) -> Result:
        """The building on a tile becomes a `kind`."""
        kind = arguments.known_name(kind, "building", self._session.world.rules.buildings)
        tile = arguments.whole_pair(at, "at")
        return self._do(partial(Upgrade, tile, kind), dry_run, tile)

    def rebuild(self, at: Pair | None = None, *, dry_run: bool = False) -> Result:
        """The ruin on a tile, or else every ruin."""
        tile = _tile_or_none(at, "at")
        return self._do(partial(Rebuild, tile), dry_run, tile)

    def demolish(self, at: Pair, to: Pair | None = None, *, dry_run: bool = False) -> Result:
        """What stands on a tile, or along a drag."""
        start = arguments.whole_pair(at, "at")
        end = _tile_or_none(to, "to") or start
        return self._do(lambda: Demolish(tuple(drag_tiles(start, end))), dry_run, start, end)

    def repair(self, at: Pair | None = None, *, dry_run: bool = False) -> Result:
        """The building on a tile, or else everything."""
        tile = _tile_or_none(at, "at")
        return self._do(partial(Repair, tile), dry_run, tile)

    def train(self, kind: str, at: Pair | None = None, *, dry_run: bool = False) -> Result:
        """At the building on a tile, or else the oldest that can."""
        kind = arguments.known_name(kind, "unit", self._session.world.rules.units)
        tile = _tile_or_none(at, "at")
        return self._do(partial(Train, kind, tile), dry_run, tile)

    def rally(self, at: Pair, to: Pair, *, dry_run: bool = False) -> Result:
        """Those whom the building `at` trains go `to` there. One of its own tiles takes the point away."""
        tiles = arguments.whole_pair(at, "at"), arguments.whole_pair(to, "to")
        return self._do(partial(Rally, *tiles), dry_run, *tiles)

    def choose_boon(self, boon: str, *, dry_run: bool = False) -> Result:
        """One of those in STATE's `offer`."""
        return self._do(
            partial(ChooseBoon, arguments.known_name(boon, "boon", self._session.world.rules.boons)), dry_run
        )

    def equip(self, abilities: Iterable[str], *, dry_run: bool = False) -> Result:
        """The hero's abilities, in the order of their slots."""
        names = arguments.items(abilities, "abilities", 'a list of names, such as ["spear", "shore_up"]')
        return self._do(partial(Equip, tuple(map(self._ability, names))), dry_run)

    def call_raid(self, units: Mapping[str, int], at: Pair, *, dry_run: bool = False) -> Result:
        """So many of each enemy enter `at` tonight. Only in a sandbox, or after `play_on`."""
        enemies = [kind.name for kind in self._session.world.rules.unit_kinds if kind.enemy]
        tile = arguments.whole_pair(at, "at")
        return self._do(partial(CallRaid, tile, arguments.raiders(units, "units", enemies)), dry_run, tile)

    def move(self, units: Iterable[int], to: Pair, *, queue: bool = False, dry_run: bool = False) -> Result:
        """With `queue`, after their present orders."""
        command = partial(Move, arguments.ids(units), arguments.whole_pair(to, "to"), arguments.flag(queue, "queue"))
        return self._do(command, dry_run)

    def attack(self, units: Iterable[int], target: int, *, queue: bool = False, dry_run: bool = False) -> Result:
        """`target` is the id of an enemy unit or building."""
        target = arguments.whole(target, "target", 0)
        return self._do(partial(Attack, arguments.ids(units), target, arguments.flag(queue, "queue")), dry_run)

    def stop(self, units: Iterable[int], *, dry_run: bool = False) -> Result:
        """They guard the ground nearby."""
        return self._do(partial(Stop, arguments.ids(units)), dry_run)

    def hold(self, units: Iterable[int], *, dry_run: bool = False) -> Result:
        """They fight, but never leave their tiles."""
        return self._do(partial(Stop, arguments.ids(units), hold=True), dry_run)

    def cast(self, at: Pair, ability: str | None = None, *, dry_run: bool = False) -> Result:
        """The hero's first ability, or the one named."""
        world = self._session.world
        tile = arguments.whole_pair(at, "at")
        slot = 0 if ability is None else slot_of(world, self._ability(ability))
        return self._do(partial(Cast, world.leader_id(), tile, slot), dry_run, tile)

    def end_day(self, *, dry_run: bool = False) -> Result:
        return self._do(EndDay, dry_run)

    def play_on(self, *, dry_run: bool = False) -> Result:
        """Go on with a game that is won. From then on only the keep's fall ends it."""
        return self._do(PlayOn, dry_run)

    def undo(self, *, dry_run: bool = False) -> Result:
        return self._do(Undo, dry_run)

    def redo(self, *, dry_run: bool = False) -> Result:
        return self._do(Redo, dry_run)

    def _build_command(self, kind: str, at: Pair, to: Pair | None, turn: int) -> Build:
        kind = arguments.known_name(kind, "building", self._session.world.rules.buildings)
        return Build(kind, arguments.whole_pair(at, "at"), _tile_or_none(to, "to"), arguments.whole(turn, "turn", 0, 3))

    def _ability(self, name: str) -> str:
        return arguments.known_name(name, "ability", ability_names(self._session.world.rules))

    def _do(self, command: Callable[[], Command], dry_run: bool, *tiles: Tile | None) -> Result:
        """The command is made only if its tiles are on the map, since a drag from far off would be very long."""
        run = self._session.plan if arguments.flag(dry_run, "dry_run") else self._session.submit
        on_map = all(map(self._session.world.terrain.contains, filter(None, tiles)))
        plan = run(command()) if on_map else refused(Cause.OFF_MAP)
        self._collect_events()
        return Result(
            ok=plan.refusal is None,
            reason=describe_reason(plan.refusal) if plan.refusal else None,
            warning=describe_reason(plan.warning) if plan.warning else None,
            cost=dict(plan.cost),
        )

    def _tick(self) -> None:
        for listener in self._listeners:
            listener._before_tick()
        self._session.tick()
        self._collect_events()

    def _collect_events(self) -> None:
        if events := self._session.take_events():
            self._events.extend((self._session.ticks, event) for event in events)
            for listener in self._listeners:
                listener._on_events(events)


def _tile_or_none(value: Pair | None, name: str) -> Tile | None:
    return None if value is None else arguments.whole_pair(value, name)
