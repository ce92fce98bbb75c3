"""The search for the largest raids at which a style wins at least half of its seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.sim.setting import MAX_RAIDS_PERCENT

SEEDS = 3
# Each is about 4% above the last. They are fixed, so that a figure never depends on what was measured beside it.
PERCENTS = tuple(sorted({0, *(min(round(100 * 1.04**power), MAX_RAIDS_PERCENT) for power in range(-117, 100))}))

_STRIDE = 16  # places in `PERCENTS`, which nearly doubles the raids
_GAMES_TO_DECIDE = 2.3  # a percentage, on average


class Trial(NamedTuple):
    percent: int
    seed: int


@dataclass(frozen=True)
class Search:
    won: int | None  # the largest percentage known to be won
    lost: int | None  # the next above it that is known to be lost
    used: list[Trial]
    wanted: list[Trial]  # none, once it is over
    games_left: int  # a guess


def search(wins: Mapping[Trial, bool], seeds: Sequence[int], percents: Sequence[int] = PERCENTS) -> Search:
    """As far as the games in `wins` take it: in strides from 100%, then by halves. Their order doesn't matter."""
    low, high = -1, len(percents)
    place = percents.index(100) if 100 in percents else 0
    used: list[Trial] = []
    wanted: list[Trial] = []
    while high - low > 1:
        trials, won = _decide(wins, [Trial(percents[place], seed) for seed in seeds])
        used += [trial for trial in trials if trial in wins]
        if won is None:
            wanted = [trial for trial in trials if trial not in wins]
            break
        low, high = (place, high) if won else (low, place)
        if high == len(percents):
            place = min(low + _STRIDE, high - 1)
        else:
            place = max(high - _STRIDE, 0) if low < 0 else (low + high) // 2
    halvings = min(high - low - 1, 2 * _STRIDE).bit_length()
    return Search(
        won=percents[low] if low >= 0 else None,
        lost=percents[high] if high < len(percents) else None,
        used=used,
        wanted=wanted,
        games_left=len(wanted) + round(max(halvings - 1, 0) * _GAMES_TO_DECIDE),
    )


def _decide(wins: Mapping[Trial, bool], trials: list[Trial]) -> tuple[list[Trial], bool | None]:
    """The fewest of them that could settle it, and whether half are won; None until those are all played."""
    enough = (len(trials) + 1) // 2
    for count in range(enough, len(trials) + 1):
        first = trials[:count]
        if not all(trial in wins for trial in first):
            return first, None
        won = sum(wins[trial] for trial in first)
        if won >= enough or won + len(trials) - count < enough:
            break
    return first, won >= enough
