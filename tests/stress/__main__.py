"""The long forms of the stress tests. Run `python -m tests.stress --help`."""

import os

os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", OPENBLAS_NUM_THREADS="1")
import argparse
import contextlib
import sys
import tempfile
import time
import traceback
from collections import Counter
from pathlib import Path

from game.content.packs.library import shipped_levels
from game.design.script import names_in, read_script
from game.design.script_runner import run_script
from game.record.opening import open_game
from game.record.replays import Replay, write_replay
from game.record.session import Session
from game.scene.pack_art import load_art
from game.sim.hashing import world_hash
from tests.stress.commands import play_at_random
from tests.stress.events import Monkey
from tests.stress.hashes import hashes_apart
from tests.stress.panels import fill_forms_at_random
from tests.stress.readers import READERS, try_case
from tests.stress.rules import play_random_rules
from tests.stress.scenarios import play_random_scenario
from tests.support.outside import ROOT
from tests.support.window import unseen_window

_EVENTS_FOR_EACH_SEED = 5000
_STEPS_FOR_EACH_SEED = 300
_SLOW = 10  # seconds for one small file

faults = Counter()


@contextlib.contextmanager
def noting(case):
    """Goes on after a fault, and prints the first of each kind."""
    try:
        yield
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        kind = type(error).__name__, place.filename, place.lineno
        faults[kind] += 1
        if faults[kind] == 1:
            print(f"FAULT in {case}:", *traceback.format_exception(error, limit=-5), flush=True)


def events(options):
    art, total, seen, seed = load_art(), 0, Counter(), options.seed
    while total < options.count:
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), noting(f"seed {seed}"):
            with unseen_window(art, (480, 320)) as window:
                monkey = Monkey(window, seed)
                total += _EVENTS_FOR_EACH_SEED
                monkey.run(_EVENTS_FOR_EACH_SEED)
            seen += monkey.seen
        seed += 1
    print(f"{total:,} events. Frames by screen and menu: {dict(seen.most_common())}")


def panels(options):
    art, texts = load_art(), 0
    for seed in range(options.seed, options.seed + -(-options.count // _STEPS_FOR_EACH_SEED)):
        with noting(f"seed {seed}"), unseen_window(art, (640, 520)) as window:
            texts += fill_forms_at_random(window, seed, _STEPS_FOR_EACH_SEED)
    print(f"The editor's panels wrote {texts:,} different levels.")


def commands(options):
    tried, taken, seed = 0, 0, options.seed
    while tried < options.count:
        with noting(f"seed {seed}"):
            tried, taken = map(sum, zip((tried, taken), play_at_random(seed, 400), strict=True))
        seed += 1
    print(f"{tried:,} commands in {seed - options.seed} games, of which {taken:,} were taken.")


def rules(options):
    dawns = 0
    for seed in range(options.seed, options.seed + options.count):
        with noting(f"seed {seed}"):
            dawns += play_random_rules(seed, 6)
    print(f"{options.count:,} sets of rules, and {dawns:,} dawns.")


def scenarios(options):
    fired = 0
    for seed in range(options.seed, options.seed + options.count):
        with noting(f"seed {seed}"):
            fired += play_random_scenario(seed, 45)
    print(f"{options.count:,} scenarios, in which {fired:,} triggers fired.")


def fuzz(options):
    for name in options.reader or READERS:
        outcomes, seed, end = Counter(), options.seed, time.monotonic() + options.minutes * 60
        while (began := time.monotonic()) < end:
            with noting(f"{name}, seed {seed}"):
                outcomes[try_case(name, seed)] += 1
                assert seed == options.seed or time.monotonic() - began < _SLOW, "it was slow"
            seed += 1
        print(
            f"{name}: {seed - options.seed:,} files, {outcomes[True]:,} taken, {outcomes[False]:,} refused.", flush=True
        )


def hashes(options):
    replays, wanted = [], []
    for script in sorted((ROOT / "tests" / "wins").glob("*.txt")):
        session = Session(open_game(shipped_levels()[script.stem]))
        run_script(session, read_script(script, session.world.rules, names_in(session.world.level)))
        write_replay(path := Path(f"{script.stem}.replay"), Replay.of(session))
        replays.append(path), wanted.append(world_hash(session.world))
    runs = [(python, seed, threads) for python in options.python for seed, threads in ((1, 1), (2, 2), (3, 7))]
    for run in runs:
        with noting(run):
            assert hashes_apart(replays, *run) == wanted
    print(f"{len(replays)} replays in each of {len(runs)} processes.")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.stress")
    forms = parser.add_subparsers(required=True)
    made = {
        form: forms.add_parser(form.__name__) for form in (events, panels, commands, rules, scenarios, fuzz, hashes)
    }
    for form, its in made.items():
        its.set_defaults(form=form)
        its.add_argument("--seed", type=int, default=0, help="the first; a fault names its own")
    made[events].add_argument("--count", type=int, default=1_000_000)
    made[panels].add_argument("--count", type=int, default=30_000)
    made[commands].add_argument("--count", type=int, default=50_000)
    made[rules].add_argument("--count", type=int, default=500)
    made[scenarios].add_argument("--count", type=int, default=500)
    made[fuzz].add_argument("--minutes", type=float, default=10, help="for each reader")
    made[fuzz].add_argument("--reader", choices=READERS, action="append")
    made[hashes].add_argument(
        "--python", type=os.path.abspath, action="append", default=[sys.executable], help="another"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["TILEHOLD_HOME"] = folder
        options.form(options)
    print(f"{faults.total()} faults.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
