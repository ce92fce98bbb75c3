"""The menus that change settings and keys. Each change takes effect and is stored at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.base.lines import Line, Tone
from game.shell.controls import ACTIONS
from game.shell.settings import QUALITIES
from game.shell.shell import Shell
from game.shell.window import window_surface
from game.ui.menu import Choice, Menu
from game.ui.scaling import most_magnification

_OPTIONS: dict[str, Sequence[Any]] = {
    "full_screen": (False, True),
    "interface_scale": (80, 90, 100, 115, 130, 150),
    "quality": QUALITIES,
    "volume": (0, 20, 40, 70, 100),
    "music_volume": (0, 20, 40, 70, 100),
    "edge_scrolling": (False, True),
    "reduced_motion": (False, True),
}


def settings_menu(shell: Shell) -> Menu:
    def cycle(name: str) -> None:
        values = _OPTIONS[name]
        now = getattr(shell.settings, name)
        later = values[values.index(now) + 1 :] if now in values else ()
        different = (value for value in later if _shown(name, value) != _shown(name, now))
        setattr(shell.settings, name, next(different, values[0]))
        shell.preferences.keep()
        shell.sounds.play("order")
        shell.screens.open_menu(settings_menu(shell))

    choices = [
        Choice(name.replace("_", " ").capitalize(), partial(cycle, name), _shown(name, getattr(shell.settings, name)))
        for name in _OPTIONS
    ]
    footer = [Choice("Keys", lambda: shell.screens.open_menu(_keys_menu(shell))), shell.screens.closing()]
    return Menu("Settings", [Line("Click a setting to change it.", Tone.QUIET)], choices, footer, width=400)


def _shown(name: str, value: Any) -> str:
    if name == "interface_scale" and value > (most := round(most_magnification(window_surface().size) * 100)):
        return f"{most}%, all that fits"
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value}%" if isinstance(value, int) else str(value)


def _keys_menu(shell: Shell) -> Menu:
    screens = shell.screens

    def change(bindings: dict[str, int]) -> None:
        shell.settings.keys = bindings
        shell.preferences.keep()
        screens.open_menu(_keys_menu(shell))

    def ask(action: str) -> None:
        def take(scancode: int) -> None:
            screens.close_menu()
            change(shell.controls.rebound(action, scancode))

        lines = [Line("Press its new key. If another action has that key, the two swap. Digits are taken.")]
        screens.open_menu(Menu(ACTIONS[action][0], lines, footer=[screens.closing("Cancel")], on_key=take, width=400))

    choices = [
        Choice(meaning, partial(ask, action), shell.controls.key_name(action))
        for action, (meaning, _) in ACTIONS.items()
    ]
    footer = [Choice("Reset", partial(change, {}), irreversible=True), screens.closing()]
    return Menu("Keys", choices=choices, footer=footer, width=820, columns=3)
