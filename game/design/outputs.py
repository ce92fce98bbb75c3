"""What a named output may replace: an empty file, or one of its own kind."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from game.base.folders import is_side_file
from game.base.problems import InputError, Problem
from game.base.reading import read_start, read_text
from game.base.writing import is_stream, require_writable
from game.content.packs.contents import root_in
from game.design.script import is_script
from game.record.archive import read_archive

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_REPORT_START = re.compile(rb'<!doctype html>\s*<html lang="en"><meta charset="utf-8"><title>[^<]*: playtest</title>')


@dataclass(frozen=True)
class OutputKind:
    name: str
    is_held_by: Callable[[Path], bool]


PICTURE = OutputKind("a PNG picture", lambda path: read_start(path, len(_PNG_SIGNATURE)) == _PNG_SIGNATURE)
SAVE = OutputKind("a save", lambda path: read_archive(path)["type"] == "save")
REPLAY = OutputKind("a replay", lambda path: read_archive(path)["type"] == "replay")
SCRIPT = OutputKind("a script", lambda path: is_script(read_text(path)))
PACK = OutputKind("a zipped pack", lambda path: root_in(path) is not None)
REPORT = OutputKind("a playtest report", lambda path: bool(_REPORT_START.match(read_start(path, 2**20))))


def checked_output(name: str | Path, kind: OutputKind) -> Path:
    """The path to write to. Raises `InputError` if it can't be written, or if something else would be lost."""
    path = Path(name)
    refuse_side_file_name(path)
    require_writable(path)
    if not path.is_file() or not read_start(path, 1):
        return path
    with suppress(InputError):
        if kind.is_held_by(path):
            return path
    cause = f"it already exists and is not {kind.name}"
    raise InputError(Problem(str(path), f"can't be written: {cause}. Choose another name, or delete it first."))


def check_outputs(outputs: Iterable[tuple[str | None, OutputKind]]) -> None:
    """All of a command's outputs, before its work starts. One that wasn't asked for has None as its name."""
    kinds: dict[str, OutputKind] = {}
    for name, kind in dict.fromkeys(outputs):
        if name is None or is_stream(checked_output(name, kind)):
            continue
        first = kinds.setdefault(os.path.normcase(os.path.realpath(name)), kind)
        if first is not kind:
            raise InputError(Problem(name, f"is named for both {first.name} and {kind.name}. Give each its own file."))


def refuse_to_replace_input(output: Path, inputs: Iterable[Path]) -> None:
    for source in inputs:
        with suppress(OSError):
            if output.samefile(source):
                raise InputError(Problem(str(output), "can't be written: this command reads it. Choose another name."))


def refuse_side_file_name(output: Path) -> None:
    """Anything else under such a name can't be opened, and breaks the map beside it."""
    if is_side_file(output):
        cause = "that is the name of a Tiled map's side file"
        raise InputError(Problem(str(output), f"can't be written: {cause}. Choose another name."))
