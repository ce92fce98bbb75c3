"""The search for a size of raids at which a level measures as easy, fair or hard."""

import math
from dataclasses import dataclass

from game.base.lines import capitalised
from game.content.toml.positions import KeyPath
from game.design.difficulty import LEVEL_WORDS, LITTLE_ROOM, WALKOVER, rating
from game.design.measuring import TURTLE, Measurement
from game.design.playtester.questions import Rescale
from game.design.playtester.studies import Results, Study, measure, measure_word
from game.sim.setting import MAX_RAIDS_PERCENT

DIFFICULTIES = ("easy", "fair", "hard")

_MOST_TRIES = 5
_SLACK = 1.15  # rounding and luck move a headroom by about this much
_MOST_FAIR_ROOM = 1.6  # where the turtle is hopeless, a fair level still shouldn't be idle for the planner


@dataclass(frozen=True)
class Fit:
    difficulty: str
    tested: Results
    scaled: Results
    counts: dict[KeyPath, int]  # that make the one of the other

    @property
    def percent(self) -> int:
        return _share(self.scaled.percent, self.tested)


def fit(results: Results, difficulty: str) -> Study[Fit | str]:
    """A fit, or why there is none. The headroom says where to look, and the scaled level is then measured itself."""
    measurement = yield from measure(results)
    word, sentence = rating(measurement)
    if word == difficulty:
        return f"It is {difficulty} already, so nothing was changed."
    cannot = f"No size of raids was found that makes it {difficulty}."
    if word not in LEVEL_WORDS:
        return f"{cannot} {sentence}"
    turtle, best = _headrooms(measurement)
    sizes = [round(size * results.percent / 100) or 1 for size in _likely_sizes(turtle, best, difficulty)]
    counts = yield from results.ask("Choosing a size", Rescale(results.percent, tuple(sizes)))
    untried = list(counts)
    tried: dict[int, str] = {}
    while untried and len(tried) < _MOST_TRIES:
        size = untried.pop(0)
        scaled = Results(results.draft, size, results.answers)
        tried[size] = yield from measure_word(scaled, f"Trying raids of {_share(size, results)}%")
        if tried[size] == difficulty:
            return Fit(difficulty, results, scaled, counts[size])
        too_hard = LEVEL_WORDS.index(tried[size]) > LEVEL_WORDS.index(difficulty)
        untried.sort(key=lambda other: (other < size) != too_hard)  # the wrong way may still do, by luck
    found = "; ".join(f"at {_share(size, results)}% it is {word}" for size, word in sorted(tried.items()))
    reason = _obstacle(turtle, best, difficulty) or capitalised(found or "the raids are too small to scale so finely")
    return f"{cannot} {reason}."


def _share(size: int, results: Results) -> int:
    return round(100 * size / results.percent)


def _headrooms(measurement: Measurement) -> tuple[int, int]:
    return measurement.headroom[TURTLE].percent, max(each.percent for each in measurement.headroom.values())


def _likely_sizes(turtle: int, best: int, difficulty: str) -> list[int]:
    """In percent, from the middle of the range that should give the difficulty outwards."""
    roomy = 100 * best / LITTLE_ROOM
    low, high = {
        "easy": (100 * turtle / WALKOVER, turtle),
        "fair": (max(turtle, roomy / _MOST_FAIR_ROOM), roomy),
        "hard": (max(turtle, roomy), best),
    }[difficulty]
    if not 0 < low <= high * _SLACK or low >= MAX_RAIDS_PERCENT:
        return []
    middle = math.sqrt(low * high)
    sizes = range(max(int(min(low, high) / _SLACK), 1), min(int(max(low, high) * _SLACK), MAX_RAIDS_PERCENT) + 1)
    spread = [size for size in sizes if size % max(round(middle * 0.03), 1) == 0]  # nearer ones would measure alike
    return sorted(spread, key=lambda size: abs(math.log(size / middle)))


def _obstacle(turtle: int, best: int, difficulty: str) -> str:
    """What no size of raids gets round, if anything."""
    if turtle >= MAX_RAIDS_PERCENT:
        return f"Thoughtless play beats even {MAX_RAIDS_PERCENT // 100} times these raids. Make them larger first"
    if not best or (difficulty == "easy" and not turtle):
        return f"{'Thoughtless play' if best else 'The bot'} doesn't beat even the smallest raids"
    if difficulty != "easy" and 100 * best <= turtle * (LITTLE_ROOM if difficulty == "fair" else 100):
        return f"Planning gains too little on this level: it holds {best}%, and thoughtless play {turtle}%"
    return ""
