"""The playtest's panel."""

from dataclasses import dataclass
from typing import Literal

import pygame

from game.base.lines import Line, Tone, capitalised
from game.design import difficulty
from game.design.playtester.fitting import DIFFICULTIES, Fit
from game.design.playtester.playtester import Progress
from game.design.playtester.studies import Results, Verdict
from game.editor.dock_column import Column
from game.editor.playtesting import wording
from game.editor.playtesting.heatmaps import HEATMAPS, Heatmap
from game.editor.playtesting.night_chart import draw_night_chart
from game.ui import theme
from game.ui.gui import button_row

_BUTTON = 30
_ABOUT = (
    "The bot plays the level as it is now, saved or not, while you go on editing. "
    "You then see how each night went and where, and can watch its game."
)
_TIPS = {
    "run": "Each style of the bot plays until one wins. It also tries doing nothing.",
    "measure": "Some thirty games find the headroom: the largest raids that the bot beats. It can take minutes.",
    "easy": "Thoughtless play wins, but not against raids half as large again.",
    "fair": "Thoughtless play loses, and the bot's best has a fifth or more to spare.",
    "hard": "Thoughtless play loses, and the bot's best wins with less than a fifth to spare.",
}


@dataclass(frozen=True)
class PlaytestValues:
    progress: Progress | None
    aim: str  # the difficulty, if it is a fit
    note: Line | None  # how the last run ended
    offer: Fit | None  # one that was found for an older level
    results: Results | None
    stale: bool
    heatmap: Heatmap | None
    start_day: int


@dataclass(frozen=True)
class Show:
    heatmap: str
    night: int | None


@dataclass(frozen=True)
class FitTo:
    difficulty: str


PlaytestRequest = Show | FitTo | Literal["run", "measure", "cancel", "scale", "watch", "start_at"]


def draw_playtest(column: Column, values: PlaytestValues) -> PlaytestRequest | None:
    gui = column.gui
    asked = _draw_progress(column, values.progress, values.aim) if values.progress else _draw_starters(column)
    if values.note:
        column.text(values.note)
    if values.offer and gui.button(f"Scale the raids to {values.offer.percent}%", column.row(_BUTTON)):
        asked = "scale"
    column.rule()
    if values.results and values.results.verdict and values.heatmap:
        _draw_verdict(column, values.results, values.results.verdict, values.stale)
        asked = _draw_nights(column, values.results, values.heatmap) or asked
    else:
        column.text(Line(_ABOUT, Tone.QUIET), gap=8)
    night = values.heatmap.subject[2] if values.heatmap else None
    watch, start = button_row(gui, column.row(_BUTTON), 2)
    tip = [Line("Watch the bot's game"), Line("Leave comes back here.", Tone.QUIET)]
    if gui.button("Watch", watch, f"Watch night {night}" if night else "Watch", enabled=bool(values.results), tip=tip):
        asked = "watch"
    tip = [Line("Start at"), Line("Play a later night yourself, with a stock that you choose.", Tone.QUIET)]
    if gui.button("Start at…", start, f"Start at night {values.start_day}…" if values.start_day > 1 else None, tip=tip):
        asked = "start_at"
    chosen = (each for each in values.heatmap.subject[0].best.nights if each.night == night) if values.heatmap else ()
    for heading, sentences in map(wording.night_lines, chosen):  # last, so that choosing a night moves no button
        column.text(heading, 15, bold=True, gap=0)
        column.text(sentences)
    return asked


def _draw_starters(column: Column) -> PlaytestRequest | None:
    gui = column.gui
    asked: PlaytestRequest | None = None
    run, measure = button_row(gui, column.row(_BUTTON), 2)
    if gui.button("Run the bot", run, primary=True, tip=[Line("Run the bot"), Line(_TIPS["run"], Tone.QUIET)]):
        asked = "run"
    if gui.button("Measure", measure, tip=[Line("Measure"), Line(_TIPS["measure"], Tone.QUIET)]):
        asked = "measure"
    row = column.row(26)
    left = gui.write("Fit the raids", theme.CREAM, 13, bold=True, midleft=row.midleft).right + gui.px(10)
    cells = button_row(gui, row.move_to(width=row.right - left, left=left), len(DIFFICULTIES))
    for word, cell in zip(DIFFICULTIES, cells, strict=True):
        tip = [Line(f"Fit the raids: {word}"), Line(_TIPS[word], Tone.QUIET)]
        if gui.button(capitalised(word), cell, tip=[*tip, Line("It measures, then scales every raid as one undo.")]):
            asked = FitTo(word)
    return asked


def _draw_progress(column: Column, progress: Progress, aim: str) -> PlaytestRequest | None:
    """As high as the buttons that it stands for."""
    gui = column.gui
    row = column.row(_BUTTON)
    doing = f"Fit to {aim}: {progress.doing.lower()}" if aim else progress.doing
    gui.write(f"{doing}…", bold=True, most=row.width - gui.px(50), midleft=row.midleft)
    gui.write(f"{progress.seconds // 60}:{progress.seconds % 60:02}", Tone.QUIET, 13, midright=row.midright)
    row = column.row(26)
    cancel = gui.rect(80, 26, topright=row.topright)
    track = row.move_to(width=row.width - cancel.width - gui.px(6)).inflate(0, -gui.px(4))
    gui.plate(track, theme.WELL_SKIN)
    if width := track.width * progress.done // max(progress.total, 1):
        gui.plate(pygame.Rect(track.topleft, (width, track.height)), theme.SELECTED_BUTTON.pressed)
    if progress.total > 1:
        gui.write(f"{progress.done} of about {progress.total} games", size=12, center=track.center)
    return "cancel" if gui.button("Cancel", cancel, irreversible=True) else None


def _draw_verdict(column: Column, results: Results, verdict: Verdict, stale: bool) -> None:
    if stale:
        column.text(Line("The level has changed since this test.", Tone.WARNING), bold=True)
    heading, sentences = wording.verdict_lines(verdict)
    column.text(heading, 15, bold=True, gap=0)
    column.text(sentences, gap=7)
    if results.measurement:
        heading, sentences = wording.measurement_lines(results.measurement)
        place = column.text(heading, 15, bold=True, gap=0).union(column.text(sentences, gap=7))
        column.gui.explain(place, [heading, *map(Line, difficulty.summary(results.measurement))])
    elif results.word:
        column.text(Line(f"Measured: {results.word}", Tone.GOLD), 15, bold=True, gap=0)
        column.text(Line("Measure goes on to find by how much.", Tone.QUIET), gap=7)


def _draw_nights(column: Column, results: Results, heatmap: Heatmap) -> Show | None:
    gui = column.gui
    verdict, shown, night = heatmap.subject
    if nights := verdict.best.nights:
        spike = difficulty.spike(results.measurement) if results.measurement else None
        column.text(Line(f"What each night cost the {verdict.best.style} style, in one game:", Tone.QUIET), gap=2)
        night = draw_night_chart(column, nights, night, spike)
    column.rule()
    for name, cell in zip(HEATMAPS, button_row(gui, column.row(26), len(HEATMAPS)), strict=True):
        if gui.button(name, cell, selected=name == shown, tip=[Line(name), Line(HEATMAPS[name], Tone.QUIET)]):
            shown = "" if name == shown else name
    for title, entries in heatmap.legends:
        column.legend(entries, title)
    return None if (verdict, shown, night) == heatmap.subject else Show(shown, night)
