"""The `playtest` command."""

import json
import os
import sys
import time
from argparse import Namespace
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from rich.console import Console
from rich.progress import Progress

from game.base.lines import capitalised
from game.base.problems import InputError, Problem, printable, quoted, suggestion
from game.base.writing import write_bytes
from game.cli.design import findings_in
from game.cli.inputs import tell_of_import
from game.cli.status import FINDING, FINE
from game.design import difficulty
from game.design.bot.styles import STYLES
from game.design.measuring import DEFAULT_STYLES, Case, Measurement, measure
from game.design.outputs import REPLAY, REPORT, SCRIPT, check_outputs, checked_output
from game.design.playtest import Players, PlaytestResult, run_playtest
from game.design.script import Step
from game.design.script_runner import run_script
from game.design.workers import WorkerStoppedError
from game.record.archive import write_archive
from game.record.opening import locate, locate_pack, open_game
from game.record.replays import Replay, write_replay
from game.record.saves import decode_save
from game.record.session import Session, Snapshot
from game.sim.world import PLAYING

_TRIES = 16
_TIME_LIMIT = 15.0
# Kept back from the time limit.
_ENDING_SECONDS = 0.5
_REPORT_SECONDS = 1.5


def playtest(options: Namespace) -> int:
    check_outputs([(options.replay, REPLAY), (options.script, SCRIPT), (options.report, REPORT)])
    path = locate(options.file, options.level)
    start = Snapshot(open_game(path, tell_of_import, raids=options.raids).world)
    _require_known(options, "--style", options.style, STYLES)
    rules = start.world.rules
    own = [kind.name for kind in rules.buildings.values() if kind.own and not kind.heart]
    _require_known(options, "--ban", options.ban, own + [kind.name for kind in rules.unit_kinds if kind.own])
    if (pack := locate_pack(options.file)) and len(pack.levels) > 1 and not options.level:
        note = f"playing {pack.levels[0].stem}, the first of {len(pack.levels)} levels. Choose another with --level."
        print(Problem(options.file, note), file=sys.stderr)
    findings = findings_in(path) if options.report else []
    return (_measure if options.measure else _try_to_win)(start, findings, options)


def _require_known(options: Namespace, flag: str, names: Sequence[str], known: Collection[str]) -> None:
    what = "style of the bot" if flag == "--style" else "kind that the player builds or trains"
    mistakes = [
        f"{flag}: {quoted(name)} is no {what}. {suggestion(name, known)}" for name in names if name not in known
    ]
    if mistakes:
        raise InputError(*(Problem(options.file, mistake) for mistake in mistakes))


@contextmanager
def _playing(options: Namespace) -> Iterator[Progress]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        try:
            yield progress
        except WorkerStoppedError as error:
            message = f"the playtest has no verdict, since {error}. If memory ran out, use fewer --jobs."
            raise InputError(Problem(options.file, message)) from error


def _jobs(options: Namespace) -> int:
    return options.jobs or os.cpu_count() or 1


def _seeded(start: Snapshot, options: Namespace) -> Snapshot:
    return Snapshot(start.world.varied(start.world.raids_percent, options.seed))


def _try_to_win(start: Snapshot, findings: list[Problem], options: Namespace) -> int:
    tries = options.tries or _TRIES
    with _playing(options) as progress:
        task = progress.add_task("Playing", total=tries + 1)
        result = run_playtest(
            _seeded(start, options),
            tries,
            _jobs(options),
            _TIME_LIMIT if options.time_limit is None else options.time_limit,
            lambda: progress.advance(task),
            spent=time.time() - options.started + (_REPORT_SECONDS if options.report else _ENDING_SECONDS),
            recorded=bool(options.replay or options.report),
            players=Players(tuple(options.style), frozenset(options.ban), options.seed),
        )
    best = result.best
    remarks = _remarks(result, options)
    _write_script(best.steps, best.outcome, options)
    if options.replay:
        assert best.recording
        write_archive(checked_output(options.replay, REPLAY), best.recording.replay)
    if options.report:
        from game.design.report.pages import playtest_page

        assert best.recording
        end = decode_save(Path(options.file), best.recording.replay["last"]).world
        page = playtest_page(end, result, remarks, best.recording.statistics, findings)
        write_bytes(checked_output(options.report, REPORT), page.encode())
    _print_verdict(result, remarks, options)
    return FINE if result.won else FINDING


