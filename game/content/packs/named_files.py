"""The files that a map or a model in a pack names. It reaches none outside the pack."""

import os
import posixpath
from pathlib import Path, PureWindowsPath

from game.base.problems import InputError, Problem, quoted
from game.base.reading import is_file
from game.content.packs.contents import Contents, lies_within

_BY_A_LINK = "leads outside the pack by a link"


def file_named(contents: Contents, owner: Path, holder: Path, written: str, what: str) -> Path:
    """`holder` names it, and is `owner` or one of that one's files. It needn't exist."""

    def refusal(cause: str) -> InputError:
        by = "" if holder == owner else f", which {holder.name} names,"
        advice = "Put the file itself in a folder of the pack, and name it by a relative path."
        return InputError(Problem(str(owner), f"its {what} {quoted(written)}{by} {cause}. {advice}"))

    if PureWindowsPath(written).anchor:  # even one into the pack holds only on this computer
        raise refusal("has an absolute path, and a pack reads nothing outside itself")
    written = written.replace("\\", "/")
    if "\0" in written:
        raise refusal("has a name that no file can have")
    inner = posixpath.normpath((folder_in(contents, holder) / written).as_posix())
    if inner.split("/")[0] == "..":
        raise refusal("lies outside the pack")
    try:
        path = contents.find(inner)
    except InputError as error:  # which doesn't name the owner
        raise refusal(_BY_A_LINK) from error
    if path is None:
        path = contents.root / inner
        if not lies_within(path, contents.root):
            raise refusal(_BY_A_LINK)
        if is_file(path):
            raise refusal("is hidden or in a linked folder, and a pack leaves those out")
    return path


def folder_in(contents: Contents, path: Path) -> Path:
    return Path(os.path.relpath(path, contents.root)).parent
