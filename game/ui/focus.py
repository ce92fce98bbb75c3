"""What has the keyboard in a panel: a box that is typed in, or a list that has dropped."""

import pygame

KEY_EVENTS = (pygame.KEYDOWN, pygame.TEXTINPUT)


class Focus:
    """It lasts while its widget is declared. When it has ended, the widget finds it once more, in `Gui.ended`."""

    shields = False  # the click that ends it does nothing else

    def __init__(self, name: str, place: pygame.Rect) -> None:
        self.name = name
        self.place = place  # a click outside ends it
        self.done = False
        self.entered = False  # it was ended by Enter

    def take(self, event: pygame.Event) -> None:
        """A key, or typed text."""

    def draw(self) -> None:
        """Over all the panels."""


def leaves_the_focus(event: pygame.Event) -> bool:
    """Saving, playing and quitting work while one types, once the text has been handed over."""
    if event.type != pygame.KEYDOWN:
        return event.type in (pygame.QUIT, pygame.DROPFILE)
    return pygame.K_F1 <= event.key <= pygame.K_F12 or (has_ctrl(event) and event.key in (pygame.K_s, pygame.K_o))


def has_ctrl(event: pygame.Event) -> bool:
    """Or Command. AltGr is Ctrl with Alt on Windows."""
    return bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not event.mod & pygame.KMOD_ALT