def _remarks(result: PlaytestResult, options: Namespace) -> list[str]:
    """What keeps the verdict from being one on the level as written."""
    remarks = []
    if options.raids not in (None, 100):
        remarks.append(f"The raids were at {options.raids}%.")
    if options.ban:
        remarks.append(difficulty.banned_sentence(options.ban))
    if not result.won and any(attempt.out_of_time for attempt in (result.idle, *result.attempts)):
        remarks.append("Time ran out. For more, raise --time-limit.")
    return remarks


def _measure(start: Snapshot, findings: list[Problem], options: Namespace) -> int:
    if options.tries is not None or options.time_limit is not None:
        note = "--measure plays every game that it needs, whatever --tries and --time-limit say."
        print(Problem(options.file, note), file=sys.stderr)
    case = Case(start, tuple(dict.fromkeys(options.style)) or DEFAULT_STYLES, frozenset(options.ban))
    with _playing(options) as progress:
        task = progress.add_task("Measuring", total=None)
        [measurement] = measure(
            [case], _jobs(options), options.seed, lambda done, total: progress.update(task, completed=done, total=total)
        )
    sample = measurement.sample
    _write_script(sample.steps, sample.outcome, options)
    if options.replay or options.report:
        session = Session(_seeded(start, options))
        run_script(session, sample.steps)
        if options.replay:
            write_replay(checked_output(options.replay, REPLAY), Replay.of(session))
        if options.report:
            from game.design.report.pages import measurement_page

            page = measurement_page(session.world, measurement, findings)
            write_bytes(checked_output(options.report, REPORT), page.encode())
    if options.json:
        print(json.dumps(_facts(measurement)))
    else:
        _print_measurement(measurement)
    return FINDING if all(headroom.never_won for headroom in measurement.headroom.values()) else FINE


def _write_script(steps: list[Step], outcome: str, options: Namespace) -> None:
    if options.script:
        flags = f" --raids {options.raids}" * (options.raids is not None) + f" --seed {options.seed}" * (
            options.seed > 0
        )
        heading = "# Played by the playtest bot." + (f" Run it with{flags}" if flags else "")
        lines = [heading, *map(str, steps), f"expect {outcome}", ""]
        write_bytes(checked_output(options.script, SCRIPT), "\n".join(lines).encode())


def _print_verdict(result: PlaytestResult, remarks: list[str], options: Namespace) -> None:
    best = result.best
    idle = result.idle
    verdict = "won" if result.won else "not proven"
    strategy = best.strategy.name if best.strategy else "doing nothing"
    if options.json:
        facts = {"verdict": verdict, "idle": idle.outcome, "idle_day": idle.day, "reason": result.reason}
        print(json.dumps(facts | {"tries": len(result.attempts), "strategy": strategy, "day": best.day}))
    else:
        ending = ", when time ran out" if idle.out_of_time else ""
        print(f"{verdict}: {result.reason}\nIts best game ({strategy}) was {best.outcome} on day {best.day}.")
        idled = "neither won nor lost by" if idle.outcome == PLAYING else f"{idle.outcome} on"
        print(f"Doing nothing: {idled} day {idle.day}{ending}.", *map(printable, remarks), sep="\n")


def _facts(measurement: Measurement) -> dict[str, Any]:
    sample = measurement.sample
    styles = measurement.headroom.items()
    games = (game for _, headroom in styles for game in headroom.games)
    keys = ("style", "raids_percent", "seed", "outcome", "day", "why_lost", "buildings")
    return {
        "headroom": {style: headroom.percent for style, headroom in styles},
        "never_won": [style for style, headroom in styles if headroom.never_won],
        "difficulty": difficulty.rating(measurement)[0],
        "summary": " ".join(difficulty.summary(measurement)),
        "spike": difficulty.spike(measurement),
        "banned": sorted(measurement.banned),
        "seeds": list(measurement.seeds),
        **{key: getattr(sample, key) for key in keys if key not in ("style", "seed")},
        "first_blow_percent": measurement.first_blow_percent,
        "nights": [asdict(night) for night in sample.nights],
        "games": [{key: getattr(game, key) for key in keys} for game in games],
    }


def _print_measurement(measurement: Measurement) -> None:
    lines = [f"{capitalised(difficulty.rating(measurement)[0])}.", *difficulty.summary(measurement)]
    lines += ["", *_aligned(difficulty.headroom_table(measurement))]
    if nights := measurement.sample.nights:
        caption = f"The nights of {difficulty.sample_name(measurement)}:"
        lines += ["", caption, *_aligned(difficulty.nights_table(nights))]
    print(*map(printable, lines), sep="\n")


def _aligned(table: difficulty.Table) -> list[str]:
    rows = [[str(cell) for cell in row] for row in (table.heads, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
