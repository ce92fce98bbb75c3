"""The search is tried against a bot that is only a rule, since real games are slow."""

import tomllib
from itertools import takewhile
from types import SimpleNamespace

import pytest

from game.content.draft import Draft
from game.design.difficulty import rating
from game.design.playtester.fitting import DIFFICULTIES, fit
from game.design.playtester.questions import Play, Record
from game.design.playtester.raid_counts import scaled_counts
from game.design.playtester.studies import Results, measure
from game.sim.setting import setting_of
from game.sim.world import LOST, WON
from tests.design.scenarios import ONE_NIGHT
from tests.support.worlds import RULES, parse_level, raid


def results_of(raiders):
    return Results(Draft(ONE_NIGHT.replace("raider = 3", f"raider = {raiders}"), RULES))


def finished(study, results, turtle, planner):
    """Each style beats so many raiders, and no more."""
    while True:
        try:
            question = next(study).questions[0]
        except StopIteration as end:
            return end.value
        if isinstance(question, Play):
            raids = question._start(results.draft).varied(*question.trial).setting.raids
            won = sum(each.units["raider"] for each in raids) <= (turtle if question.style == "turtle" else planner)
            answer = SimpleNamespace(outcome=WON if won else LOST, day=1, steps=[])
        else:
            answer = None if isinstance(question, Record) else question.answer(results.draft)
        results.answers[question] = answer


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
@pytest.mark.parametrize(("raiders", "turtle", "planner"), [(10, 40, 80), (200, 40, 60), (2, 5, 9)])
def test_a_fitted_level_measures_as_asked(difficulty, raiders, turtle, planner):
    results = results_of(raiders)
    [count] = finished(fit(results, difficulty), results, turtle, planner).counts.values()
    fitted = results_of(count)
    assert rating(finished(measure(fitted), fitted, turtle, planner))[0] == difficulty
    assert fitted.word in ("", difficulty)


def test_a_walkover_is_named_before_its_headroom_is_known():
    results = results_of(1)
    finished(takewhile(lambda _: not results.word, measure(results)), results, 15, 15)
    assert results.word == "a walkover" and results.measurement is None


def test_a_second_fit_scales_the_first_counts_and_not_the_rounded_ones():
    results = results_of(10)
    first = finished(fit(results, "easy"), results, 40, 80).scaled
    again, direct = (finished(fit(each, "hard"), each, 40, 80) for each in (first, results))
    [count] = again.counts.values()
    assert again.scaled.draft is results.draft and abs(count - next(iter(direct.counts.values()))) <= 4


@pytest.mark.parametrize(
    ("turtle", "planner", "difficulty", "why"),
    [
        (40, 42, "fair", "Planning gains too little"),
        (0, 30, "easy", "Thoughtless play doesn't beat even the smallest"),
        (999, 999, "hard", "beats even 20 times these raids"),
        (-1, -1, "fair", "doesn't win it even without raids"),
        (12, 30, "easy", "It is easy already"),
    ],
)
def test_it_says_why_nothing_was_changed(turtle, planner, difficulty, why):
    results = results_of(10)
    assert why in finished(fit(results, difficulty), results, turtle, planner)


@pytest.mark.parametrize("percent", [10, 50, 133, 2000])
def test_counts_are_those_of_the_raids_flag_in_any_spelling(percent):
    trigger = (
        '[[Triggers]]\nwhen = { kind = "day", day = 2 }\nDo = { kind = "Raid", from = [9, 2], UNITS = { Brute = 5 } }\n'
    )
    text = ONE_NIGHT + raid((10, 3), 2, raider=900, runner=1, brute=0) + trigger
    counts = scaled_counts(tomllib.loads(text), percent)
    first, second, started = setting_of(parse_level(text), (), ((3, (9, 2), (("brute", 5),), 0),), (), percent).raids
    assert counts.pop(("Triggers", 0, "Do", "UNITS", "Brute")) == started.units["brute"]
    assert counts.pop(("raids", 1, "units", "runner"), 1) == second.units["runner"]
    assert counts == {("raids", n, "units", "raider"): each.units["raider"] for n, each in enumerate((first, second))}
