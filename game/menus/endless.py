"""The menu of Endless: a seed, a picture of its land, and the best scores."""

from dataclasses import replace
from functools import partial

import pygame

from game.base.arrays import Array
from game.base.lines import Line, Tone, counted
from game.base.problems import InputError
from game.content.draft import Draft
from game.content.packs.manifest import DEFAULT_BASE
from game.content.packs.pack import built_in_pack
from game.design.lands.endless import endless_level
from game.menus.difficulty import choose_difficulty
from game.shell.background import Job
from game.shell.cards.pictures import draw_land, surface_of
from game.shell.records import DIFFICULTIES, EndlessRun
from game.shell.screen import Navigator
from game.shell.seeds import LONGEST_SEED, land_key, level_name, plain_seed, rolled_seed, seed_of
from game.shell.shell import Shell
from game.sim.world import World
from game.ui.choices import Setting
from game.ui.menu import Choice, Menu
from game.ui.pictures import Illustration, LazyPicture

_SEED = "Seed"
_ABOUT = "The raids grow until the keep falls. A seed is any words or number, and gives everyone the same land."
_NO_SEED = "Type a seed, or roll one."
_SCORES_SHOWN = 8
_CALM_FRAMES = 15  # after the last letter, before its land is drawn


def endless_world(seed: str) -> World:
    level = Draft(endless_level(land_key(seed)), built_in_pack(DEFAULT_BASE).rules, "Endless").sound_level()
    name = level_name(seed)
    return World.start(replace(level, name=name, source=level.source | {"name": name}))


def _draw(seed: str) -> Array:
    return draw_land(endless_world(seed))


def endless_menu(shell: Shell, navigator: Navigator) -> Menu:
    return _EndlessMenu(shell, navigator).menu


class _EndlessMenu:
    def __init__(self, shell: Shell, navigator: Navigator) -> None:
        self._shell = shell
        self._navigator = navigator
        self._illustration = Illustration()
        self._job: Job[Array] | None = None
        self._pictured = ""  # the land that is shown, or being drawn
        played = shell.screens.current.game_to_rescue
        self.menu = Menu(
            "Endless",
            [Line(_ABOUT, Tone.QUIET)],
            self._choices(),
            [Choice("Play", self._play, primary=True), shell.screens.closing()],
            fields={_SEED: (played and seed_of(played.world.level)) or rolled_seed()},
            beside={_SEED: [Choice("Roll", lambda: self._take(rolled_seed())), Choice("Copy", self._copy)]},
            illustration=self._illustration,
            width=1180,
            each_frame=self._follow_seed,
        )

    @property
    def _seed(self) -> str:
        return plain_seed(self.menu.fields[_SEED])

    def _choices(self) -> list[Choice]:
        settings = self._shell.settings
        names = list(DIFFICULTIES)
        index = names.index(settings.difficulty)

        def choose(place: int) -> None:
            choose_difficulty(self._shell, names[place])
            self.menu.choices = self._choices()

        setting = Setting(index, len(names), lambda step: choose(min(max(index + step, 0), len(names) - 1)))
        onward = partial(choose, (index + 1) % len(names))
        difficulty = Choice("Difficulty", onward, settings.difficulty.title(), group="Raids", setting=setting)
        # The chosen difficulty's come first, so that easier games never crowd them out.
        runs = sorted(settings.records.endless, key=lambda run: run.difficulty != settings.difficulty)[:_SCORES_SHOWN]
        return [difficulty, *map(self._row, sorted(runs, reverse=True))]

    def _row(self, run: EndlessRun) -> Choice:
        texts = f"{run.score:,}", counted(run.nights, "night"), run.seed, run.difficulty.title()
        cells = list(zip(texts, (0.19, 0.19, 0.47, 0.15), strict=True))
        return Choice(f"{run.seed} ({run.difficulty})", partial(self._take, run.seed), group="Best scores", cells=cells)

    def _take(self, seed: str) -> None:
        self.menu.fields[_SEED] = seed

    def _has_seed(self) -> bool:
        if not self._seed:
            self.menu.refused, self.menu.refocus = _SEED, True
        return bool(self._seed)

    def _play(self) -> None:
        if self._has_seed():
            self._navigator.play_endless(self._seed)

    def _copy(self) -> None:
        if not self._has_seed():
            return
        try:
            pygame.scrap.put_text(self._seed)
        except pygame.error:
            self._shell.notices.warn("There is no clipboard to copy the seed to.")
        else:
            self._shell.notices.tell(Line(f"Copied the seed: {self._seed}"))

    def _follow_seed(self) -> bool:
        """Returns whether its picture is still to come."""
        menu, shown = self.menu, self._illustration
        menu.fields[_SEED] = menu.fields[_SEED][:LONGEST_SEED]
        key = land_key(self._seed)
        menu.refused = "" if key else menu.refused
        if key != self._pictured and (menu.calm_frames >= _CALM_FRAMES or shown.picture is None):
            if self._job:
                self._job.drop()
            self._pictured = key
            self._job = self._shell.background.start(_draw, key) if key else None
        if self._job and self._job.done:
            job, self._job = self._job, None
            try:
                shown.picture = LazyPicture(surface_of(job.result()))
            except InputError:  # playing it will say why
                shown.picture = None
        waiting = self._job is not None or key != self._pictured
        shown.dimmed = waiting or not key
        shown.caption = Line(_NO_SEED, Tone.WARNING) if not key else Line("Drawing the land…") if waiting else None
        return waiting
