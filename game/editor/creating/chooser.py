"""Create, on the title screen, and Open, in the editor: levels and packs as cards, and the ways to others."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from game.base.folders import data_folder, own_levels, user_folder
from game.base.lines import Line, Tone, counted
from game.base.problems import InputError
from game.base.zips import zip_holding
from game.content.packs.contents import MANIFEST, lies_within
from game.content.packs.finding import listed_packs, own_packs, pack_around, pack_at
from game.content.packs.pack import Pack
from game.content.tiled.importing import is_tiled
from game.editor.creating.browser import choose_file
from game.editor.creating.new_dialog import new_level, new_pack
from game.editor.creating.recent import recent_files
from game.editor.recovery import has_abandoned_copy
from game.record.slots import modified
from game.shell.cards.levels import described, level_picture
from game.shell.screen import Navigator
from game.shell.shell import Shell
from game.ui.choices import Card, LazyList
from game.ui.menu import Choice, Menu
from game.words.durations import time_ago


def _own_levels() -> list[Path]:
    """Those that were last edited, and then the rest of the user folder's."""
    in_packs = (path for pack in own_packs() if isinstance(pack, Pack) for path in pack.levels)
    rest = sorted((path.absolute() for path in (*own_levels(), *in_packs)), key=modified, reverse=True)
    recent = (path for path in recent_files() if not lies_within(path, data_folder("levels")))
    return list({os.path.realpath(path): path for path in (*recent, *rest)}.values())


def _packs() -> list[Path]:
    """One's own, those that were last edited, and the installed ones."""
    found = own_packs()
    for path in recent_files():
        with suppress(InputError):
            found += filter(None, [pack_around(path)])
    found += listed_packs()
    paths = (
        pack.root if isinstance(pack, Pack) else pack[0]
        for pack in found
        if not (isinstance(pack, Pack) and pack.manifest.built_in)
    )
    return list({os.path.realpath(path): path for path in paths}.values())


def _shipped() -> list[Path]:
    packs = (pack for pack in reversed(listed_packs()) if isinstance(pack, Pack) and pack.manifest.built_in)
    return [path for pack in packs for path in pack.levels]


_TABS: dict[str, tuple[Callable[[], list[Path]], str, str]] = {  # with what is said of some, and of none
    "Your levels": (_own_levels, "The last that you edited comes first.", "You have no levels yet."),
    "Your packs": (_packs, "A pack is levels in order, which a friend gets as one zip.", "You have no packs yet."),
    "Shipped levels": (_shipped, "Make a new level, or start from one of these: it is saved as a copy.", ""),
}


def chooser(shell: Shell, navigator: Navigator, title: str = "Create", tab: str = "") -> Menu:
    def show(name: str) -> None:
        shell.screens.open_menu(chooser(shell, navigator, title, name))

    def browse() -> None:
        last = navigator.level_path or next(iter(recent_files()), None)
        folder = last.parent if last and not lies_within(last, data_folder("levels")) else user_folder("levels")
        choose_file(shell, "Browse", folder, lambda path: navigator.edit_file(str(path)), packs=True)

    tab = tab or ("Your levels" if _own_levels() else "Shipped levels")
    find, if_some, if_none = _TABS[tab]
    paths = find()
    card = partial(_pack_card if find is _packs else _level_card, shell, navigator)
    footer = [
        Choice("New level", partial(new_level, shell, navigator), primary=True),
        Choice("New pack", partial(new_pack, shell, navigator)),
        Choice("Browse", browse),
        shell.screens.closing(),
    ]
    return Menu(
        title,
        [Line(if_some if paths else if_none, Tone.QUIET)],
        LazyList(len(paths), lambda index: card(paths[index])),
        footer,
        [Choice(name, partial(show, name), primary=name == tab) for name in _TABS],
        width=1040,
        columns=4,
        card_lines=1,
    )


def _level_card(shell: Shell, navigator: Navigator, path: Path) -> Choice:
    edit = partial(navigator.edit_file, str(path))
    picture = level_picture(shell.background, path)
    try:
        name, pack = described(path).name, pack_around(path)
    except InputError:
        return Choice(path.name, edit, "Broken: click to see why.", card=Card(picture, path.name))
    age = "" if pack and pack.manifest.built_in else time_ago(time.time() - modified(zip_holding(path) or path))
    tag = f"{pack.name}{', zipped' * bool(zip_holding(path))}" if pack else "Tiled map" * is_tiled(path)
    tag = "Unsaved work to recover" if has_abandoned_copy(path) else tag
    return Choice(path.name, edit, "  ·  ".join(filter(None, [path.name, age])), card=Card(picture, name, tag))


def _pack_card(shell: Shell, navigator: Navigator, root: Path) -> Choice:
    pack = None
    with suppress(InputError):
        pack = pack_at(root / MANIFEST)
    if pack is None:
        card = Card(level_picture(shell.background, root), root.name)
        return Choice(root.name, partial(navigator.edit_file, str(root)), "Broken: click to see why.", card=card)
    tag = "Installed" if lies_within(pack.path, user_folder("packs")) else "Zipped" * (pack.path != root)
    card = Card(level_picture(shell.background, pack.levels[0]), pack.name, tag)
    edit = partial(navigator.edit_made, lambda: pack.levels[0], "pack")
    return Choice(
        f"{pack.name} ({tag.lower()})" if tag else pack.name, edit, counted(len(pack.levels), "level"), card=card
    )
