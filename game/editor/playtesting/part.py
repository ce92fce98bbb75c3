"""Starts the bot's runs, shows what they find, and writes a fit into the level."""

from functools import partial
from pathlib import Path

from game.base.lines import Line, Tone
from game.design.playtester import studies
from game.design.playtester.fitting import Fit, fit
from game.design.playtester.raid_counts import scaled_counts
from game.design.playtester.studies import Results
from game.editor.change import Change
from game.editor.dock_column import docked_column
from game.editor.overlays.near import Near, snapped
from game.editor.part import Part, Request
from game.editor.playtesting import wording
from game.editor.playtesting.heatmaps import TIME, Heatmap
from game.editor.playtesting.panels import FitTo, PlaytestRequest, PlaytestValues, Show, draw_playtest
from game.editor.playtesting.start_at import ask_where_to_start
from game.editor.state import EditorState
from game.record.replays import decode_replay
from game.scene.preview import Preview
from game.ui.inputs.scrolling import Scroll
from game.view.pointer import Pointer

_ACTION = "playtest"


class Playtesting(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._playtester = state.navigator.playtester
        self._show = Show(TIME, None)
        self._note: Line | None = None
        self._scaled: tuple[Line, object] | None = None  # a note that holds only for one revision
        self._aim = ""  # the difficulty that is being fitted
        self._offer: Fit | None = None
        self._heatmap: Heatmap | None = None
        self._painted: tuple[object, Preview] | None = None
        self._scroll = Scroll()

    @property
    def busy(self) -> bool:
        watched = self._playtester.progress is not None and self._state.docked == _ACTION
        return watched or self._playtester.ending is not None

    def act(self, request: Request) -> bool:
        state = self._state
        if request == _ACTION or (request == "back" and state.docked == _ACTION):
            state.docked = "" if state.docked == _ACTION else _ACTION
            return True
        return False

    def update(self, seconds: float) -> None:
        state = self._state
        if self._scaled and self._scaled[0] is self._note and self._scaled[1] is not state.revision:
            self._note = self._scaled = None
        ending = self._playtester.ending
        in_hand = (state.borrowed_tool or state.tool).dragging or state.shell.screens.menu or state.shell.gui.focus
        if ending is None or (isinstance(ending, Fit) and in_hand):
            return
        self._playtester.ending, self._aim = None, ""
        if isinstance(ending, Fit):
            self._take(ending)
        elif ending:
            self._note = Line(ending, Tone.WARNING)
        if state.docked != _ACTION:
            results = self._results()
            verdict = results.verdict if results else None
            news = self._note if ending or not verdict else Line(f"Playtest: {wording.verdict_lines(verdict)[0].text}.")
            if news:
                state.tell(news)

    def _take(self, found: Fit) -> None:
        state = self._state
        if not found.tested.hold_for(state.draft):
            self._offer = found
            words = f"Raids of {found.percent}% made it {found.difficulty}, but the level has been edited since."
            self._note = Line(words, Tone.WARNING)
        elif state.apply(Change(values=found.counts)):
            self._note_scaling(f"Scaled the raids to {found.percent}%, which is {found.difficulty}.")
            found.scaled.scaled_text = state.draft.text
            self._playtester.start(state.draft, studies.measure, found.scaled)

    def _note_scaling(self, text: str) -> None:
        self._note = Line(text, Tone.GOOD)
        self._scaled = self._note, self._state.revision

    def _results(self) -> Results | None:
        return self._playtester.results_for(self._state.draft)

    def _heatmap_of(self, results: Results | None) -> Heatmap | None:
        if results is None or (verdict := results.verdict) is None:
            return None
        night = self._show.night if self._show.night in verdict.recorded.dusks else None
        if self._heatmap is None or self._heatmap.subject != (verdict, self._show.heatmap, night):
            self._heatmap = Heatmap(verdict, self._show.heatmap, night)
        return self._heatmap

    def add_to(self, preview: Preview, pointer: Pointer) -> None:
        state = self._state
        if state.docked == _ACTION and (heatmap := self._heatmap_of(self._results())):
            middle = snapped(state.middle_tile())
            key = heatmap, state.art, state.revision, middle
            if self._painted is None or self._painted[0] != key:
                self._painted = key, heatmap.paint(Near(state.art, state.world, middle))
            preview.add(self._painted[1])

    def draw_panels(self) -> None:
        state = self._state
        if state.docked != _ACTION:
            return
        results = self._results()
        values = PlaytestValues(
            progress=self._playtester.progress,
            aim=self._aim,
            note=self._note,
            offer=self._offer,
            results=results,
            stale=results is not None and not results.hold_for(state.draft),
            heatmap=self._heatmap_of(results),
            start_day=state.navigator.start.day,
        )
        with docked_column(state.shell.gui, "Playtest", self._scroll) as column:
            asked = draw_playtest(column, values)
        if column.closed:
            self.act(_ACTION)
        elif asked:
            self._do(asked, values.heatmap)

    def _do(self, asked: PlaytestRequest, heatmap: Heatmap | None) -> None:
        state = self._state
        night = heatmap.subject[2] if heatmap else None
        match asked:
            case Show():
                self._show = asked
            case "run" | "measure":
                self._note = self._offer = None
                self._playtester.start(state.draft, studies.playtest if asked == "run" else studies.measure)
            case FitTo(difficulty):
                self._note = self._offer = None
                self._aim = difficulty
                self._playtester.start(state.draft, partial(fit, difficulty=difficulty))
            case "cancel":
                self._playtester.cancel()
                self._aim = ""
                self._note = Line("Cancelled. The next run goes on from there, if the level is the same.", Tone.QUIET)
            case "scale" if offer := self._offer:
                if state.apply(Change(values=scaled_counts(state.data, offer.percent))):
                    self._note_scaling(f"Scaled the raids to {offer.percent}%. Measure to be sure of it.")
                    self._offer = None
            case "watch" if heatmap:
                game = heatmap.subject[0].recorded
                replay = decode_replay(Path("the bot's game"), game.replay)
                state.navigator.watch_playtest(replay, game.dusks[night] if night else 0)
            case "start_at":
                ask_where_to_start(state, night)
