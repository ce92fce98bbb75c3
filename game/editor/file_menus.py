"""Opening and saving levels, with a question wherever work could be lost."""

import os
from collections.abc import Callable
from functools import partial
from itertools import filterfalse
from pathlib import Path

from game.base.folders import is_side_file, own_levels
from game.base.lines import Line, Tone
from game.base.problems import printable
from game.content.packs.library import shipped_levels
from game.editor.open_level import OpenLevel, is_shipped
from game.editor.typed_text import restored
from game.shell.shell import Shell
from game.ui.menu import Action, Choice, Menu


def _ask(shell: Shell, title: str, question: str, *choices: Choice) -> None:
    footer = [*choices, shell.screens.closing("Cancel")]
    shell.screens.open_menu(Menu(title, [Line(question)], footer=footer, width=480))


def _write(shell: Shell, level: OpenLevel, path: Path, then: Action | None) -> None:
    if shell.notices.attempt(partial(level.save, path)):
        shell.screens.close_menus()
        shell.notices.tell(Line(f"Saved {path}"))
        if then:
            then()


def save(shell: Shell, level: OpenLevel, then: Action | None = None) -> None:
    def check(path: Path) -> None:
        write = partial(_write, shell, level, path, then)
        if level.changed_outside:
            question = f"{path.name} was changed by another program since it was opened."
            elsewhere = Choice("Save as", partial(save_as, shell, level, then))
            _ask(shell, "Changed outside", question, elsewhere, Choice("Overwrite", write, irreversible=True))
        else:
            write()

    if level.own_path is None:
        save_as(shell, level, then)
    else:
        shell.notices.attempt(partial(check, level.own_path))


def save_as(shell: Shell, level: OpenLevel, then: Action | None = None) -> None:
    def check() -> None:
        typed = os.path.expanduser(_typed_file(menu, suggested))  # noqa: PTH111 - this one never raises
        path = Path(typed if typed.lower().endswith(".toml") else f"{typed}.toml")
        write = partial(_write, shell, level, path, then)
        if not typed or "\0" in typed or is_shipped(path):
            menu.lines = [Line("Give the path of a file outside the game's own levels.", Tone.WARNING)]
        elif os.path.lexists(path):
            _ask(shell, "Replace it?", f"{path} already exists.", Choice("Replace", write, irreversible=True))
        else:
            write()

    suggested = str(level.suggested_path)
    footer = [Choice("Save", check, primary=True), shell.screens.closing("Cancel")]
    menu = Menu("Save as", fields={"File": printable(suggested)}, footer=footer, width=700)
    if level.path != level.own_path:
        menu.lines = [Line("A shipped level or a Tiled map is saved as a copy.", Tone.QUIET)]
    shell.screens.open_menu(menu)


def _typed_file(menu: Menu, original: str = "") -> str:
    return restored(original, menu.fields["File"].strip().strip('"'))


def ask_to_save(shell: Shell, level: OpenLevel, then: Action) -> None:
    def discard() -> None:
        level.drop_recovery()
        shell.screens.close_menu()
        then()

    saving = Choice("Save", partial(save, shell, level, then), primary=True, irreversible=True)
    _ask(
        shell,
        "Unsaved work",
        "The level has changes that are not saved.",
        saving,
        Choice("Discard", discard, irreversible=True),
    )


def choose_level(shell: Shell, level: OpenLevel, edit_file: Callable[[str], None]) -> None:
    nearby = sorted(level.own_path.parent.glob("*.toml")) if level.own_path else []
    paths = dict.fromkeys([*filterfalse(is_side_file, nearby), *own_levels(), *shipped_levels().values()])
    choices = [
        Choice(path.name, partial(edit_file, str(path)), "shipped" if is_shipped(path) else str(path.absolute().parent))
        for path in paths
    ]
    footer = [Choice("Open", lambda: edit_file(_typed_file(menu)), primary=True), shell.screens.closing("Cancel")]
    menu = Menu("Open a level", choices=choices, fields={"File": ""}, footer=footer, width=700)
    shell.screens.open_menu(menu)
