"""The menus of a game in progress: briefing, pause, save, and its end."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from textwrap import shorten

from game.base.lines import Line, Tone
from game.content.level import Level
from game.content.packs.finding import pack_or_its_base, place_in
from game.content.scenario.triggers import Say
from game.play.saver import GameSaver
from game.play.status import goal_lines
from game.record import slots
from game.record.opening import find_level_file
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.sim.world import DAY, WON, World
from game.ui.ending_frames import DefeatBand, VictoryBanner
from game.ui.gui import SIDE_WIDTH
from game.ui.menu import Choice, Menu
from game.ui.menu_frames import Scroll
from game.ui.messages import Messages
from game.words.endings import defeat_facts, victory_facts
from game.words.events import describe_speech

_STORY_WIDTH = 620
_MOST_PARAGRAPHS = 5
_MOST_LAST_WORDS = 2
_MOST_GOALS = 6
_LONGEST_GOAL = 80


class GameMenus:
    def __init__(self, shell: Shell, navigator: Navigator, saver: GameSaver, level: Level) -> None:
        self._shell = shell
        self._screens = shell.screens
        self._navigator = navigator
        self._saver = saver
        self._level = level

    def briefing(self, world: World) -> None:
        lines = [*_paragraphs(self._level.briefing), *_goals_in_brief(world)]
        begin = Choice("Begin" if world.day == 1 else "Back", self._screens.close_menu, primary=True)
        self._screens.open_menu(Menu(self._level.name, lines, footer=[begin], width=_STORY_WIDTH, frame=Scroll()))

    def pause(self, world: World) -> None:
        navigator = self._navigator
        choices = [
            Choice("Resume", self._screens.close_menu, primary=True),
            Choice("Save", partial(self.save_as, world)),
            Choice("Load", partial(navigator.show_menu, "saves")),
            self._retry(),
            Choice("Restart level", partial(navigator.restart, self._level), irreversible=True),
            Choice("Edit the level", partial(navigator.edit_level, self._level)),
            Choice("Settings", partial(navigator.show_menu, "settings")),
            Choice("Controls", partial(navigator.show_menu, "controls")),
            Choice("Title screen", navigator.title),
            Choice("Quit", navigator.quit),
        ]
        if self._level.briefing:
            choices.insert(1, Choice("Briefing", partial(self.briefing, world)))
        self._screens.open_menu(Menu("Paused", choices=choices, width=SIDE_WIDTH, modal=False))

    def save_as(self, world: World) -> None:
        def save(name: str) -> None:
            if self._saver.save(name):
                self._screens.close_menus()

        def check() -> None:
            name = menu.fields["Name"]
            if not slots.modified(slots.save_path(name)):
                save(name)
                return
            question = [Line(f"There is already a save called {slots.file_stem(name)}.")]
            answers = [Choice("Replace", partial(save, name), primary=True, irreversible=True), self._screens.closing()]
            self._screens.open_menu(Menu("Replace it?", question, footer=answers))

        fields = {"Name": slots.suggested_name(world.level.name, world.phase, world.day)}
        footer = [Choice("Save", check, primary=True), self._screens.closing()]
        menu = Menu("Save", fields=fields, footer=footer, width=420)
        self._screens.open_menu(menu)

    def ending(self, world: World, reason: str, last_words: Sequence[Say]) -> None:
        won = world.outcome == WON
        self._shell.notices.messages = Messages()  # they would lie over it
        choices = [
            replace(self._record_win() if won else self._retry(), primary=True),
            Choice("Restart level", partial(self._navigator.restart, self._level), irreversible=True),
            Choice("Title screen", self._navigator.title, irreversible=True),
        ]
        if self._navigator.is_being_edited:
            choices[-1] = Choice("Back to the editor", partial(self._navigator.edit_level, self._level))
        story = _paragraphs("\n\n".join(map(describe_speech, last_words[-_MOST_LAST_WORDS:])))
        story += _paragraphs(self._level.ending) if won else []
        lines = [*story, Line(reason, Tone.GOLD if won else Tone.WARNING)]
        if won and any(goal.optional for goal in self._level.goals):
            lines += [
                replace(line, tone=Tone.QUIET) if line.tone is Tone.PLAIN else line for line in _goals_in_brief(world)
            ]
        moving = not self._shell.settings.reduced_motion
        menu = Menu("Victory" if won else "Defeat", lines, choices, width=_STORY_WIDTH, columns=len(choices))
        menu.frame = VictoryBanner(moving) if won else DefeatBand(moving)
        menu.facts = victory_facts(world) if won else defeat_facts(world)
        self._screens.open_menu(menu)

    def _record_win(self) -> Choice:
        """Returns the way onward."""
        onward = Choice("Choose a level", partial(self._navigator.show_menu, "levels"))
        played = self._navigator.level_path or find_level_file(self._level)
        if played is None:
            return onward
        pack = pack_or_its_base(self._level.rules.origin)
        place = place_in(pack, played)
        key = played.stem if place is None else pack.progress_key(played)
        if key not in self._shell.settings.won:
            self._shell.settings.won.append(key)
            self._shell.preferences.keep()
        following = () if place is None else pack.levels[place + 1 :]
        return Choice("Next level", partial(self._navigator.open, following[0])) if following else onward

    def _retry(self) -> Choice:
        """A game that was loaded in mid-fight has no dawn to go back to."""
        dawn = self._saver.dawn
        name = "Retry from dawn" if dawn.world.phase == DAY else "Retry from the save"
        return Choice(name, partial(self._navigator.go_back_to, dawn), irreversible=True)


def _paragraphs(text: str) -> list[Line]:
    """An empty line parts them, and follows each."""
    parts = re.split(r"\n\s*\n", text.strip(), maxsplit=_MOST_PARAGRAPHS - 1) if text.strip() else []
    return [line for part in parts for line in (Line(" ".join(part.split())), Line(""))]


def _goals_in_brief(world: World) -> list[Line]:
    lines = goal_lines(world)[:_MOST_GOALS]
    return [replace(line, text=shorten(line.text, _LONGEST_GOAL, placeholder="…")) for line in lines]
