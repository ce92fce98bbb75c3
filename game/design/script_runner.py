"""Plays a script's steps through the same commands as a player."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from game.content.level import Level
from game.content.scenario.triggers import End, Say
from game.design.outputs import SAVE, checked_output
from game.design.script import Step, word_for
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
from game.sim.entities import tile_of
from game.sim.events import Event, EventType
from game.sim.reasons import Cause, Reason
from game.sim.world import NIGHT, PLAYING, World
from game.terrain import Tile
from game.words.events import describe_speech
from game.words.reasons import describe_reason
from game.words.state import describe

TickListener = Callable[[World, list[Event]], None]

_TESTS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}


@dataclass
class ScriptResult:
    """Each entry is a line of the script and a sentence."""

    refused: list[tuple[int, str]] = field(default_factory=list)
    warnings: list[tuple[int, str]] = field(default_factory=list)
    failed: list[tuple[int, str]] = field(default_factory=list)
    story: list[tuple[int, str]] = field(default_factory=list)  # speeches, and the level's ending


def run_script(session: Session, steps: list[Step], watch: TickListener | None = None) -> ScriptResult:
    """`watch` is called after every tick."""
    outcome = ScriptResult()
    for step in steps:
        if step.verb == "wait":
            _note(outcome, step, session.world.level, _wait(session, step, watch))
        elif step.verb == "save":
            write_save(checked_output(step.path, SAVE), session.snapshot())
        elif step.verb == "expect":
            if failure := _failure(session.world, step):
                outcome.failed.append((step.line, failure))
        elif not all(session.world.terrain.contains(tile) for tile in (step.at, step.to) if tile):
            outcome.refused.append((step.line, describe_reason(Reason(Cause.OFF_MAP))))
        else:
            plan = session.submit(command_for(session.world, step))
            if plan.refusal:
                outcome.refused.append((step.line, describe_reason(plan.refusal)))
            elif plan.warning:
                outcome.warnings.append((step.line, describe_reason(plan.warning)))
            _note(outcome, step, session.world.level, session.take_events())
    return outcome


def _note(outcome: ScriptResult, step: Step, level: Level, events: Iterable[Event]) -> None:
    notices: dict[str, None] = {}
    for event in events:
        if event.reason:
            notices[describe_reason(event.reason)] = None
        outcome.story += [(step.line, " ".join(text.split())) for text in _story_in(event, level) if text]
    outcome.warnings += [(step.line, notice) for notice in notices]


def _story_in(event: Event, level: Level) -> list[str]:
    if isinstance(event.action, Say):
        return [describe_speech(event.action)]
    if isinstance(event.action, End):
        return [event.action.text, level.ending if event.action.won else ""]
    won = event.what is EventType.ENDED and not event.goal and not event.building
    return [level.ending] if won else []


def _wait(session: Session, step: Step, watch: TickListener | None) -> Iterator[Event]:
    end = session.ticks + step.ticks
    while session.world.outcome == PLAYING and (session.world.phase == NIGHT if step.kind else session.ticks < end):
        session.tick()
        events = session.take_events()
        yield from events
        if watch:
            watch(session.world, events)
        else:
            session.skip_rest(end)


def _named(world: World, word: str) -> set[int]:
    return {key for name, keys in world.names.items() if word_for(name) == word for key in keys}


def command_for(world: World, step: Step) -> Command:
    at = step.at or (0, 0)
    named = _named(world, step.kind)
    units = tuple(int(u["id"]) for u in world.units if world.kind_of(u).name == step.kind or u["id"] in named)
    match step.verb:
        case "build":
            return Build(step.kind, at, step.to, int(step.number or 0))
        case "demolish":
            return Demolish(tuple(drag_tiles(at, step.to or at)))
        case "repair":
            return Repair(step.at)
        case "train":
            return Train(step.kind, step.at)
        case "upgrade":
            return Upgrade(at, step.kind)
        case "rebuild":
            return Rebuild(step.at)
        case "boon":
            return ChooseBoon(step.kind)
        case "equip":
            return Equip(tuple(filter(None, (step.kind, step.second))))
        case "rally":
            return Rally(at, step.to or at)
        case "move" | "queue":
            return Move(units, at, queued=step.verb == "queue")
        case "stop" | "hold":
            return Stop(units, hold=step.verb == "hold")
        case "attack" | "queue-attack":
            return Attack(units, _enemy_at(world, at), queued=step.verb == "queue-attack")
        case "cast":
            return Cast(world.leader_id(), at, slot_of(world, step.kind) if step.kind else int(step.number or 1) - 1)
        case "end-day":
            return EndDay()
        case "call-raid":
            return CallRaid(at, step.counts)
        case "play-on":
            return PlayOn()
        case _:
            return Undo() if step.verb == "undo" else Redo()


def slot_of(world: World, ability: str) -> int:
    """Where the leader has it. If nowhere, a slot that casting refuses."""
    leader = world.leader()
    keys = [] if leader is None else [each.key for each in world.abilities_of(leader)]
    return keys.index(ability) if ability in keys else len(keys)


def _enemy_at(world: World, tile: Tile) -> int:
    building = world.layout.building_at(tile)
    here = (int(unit["id"]) for unit in world.units[world.units_that("enemy")] if tile_of(unit) == tile)
    return next(here, building.id if building else 0)


def _failure(world: World, step: Step) -> str | None:
    named = _named(world, step.kind)
    if step.at is not None:
        building = world.layout.building_at(step.at)
        found = {building.id: building.kind.name} if building else {}
        found |= {int(unit["id"]): world.kind_of(unit).name for unit in world.units if tile_of(unit) == step.at}
        kinds = list(found.values()) or ["nothing"]
        if step.kind in kinds or not named.isdisjoint(found):
            return None
        return f"expected {step.kind} at {step.at[0]},{step.at[1]}, found {', '.join(kinds)}."
    if step.number is None:
        return None if world.outcome == step.kind else f"expected {step.kind}, but the level is {world.outcome}."
    state = describe(world)
    counters = state["stock"] | {"people": state["people"], "day": state["day"]}
    things = state["buildings"] + state["units"]
    value = counters.get(step.kind, sum(thing["kind"] == step.kind or thing["id"] in named for thing in things))
    if _TESTS.get(step.test, operator.eq)(value, step.number):
        return None
    return f"expected {step.kind} {step.test or '='} {step.number:.0f}, found {value}."
