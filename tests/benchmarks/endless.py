"""Whether Endless has one best way to play: each leaning style's score over many seeds."""

import math
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from game.content.draft import Draft
from game.content.packs.pack import built_in_pack
from game.design.bot.attempt import play_plan
from game.design.bot.styles import STYLES
from game.design.lands.endless import endless_level
from game.record.session import Snapshot
from game.sim.world import World

LEANING = ("walls", "soldiers", "economy")
SEEDS = [str(number) for number in range(1, 21)]


def progress(seed, style):
    """The nights held, and then the raiders slain in the last. Its other plans lean another way, so they stay out."""
    level = Draft(endless_level(seed), built_in_pack("frontier").rules).sound_level()
    attempt = play_plan(Snapshot(World.start(level)), STYLES[style], math.inf, recorded=True)
    return attempt.day - 1, attempt.recording.statistics.log.nights[-1].kills


def figures():
    with ProcessPoolExecutor() as pool:
        games = [{style: pool.submit(progress, seed, style) for style in LEANING} for seed in SEEDS]
        results = [{style: game.result() for style, game in each.items()} for each in games]
    best = Counter(style for each in results for style in LEANING if each[style] == max(each.values()))
    for style in LEANING:
        nights = median(each[style][0] for each in results)
        yield f"endless_seeds_led_by_{style}", best[style], f"of {len(SEEDS)}; half at most. Median {nights} nights"
