"""The forms that name a pack."""

from collections.abc import Callable

from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError, Problem, printable
from game.content.packs.pack import Pack
from game.editor.creating.names import require_pack_name
from game.editor.typed_text import restored
from game.shell.shell import Shell
from game.ui.menu import Choice, Menu

_LONGEST = {"Name": 100, "Author": 100, "About": 400}


def ask_for_name(shell: Shell, title: str, name: str, base: Pack, take: Callable[[str], object]) -> None:
    def check(fields: dict[str, str]) -> None:
        require_pack_name(fields["Name"], base)
        take(fields["Name"])

    _ask(shell, title, "It goes among your packs, and is listed under Levels.", {"Name": name}, "Make it", check)


def ask_for_details(shell: Shell, pack: Pack, take: Callable[[dict[str, str]], object]) -> None:
    """`take` gets the keys that were changed."""
    old = {"Name": pack.name, "Author": pack.manifest.author, "About": pack.manifest.about}

    def check(fields: dict[str, str]) -> None:
        require_pack_name(fields["Name"], pack.base or pack, pack)
        take({label.lower(): text for label, text in fields.items() if text != old[label]})

    _ask(shell, "Rename", "Under another name, the levels that were won in it count afresh.", old, "Apply", check)


def _ask(
    shell: Shell, title: str, note: str, old: dict[str, str], verb: str, take: Callable[[dict[str, str]], None]
) -> None:
    def accept() -> None:
        fields = {label: restored(old[label], text).strip() for label, text in menu.fields.items()}
        try:
            for label, text in fields.items():
                if len(text) > _LONGEST[label]:
                    raise InputError(Problem(label, f"give at most {_LONGEST[label]} characters."))
            take(fields)
        except InputError as error:
            menu.lines = [Line(capitalised(str(error.problems[0])), Tone.WARNING)]
            menu.refused, menu.refocus = error.problems[0].file, True
        else:
            if shell.screens.menu is menu:
                shell.screens.close_menu()

    footer = [Choice(verb, accept, primary=True), shell.screens.closing("Cancel")]
    shown = {label: printable(text) for label, text in old.items()}
    menu = Menu(title, [Line(note, Tone.QUIET)], fields=shown, footer=footer, width=600)
    shell.screens.open_menu(menu)
