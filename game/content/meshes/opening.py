"""Opens a model that another program made, or a picture, with the settings that a TOML file gives it."""

from dataclasses import dataclass
from pathlib import Path

from game.base.problems import InputError, quoted
from game.base.reading import is_file
from game.content.meshes.model_file import MODEL_SUFFIXES, read_model_file
from game.content.meshes.settings_file import Settings, file_named_in, read_settings
from game.content.meshes.source import FindFile, SourceModel
from game.content.meshes.sprite_file import SPRITE_SUFFIX, read_sprite
from game.content.toml.document import Document
from game.content.toml.table import Table

IMPORTED_SUFFIXES = (*MODEL_SUFFIXES, SPRITE_SUFFIX)


@dataclass(frozen=True, eq=False)
class Opened:
    path: Path  # of the model itself, and not its settings
    source: SourceModel
    settings: Settings


def is_toml(path: Path) -> bool:
    return path.suffix.lower() == ".toml"


def holds_settings(document: Document, has_namesake: bool) -> bool:
    """And not solids. A namesake is a file of another format with the same name."""
    table = Table(Document(document.name, document.data))  # so that its mistakes aren't reported twice
    return "parts" not in table and ("file" in table or has_namesake)


def open_model(path: Path, namesake: Path | None, find: FindFile) -> Opened:
    """`path` is a model, a picture, or the settings for its `namesake` or for the file that they name."""
    if not is_toml(path):
        return Opened(path, _source(path, find), Settings())
    document = Document.read(path)
    written = file_named_in(document)
    target = find(path, written.replace("\\", "/"), "file") if written else namesake
    if target is None or target.suffix.lower() not in IMPORTED_SUFFIXES:
        Table(document).report("file", f"file must name a model that ends in one of: {', '.join(IMPORTED_SUFFIXES)}.")
    elif not is_file(target):
        Table(document).report("file", f"there is no file {quoted(written)}. Name it from this file's folder.")
    else:
        source = _source(target, find)
        return Opened(target, source, read_settings(document, source))
    raise InputError(*document.problems)


def _source(path: Path, find: FindFile) -> SourceModel:
    return read_sprite(path) if path.suffix.lower() == SPRITE_SUFFIX else read_model_file(path, find)
