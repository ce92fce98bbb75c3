"""A form as a menu of text fields, and the values that are typed into them."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError, printable
from game.content.toml.document import Document
from game.content.toml.positions import KeyPath
from game.content.toml.writing import written
from game.editor.typed_text import restored
from game.shell.screens import Screens
from game.ui.menu import Action, Choice, Menu

_MOST_ROWS = 10
_FLAGS = {"yes": True, "true": True, "no": False, "false": False}


class FormError(ValueError):
    """Its text is written for the user."""


@dataclass(frozen=True)
class Field:
    path: KeyPath  # within what the form is about
    holds: Literal["value", "text", "story", "count", "flag", "toml"] = "value"
    label: str = ""  # if not its key

    @property
    def key(self) -> str:
        return str(self.path[-1])

    @property
    def title(self) -> str:
        return capitalised(self.label or self.key.replace("_", " "))

    def read(self, text: str, old: Any) -> Any:
        """What the file is to hold, or None for nothing. What makes no sense is left for the level reader to refuse."""
        match self.holds:
            case "text":
                return text or None
            case "story":
                return (text if "\\n" in field_text(old) else text.replace("\\n", "\n")) or None
            case "toml":
                return self._toml(text) if text.strip() else None
            case "value":
                return typed_value(text)
        value = _FLAGS.get(text.strip().lower(), typed_value(text)) if self.holds == "flag" else typed_value(text)
        return None if value == 0 and old is None else value  # a zero or a no is left out, unless the file has the key

    def _toml(self, text: str) -> Any:
        """A list's brackets may be left out, and a table by itself stays one."""
        try:
            items = Document.parse("", f"items = [{text}]").data["items"]
        except InputError as error:
            raise FormError(f"{self.title} is not TOML: {error.problems[0].message}") from error
        return items[0] if len(items) == 1 else items

    def whole(self, text: str, low: int, high: int) -> int:
        value = typed_value(text)
        if not isinstance(value, int) or not low <= value <= high:
            raise FormError(f"{self.title} must be a whole number from {low} to {high}.")
        return value


@dataclass(frozen=True)
class Answers:
    """The text of a form's fields."""

    texts: dict[Field, str]
    changed: dict[Field, str]  # only these may be written back, since a field can't show every value exactly


def open_form(
    screens: Screens,
    title: str,
    values: Mapping[Field, Any],
    apply: Callable[[Answers], None],
    note: str = "",
    delete: Callable[[], None] | None = None,
    onward: Sequence[Choice] = (),
) -> None:
    """If `apply` or `delete` raises, the form stays open and says why. What leads `onward` applies it first."""

    def submit() -> None:
        texts = {key: restored(text, menu.fields[labels[key]]) for key, text in originals.items()}
        apply(Answers(texts, {key: text for key, text in texts.items() if text != originals[key]}))

    def close_after(action: Callable[[], None], then: Action = lambda: None) -> None:
        try:
            action()
        except (FormError, InputError) as error:
            text = error.problems[0].message if isinstance(error, InputError) else str(error)
            menu.lines = [Line(capitalised(text), Tone.WARNING)]
            menu.refused = _named_first(text, labels)
            menu.refocus = True
        else:
            screens.close_menus()
            then()

    originals = {key: field_text(value) for key, value in values.items()}
    labels = _distinct_labels(values)
    fields = {labels[key]: printable(text) for key, text in originals.items()}
    more = [Choice("Delete", partial(close_after, delete))] if delete else []
    more += [Choice(choice.name, partial(close_after, submit, choice.action)) for choice in onward]
    footer = [*more, Choice("OK", partial(close_after, submit), primary=True), screens.closing("Cancel")]
    lines = [Line(note, Tone.QUIET)] if note else []
    columns = -(-len(fields) // _MOST_ROWS) or 1
    wide = columns > 1 or any(field.holds in ("story", "toml") for field in values)
    menu = Menu(title, lines, fields=fields, footer=footer, width=760 if wide else 480, columns=columns)
    screens.open_menu(menu)


def _named_first(message: str, labels: Mapping[Field, str]) -> str:
    """The label of the field."""
    by_word = {word: label for field, label in labels.items() for word in (field.title.lower(), field.key)}
    return next((by_word[word] for word in re.findall(r"\w+", message.lower()) if word in by_word), "")


def _distinct_labels(fields: Collection[Field]) -> dict[Field, str]:
    """Fields that would share one show their places in the file."""
    uses = Counter(field.title for field in fields)
    return {field: field.title if uses[field.title] == 1 else ".".join(map(str, field.path)) for field in fields}


def field_text(value: Any) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else written(value).strip("[]")


def typed_value(text: str) -> Any:
    """A number, a tile or a word; None if it is empty."""
    if tile := re.fullmatch(r"[\[(\s]*(-?\d{1,9})\s*[, ]\s*(-?\d{1,9})[\])\s]*", text):
        return [int(tile[1]), int(tile[2])]
    if re.fullmatch(r"\s*-?\d{1,9}(\.\d+)?\s*", text):
        return float(text) if "." in text else int(text)
    return text.strip() or None
