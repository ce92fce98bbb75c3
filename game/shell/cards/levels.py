"""What a level's card shows of its file."""

from pathlib import Path
from typing import NamedTuple

from game.base.reading import decode_text, read_bytes
from game.content.opening import open_draft
from game.content.tiled.importing import is_tiled
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.shell.background import Background
from game.shell.cards.pictures import picture_for
from game.sim.world import World
from game.ui.pictures import LazyPicture

_MOST_GOALS = 100
_READ_WHOLE = 100_000  # bytes


class Description(NamedTuple):
    name: str
    about: str = ""
    nights: int = 0  # that it asks for


def level_picture(background: Background, path: Path) -> LazyPicture:
    return picture_for(background, path, _world_of, of_town=False)


def _world_of(path: Path) -> World:
    """One that is being made may have mistakes."""
    return World.start(open_draft(path).level)


def described(path: Path) -> Description:
    """Reading its rules and land too would be slow, and so would all of a large file. Raises `InputError`."""
    data = read_bytes(path)
    large = len(data) > _READ_WHOLE
    if is_tiled(path):
        document = Document(str(path), {}) if large else open_draft(path).document
    else:
        text = decode_text(path, data)
        document = Document.parse(str(path), _top_of(text) if large else text)
    top = Table(document)
    goals = [goal for goal in top.tables("goals", _MOST_GOALS) if not goal.flag("optional")]
    nights = [goal.integer("nights", 0) for goal in goals if goal.text("kind", "").lower() == "survive"]
    return Description(top.text("name", path.stem), top.text("about", ""), max(nights, default=0))


def _top_of(text: str) -> str:
    top = text.partition("\n[map]")[0]
    return top if len(top) <= _READ_WHOLE else ""
