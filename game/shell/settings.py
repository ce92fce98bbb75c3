"""The player's settings and progress, in `settings.toml`."""

import os
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from filelock import FileLock

from game.base.folders import user_folder
from game.base.problems import InputError, Problem, cause_of, from_newer_release
from game.base.writing import make_folder, rename, write_bytes
from game.content.toml.document import Document
from game.content.toml.table import Table
from game.content.toml.writing import written
from game.shell.records import DIFFICULTIES, USUAL_DIFFICULTY, Records, read_records

SETTINGS_FORMAT = 2  # it only adds keys to format 1
QUALITIES = ("low", "medium", "high")


@dataclass
class Settings:
    full_screen: bool = False
    interface_scale: int = 100  # percent
    quality: str = "high"
    volume: int = 70  # percent
    edge_scrolling: bool = True
    reduced_motion: bool = False
    won: list[str] = field(default_factory=list)  # levels, by their file's stem
    keys: dict[str, int] = field(default_factory=dict)  # SDL scancodes, for the actions that were rebound
    music_volume: int = 40  # percent
    difficulty: str = USUAL_DIFFICULTY
    records: Records = field(default_factory=Records)


def settings_path() -> Path:
    return user_folder("") / "settings.toml"


def load_settings() -> Settings:
    if not os.path.lexists(settings_path()):
        return Settings()
    document = Document.read(settings_path())
    usual = Settings()
    table = Table(document)
    if (version := table.integer("format", SETTINGS_FORMAT, low=1)) > SETTINGS_FORMAT:
        table.report("format", from_newer_release("settings", version, SETTINGS_FORMAT), code="newer")
        document.raise_problems()
    won = table.raw("won", [])
    keys = table.table("keys")
    if not isinstance(won, list):
        table.report("won", 'won must be a list of levels, such as ["1-first-steps"].')
    volume = table.integer("volume", usual.volume, high=100)
    settings = Settings(
        full_screen=table.flag("full_screen", usual.full_screen),
        interface_scale=table.integer("interface_scale", usual.interface_scale, low=50, high=200),
        quality=table.choice("quality", QUALITIES, usual.quality),
        volume=volume,
        # Whoever turned the game down before it had music isn't startled by it.
        music_volume=table.integer("music_volume", min(usual.music_volume, volume), high=100),
        edge_scrolling=table.flag("edge_scrolling", usual.edge_scrolling),
        reduced_motion=table.flag("reduced_motion", usual.reduced_motion),
        won=[str(name) for name in won] if isinstance(won, list) else [],
        keys={action: keys.integer(action, low=1, high=511) for action in keys},
        difficulty=table.choice("difficulty", DIFFICULTIES, usual.difficulty),
        records=read_records(table),
    )
    table.finish()
    document.raise_problems()
    return settings


def recover_settings(tell: Callable[[str], None]) -> Settings:
    """The stored ones, or else the usual ones once a damaged file is set aside. A newer release's file is refused."""
    try:
        return load_settings()
    except InputError as error:
        if any(problem.code == "newer" for problem in error.problems):
            raise
        tell(f"{error.problems[0]}\nUsing the usual settings. Yours are kept as {_set_aside()}")
        return Settings()


def _set_aside() -> Path:
    names = (settings_path().with_name(f"settings-unread-{number}.toml") for number in range(1, 10**6))
    aside = next(name for name in names if not name.exists())
    try:
        rename(settings_path(), aside)
    except OSError as error:
        raise InputError(Problem(str(settings_path()), f"can't be read or moved aside: {cause_of(error)}.")) from error
    return aside


def store_settings(settings: Settings, before: Settings, tell: Callable[[str], None]) -> None:
    """Write what differs from `before`, and keep whatever another running game has stored meanwhile."""
    make_folder(user_folder("locks"))
    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # without the lock the file is still written whole
            held.enter_context(FileLock(user_folder("locks") / "settings.lock", timeout=2))
        stored = recover_settings(tell)
        earlier = asdict(before)
        changes = {key: value for key, value in asdict(settings).items() if value != earlier[key]}
        base = asdict(stored) if settings_path().exists() else earlier
        values = {"format": SETTINGS_FORMAT} | base | changes | {"won": list(dict.fromkeys(stored.won + settings.won))}
        del values["records"]
        text = "".join(f"{key} = {written(value)}\n" for key, value in values.items())
        text += stored.records.merged(settings.records).as_text()
        write_bytes(settings_path(), text.encode(errors="replace"))
