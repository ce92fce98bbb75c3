"""Victory and defeat."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from game.base.lines import Line, Tone
from game.content.scenario.triggers import End, Say
from game.play.briefing import goal_entries, paragraphs
from game.play.going_back import WaysBack
from game.play.night_chart import night_chart
from game.play.town_tour import TownTour
from game.record.session import Session
from game.shell.progress import Reward, Star, record_ending
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.shell.waiting import wait_for
from game.sim.commands import kinds
from game.sim.world import NIGHT, WON
from game.ui.badges import StarState
from game.ui.ending_frames import DefeatBand, VictoryBanner
from game.ui.menu import Choice, Menu
from game.ui.menu_parts import Entries, Entry, Figures, Part, Remark, Stars
from game.view.camera_controller import CameraController
from game.words.endings import describe_fall, lessons
from game.words.events import describe_speech

_VICTORY_WIDTH = 420
_DEFEAT_WIDTH = 960
_MOST_LAST_WORDS = 2
_MOST_UNLOCKS = 3


class EndingMenu:
    """Making one records the result. It can then be opened as often as it is wanted."""

    def __init__(
        self,
        shell: Shell,
        navigator: Navigator,
        session: Session,
        camera: CameraController,
        reason: str,
        last_words: Sequence[Say],
    ) -> None:
        self._shell = shell
        self._navigator = navigator
        self._session = session
        self._world = world = session.world
        self._camera = camera
        self._reason = reason
        self._last_words = list(map(describe_speech, last_words[-_MOST_LAST_WORDS:]))
        self._ways_back = WaysBack(shell.screens, navigator, session)
        self._reward = record_ending(shell, navigator.level_path, world)
        self._chart = night_chart(session.history.nights_so_far(world, session.losses), world.rules)

    def open(self) -> None:
        moving = not self._shell.settings.reduced_motion
        self._shell.screens.open_menu(self._victory(moving) if self._world.outcome == WON else self._defeat(moving))

    def _victory(self, moving: bool) -> Menu:
        world, reward = self._world, self._reward
        frame = VictoryBanner(moving, self._chart, f"{' '.join(world.level.name.split())}, night by night")
        tour = TownTour(self._camera, world, moving)

        def close() -> None:
            tour.end()
            self._shell.screens.close_menus()

        def play_on() -> None:
            if not self._session.submit(kinds.PlayOn()).refusal:
                close()

        def leave() -> None:
            tour.end()  # the editor looks where the game did
            way_out.action()

        onward, way_out = self._way_to_levels(), self._way_out()
        choices = [onward, Choice("Keep playing", play_on)]
        if reward.next_level:
            choices[0] = Choice("Next level", partial(self._navigator.open, reward.next_level))
            choices.append(onward)
        choices[0] = replace(choices[0], primary=True)
        lines = paragraphs("\n\n".join([*self._last_words, world.level.ending]))
        told = (action.text for action in world.level.actions() if isinstance(action, End))
        if not reward.stars or self._reason in told:  # the stars say all that the usual words would
            lines.append(Line(self._reason, Tone.GOLD))
        if reward.stars and not reward.next_level:
            lines.append(Line("That was the last level. The campaign is won!", Tone.GOLD))
        return Menu(
            "Victory",
            lines,
            choices,
            footer=[self._ways_back.restart(), replace(way_out, action=leave)],
            above=[Stars([(_state(star), star.text) for star in reward.stars])] if reward.stars else [],
            below=self._winnings(),
            width=_VICTORY_WIDTH,
            columns=len(choices),
            frame=frame,
            on_close=close,
            update=lambda seconds: tour.update(seconds, frame.clear),
        )

    def _winnings(self) -> list[Part]:
        reward = self._reward
        parts: list[Part] = [Figures(_scores(reward))] if reward.score is not None else []
        if not reward.stars and any(goal.optional for goal in self._world.level.goals):
            parts.append(goal_entries(self._world))
        if unlocked := reward.unlocked:
            entries = [Entry(each.title, each.about, each.look) for each in unlocked[:_MOST_UNLOCKS]]
            rest = ", ".join(each.title for each in unlocked[_MOST_UNLOCKS:])
            parts.append(Entries("Unlocked", entries + [Entry(f"Also {rest}")] * bool(rest)))
        return parts + [Remark(Line(f"{reward.next_unlock}.", Tone.QUIET))] * bool(reward.next_unlock)

    def _defeat(self, moving: bool) -> Menu:
        world, reward = self._world, self._reward
        endless = reward.score is not None and not world.level.goals
        easier = self._ways_back.easier_retry() if reward.stars else []
        choices = [*self._ways_back.retries(), *easier, self._ways_back.restart()]
        choices += [Choice("Endless", partial(self._navigator.show_menu, "endless"))] * endless
        choices += [self._way_to_levels()] * bool(reward.stars)
        choices.append(self._way_out())
        choices[0] = replace(choices[0], primary=True)
        figures = _scores(reward)
        if endless:
            figures.insert(1, (f"{world.day - 1:,}", "night held" if world.day == 2 else "nights held"))
        return Menu(
            "Defeat",
            [*map(Line, self._last_words), *wait_for(self._what_went_wrong)],
            footer=choices,
            above=[Figures(figures, 32)] if figures else [],
            below=[self._chart] if self._chart else [],
            width=_DEFEAT_WIDTH,
            frame=DefeatBand(moving),
        )

    def _what_went_wrong(self) -> list[Line]:
        world, history = self._world, self._session.history
        dusk = history.dusk if world.phase == NIGHT else None
        before = dusk or (history.dawns[-1].world if history.dawns else self._session.start.world)
        keeps = (each for each in before.buildings.values() if each.kind.heart and each.id not in world.buildings)
        keep = next(keeps, None) if history.keep_blows else None
        cause = describe_fall(world, keep, dict(history.keep_blows)) if keep else [Line(self._reason, Tone.WARNING)]
        return [*cause, *lessons(world, dusk, [(night.raiders, night.total_income) for night in history.nights])]

    def _way_to_levels(self) -> Choice:
        if self._reward.stars:
            return Choice("Campaign map", partial(self._navigator.show_menu, "campaign"))
        return Choice("Choose a level", partial(self._navigator.show_menu, "levels"))

    def _way_out(self) -> Choice:
        if self._navigator.is_being_edited:
            return Choice("Back to the editor", partial(self._navigator.edit_level, self._world.level))
        return Choice("Title screen", self._navigator.title, irreversible=True)


def _state(star: Star) -> StarState:
    return StarState.EARNED if star.earned else StarState.HELD if star.held else StarState.MISSING


def _scores(reward: Reward) -> list[tuple[str, str]]:
    score, best = reward.score, reward.best_score
    if score is None:
        return []
    if best is not None and score > best:
        return [(f"{score:,}", "score: a new best"), (f"{best:,}", "best before")]
    return [(f"{score:,}", "score"), (f"{score if best is None else best:,}", "best score")]
