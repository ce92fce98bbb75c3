"""What is in front of the user: one screen, and a stack of menus over it."""

from game.shell.screen import Screen
from game.ui.menu import Choice, Menu


class Screens:
    def __init__(self) -> None:
        self.current = Screen()
        self.running = True
        self._menus: list[Menu] = []

    @property
    def menu(self) -> Menu | None:
        """The one on top."""
        return self._menus[-1] if self._menus else None

    def show(self, screen: Screen) -> None:
        self.current.interrupt()
        self.current.close()
        self.current = screen
        self.close_menus()

    def open_menu(self, menu: Menu) -> None:
        """It takes the place of any that has its title, and goes on from that one's place, button and page."""
        self.current.interrupt()
        for old in self._menus:
            if old.title == menu.title:
                menu.focus.at = old.focus.at
                menu.anchor = old.anchor
                menu.page = 0 if menu.tabs else old.page
        self._menus = [*(under for under in self._menus if under.title != menu.title), menu]

    def close_menu(self) -> None:
        del self._menus[-1:]

    def close_menus(self) -> None:
        self._menus = []

    def closing(self, name: str = "Back") -> Choice:
        """The button that closes a menu."""
        return Choice(name, self.close_menu)

    def stop(self) -> None:
        self.running = False
