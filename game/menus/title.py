"""The first menu."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from textwrap import shorten

from game.base.lines import Line
from game.base.problems import InputError
from game.content.packs.library import shipped_levels
from game.menus.levels import levels_menu, offered_packs
from game.menus.recordings import replays_menu, where_it_stands
from game.record import slots
from game.record.summaries import read_summary
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.ui.menu import Choice, Menu
from game.ui.menu_frames import UnderLogo

_AFTER_ALL = "sandbox"


def title_menu(shell: Shell, navigator: Navigator) -> Menu:
    packs = offered_packs()
    not_won = (path for pack in packs for path in pack.levels if pack.progress_key(path) not in shell.settings.won)
    upcoming = next(not_won, shipped_levels()[_AFTER_ALL])
    saved = slots.newest_first("saves", ".save")

    def open_newest_good_save() -> None:
        for path in saved:
            if navigator.open(path):
                return

    choices = [
        Choice("Play", partial(navigator.open, upcoming), primary=not saved),
        Choice("Levels", lambda: shell.screens.open_menu(levels_menu(shell, navigator, packs[0].id))),
        Choice("Create", partial(navigator.show_menu, "create")),
        Choice("Load", partial(navigator.show_menu, "saves")),
        Choice("Replays", lambda: shell.screens.open_menu(replays_menu(shell, navigator))),
        Choice("Settings", partial(navigator.show_menu, "settings")),
        Choice("Controls", partial(navigator.show_menu, "controls")),
        Choice("Quit", navigator.quit),
    ]
    if saved:
        choices.insert(0, Choice("Continue", open_newest_good_save, _progress(saved[0]), primary=True))
    motto = [Line("Build a town by day, hold it by night.")]
    return Menu("Tilehold", motto, choices, width=296, frame=UnderLogo(), modal=False, closable=False)


def _progress(save: Path) -> str:
    with suppress(InputError):
        summary = read_summary(save)
        return ", ".join(filter(None, [shorten(summary.level, 16, placeholder=""), where_it_stands(summary).lower()]))
    return ""
