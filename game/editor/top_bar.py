"""The bar along the top of the editor, with the file's name and the commands."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import pygame

from game.base.lines import Line, Tone
from game.editor.dock import TOP_BAR
from game.editor.open_level import read_only_because
from game.editor.state import EditorState
from game.ui import theme
from game.ui.gui import Gui

_GAP = 3
_PARTING = 10
_SIGN_WIDTH = 30
_LEAST_NAME = 70


class _Command(NamedTuple):
    action: str
    name: str
    about: str
    key: str = ""
    sign: str = ""  # a glyph, shown for the name


_FILE = (
    (_Command("leave", "Leave", "Back to the title screen. It asks about unsaved work."),),
    (
        _Command("new", "New", "Start another level.", "Ctrl+N", "new"),
        _Command("open", "Open", "Edit another level or a pack.", "Ctrl+O", "open"),
        _Command("save", "Save", "Only what you changed is rewritten.", "Ctrl+S", "save"),
        _Command("save_as", "Save as", "Under another name.", sign="save_as"),
        _Command("pack", "Pack", "The order of the pack's levels, and its zip."),
    ),
    (
        _Command("undo", "Undo", "One gesture at a time.", "Ctrl+Z", "undo"),
        _Command("redo", "Redo", "What was last undone.", "Ctrl+Y", "redo"),
    ),
)
_LEVEL = (
    (
        _Command("level", "Level", "Its name, landscape, stock, briefing and ending."),
        _Command("raids", "Raids", "Who comes each night, and from where."),
        _Command("goals", "Goals", "What the player must do."),
        _Command("hints", "Hints", "Advice for the player, and when it shows."),
        _Command("triggers", "Triggers", "What happens when something comes true."),
        _Command("rules", "Rules", "Where this level differs from its pack."),
        _Command("resize", "Resize", "Add or cut land on any side."),
    ),
    (
        _Command("overlays", "Overlays", "Show heights, routes, sight and more on the map."),
        _Command("playtest", "Playtest", "Let the bot measure how hard it is."),
    ),
    (
        _Command("help", "Controls", "All the editor's keys.", "help", "help"),
        _Command("editor", "Play", "Try the level. The same key comes back here.", "editor"),
    ),
)


def draw_top_bar(state: EditorState) -> str:
    """Returns the action that was asked for, if any."""
    gui = state.shell.gui
    place = pygame.Rect(*gui.inside.topleft, gui.inside.width, gui.px(TOP_BAR - 5))
    gui.panel(place)
    row = place.inflate(-gui.px(12), -gui.px(10))
    groups = (*_FILE, *_LEVEL)
    widths = {command: _width(gui, command) for group in groups for command in group}
    gaps = gui.px(_GAP) * (len(widths) - len(groups)) + gui.px(_PARTING) * len(groups)
    squeeze = min((row.width - gaps - gui.px(_LEAST_NAME)) / sum(widths.values()), 1)
    widths = {command: int(width * squeeze) for command, width in widths.items()}
    asked = ""
    x = row.left
    for group in groups:
        if group is _LEVEL[0]:
            room = pygame.Rect(x, row.top, row.width - gaps - sum(widths.values()), row.height)
            _draw_name(state, room)
            x = room.right + gui.px(_PARTING)
        for command in group:
            cell = pygame.Rect(x, row.top, widths[command], row.height)
            asked = command.action if _draw_command(state, command, cell) else asked
            x = cell.right + gui.px(_GAP)
        x += gui.px(_PARTING) - gui.px(_GAP)
    return asked


def tip(title: str, key: str, *about: str) -> Sequence[Line]:
    return [Line(f"{title} ({key})" if key else title), *(Line(text, Tone.QUIET) for text in about if text)]


def _width(gui: Gui, command: _Command) -> int:
    if command.sign:
        return gui.px(_SIGN_WIDTH)
    return gui.words(command.name, bold=True).width + gui.px(40 if command.action == "editor" else 13)


def _draw_command(state: EditorState, command: _Command, cell: pygame.Rect) -> bool:
    history = state.file.history
    key = state.shell.controls.key_name(command.key) if command.key == command.action else command.key
    testing = command.action == "playtest" and state.navigator.playtester.progress
    return state.shell.gui.button(
        command.name,
        cell,
        "Testing…" if testing else None,
        selected=state.docked == command.action,
        enabled={"undo": history.can_undo, "redo": history.can_redo}.get(command.action, True),
        primary=command.action == "editor",
        tip=tip(command.name, key, command.about),
        sign=command.sign,
    )


@lru_cache(maxsize=1)
def _is_copied(path: Path | None) -> bool:
    """When it is saved."""
    return bool(path and read_only_because(path))


def _draw_name(state: EditorState, room: pygame.Rect) -> None:
    gui = state.shell.gui
    file = state.file
    name = file.path.name if file.path else state.level.name or "New level"
    states = {"unsaved": file.unsaved, "changed outside": file.out_of_date, "read-only": _is_copied(file.path)}
    warning = ", ".join(text for text, holds in states.items() if holds)
    gui.plate(room, theme.WELL_SKIN)
    gui.explain(room, tip(name, warning, str(file.path or "Not saved yet.")))
    inner = room.inflate(-gui.px(16), 0)
    note = gui.write(warning, Tone.WARNING, 12, most=inner.width * 3 // 5, midright=inner.midright)
    gui.write(name, bold=True, most=max(inner.width - note.width - gui.px(6), 1), midleft=inner.midleft)
