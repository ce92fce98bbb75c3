"""The menus of a game in progress: briefing, pause, save, and its end."""

from collections.abc import Sequence
from functools import partial

from game.base.lines import Line
from game.content.scenario.triggers import Say
from game.play.bestiary import bestiary_menu
from game.play.briefing import briefing_menu
from game.play.ending_menus import EndingMenu
from game.play.going_back import WaysBack
from game.play.saver import GameSaver
from game.record import slots
from game.record.session import Session
from game.shell.campaign import campaign_of
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.sim.world import PLAYING, World
from game.ui.menu import Choice, Menu
from game.ui.messages import Messages
from game.view.camera_controller import CameraController

_PAUSE_WIDTH = 340


class GameMenus:
    def __init__(
        self, shell: Shell, navigator: Navigator, saver: GameSaver, session: Session, camera: CameraController
    ) -> None:
        self._shell = shell
        self._screens = shell.screens
        self._navigator = navigator
        self._saver = saver
        self._session = session
        self._camera = camera
        self._ending: EndingMenu | None = None

    def briefing(self, world: World) -> None:
        path = self._navigator.level_path
        in_campaign = campaign_of(self._shell.settings, world.level, path) is not None
        menu = briefing_menu(world, path, self._camera.view, self._screens.close_menu, in_campaign)
        self._screens.open_menu(menu)

    def pause(self, world: World) -> None:
        navigator = self._navigator
        ways_back = WaysBack(self._screens, navigator, self._session)
        choices = [
            Choice("Resume", self._screens.close_menu, primary=True),
            Choice("Bestiary", partial(self._bestiary, world)),
            Choice("Save", partial(self.save_as, world)),
            Choice("Load", partial(navigator.show_menu, "saves")),
            Choice("Settings", partial(navigator.show_menu, "settings")),
            Choice("Controls", partial(navigator.show_menu, "controls")),
            Choice("Campaign map", partial(navigator.show_menu, "campaign")),
            Choice("Edit the level", partial(navigator.edit_level, world.level)),
            ways_back.restart(),
            *ways_back.retries(),
        ]
        if world.level.briefing:
            choices.append(Choice("Briefing", partial(self.briefing, world)))
        if self._ending and world.outcome != PLAYING:
            choices.append(Choice("Show the result", self._ending.open))
        footer = [Choice("Title screen", navigator.title), Choice("Quit", navigator.quit)]
        self._screens.open_menu(Menu("Paused", (), choices, footer, width=_PAUSE_WIDTH, columns=2, modal=False))

    def _bestiary(self, world: World) -> None:
        self._screens.open_menu(bestiary_menu(self._shell, world))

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

    def ending(self, reason: str, last_words: Sequence[Say]) -> None:
        self._shell.notices.messages = Messages()  # they would lie over it
        self._ending = EndingMenu(self._shell, self._navigator, self._session, self._camera, reason, last_words)
        self._ending.open()
