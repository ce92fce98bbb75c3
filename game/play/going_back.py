"""The ways back in a game: to its last dawn, to an earlier one, and to its start."""

from functools import partial

from game.base.lines import Line, Tone
from game.record.history import Dawn
from game.record.session import Session
from game.shell.records import DIFFICULTIES, difficulty_of
from game.shell.screen import Navigator
from game.shell.screens import Screens
from game.sim.world import DAY, LOST, PLAYING
from game.ui.menu import Choice, Menu
from game.words.amounts import describe_goods, describe_people


class WaysBack:
    def __init__(self, screens: Screens, navigator: Navigator, session: Session) -> None:
        self._screens = screens
        self._navigator = navigator
        self._session = session

    def retries(self) -> list[Choice]:
        """The nearest first. A game out of an older save may have no dawn to go back to."""
        session = self._session
        dawns = session.history.dawns
        if not dawns:
            back = partial(self._navigator.go_back_to, session.start)
            return [Choice("Retry from the save", back, irreversible=True)] * (session.start.world.outcome == PLAYING)
        retry = Choice("Retry from dawn", partial(self._go_back, dawns[-1]), irreversible=True)
        return [retry, Choice("Earlier dawns", self._list_dawns)] if dawns[1:] else [retry]

    def easier_retry(self) -> list[Choice]:
        """From the last dawn, on the next difficulty down, if there is one."""
        session = self._session
        name = difficulty_of(session.world.raids_percent - 1)
        if not (name and session.history.dawns and session.world.level.raids):
            return []

        def retry() -> None:
            self._navigator.go_back_to(session.at(session.history.dawns[-1]).varied(DIFFICULTIES[name]))

        return [Choice(f"Retry on {name.title()}", retry, irreversible=True)]

    def restart(self) -> Choice:
        restart = partial(self._navigator.restart, self._session.world.level)
        if not self._has_progress():
            return Choice("Restart level", restart, irreversible=True)
        question = [Line(f"This game has come to {self._session.world.phase} {self._session.world.day}.")]
        question.append(Line("The level will begin afresh, without its town and its dawns.", Tone.QUIET))
        answers = [Choice("Restart", restart, primary=True, irreversible=True), self._screens.closing()]
        return Choice(
            "Restart level",
            lambda: self._screens.open_menu(Menu("Restart the level?", question, footer=answers, width=460)),
        )

    def _has_progress(self) -> bool:
        session, world = self._session, self._session.world
        later = world.day > self._navigator.start.day
        if world.outcome != PLAYING:
            return later and world.outcome == LOST
        return later or world.phase != DAY or bool(session.log.commands or session.start.past)

    def _go_back(self, dawn: Dawn) -> None:
        self._navigator.go_back_to(self._session.at(dawn))

    def _list_dawns(self) -> None:
        choices = [
            Choice(f"Day {dawn.world.day}", partial(self._go_back, dawn), _describe(dawn), irreversible=True)
            for dawn in reversed(self._session.history.dawns)
        ]
        lines = [Line("The dawns after it will be forgotten.", Tone.QUIET)]
        self._screens.open_menu(Menu("Go back to a dawn", lines, choices, [self._screens.closing()], width=640))


def _describe(dawn: Dawn) -> str:
    return f"{describe_people(dawn.people)}  ·  {describe_goods(dawn.world.stock, dawn.world.level.rules)}"
