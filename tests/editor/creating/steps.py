"""What a designer does on the way into the editor."""

import pygame


def press(window, *names):
    """Each after the jobs that the last one started."""
    for name in names:
        window.press_button(name)
        window.frames(2)


def create(window, *names):
    window.shell.settings.reduced_motion = True  # or else the town is drawn anew for every frame
    window.navigator.title()
    window.frames()
    press(window, "Create", *names)


def type_in(window, **fields):
    for label, text in fields.items():
        window.press_button(f"{window.menu.title}: {label.replace('_', ' ').capitalize()}")
        window.key("ctrl+a")
        window.key("backspace")
        window.post(pygame.TEXTINPUT, text=text)
    window.frames(2)


def cards(window):
    return [choice.card.title for choice in window.menu.choices]
