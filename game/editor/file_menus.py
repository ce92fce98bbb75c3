"""Opening and saving levels, with a question wherever work could be lost."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.base.folders import is_side_file, own_levels
from game.base.lines import Line, Tone
from game.base.problems import printable
from game.content.packs.contents import MANIFEST, has_manifest
from game.content.packs.finding import pack_or_its_base
from game.content.packs.library import shipped_levels
from game.content.packs.manifest import OWN_FILES
from game.editor.open_level import OpenLevel, read_only_because
from game.editor.typed_text import restored
from game.shell.shell import Shell
from game.ui.menu import Action, Choice, Menu


def _ask(shell: Shell, title: str, question: str, *choices: Choice) -> None:
    footer = [*choices, shell.screens.closing("Cancel")]
    shell.screens.open_menu(Menu(title, [Line(question)], footer=footer, width=480))


def _write(shell: Shell, level: OpenLevel, path: Path, then: Action | None) -> None:
    before = level.draft.rules.origin
    if shell.notices.attempt(partial(level.save, path)):
        shell.screens.close_menus()
        shell.notices.tell(Line(f"Saved {path}"))
        if before.id not in (before.built_in, level.draft.rules.origin.id):
            shell.notices.warn(f"The copy has the rules of {before.name}, but models and sounds stay with that pack.")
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
        typed = _typed_file(menu, suggested)
        path = Path(typed if typed.lower().endswith(".toml") else f"{typed}.toml")
        write = partial(_write, shell, level, path, then)
        if not typed or "\0" in typed:
            menu.lines = [Line("Give the path of a file.", Tone.WARNING)]
        elif cause := read_only_because(path):
            menu.lines = [Line(f"That is {cause}, where nothing is written. Give another path.", Tone.WARNING)]
        elif _is_no_level(path):
            menu.lines = [Line(f"A level can't be called {path.name} there. Give another name.", Tone.WARNING)]
        elif os.path.lexists(path):
            _ask(shell, "Replace it?", f"{path} already exists.", Choice("Replace", write, irreversible=True))
        else:
            write()

    suggested = str(level.suggested_path)
    footer = [Choice("Save", check, primary=True), shell.screens.closing("Cancel")]
    menu = Menu("Save as", fields={"File": printable(suggested)}, footer=footer, width=700)
    if level.path != level.own_path:
        menu.lines = [Line("A shipped, zipped or installed level, or a Tiled map, is saved as a copy.", Tone.QUIET)]
    shell.screens.open_menu(menu)


def _typed_file(menu: Menu, original: str = "") -> str:
    typed = restored(original, menu.fields["File"].strip().strip('"'))
    return os.path.expanduser(typed) if "\0" not in typed else typed  # noqa: PTH111 - this one never raises


def _whole(path: Path) -> Path:
    """A level that is a link belongs to the pack in which the link lies, so only its folder is resolved."""
    return path.parent.resolve() / path.name


def _is_no_level(path: Path) -> bool:
    name = path.name.lower()
    return is_side_file(path) or name == MANIFEST or (name in OWN_FILES and has_manifest(path.parent))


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
    pack = pack_or_its_base(level.draft.rules.origin)
    listed = [*(() if pack.manifest.built_in else pack.levels), *nearby, *own_levels()]
    notes = {path: str(path.parent) for path in map(_whole, listed) if not _is_no_level(path)}
    notes |= {_whole(path): "shipped" for path in shipped_levels().values()}
    choices = [Choice(path.name, partial(edit_file, str(path)), note) for path, note in notes.items()]
    footer = [Choice("Open", lambda: edit_file(_typed_file(menu)), primary=True), shell.screens.closing("Cancel")]
    menu = Menu("Open a level", choices=choices, fields={"File": ""}, footer=footer, width=700)
    shell.screens.open_menu(menu)
