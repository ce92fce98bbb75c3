"""What the buttons of the pack's panel do."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from game.base.folders import own_packs_folder
from game.base.lines import Line, Tone
from game.base.problems import Problem
from game.content.moving import nearest_known_pack
from game.content.packs.pack import Pack
from game.editor.creating import manifest_edits, pack_files
from game.editor.creating.browser import choose_file
from game.editor.creating.names import free_pack_name
from game.editor.creating.new_dialog import new_level
from game.editor.packs.details import ask_for_details, ask_for_name
from game.editor.packs.handover import Handover
from game.editor.packs.listing import Listing
from game.editor.packs.panels import Asked, Scrolls, draw_pack
from game.editor.part import Part, Request
from game.editor.state import EditorState

Result = TypeVar("Result")

_ACTION = "pack"


class PackPart(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._handover = Handover(state)
        self._scrolls = Scrolls()
        self._listing = Listing(None)

    @property
    def _is_open(self) -> bool:
        return self._state.docked == _ACTION

    @property
    def busy(self) -> bool:
        return self._handover.busy

    def act(self, request: Request) -> bool:
        if request in (_ACTION, "back") and self._is_open:
            self._state.docked = ""
        elif request == _ACTION:
            self._state.docked = _ACTION
            self._listing = Listing(self._state.file.path)
            self._scrolls.reveal = self._listing.open_place
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        path = self._state.file.path
        if self._is_open and (self._listing.watcher.changed(seconds) or self._listing.path != path):
            self._listing = Listing(path)
        self._handover.update()

    def draw_panels(self) -> None:
        if not self._is_open:
            return
        state, pack = self._state, self._listing.pack
        if asked := draw_pack(state.shell.gui, self._listing.shown(state.level.name, self._handover), self._scrolls):
            if asked.what == "Close":
                state.docked = ""
            elif pack:
                self._do(pack, asked)
            else:
                self._make_pack()

    def _do(self, pack: Pack, asked: Asked) -> None:
        state, handover = self._state, self._handover
        match asked.what:
            case "Edit" if asked.place != self._listing.open_place:
                self._edit(pack.levels[asked.place])
            case "Move up" | "Move down":
                step = -1 if asked.what == "Move up" else 1
                self._change(manifest_edits.move_level, pack, pack.levels[asked.place], step)
                self._scrolls.reveal = asked.place + step
            case "Take off":
                self._change(manifest_edits.unlist_level, pack, level := pack.levels[asked.place])
                state.tell(Line(f"{level.name} is off the list. It is still in the pack's folder, for Add a file."))
            case "New level":
                new_level(state.shell, state.navigator, pack.root)
            case "Add a file":
                choose_file(state.shell, "Add a file", pack.root, partial(self._add, pack), packs=False)
            case "Add the open level" if state.file.path:
                self._add(pack, state.file.path.absolute())
            case "Rename":
                ask_for_details(state.shell, pack, partial(self._change, manifest_edits.set_keys, pack))
            case "Check" | "Zip":
                handover.check(pack, and_zip=asked.what == "Zip")
            case "Play the zip":
                handover.play()
            case "Install":
                handover.install()
            case "Finding":
                self._go_to(pack, handover.findings[asked.place])
            case "Make an editable copy":
                self._copy(pack)
            case "Edit your own" if own := self._listing.original:
                stem = state.file.path.stem if state.file.path else ""
                self._edit(next((level for level in own.levels if level.stem == stem), own.levels[0]))

    def _change(self, write: Callable[..., Result], *arguments: object) -> Result:
        try:
            return write(*arguments)
        finally:
            self._handover.forget()
            self._listing = Listing(self._state.file.path)

    def _edit(self, level: Path) -> None:
        self._state.navigator.edit_made(lambda: level, _ACTION)

    def _go_to(self, pack: Pack, finding: Problem) -> None:
        place = self._listing.place_of(finding)
        self._state.tell(Line(str(finding), Tone.WARNING))
        if place is not None and place != self._listing.open_place:
            self._edit(pack.levels[place])
        elif place is not None and finding.tile:
            self._state.look_at(finding.tile)

    def _add(self, pack: Pack, source: Path) -> None:
        if (listed := self._change(pack_files.add_file, pack, source)) != source:
            self._state.tell(Line(f"Copied it into the pack, as {listed.name}."))
        self._state.shell.screens.close_menus()
        self._scrolls.reveal = len(pack.levels)

    def _make_pack(self) -> None:
        state = self._state
        base = nearest_known_pack(state.level)

        def make(name: str) -> None:
            self._change(pack_files.pack_of_level, own_packs_folder(), name, base, state.file)
            state.tell(Line(f"You are now editing the pack's copy, {state.file.path}"))

        ask_for_name(state.shell, "Make a pack", free_pack_name(state.level.name, base), base, make)

    def _copy(self, pack: Pack) -> None:
        state = self._state
        base = pack if pack.manifest.built_in else pack.base or pack

        def make(name: str) -> None:
            path = self._change(pack_files.copy_pack, own_packs_folder(), name, pack, state.file)
            if path == state.file.path:
                state.tell(Line(f"You are now editing the copy, {path}"))
            else:
                self._edit(path)

        name = free_pack_name(f"My {pack.name}" if pack.manifest.built_in else pack.name, base)
        ask_for_name(state.shell, "Editable copy", name, base, make)
