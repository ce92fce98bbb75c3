"""The lists of saves and replays."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from game.base.lines import Line, Tone
from game.base.problems import InputError
from game.record import slots
from game.record.summaries import Summary, read_last_world, read_summary
from game.shell.cards.pictures import picture_for
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.sim.world import LOST, NIGHT, WON
from game.ui.choices import Card, LazyList
from game.ui.menu import Choice, Menu
from game.words.durations import clock, time_ago

_SORTS = {"auto": "Autosave", "quick": "Quick save", "emergency": "Rescued"}


def saves_menu(shell: Shell, navigator: Navigator) -> Menu:
    return _file_menu(shell, "Load", slots.newest_first("saves", ".save"), navigator.open, "Nothing is saved yet.")


def replays_menu(shell: Shell, navigator: Navigator) -> Menu:
    paths = slots.newest_first("replays", ".replay")
    return _file_menu(shell, "Replays", paths, navigator.watch_file, "Every game you play is recorded here.")


def where_it_stands(summary: Summary) -> str:
    if summary.outcome == WON:
        return f"Won on day {summary.day}"
    hour = f"{'night' if summary.phase == NIGHT else 'day'} {summary.day}"
    return f"Lost on {hour}" if summary.outcome == LOST else hour.capitalize()


def _file_menu(
    shell: Shell, title: str, paths: Sequence[Path], open_file: Callable[[Path], object], if_empty: str
) -> Menu:
    footer = [shell.screens.closing()]
    if not paths:
        return Menu(title, [Line(if_empty, Tone.QUIET)], footer=footer, width=420, card_lines=1)
    choices = LazyList(len(paths), lambda index: _card(shell, paths[index], partial(open_file, paths[index])))
    columns = min(max(len(paths), 1), 4)
    return Menu(title, (), choices, footer, width=min(40 + 300 * columns, 1000), columns=columns, card_lines=1)


def _card(shell: Shell, path: Path, open_file: Callable[[], object]) -> Choice:
    picture = picture_for(shell.background, path, read_last_world, of_town=True)
    age = time_ago(time.time() - slots.modified(path))
    try:
        summary = read_summary(path)
    except InputError:
        title = "Can't be opened"
        return Choice(title, open_file, f"Click to see why  ·  {age}", card=Card(picture, title, _tag(path, None)))
    level = " ".join(summary.level.split()) or "Unnamed level"
    stands = where_it_stands(summary)
    card = Card(picture, level, _tag(path, summary), won=summary.outcome == WON)
    return Choice(f"{level}: {stands}", open_file, f"{stands}  ·  {age}", card=card)


def _tag(path: Path, summary: Summary | None) -> str:
    """A replay's length, the sort of a save that the game named, or the player's own name for one."""
    if path.suffix == ".replay":
        return clock(summary.ticks) if summary else ""
    if sort := slots.sort_of_save(path):
        return _SORTS[sort]
    suggested = slots.suggested_name(summary.level, summary.phase, summary.day) if summary else ""
    return "" if path.stem.replace("_", "") == suggested.replace("_", "") else path.stem
