"""The `playtest` command."""

import json
import os
import sys
import time
from argparse import Namespace
from pathlib import Path

from rich.console import Console
from rich.progress import Progress

from game.base.problems import InputError, Problem
from game.base.writing import write_bytes
from game.cli.design import findings_in
from game.cli.inputs import game_of
from game.cli.status import FINDING, FINE
from game.design.outputs import REPLAY, REPORT, SCRIPT, check_outputs, checked_output
from game.design.playtest import PlaytestResult, run_playtest
from game.design.workers import WorkerStoppedError
from game.record.archive import write_archive
from game.record.opening import locate, locate_pack
from game.record.saves import decode_save
from game.record.session import Snapshot

# Kept back from the time limit.
_ENDING_SECONDS = 0.5
_REPORT_SECONDS = 1.5


def playtest(options: Namespace) -> int:
    check_outputs([(options.replay, REPLAY), (options.script, SCRIPT), (options.report, REPORT)])
    start = game_of(options)
    if (pack := locate_pack(options.file)) and len(pack.levels) > 1 and not options.level:
        note = f"playing {pack.levels[0].stem}, the first of {len(pack.levels)} levels. Choose another with --level."
        print(Problem(options.file, note), file=sys.stderr)
    findings = findings_in(locate(options.file, options.level)) if options.report else []
    result = _play(Snapshot(start.world), options)
    _write_outputs(result, findings, options)
    _print_verdict(result, options)
    return FINE if result.won else FINDING


def _play(start: Snapshot, options: Namespace) -> PlaytestResult:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task("Playing", total=options.tries + 1)
        try:
            return run_playtest(
                start,
                options.tries,
                options.jobs or os.cpu_count() or 1,
                options.time_limit,
                lambda: progress.advance(task),
                spent=time.time() - options.started + (_REPORT_SECONDS if options.report else _ENDING_SECONDS),
                recorded=bool(options.replay or options.report),
            )
        except WorkerStoppedError as error:
            message = f"the playtest has no verdict, since {error}. If memory ran out, use fewer --jobs."
            raise InputError(Problem(options.file, message)) from error


def _write_outputs(result: PlaytestResult, findings: list[Problem], options: Namespace) -> None:
    best = result.best
    if options.script:
        lines = ["# Played by the playtest bot.", *map(str, best.steps), f"expect {best.outcome}", ""]
        write_bytes(checked_output(options.script, SCRIPT), "\n".join(lines).encode())
    if options.replay:
        assert best.recording
        write_archive(checked_output(options.replay, REPLAY), best.recording.replay)
    if options.report:
        from game.design.report import report_page

        assert best.recording
        end = decode_save(Path(options.file), best.recording.replay["last"]).world
        page = report_page(end, result, best.recording.statistics, findings)
        write_bytes(checked_output(options.report, REPORT), page.encode())


def _print_verdict(result: PlaytestResult, options: Namespace) -> None:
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
        print(f"Doing nothing: {idle.outcome} on day {idle.day}{ending}.")
