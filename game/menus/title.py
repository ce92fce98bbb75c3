"""The first menu."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from textwrap import shorten

from game.base.lines import Line
from game.base.problems import InputError
from game.content.packs.manifest import DEFAULT_BASE
from game.content.packs.pack import built_in_pack
from game.menus.campaign.menu import campaign_menu
from game.menus.levels import levels_menu
from game.menus.recordings import replays_menu, where_it_stands
from game.record import slots
from game.record.summaries import read_summary
from game.shell.campaign import Campaign
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.sim.world import WON
from game.ui.menu import Choice, Menu
from game.ui.menu_frames import UnderLogo


def title_menu(shell: Shell, navigator: Navigator) -> Menu:
    pack = built_in_pack(DEFAULT_BASE)
    upcoming = Campaign(pack, shell.settings).upcoming
    saved = slots.newest_first("saves", ".save")
    unfinished = bool(saved) and not _won_since(saved[0])

    def open_newest_good_save() -> None:
        for path in saved:
            if navigator.open(path):
                return

    def show_map() -> None:
        shell.screens.open_menu(campaign_menu(shell, navigator, pack))

    choices = [
        Choice("Play", partial(navigator.open, upcoming) if upcoming else show_map, primary=not unfinished),
        Choice("Campaign", show_map),
        Choice("Endless", partial(navigator.show_menu, "endless")),
        Choice("Levels", lambda: shell.screens.open_menu(levels_menu(shell, navigator, pack.id))),
        Choice("Create", partial(navigator.show_menu, "create")),
        Choice("Load", partial(navigator.show_menu, "saves")),
        Choice("Replays", lambda: shell.screens.open_menu(replays_menu(shell, navigator))),
    ]
    footer = [
        Choice("Settings", partial(navigator.show_menu, "settings")),
        Choice("Controls", partial(navigator.show_menu, "controls")),
        Choice("Quit", navigator.quit),
    ]
    if saved:
        choices.insert(0, Choice("Continue", open_newest_good_save, _progress(saved[0]), primary=unfinished))
    motto = [Line("Build a town by day, hold it by night.")]
    return Menu("Tilehold", motto, choices, footer, width=296, frame=UnderLogo(), modal=False, closable=False)


def _won_since(save: Path) -> bool:
    """Every game leaves a replay, so the newest tells how the last one ended."""
    with suppress(InputError, OSError):
        for replay in slots.newest_first("replays", ".replay")[:1]:
            return replay.stat().st_mtime >= save.stat().st_mtime and read_summary(replay).outcome == WON
    return False


def _progress(save: Path) -> str:
    with suppress(InputError):
        summary = read_summary(save)
        return ", ".join(filter(None, [shorten(summary.level, 16, placeholder=""), where_it_stands(summary).lower()]))
    return ""
