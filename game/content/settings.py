"""The player's settings and progress, in `settings.toml`."""

from dataclasses import asdict, dataclass, field
from pathlib import Path

from game.content.document import Document
from game.content.files import make_folder, user_folder, write_bytes
from game.content.problems import InputError, Problem
from game.content.table import Table
from game.content.toml_edits import written

SETTINGS_FORMAT = 1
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


def settings_path() -> Path:
    return user_folder("") / "settings.toml"


def load_settings() -> Settings:
    if not settings_path().is_file():
        return Settings()
    document, usual = Document.read(settings_path()), Settings()
    table = Table(document)
    table.integer("format", SETTINGS_FORMAT, low=1, high=SETTINGS_FORMAT)
    won, keys = table.raw("won", []), table.table("keys")
    if not isinstance(won, list):
        table.report("won", 'won must be a list of levels, such as ["1-first-steps"].')
    settings = Settings(
        full_screen=table.flag("full_screen", usual.full_screen),
        interface_scale=table.integer("interface_scale", usual.interface_scale, low=50, high=200),
        quality=table.choice("quality", QUALITIES, usual.quality),
        volume=table.integer("volume", usual.volume, high=100),
        edge_scrolling=table.flag("edge_scrolling", usual.edge_scrolling),
        reduced_motion=table.flag("reduced_motion", usual.reduced_motion),
        won=[str(name) for name in won] if isinstance(won, list) else [],
        keys={action: keys.integer(action, low=1, high=511) for action in keys},
    )
    table.finish()
    document.raise_problems()
    return settings


def set_settings_aside() -> Path:
    """Keeps a file that can't be read from being overwritten."""
    names = (settings_path().with_name(f"settings-unread-{number}.toml") for number in range(1, 10**6))
    try:
        return settings_path().rename(next(name for name in names if not name.exists()))
    except OSError as error:
        raise InputError(Problem(str(settings_path()), f"can't be moved aside: {error.strerror}.")) from error


def store_settings(settings: Settings) -> None:
    values = {"format": SETTINGS_FORMAT} | asdict(settings)
    make_folder(settings_path().parent)
    write_bytes(
        settings_path(),
        "".join(f"{key} = {written(value)}\n" for key, value in values.items()).encode(errors="replace"),
    )
