"""What the pack's panel shows, and what its buttons do."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.base.folders import own_packs_folder
from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError
from game.base.watching import FileWatcher
from game.content.moving import nearest_known_pack
from game.content.packs.contents import MANIFEST
from game.content.packs.finding import place_in
from game.content.packs.manifest import DEEPEST_LEVEL
from game.content.packs.pack import Pack
from game.editor.creating import manifest_edits, pack_files
from game.editor.creating.browser import choose_file
from game.editor.creating.names import free_pack_name
from game.editor.creating.new_dialog import new_level
from game.editor.open_level import read_only_because
from game.editor.packs.details import ask_for_details, ask_for_name
from game.editor.packs.handover import Handover
from game.editor.packs.jobs import level_with
from game.editor.packs.panels import Asked, Button, FindingRow, LevelRow, Scrolled, Shown, draw_pack
from game.editor.part import Part, Request
from game.editor.state import EditorState
from game.shell.cards.levels import described
from game.ui.choices import LazyList

_ACTION = "pack"
_LOOSE = "This level is in no pack. A pack puts levels in order, and a friend gets it as one zip."


class PackPart(Part):
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self._handover = Handover(state)
        self._scrolled = Scrolled()
        self._pack: Pack | None = None
        self._mistake = ""  # that keeps the pack from being read
        self._read_only: str | None = None
        self._open_place: int | None = None
        self._names: dict[Path, str] = {}
        self._findings: tuple[object, list[tuple[Path | None, FindingRow]]] = None, []
        self._read_for: Path | None = None
        self._revision = state.revision
        self._watcher = FileWatcher(self._watched)

    @property
    def _is_open(self) -> bool:
        return self._state.docked == _ACTION

    @property
    def busy(self) -> bool:
        return self._handover.busy

    def handle(self, event: pygame.Event) -> bool:
        position = self._state.shell.controls.position
        if self._is_open and event.type == pygame.MOUSEWHEEL and position:
            for name, place in self._scrolled.places.items():
                if place.collidepoint(position):
                    self._scrolled.first[name] -= event.y
                    return True
        return False

    def act(self, request: Request) -> bool:
        if request in (_ACTION, "back") and self._is_open:
            self._state.docked = ""
        elif request == _ACTION:
            self._state.docked = _ACTION
            self._read()
            self._scrolled.reveal = self._open_place
        else:
            return False
        return True

    def update(self, seconds: float) -> None:
        if self._revision is not self._state.revision:
            self._revision = self._state.revision
            if self._state.file.unsaved and self._handover.zip:
                self._handover.forget()
        if self._is_open and (self._watcher.changed(seconds) or self._read_for != self._state.file.path):
            self._read()
        self._handover.update()

    def _watched(self) -> list[Path]:
        path = self._state.file.path
        folders = path.absolute().parents[: DEEPEST_LEVEL + 1] if path else ()
        return [*(folder / MANIFEST for folder in folders), *(self._pack.levels if self._pack else ())]

    def _read(self) -> None:
        path = self._read_for = self._state.file.path
        self._pack, self._mistake, self._names = None, "", {}
        try:
            self._pack = pack_files.pack_of(self._state.file)
        except InputError as error:
            self._mistake = str(error.problems[0])
        if self._pack and path:
            self._read_only = read_only_because(path)
            self._open_place = place_in(self._pack, path)
        self._watcher = FileWatcher(self._watched)

    def draw_panels(self) -> None:
        if self._is_open and (asked := draw_pack(self._state.shell.gui, self._shown(), self._scrolled)):
            if asked.what == "Close":
                self._state.docked = ""
            elif self._pack:
                self._do(self._pack, asked)
            else:
                self._make_pack()

    def _shown(self) -> Shown:
        pack, handover = self._pack, self._handover
        if self._mistake:
            return Shown("Pack", [Line("It can't be read until this is mended:"), Line(self._mistake, Tone.WARNING)])
        if pack is None:
            make = Button("Make a pack of it", "It is saved as the new pack's first level.", primary=True)
            return Shown("Pack", [Line(_LOOSE)], buttons=[[make]])
        findings = self._placed_findings(pack)
        errors = Counter(level for level, row in findings if row.is_error)
        levels = LazyList(
            len(pack.levels),
            lambda place: LevelRow(
                self._name(pack, place), pack.levels[place].name, place == self._open_place, errors[pack.levels[place]]
            ),
        )
        shown = Shown(pack.name, levels=levels, outcome=handover.lines, findings=[row for _, row in findings])
        check = Button("Check", "Look for mistakes in all its levels, rules and art.", enabled=not handover.busy)
        if self._read_only:
            shown.lines = [Line(f"It is {self._read_only}, so it can't be changed.", Tone.QUIET)]
            shown.buttons = [[Button("Make an editable copy", "With all its files, among your packs.", True)], [check]]
            return shown
        shown.editable = True
        shown.lines = [Line("Its levels, in the order they are played.", Tone.QUIET)]
        shown.buttons = [
            [
                Button("New level", "Make one on any land, as the pack's last."),
                Button("Add a file", "A level or a Tiled map. One from elsewhere is copied in."),
            ],
            [
                Button("Rename", "Its name, its author and what it is about."),
                check,
                Button("Zip", "Check it, and write the one file that a friend needs.", not handover.zip, check.enabled),
            ],
        ]
        if self._open_place is None:
            shown.buttons = [
                [Button("Add the open level", "It is in the pack's folder, but not listed.")],
                *shown.buttons,
            ]
        if handover.zip:
            shown.last_buttons = [
                Button("Play the zip", "As a friend would get it.", primary=True),
                Button("Install", "Put the zip among this computer's installed packs.", enabled=check.enabled),
            ]
        return shown

    def _name(self, pack: Pack, place: int) -> str:
        path = pack.levels[place]
        if place == self._open_place:
            return self._state.level.name
        if path not in self._names:
            self._names[path] = path.name
            with suppress(InputError):
                self._names[path] = described(path).name
        return self._names[path]

    def _placed_findings(self, pack: Pack) -> list[tuple[Path | None, FindingRow]]:
        """Each with its level."""
        findings = self._handover.findings
        if self._findings[0] is not findings:
            placed = []
            for finding in findings:
                level = level_with(pack, finding)
                place = self._name(pack, pack.levels.index(level)) if level else Path(finding.file).name
                place += f", line {finding.line}" if finding.line else ""
                placed.append((level, FindingRow(place, capitalised(finding.message), finding.severity == "error")))
            self._findings = findings, placed
        return self._findings[1]

    def _do(self, pack: Pack, asked: Asked) -> None:
        state, handover = self._state, self._handover
        match asked.what:
            case "Edit":
                self._edit(pack, pack.levels[asked.place])
            case "Move up" | "Move down":
                step = -1 if asked.what == "Move up" else 1
                self._change(partial(manifest_edits.move_level, pack, pack.levels[asked.place], step))
                self._scrolled.reveal = asked.place + step
            case "Take off":
                self._change(partial(manifest_edits.unlist_level, pack, level := pack.levels[asked.place]))
                state.tell(Line(f"{level.name} is off the list. It is still in the pack's folder, for Add a file."))
            case "New level":
                new_level(state.shell, state.navigator, pack.root)
            case "Add a file":
                choose_file(state.shell, "Add a file", pack.root, partial(self._add, pack), packs=False)
            case "Add the open level" if state.file.path:
                self._add(pack, state.file.path.absolute())
            case "Rename":
                ask_for_details(
                    state.shell, pack, lambda keys: self._change(partial(manifest_edits.set_keys, pack, keys))
                )
            case "Check" | "Zip":
                handover.check(pack, and_zip=asked.what == "Zip")
            case "Play the zip":
                handover.play()
            case "Install":
                handover.install()
            case "Finding":
                self._go_to(pack, asked.place)
            case "Make an editable copy":
                self._copy(pack)

    def _change(self, write: Callable[[], object]) -> None:
        try:
            write()
        finally:
            self._handover.forget()
            self._read()

    def _edit(self, pack: Pack, level: Path) -> None:
        if place_in(pack, level) != self._open_place:
            self._state.navigator.edit_made(lambda: level, _ACTION)

    def _go_to(self, pack: Pack, place: int) -> None:
        finding, level = self._handover.findings[place], self._findings[1][place][0]
        if level and place_in(pack, level) != self._open_place:
            self._edit(pack, level)
            return
        if level and finding.tile:
            self._state.look_at(finding.tile)
        self._state.tell(Line(str(finding), Tone.WARNING))

    def _add(self, pack: Pack, source: Path) -> None:
        def add() -> None:
            if (listed := pack_files.add_file(pack, source)) != source:
                self._state.tell(Line(f"Copied it into the pack, as {listed.name}."))

        self._change(add)
        self._state.shell.screens.close_menus()
        self._scrolled.reveal = len(pack.levels)

    def _make_pack(self) -> None:
        state = self._state
        base = nearest_known_pack(state.level)

        def make(name: str) -> None:
            self._change(partial(pack_files.pack_of_level, own_packs_folder(), name, state.file))
            state.tell(Line(f"Saved {state.file.path}"))

        ask_for_name(state.shell, "Make a pack", free_pack_name(state.level.name or "My pack", base), base, make)

    def _copy(self, pack: Pack) -> None:
        state = self._state
        base = pack if pack.manifest.built_in else pack.base or pack

        def make(name: str) -> None:
            path = pack_files.copy_pack(own_packs_folder(), name, pack, state.file)
            if path == state.file.path:
                self._change(partial(state.tell, Line(f"You are now editing the copy, {path}")))
            else:
                state.navigator.edit_made(lambda: path, _ACTION)

        name = free_pack_name(f"My {pack.name}" if pack.manifest.built_in else pack.name, base)
        ask_for_name(state.shell, "Editable copy", name, base, make)
