"""What a level's card shows of its file."""

from pathlib import Path
from typing import NamedTuple

from cachetools import LRUCache, cached

from game.base.folders import side_file_of
from game.base.reading import decode_text, read_bytes
from game.content.opening import open_draft
from game.content.tiled.importing import is_tiled
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.shell.background import Background
from game.shell.cards.picture_cache import stamp_of
from game.shell.cards.pictures import picture_for
from game.sim.world import World
from game.ui.pictures import LazyPicture

_MOST_ENTRIES = 10_000
_IN_MEMORY = 512
_READ_WHOLE = 100_000  # bytes


class Description(NamedTuple):
    name: str
    about: str = ""
    nights: int = 0  # that it asks for
    optional_goals: int = 0


def level_picture(background: Background, path: Path) -> LazyPicture:
    return picture_for(background, path, _world_of, of_town=False)


def _world_of(path: Path) -> World:
    """One that is being made may have mistakes."""
    return World.start(open_draft(path).level)


@cached(LRUCache(_IN_MEMORY), lambda path: (stamp_of(path), stamp_of(side_file_of(path))))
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
    goals = top.tables("goals", _MOST_ENTRIES)
    needed = [goal for goal in goals if not goal.flag("optional")]
    nights = [goal.integer("nights", 0) for goal in needed if goal.text("kind", "").lower() == "survive"]
    actions = (
        step for each in top.tables("triggers", _MOST_ENTRIES) for step in each.one_or_more("do", _MOST_ENTRIES, "")
    )
    optional = sum(goal.flag("optional") for goal in (*goals, *(action.table("goal") for action in actions)))
    return Description(top.text("name", path.stem), top.text("about", ""), max(nights, default=0), optional)


def _top_of(text: str) -> str:
    top = text.partition("\n[map]")[0]
    return top if len(top) <= _READ_WHOLE else ""
