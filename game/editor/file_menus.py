"""Saving levels, with a question wherever work could be lost."""

import os
from functools import partial
from pathlib import Path

from game.base.lines import Line, Tone
from game.base.problems import printable
from game.editor.creating.browser import choose_folder, is_no_level, typed_path
from game.editor.creating.recent import remember
from game.editor.open_level import OpenLevel, read_only_because
from game.shell.shell import Shell
from game.ui.menu import Action, Choice, Menu

UNSAVED = "The level has changes that are not saved."


def ask(shell: Shell, title: str, question: str, *choices: Choice) -> None:
    footer = [*choices, shell.screens.closing("Cancel")]
    shell.screens.open_menu(Menu(title, [Line(question)], footer=footer, width=480))


def _write(shell: Shell, level: OpenLevel, path: Path, then: Action | None) -> None:
    before = level.draft.rules.origin
    if shell.notices.attempt(partial(level.save, path)):
        remember(path)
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
            ask(shell, "Changed outside", question, elsewhere, Choice("Overwrite", write, irreversible=True))
        else:
            write()

    if level.own_path is None:
        save_as(shell, level, then)
    else:
        shell.notices.attempt(partial(check, level.own_path))


def save_as(shell: Shell, level: OpenLevel, then: Action | None = None) -> None:
    def check() -> None:
        typed = typed_path(menu.fields["File"], suggested)
        path = Path(typed if typed.lower().endswith(".toml") else f"{typed}.toml")
        write = partial(_write, shell, level, path, then)
        if not typed or "\0" in typed:
            menu.lines = [Line("Give the path of a file.", Tone.WARNING)]
        elif cause := read_only_because(path):
            menu.lines = [Line(f"That is {cause}, where nothing is written. Give another path.", Tone.WARNING)]
        elif is_no_level(path):
            menu.lines = [Line(f"A level can't be called {path.name} there. Give another name.", Tone.WARNING)]
        elif os.path.lexists(path):
            ask(shell, "Replace it?", f"{path} already exists.", Choice("Replace", write, irreversible=True))
        else:
            write()

    def browse() -> None:
        path = Path(typed_path(menu.fields["File"], suggested).replace("\0", ""))
        choose_folder(shell, path.parent, lambda folder: menu.fields.update(File=str(folder / path.name)))

    suggested = str(level.suggested_path)
    footer = [Choice("Save", check, primary=True), shell.screens.closing("Cancel")]
    menu = Menu("Save as", fields={"File": printable(suggested)}, footer=footer, width=700)
    menu.beside = {"File": [Choice("Folder", browse)]}
    if level.path != level.own_path:
        menu.lines = [Line("A shipped, zipped or installed level, or a Tiled map, is saved as a copy.", Tone.QUIET)]
    shell.screens.open_menu(menu)


def ask_to_save(shell: Shell, level: OpenLevel, then: Action) -> None:
    def discard() -> None:
        level.drop_recovery()
        shell.screens.close_menu()
        then()

    saving = Choice("Save", partial(save, shell, level, then), primary=True, irreversible=True)
    ask(
        shell,
        "Unsaved work",
        UNSAVED,
        saving,
        Choice("Discard", discard, irreversible=True),
    )


def ask_to_stop_playtest(shell: Shell, then: Action) -> None:
    def stop() -> None:
        shell.screens.close_menu()
        then()

    question = "The bot is still playing this level. Its games are lost if you leave."
    ask(shell, "Playtest", question, Choice("Leave anyway", stop, irreversible=True))
