"""Whether generated lands keep their promises. Alone: `python -m tests.benchmarks.lands --help`."""

import argparse
import math
import time

import numpy as np

from game.content.draft import Draft
from game.content.packs.pack import built_in_pack
from game.design.bot.attempt import play, play_style
from game.design.check import check_draft
from game.design.lands import LANDS, generate_land
from game.record.session import Snapshot
from game.sim.world import LOST, WON, World

RAIDED = [name for name, land in LANDS.items() if land.shape]


def draft_of(land, size, seed):
    return Draft(generate_land(land, size, seed), built_in_pack("frontier").rules)


def size_for(seed, longest=128):
    """Most are small, where the shapes have least room."""
    sides = np.exp(np.random.default_rng(seed).uniform(math.log(14), math.log(longest), 2))
    return tuple(max(int(side), 16) for side in sides)


def is_sound(draft):
    return not check_draft(draft) and play(Snapshot(World.start(draft.level)), None, math.inf).outcome == LOST


def is_won(draft):
    """By the first of a playtest's tries, so that the machine's speed doesn't count."""
    return play_style(Snapshot(World.start(draft.level)), "planner").outcome == WON


def _count(key, test, land, cases, what):
    began = time.process_time()
    failed = [f"seed {seed} at {size[0]}x{size[1]}" for size, seed in cases if not test(draft_of(land, size, seed))]
    note = f"of {len(cases)} {what}, at {(time.process_time() - began) / len(cases):.1f} s each"
    return f"{land}_{key}", len(cases) - len(failed), note + (f"; not {', '.join(failed)}" if failed else "")


def figures(lands=RAIDED, first=1000, checks=50, games=10, size=(48, 48)):
    for land in lands:
        if checks:
            cases = [(size_for(seed), seed) for seed in range(first, first + checks)]
            yield _count("sound", is_sound, land, cases, "have no findings and are lost by doing nothing")
            began = time.process_time()
            generate_land(land, (1024, 1024), first)
            yield f"{land}_seconds", time.process_time() - began, "to generate 1024×1024"
        if games:
            cases = [(size or size_for(seed), seed) for seed in range(first, first + games)]
            yield _count("wins", is_won, land, cases, "are won at the first try")


def main():
    def size(text):
        return None if text == "any" else tuple(map(int, text.split("x")))

    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.lands")
    parser.add_argument("--lands", nargs="+", choices=RAIDED, default=RAIDED)
    parser.add_argument("--first", type=int, default=1000, help="seed")
    parser.add_argument("--checks", type=int, default=50, help="levels a land, of many sizes, to check and idle on")
    parser.add_argument("--games", type=int, default=10, help="levels a land for the bot")
    parser.add_argument("--size", type=size, default=(48, 48), help="of the bot's levels: WxH, or any")
    for key, value, note in figures(**vars(parser.parse_args())):
        print(f"{key:20}{value:8.2f}  {note}", flush=True)


if __name__ == "__main__":
    main()
