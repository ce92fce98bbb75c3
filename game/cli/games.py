"""The commands that read or play a game without drawing it."""

import json
import sys
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from game.base.problems import Problem, printable
from game.cli.inputs import game_of, on_map, start_of
from game.cli.status import FINDING, FINE
from game.design.outputs import REPLAY, SAVE, check_outputs, checked_output
from game.design.script import names_in, read_script
from game.design.script_runner import run_script
from game.record.replays import Playback, Replay, read_replay, write_replay
from game.record.session import Session, Snapshot
from game.sim.navigation.grid import as_tiles, route_length
from game.words.state import describe


def info(options: Namespace) -> int:
    _print_state(describe(game_of(options).world), options)
    return FINE


def path(options: Namespace) -> int:
    world = game_of(options).world
    route = world.layout.friends.route(on_map(options, world, options.start), on_map(options, world, options.goal))
    tiles = None if route is None else as_tiles(route)
    if options.json:
        print(json.dumps({"tiles": tiles, "length": None if tiles is None else route_length(tiles)}))
    elif tiles is None:
        print("There is no route.")
    else:
        print(f"length {route_length(tiles):.2f}:", " ".join(f"{x},{y}" for x, y in tiles))
    return FINDING if tiles is None else FINE


def run(options: Namespace) -> int:
    start = start_of(options)
    if options.seed:
        start = Snapshot(start.world.varied(start.world.raids_percent, options.seed))
    session = Session(start)
    steps = read_script(Path(options.script), session.world.rules, names_in(session.world.level))
    check_outputs([*((step.path, SAVE) for step in steps if step.verb == "save"), (options.replay, REPLAY)])
    outcome = run_script(session, steps)
    groups = {"refused": outcome.refused, "warning": outcome.warnings, "story": outcome.story, "failed": outcome.failed}
    notes = [(line, label, text) for label, group in groups.items() for line, text in group]
    for line, label, text in sorted(notes, key=lambda note: note[0]):
        print(Problem(options.script, f"{label}: {text}", line), file=sys.stderr)
    if options.replay:
        write_replay(checked_output(options.replay, REPLAY), Replay.of(session))
    refused = [{"line": line, "reason": reason} for line, reason in outcome.refused]
    _print_state(describe(session.world) | {"refused": refused}, options)
    return FINDING if outcome.failed else FINE


def replay(options: Namespace) -> int:
    recording = read_replay(Path(options.file))
    if not options.verify:
        from game.cli.windows import watch

        status = watch(options, recording)
        if options.json:
            _print_state(describe(recording.last.world), options)
        return status
    playback = Playback(recording)
    difference = playback.verify()
    verdict = f"differs: {difference}." if difference else "verified."
    print(Problem(options.file, f"{verdict} {recording.version_notice or ''}".strip()), file=sys.stderr)
    _print_state(describe(playback.session.world), options)
    return FINDING if difference else FINE


def _print_state(state: dict[str, Any], options: Namespace) -> None:
    if options.json:
        print(json.dumps(state))
        return
    counts = {key: Counter(thing["kind"] for thing in state[key]) for key in ("buildings", "units")}
    counts |= {"ground": state["ground"], "stock": state["stock"] | {"people": state["people"]}}
    print("{}: {}×{}, {phase} {day}, {outcome}".format(printable(state["name"]), *state["size"], **state))
    for key in ("ground", "stock", "buildings", "units"):
        print(f"{key:10}", ", ".join(f"{name} {count}" for name, count in counts[key].items() if count) or "none")
    print(f"{'hash':10}", state["hash"])
