"""From a pack to its zip: checking it, zipping it, and playing or installing the result."""

import os
from functools import partial
from pathlib import Path

from game.base.lines import Line, Tone, counted
from game.base.problems import Problem
from game.base.reading import is_file, read_bytes
from game.base.writing import write_bytes
from game.content.packs.contents import MANIFEST
from game.content.packs.finding import pack_at
from game.content.packs.pack import Pack
from game.editor import file_menus
from game.editor.creating.names import free_path
from game.editor.packs.jobs import Outcome, checked, installed
from game.editor.state import EditorState
from game.shell.background import Job
from game.ui.menu import Choice


class Handover:
    def __init__(self, state: EditorState) -> None:
        self.lines: list[Line] = []  # what is under way, or how it went
        self.findings: tuple[Problem, ...] = ()
        self.zip: Path | None = None  # that was last written
        self._state = state
        self._checking: tuple[Pack, Job[Outcome]] | None = None
        self._installing: Job[tuple[str, Path | None]] | None = None
        self._zipped_revision: object = None
        self._written: Path | None = None  # from here, and so replaced without a question

    @property
    def busy(self) -> bool:
        return bool(self._checking or self._installing)

    def forget(self) -> None:
        """The pack has changed, so what was found or zipped is no longer it."""
        if not self.busy:
            self.lines, self.findings, self.zip = [], (), None

    def check(self, pack: Pack, and_zip: bool) -> None:
        shell, level = self._state.shell, self._state.file
        verb = "zip" if and_zip else "check"

        def begin() -> None:
            shell.screens.close_menus()
            self.lines, self.findings, self.zip = [Line("Zipping…" if and_zip else "Checking…")], (), None
            self._checking = pack, shell.background.start(checked, pack.root / MANIFEST, and_zip)

        if level.unsaved and level.own_path:
            saving = Choice(f"Save and {verb}", partial(file_menus.save, shell, level, begin), primary=True)
            file_menus.ask(shell, "Unsaved work", file_menus.UNSAVED, saving, Choice("Leave them out", begin))
        else:
            begin()

    def play(self) -> None:
        assert self.zip
        if pack := pack_at(self.zip):
            self._state.navigator.open(pack.levels[0])
        else:
            self._state.tell(Line(f"{self.zip} is no longer there.", Tone.BAD))

    def install(self) -> None:
        self._installing = self._state.shell.background.start(installed, self.zip)

    def update(self) -> None:
        """Raises `InputError` if a job has failed."""
        if self.zip and self._state.revision is not self._zipped_revision:
            self.forget()
        if self._checking and self._checking[1].done:
            (pack, job), self._checking, self.lines = self._checking, None, []
            self._take(pack, job.result())
        if self._installing and self._installing.done:
            done, self._installing = self._installing, None
            name, kept = done.result()
            self._state.tell(Line(f"Installed {name}. It is under Levels.", Tone.GOOD))
            if kept:
                self._state.tell(Line(f"The version that it replaces is kept as {kept}"))

    def _take(self, pack: Pack, outcome: Outcome) -> None:
        self.findings = outcome.findings
        warnings = len(outcome.findings) - outcome.errors
        if outcome.errors:
            summary = f"{counted(outcome.errors, 'error')} to mend before it can be zipped."
            self.lines = [Line(summary, Tone.WARNING)]
        else:
            summary = f"No errors in {counted(len(pack.levels), 'level')}"
            self.lines = [
                Line(f"{summary}, and {counted(warnings, 'warning')}." if warnings else f"{summary}.", Tone.GOOD)
            ]
        if outcome.zipped:
            self._place_zip(pack, outcome.zipped)
        elif self._state.docked != "pack":
            self._state.tell(Line(f"{pack.name}: {self.lines[0].text}", self.lines[0].tone))

    def _place_zip(self, pack: Pack, data: bytes) -> None:
        shell = self._state.shell
        root = pack.root.resolve()
        path = self._written if self._written and self._written.parent == root.parent else None
        path = path or root.parent / f"{root.name}.zip"

        def write(to: Path) -> None:
            shell.screens.close_menu()
            shell.notices.attempt(partial(self._write, pack, to, data))

        if path == self._written or not os.path.lexists(path) or (is_file(path) and read_bytes(path) == data):
            self._write(pack, path, data)
        else:
            both = Choice("Keep both", partial(write, free_path(root.parent, root.name, ".zip")), primary=True)
            replace = Choice("Replace", partial(write, path), irreversible=True)
            file_menus.ask(shell, "Replace it?", f"{path} already exists.", replace, both)

    def _write(self, pack: Pack, path: Path, data: bytes) -> None:
        write_bytes(path, data)
        self.zip = self._written = path
        self._zipped_revision = self._state.revision
        self.lines.append(Line(f"Wrote {path}"))
        for base in pack.chain[:-1]:
            if not base.manifest.built_in:
                self.lines.append(Line(f"A friend needs its base too: {base.path}", Tone.WARNING))
        if self._state.docked != "pack":
            self._state.tell(self.lines[1])
