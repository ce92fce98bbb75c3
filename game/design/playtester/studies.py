"""A playtest and a measurement as generators, which yield the questions that they wait for."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple, TypeVar

from game.content.draft import Draft
from game.design.bot.attempt import Attempt
from game.design.bot.styles import STYLES
from game.design.difficulty import word_for
from game.design.headroom import SEEDS, Search, Trial
from game.design.measuring import DEFAULT_STYLES, PLANNER, Headroom, Measurement, Played, Stakes, search_among
from game.design.playtester.questions import Answer, DoNothing, Play, Question, Record, RecordedGame, WhatIsAtStake
from game.sim.setting import MAX_RAIDS_PERCENT
from game.sim.world import WON

_SEEDS = tuple(range(SEEDS))
_AS_WRITTEN = Trial(100, _SEEDS[0])


class Wanted(NamedTuple):
    doing: str
    questions: Sequence[Question[Any]]  # the most urgent first
    left: int  # a guess at the answers that it still needs for what it is doing


Result = TypeVar("Result")
Study = Generator[Wanted, None, Result]


@dataclass(frozen=True, eq=False)
class Verdict:
    stakes: Stakes
    idle: Attempt
    best: Played  # the first that was won, or else the longest
    recorded: RecordedGame


@dataclass(eq=False)
class Results:
    """All that is known of one draft, with its raids scaled by `percent`."""

    draft: Draft
    percent: int = 100
    answers: dict[Question[Any], Any] = field(default_factory=dict)  # at any percentage
    verdict: Verdict | None = None
    word: str = ""  # the measurement's, which may be certain long before its figures
    measurement: Measurement | None = None
    scaled_text: str = ""  # once the scaled counts have been written into the draft

    def hold_for(self, draft: Draft) -> bool:
        same_rules = draft.rules is self.draft.rules or draft.rules.source == self.draft.rules.source
        return same_rules and draft.text == (self.scaled_text or self.draft.text)

    def ask(self, doing: str, question: Question[Answer], after: Sequence[Question[Any]] = ()) -> Study[Answer]:
        """Those `after` it are begun meanwhile, where there are workers to spare."""
        while question not in self.answers:
            open_ones = [each for each in (question, *after) if each not in self.answers]
            yield Wanted(doing, open_ones, len(open_ones))
        answer: Answer = self.answers[question]
        return answer

    def stakes(self) -> Study[Stakes]:
        return self.ask("Reading the level", WhatIsAtStake(100))

    def games(self, style: str) -> dict[Trial, Played]:
        return {
            question.trial: game
            for question, game in self.answers.items()
            if isinstance(question, Play) and (question.percent, question.style) == (self.percent, style)
        }


def playtest(results: Results) -> Study[None]:
    """Each style in turn until one wins, and doing nothing."""
    stakes = yield from results.stakes()
    idling = DoNothing(results.percent)
    games: list[Played] = []
    for style in STYLES if stakes.can_be_won else (PLANNER,):
        doing = f"The {style} style tries too" if games else "The bot is playing"
        games.append((yield from results.ask(doing, Play(results.percent, style, _AS_WRITTEN), [idling])))
        if games[-1].outcome == WON:
            break
    best = max(games, key=lambda game: (game.outcome == WON, game.day))
    recording = Record(results.percent, best.steps)
    recorded = yield from results.ask("Recording its game", recording, [idling])
    results.verdict = Verdict(stakes, (yield from results.ask("Doing nothing", idling)), best, recorded)


def measure(results: Results) -> Study[Measurement]:
    """The very games of `--measure`. The playtest comes first, since it is quick."""
    yield from playtest(results)
    stakes = yield from results.stakes()
    while (wanted := _wanted("Measuring", results, searches := _searches(results, stakes))).questions:
        words = set(_words_at_bounds(searches).values())
        if len(words) == 1 and stakes.has_raids and any(found.won is not None for found in searches.values()):
            results.word = words.pop()
        yield wanted
    headroom = {style: Headroom.of(found, results.games(style)) for style, found in searches.items()}
    results.measurement = Measurement(stakes, frozenset(), _SEEDS, headroom, results.games(PLANNER)[_AS_WRITTEN])
    return results.measurement


def measure_word(results: Results, doing: str) -> Study[str]:
    """Only as many of a measurement's games as settle its word. The level must have raids and a way to win."""
    stakes = yield from results.stakes()
    while True:
        searches = _searches(results, stakes)
        planner, turtle = (_bounds(searches[style]) for style in DEFAULT_STYLES)
        words = _words_at_bounds(searches)
        if len(set(words.values())) == 1:
            return words.popitem()[1]
        if all(words[planner[0], t] == words[planner[1], t] for t in turtle) or turtle[0] < 100 <= turtle[1]:
            del searches[PLANNER]  # it can't matter, or not before the turtle is known to lose
        else:
            searches = {PLANNER: searches[PLANNER]}
        yield _wanted(doing, results, searches)


def _words_at_bounds(searches: dict[str, Search]) -> dict[tuple[int, int], str]:
    """By the planner's headroom and the turtle's. If they are all the same, so is any between them."""
    corners = product(*(_bounds(searches[style]) for style in DEFAULT_STYLES))
    return {(planner, turtle): word_for(max(planner, turtle), turtle) for planner, turtle in corners}


def _bounds(found: Search) -> tuple[int, int]:
    """Between which the headroom lies."""
    least = found.won or 0
    if not found.wanted:
        return least, least
    return least, MAX_RAIDS_PERCENT if found.lost is None else found.lost - 1


def _searches(results: Results, stakes: Stakes) -> dict[str, Search]:
    return {style: search_among(results.games(style), _SEEDS, stakes) for style in DEFAULT_STYLES}


def _wanted(doing: str, results: Results, searches: dict[str, Search]) -> Wanted:
    questions = [Play(results.percent, style, trial) for style, found in searches.items() for trial in found.wanted]
    return Wanted(doing, questions, sum(found.games_left for found in searches.values()))
