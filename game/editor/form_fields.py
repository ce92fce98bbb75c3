"""A menu of fields for whole numbers."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass

from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError
from game.content.toml.positions import KeyPath
from game.shell.screens import Screens
from game.ui.menu import Choice, Menu

_MOST_ROWS = 10


@dataclass(frozen=True)
class Field:
    path: KeyPath  # within what the form is about
    label: str = ""  # if not its key

    @property
    def key(self) -> str:
        return str(self.path[-1])

    @property
    def title(self) -> str:
        return capitalised(self.label or self.key.replace("_", " "))

    def whole(self, text: str, low: int, high: int) -> int:
        if not re.fullmatch(r"\s*-?\d{1,9}\s*", text) or not low <= int(text) <= high:
            raise _NotWholeError(self, f"{self.title} must be a whole number from {low} to {high}.")
        return int(text)


class _NotWholeError(ValueError):
    def __init__(self, field: Field, message: str) -> None:
        super().__init__(message)
        self.field = field


@dataclass(frozen=True)
class Answers:
    texts: dict[Field, str]


def open_form(
    screens: Screens, title: str, values: Mapping[Field, int], apply: Callable[[Answers], None], note: str
) -> None:
    """If `apply` raises, the form stays open and says why."""

    def submit() -> None:
        try:
            apply(Answers({field: menu.fields[label] for field, label in labels.items()}))
        except _NotWholeError as error:
            menu.lines, menu.refused, menu.refocus = [Line(str(error), Tone.WARNING)], labels[error.field], True
        except InputError as error:
            menu.lines = [Line(capitalised(error.problems[0].message), Tone.WARNING)]
        else:
            screens.close_menus()

    labels = _distinct_labels(values)
    fields = {labels[field]: str(value) for field, value in values.items()}
    footer = [Choice("OK", submit, primary=True), screens.closing("Cancel")]
    columns = -(-len(fields) // _MOST_ROWS) or 1
    width = 760 if columns > 1 else 480
    menu = Menu(title, [Line(note, Tone.QUIET)], fields=fields, footer=footer, width=width, columns=columns)
    screens.open_menu(menu)


def _distinct_labels(fields: Collection[Field]) -> dict[Field, str]:
    """Fields that would share one show their places in the file."""
    uses = Counter(field.title for field in fields)
    return {field: field.title if uses[field.title] == 1 else ".".join(map(str, field.path)) for field in fields}
