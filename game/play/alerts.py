"""Keeps track of what is attacked and of raids and stray raiders, and says which of them the player can't see."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from game.base.arrays import Array, Floats, Mask
from game.base.lines import capitalised
from game.content.kinds import Kind
from game.content.rules import SUBTILE
from game.geometry.ray import Point
from game.sim.entities import RAID, SubtilePoint, position_of, rows_of, tile_centre
from game.sim.events import Event, EventType
from game.sim.systems import raids
from game.sim.world import NIGHT, World
from game.terrain import Tile
from game.words.fronts import named_fronts

_LASTS = 6.0  # seconds after the last blow
_RAID_LASTS = 9.0
_SAME_FIGHT = 8 * SUBTILE
_MOST_ALERTS = 4
_ROUND_LASTS = 4.0  # seconds for which another press of the key goes on to the next alert
_LIFT = 0.4  # above the ground, of the point that has to be in view
_BLOWS = (EventType.HIT, EventType.DESTROYED, EventType.FELL)


class Urgency(IntEnum):
    STRAY = -1  # a raider, when none is in view
    RAID = 0
    UNIT = 1
    BUILDING = 2
    LEADER = 3
    KEEP = 4


@dataclass(eq=False)
class Trouble:
    """One thing that is attacked, the first of a raid, or the nearest raider."""

    subject: int
    kind: Kind
    urgency: Urgency
    text: str
    where: SubtilePoint
    until: float
    sounded: bool = False

    @property
    def tile(self) -> Tile:
        return self.where[0] // SUBTILE, self.where[1] // SUBTILE


@dataclass
class Alert:
    """The troubles of one fight that are out of view. The most urgent stands for them all."""

    chief: Trouble
    point: Floats
    others: list[Trouble] = field(default_factory=list)


class Alerts:
    def __init__(self) -> None:
        self.raised: list[Alert] = []  # the most urgent first
        self.clock = 0.0
        self._troubles: dict[int, Trouble] = {}  # the oldest first, so that a fight keeps its chief
        self._nearest_raider: Trouble | None = None
        self._announced: set[tuple[int, Tile, int]] = set()
        self._visited: set[Trouble] = set()
        self._visited_at = 0.0
        self._real_clock = 0.0

    def follow(self, world: World, events: Sequence[Event]) -> None:
        """Call after each tick and command."""
        for event in events:
            if event.what in _BLOWS:
                self._note_blow(world, event)
            elif event.what is EventType.DAWN:
                self._troubles = {}
        if world.phase == NIGHT:
            self._note_raids(world)

    def _note_blow(self, world: World, event: Event) -> None:
        kind = event.building.kind if event.building else event.unit_kind
        if kind is None or not kind.own:
            return
        trouble = self._troubles.get(event.subject)
        if trouble is None or event.what is not EventType.HIT:
            name = capitalised(world.name_of(event.subject)) or kind.title
            fate = {EventType.HIT: "under attack", EventType.DESTROYED: "destroyed"}.get(event.what, "has fallen")
            trouble = trouble or Trouble(event.subject, kind, _urgency(event), "", event.where, 0)
            trouble.text = f"{name} {fate}"
            self._troubles[event.subject] = trouble
        trouble.where = event.where
        trouble.until = self.clock + _LASTS

    def _note_raids(self, world: World) -> None:
        for raid in raids.raids_on(world.setting, world.day):
            key = world.day, raid.start, raid.delay
            if world.night_ticks != raid.delay + 1 or key in self._announced:
                continue
            self._announced.add(key)
            raiders = rows_of(world.units, world.units["order"] == RAID)
            if len(raiders):
                x, y = tile_centre(raid.start)
                first = raiders[np.hypot(raiders["x"] - x, raiders["y"] - y).argmin()]
                bearing, _ = named_fronts(world.setting, world.day)[raid.start]
                subject = int(first["id"])
                text = f"Raid from the {bearing.lower()}"
                until = self.clock + _RAID_LASTS
                self._troubles[subject] = Trouble(
                    subject, world.kind_of(first), Urgency.RAID, text, position_of(first), until
                )

    def update(
        self, world: World, seconds: float, paused: bool, unseen: Callable[[Floats], Mask], looked_at: Point
    ) -> None:
        """`unseen` says which points of the world the player can't see."""
        self._real_clock += seconds
        self.clock += 0 if paused else seconds
        self._troubles = {key: trouble for key, trouble in self._troubles.items() if trouble.until > self.clock}
        self.raised = []
        self._nearest_raider = None
        if self._troubles:
            self._raise_troubles(world, unseen)
        if not self.raised and world.phase == NIGHT:
            self._find_raiders(world, unseen, looked_at)

    def _raise_troubles(self, world: World, unseen: Callable[[Floats], Mask]) -> None:
        troubles = sorted(self._troubles.values(), key=lambda trouble: -trouble.urgency)
        for trouble in troubles:
            if trouble.urgency in (Urgency.RAID, Urgency.LEADER) and (unit := world.unit(trouble.subject)) is not None:
                trouble.where = position_of(unit)
        points = _points(world, *np.array([trouble.where for trouble in troubles]).T)
        for number in np.flatnonzero(unseen(points)).tolist():
            self._raise(troubles[number], points[number])

    def _find_raiders(self, world: World, unseen: Callable[[Floats], Mask], looked_at: Point) -> None:
        rows = np.flatnonzero(world.units["order"] == RAID)
        if not len(rows):
            return
        points = _points(world, world.units["x"][rows], world.units["y"][rows])
        nearest = np.linalg.norm(points - looked_at, axis=1).argmin()
        unit = world.units[rows[nearest]]
        kind = world.kind_of(unit)
        is_last = len(rows) == 1 and not raids.still_to_come(world)
        text = "Last enemy" if is_last else "Nearest enemy"
        self._nearest_raider = Trouble(int(unit["id"]), kind, Urgency.STRAY, text, position_of(unit), self.clock)
        if unseen(points[nearest : nearest + 1])[0] and unseen(points).all():  # the first is enough in most frames
            self.raised.append(Alert(self._nearest_raider, points[nearest]))

    def _raise(self, trouble: Trouble, point: Floats) -> None:
        for alert in self.raised:
            if math.dist(alert.chief.where, trouble.where) < _SAME_FIGHT:
                alert.others.append(trouble)
                return
        if len(self.raised) < _MOST_ALERTS:
            self.raised.append(Alert(trouble, point))

    @property
    def _keep(self) -> Trouble | None:
        return next((trouble for trouble in self._troubles.values() if trouble.urgency is Urgency.KEEP), None)

    @property
    def pinged(self) -> list[Trouble]:
        """On the minimap: what is raised, and the keep even in view."""
        return list(dict.fromkeys(filter(None, [self._keep, *(alert.chief for alert in self.raised)])))

    def take_sound(self) -> str:
        """A fight is heard once, when it comes to be out of view.

        The keep is heard when it is first struck, wherever it is, and for as long as it is struck out of view.
        """
        sound = ""
        keep = self._keep
        first_blow = keep is not None and not keep.sounded
        for alert in reversed(self.raised):
            chief = alert.chief
            members = [chief, *alert.others]
            if chief.urgency is Urgency.KEEP and chief.until - self.clock > _LASTS - 1:
                sound = "keep_alarm"
            elif chief.urgency is Urgency.RAID and not chief.sounded:
                sound = "raid_horn"
            elif chief.urgency > Urgency.RAID and not any(each.sounded and each.urgency for each in members):
                sound = "attack_alert"
            for member in members:
                member.sounded = True
        if keep:
            keep.sounded = True
        return "keep_alarm" if first_blow else sound

    @property
    def next(self) -> Alert | None:
        """Where the key leads: the most urgent to which it hasn't just led."""
        visited = self._visited if self._real_clock - self._visited_at < _ROUND_LASTS else ()
        return min(self.raised, key=lambda alert: alert.chief in visited, default=None)

    def visit(self, alert: Alert | None = None) -> Tile | None:
        """Where to look: at that alert, or the next, or else the worst of what is in view, or a raider."""
        alert = alert or self.next
        if alert is None:
            worst = max(self._troubles.values(), key=lambda trouble: trouble.urgency, default=self._nearest_raider)
            return worst.tile if worst else None
        if self._real_clock - self._visited_at >= _ROUND_LASTS or alert.chief in self._visited:
            self._visited = set()
        self._visited |= {alert.chief, *alert.others}
        self._visited_at = self._real_clock
        return alert.chief.tile


def _points(world: World, across: Array, down: Array) -> Floats:
    """From subtiles."""
    x, y = across / SUBTILE, down / SUBTILE
    return np.column_stack([x, world.terrain.surface(x, y) + _LIFT, y])


def _urgency(event: Event) -> Urgency:
    if event.building:
        return Urgency.KEEP if event.building.kind.heart else Urgency.BUILDING
    return Urgency.LEADER if event.unit_kind and event.unit_kind.leader else Urgency.UNIT
