"""The open level's pack as it is on disk, and what its panel shows of it."""

from collections import Counter
from contextlib import suppress
from pathlib import Path

from game.base.lines import Line, Tone, capitalised
from game.base.problems import InputError, Problem
from game.base.watching import FileWatcher
from game.content.packs.contents import MANIFEST
from game.content.packs.finding import own_packs, pack_around, place_in
from game.content.packs.manifest import DEEPEST_LEVEL
from game.content.packs.pack import Pack
from game.editor.open_level import read_only_because
from game.editor.packs.handover import Handover
from game.editor.packs.panels import Button, FindingRow, LevelRow, Shown
from game.shell.cards.levels import described
from game.ui.choices import LazyList

_LOOSE = "This level is in no pack. A pack puts levels in order, and a friend gets it as one zip."


class Listing:
    """Read afresh whenever its `watcher` reports a change."""

    def __init__(self, path: Path | None) -> None:
        self.path = path  # of the open level
        self.pack: Pack | None = None
        self._mistake = ""  # that keeps the pack from being read
        try:
            self.pack = pack_around(path.absolute()) if path else None
        except InputError as error:
            self._mistake = str(error.problems[0])
        self.open_place = place_in(self.pack, path) if self.pack and path else None
        self._read_only = read_only_because(path) if path else None
        own = (pack for pack in own_packs() if isinstance(pack, Pack)) if self._read_only else ()
        self.original = next((pack for pack in own if self.pack and pack.id == self.pack.id), None)
        self._names: dict[int, str] = {}
        self._placed: dict[str, int | None] = {}
        folders = path.absolute().parents[: DEEPEST_LEVEL + 1] if path else ()
        watched = [*(folder / MANIFEST for folder in folders), *(self.pack.levels if self.pack else ())]
        self.watcher = FileWatcher(watched.copy)

    def place_of(self, finding: Problem) -> int | None:
        """That of its level."""
        if finding.file not in self._placed:
            self._placed[finding.file] = place_in(self.pack, Path(finding.file)) if self.pack else None
        return self._placed[finding.file]

    def shown(self, open_name: str, handover: Handover) -> Shown:
        if self._mistake:
            return Shown("Pack", [Line("It can't be read until this is mended:"), Line(self._mistake, Tone.WARNING)])
        if (pack := self.pack) is None:
            make = Button("Make a pack of it", "It is saved as the new pack's first level.", primary=True)
            return Shown("Pack", [Line(_LOOSE)], buttons=[[make]])
        if self.open_place is not None:
            self._names[self.open_place] = open_name
        findings = handover.findings
        errors = Counter(self.place_of(finding) for finding in findings if finding.severity == "error")

        def level(place: int) -> LevelRow:
            return LevelRow(self._name(pack, place), pack.levels[place].name, place == self.open_place, errors[place])

        about = "Its levels, in the order they are played."
        return Shown(
            pack.name,
            [Line(f"It is {self._read_only}, so it can't be changed." if self._read_only else about, Tone.QUIET)],
            LazyList(len(pack.levels), level),
            not self._read_only,
            self._buttons(handover),
            handover.lines,
            LazyList(len(findings), lambda number: self._finding(pack, findings[number])),
            [
                Button("Play the zip", "As a friend would get it.", primary=True),
                Button("Install", "Put the zip among this computer's installed packs.", enabled=not handover.busy),
            ]
            * bool(handover.zip),
        )

    def _buttons(self, handover: Handover) -> list[list[Button]]:
        check = Button("Check", "Look for mistakes in all its levels, rules and art.", enabled=not handover.busy)
        if self._read_only:
            copy = Button("Make an editable copy", "With all its files, among your packs.", not self.original)
            back = Button("Edit your own", "The pack of this name among yours.", primary=True)
            return [[back, check] if self.original else [check], [copy]]
        unlisted = [[Button("Add the open level", "It is in the pack's folder, but not in its order.")]]
        return [
            *(unlisted if self.open_place is None else ()),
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

    def _name(self, pack: Pack, place: int) -> str:
        if place not in self._names:
            self._names[place] = pack.levels[place].name
            with suppress(InputError):
                self._names[place] = described(pack.levels[place]).name
        return self._names[place]

    def _finding(self, pack: Pack, finding: Problem) -> FindingRow:
        place = self.place_of(finding)
        where = Path(finding.file).name if place is None else self._name(pack, place)
        where += f", line {finding.line}" if finding.line else ""
        return FindingRow(where, capitalised(finding.message), finding.severity == "error")
