"""The menus that change settings and keys. Each change takes effect and is stored at once."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.base.lines import Line
from game.shell.controls import ACTIONS, KEY_GROUPS
from game.shell.settings import QUALITIES
from game.shell.shell import Shell
from game.shell.window import window_surface
from game.ui.choices import Setting
from game.ui.menu import Action, Choice, Menu
from game.ui.scaling import most_magnification

_SWITCH = (False, True)
_VOLUMES = (0, 20, 40, 70, 100)
_OPTIONS: dict[str, dict[str, Sequence[Any]]] = {
    "Picture": {"full_screen": _SWITCH, "interface_scale": (80, 90, 100, 115, 130, 150), "quality": QUALITIES},
    "Sound": {"volume": _VOLUMES, "music_volume": _VOLUMES},
    "Comfort": {"edge_scrolling": _SWITCH, "reduced_motion": _SWITCH},
}


def settings_menu(shell: Shell) -> Menu:
    choices = [
        _setting(shell, group, name, values) for group, options in _OPTIONS.items() for name, values in options.items()
    ]
    footer = [Choice("Keys", lambda: shell.screens.open_menu(keys_menu(shell))), shell.screens.closing()]
    return Menu("Settings", choices=choices, footer=footer, width=520)


def _setting(shell: Shell, group: str, name: str, offered: Sequence[Any]) -> Choice:
    """A click goes to the next value, and from the last to the first. Values that would do the same count as one."""
    now = getattr(shell.settings, name)
    if isinstance(now, int):  # the file may hold any number
        offered = sorted({*offered, now})
    by_label: dict[str, Any] = {}
    for value in offered:
        by_label.setdefault(_shown(name, value), value)
    values = list(by_label.values())
    index = list(by_label).index(_shown(name, now))

    def choose(wanted: int) -> None:
        if 0 <= wanted < len(values):
            setattr(shell.settings, name, values[wanted])
            shell.preferences.keep()
            shell.sounds.play("order")
            shell.screens.open_menu(settings_menu(shell))

    return Choice(
        name.replace("_", " ").capitalize(),
        partial(choose, (index + 1) % len(values)),
        _shown(name, now),
        group=group,
        setting=Setting(index, len(values), lambda step: choose(index + step), isinstance(now, bool)),
    )


def _shown(name: str, value: Any) -> str:
    if name == "interface_scale" and value > (most := round(most_magnification(window_surface().size) * 100)):
        return f"{most}%, all that fits"
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value}%" if isinstance(value, int) else str(value)


def keys_menu(shell: Shell, on_change: Action = lambda: None) -> Menu:
    screens = shell.screens

    def change(bindings: dict[str, int]) -> None:
        shell.settings.keys = bindings
        shell.preferences.keep()
        on_change()
        screens.open_menu(keys_menu(shell, on_change))

    def ask(action: str) -> None:
        def take(scancode: int) -> None:
            screens.close_menu()
            change(shell.controls.rebound(action, scancode))

        lines = [Line("Press its new key. If another action has that key, the two swap. Digits are taken.")]
        screens.open_menu(Menu(ACTIONS[action][0], lines, footer=[screens.closing("Cancel")], on_key=take, width=440))

    choices = [
        Choice(ACTIONS[action][0], partial(ask, action), shell.controls.key_name(action), group=group)
        for group, actions in KEY_GROUPS.items()
        for action in actions
    ]
    footer = [Choice("Reset", partial(change, {}), irreversible=True), screens.closing()]
    return Menu("Keys", choices=choices, footer=footer, width=1000, columns=4)
