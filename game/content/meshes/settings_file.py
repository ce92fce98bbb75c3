"""Reading the TOML file that adjusts an imported model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from game.base.problems import nearest, quoted
from game.content.meshes.clips import ACTIONS
from game.content.meshes.hiding import matches
from game.content.meshes.solid_file import read_placing
from game.content.meshes.source import SourceModel
from game.content.toml.document import Document
from game.content.toml.table import Table

_MOST_PATTERNS = 200
_MOST_LISTED = 12


@dataclass(frozen=True)
class Settings:
    scale: float = 1.0
    lift: float = 0.0  # tiles
    turn: float | None = None  # degrees, anticlockwise from above
    hide: tuple[str, ...] = ()
    show: tuple[str, ...] = ()
    clips: Mapping[str, str] = field(default_factory=dict)
    placing: Mapping[str, Any] = field(default_factory=dict)  # the fields of `Model` that are given


def file_named_in(document: Document) -> str:
    name = Table(document).text("file", "")
    document.raise_problems()
    return name


def read_settings(document: Document, source: SourceModel) -> Settings:
    table = Table(document)
    table.text("file", "")
    nodes = list(dict.fromkeys(name for piece in source.pieces for name in piece.names))
    settings = Settings(
        scale=table.number("scale", 1, low=0.05, high=20),
        lift=table.number("lift", 0, low=-8, high=8),
        turn=table.number("turn", low=-360, high=360) if "turn" in table else None,
        hide=_patterns(table, "hide", nodes),
        show=_patterns(table, "show", nodes),
        clips=_clips(table.table("clips"), list(source.clips)),
        placing=read_placing(table),
    )
    if not settings.show and all(any(matches(p, piece.names) for p in settings.hide) for piece in source.pieces):
        table.report("hide", "this hides the whole model. Hide less.")
    table.finish()
    document.raise_problems()
    return settings


def _patterns(table: Table, key: str, nodes: list[str]) -> tuple[str, ...]:
    patterns = table.texts(key, _MOST_PATTERNS)
    for pattern in patterns:
        if not matches(pattern, nodes):
            table.report(key, f"the model has no node {quoted(pattern)}. {_advice(pattern, nodes)}")
    return patterns


def _clips(table: Table, known: list[str]) -> dict[str, str]:
    clips = {}
    for action in ACTIONS:
        if action in table:
            written = table.text(action).strip()
            clips[action] = clip_called(written, known)
            if written and not clips[action]:
                table.report(action, no_such_clip(written, known))
    table.finish()
    return clips


def clip_called(written: str, known: list[str]) -> str:
    """In any case, and with or without its armature's name. Empty if there is none."""
    alike = (name for name in known if written.lower() in (name.lower(), name.lower().rpartition("|")[2]))
    return written if written in known else next(alike, "")


def no_such_clip(written: str, known: list[str]) -> str:
    return f"the model has no clip {quoted(written)}. {_advice(written, known)}"


def _advice(written: str, known: list[str]) -> str:
    spelling = {name.lower(): name for name in reversed(known)}
    if close := nearest(written, spelling):
        return f'Did you mean "{spelling[close]}"?'
    more = ", and more that `tilehold model` lists" if len(known) > _MOST_LISTED else ""
    return f"It has: {', '.join(known[:_MOST_LISTED])}{more}." if known else "It has none."
