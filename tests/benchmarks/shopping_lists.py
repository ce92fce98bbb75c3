"""A search for the turtle's best shopping list on each level: `python -m tests.benchmarks.shopping_lists [LEVEL...]`.

It changes the best list at random, and keeps a change that gets further against raids that the best one loses to.
"""

import argparse
import math
import random
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from game.content.packs.library import shipped_levels
from game.design.bot.attempt import play
from game.design.bot.lists import BEST_LISTS, ITEMS
from game.design.bot.styles import STYLES
from game.record.opening import open_game
from game.record.session import Snapshot
from game.sim.world import WON
from tests.benchmarks.depth import campaign

SEEDS = (0, 1)
BATCH = 4
STEP = 1.08


def progress(level, shopping, percent, seed):
    """Above 1 for a win, and otherwise near the share of all raiders that it killed."""
    world = open_game(shipped_levels()[level]).world.varied(percent, seed)
    turtle = replace(STYLES["turtle"], lists=(shopping,), seed=seed)
    attempt = play(Snapshot(world), turtle, math.inf, recorded=True)
    nights = attempt.recording.statistics.log.nights
    if attempt.outcome == WON:
        return 1 + (nights[-1].keep_health_percent or 0) / 1000
    return sum(night.kills for night in nights) / sum(sum(raid.units.values()) for raid in world.setting.raids)


def score(level, shopping, percent, to_beat=0.0):
    """A list that is clearly worse with the first seed gets no second game."""
    first = progress(level, shopping, percent, SEEDS[0])
    if first < to_beat - 0.1:
        return first
    return (first + sum(progress(level, shopping, percent, seed) for seed in SEEDS[1:])) / len(SEEDS)


def changed_items(items, rng):
    words = items.split()
    place = rng.randrange(len(words))
    how = rng.choice(("add", "repeat", "drop", "swap", "move"))
    if how in ("add", "repeat"):
        words.insert(place, rng.choice(ITEMS if how == "add" else words))
    elif how == "swap":
        words[place] = rng.choice(ITEMS)
    elif len(words) > 1:
        word = words.pop(place)
        if how == "move":
            words.insert(rng.randrange(len(words) + 1), word)
    return " ".join(words)


def changed(shopping, rng):
    for _ in range(rng.randint(1, 4)):
        part = rng.choices(("opening", "routine", "leash", "abilities"), (5, 4, 1, 0.5))[0]
        if part == "leash":
            shopping = replace(shopping, leash=rng.randint(3, 14))
        elif part == "abilities":
            shopping = replace(shopping, abilities=tuple(sorted(rng.sample(range(4), 2))))
        else:
            shopping = replace(shopping, **{part: changed_items(getattr(shopping, part), rng)})
    return shopping


def search(level, tries, pool, rng, percent):
    """The list that averaged a win against the largest raids, and their percentage; or else the best loser, and 0."""

    def best_of(lists, to_beat=0.0):
        futures = [pool.submit(score, level, shopping, percent, to_beat) for shopping in lists]
        return max(zip((future.result() for future in futures), lists, strict=True), key=lambda pair: pair[0])

    furthest, best = best_of(BEST_LISTS)
    winner = None  # a later list may kill more of raids that it loses to, and be worse at those that can be won
    for _ in range(tries // BATCH):
        while furthest >= 1:
            winner = best, percent
            percent = round(percent * STEP)
            furthest, best = best_of([best])
        found, shopping = best_of([changed(best, rng) for _ in range(BATCH)], furthest)
        if found >= furthest:
            furthest, best = found, shopping
    return (best, percent) if furthest >= 1 else winner or (best, 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=list(campaign()))
    parser.add_argument("--tries", type=int, default=120)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--raids", type=int, default=100, help="to start from: a little above the turtle's headroom")
    arguments = parser.parse_args()
    with ProcessPoolExecutor() as processes:
        for name in arguments.levels:
            rng = random.Random(arguments.seed)
            print(name, *search(name, arguments.tries, processes, rng, arguments.raids), flush=True)
