"""The level that is open: its draft, its file, and the copy that survives a crash."""

from dataclasses import replace
from pathlib import Path

from game.base.folders import data_folder, user_folder
from game.base.reading import encode_like, read_bytes
from game.base.watching import FileWatcher
from game.base.writing import make_folder, write_bytes
from game.content.draft import Draft
from game.content.level import Level
from game.content.level_text import level_text
from game.content.opening import open_draft
from game.content.packs.pack import classic_rules
from game.content.tiled.importing import is_tiled
from game.editor.history import History
from game.editor.recovery import AbandonedCopy, OwnCopy, abandoned_copies, digest
from game.record.slots import file_stem, modified, unique_stamp


class OpenLevel:
    def __init__(self, draft: Draft, path: Path | None, on_disk: bytes) -> None:
        self.history = History(draft)
        self.path = path  # None until it is first saved, for a level taken out of a save
        self.out_of_date = False  # unsaved work has kept a change to its files out
        self._on_disk = on_disk
        self._saved_text = draft.text
        self._recovery: OwnCopy | None = None
        self._looked_for_copies = False
        self.watcher = FileWatcher(self._watched)

    def _watched(self) -> list[Path]:
        imported = self.draft.imported
        return [*filter(None, [self.path]), data_folder("assets") / "rules.toml", *(imported.files if imported else ())]

    @classmethod
    def open(cls, path: Path) -> "OpenLevel":
        data = read_bytes(path)
        draft = open_draft(path)
        assert draft.level
        return cls(draft, path, data)

    @classmethod
    def of_level(cls, level: Level) -> "OpenLevel":
        rules = classic_rules()
        data = level.source | ({} if level.rules.source == rules.source else {"rules": level.rules.source})
        return cls(Draft(level_text(level.terrain, data), rules), None, b"")

    @property
    def draft(self) -> Draft:
        return self.history.draft

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self._saved_text

    @property
    def own_path(self) -> Path | None:
        """Where Save writes. Shipped levels and Tiled maps have none, since they are saved as a copy."""
        return None if self.path is None or is_shipped(self.path) or is_tiled(self.path) else self.path

    @property
    def suggested_path(self) -> Path:
        return self.own_path or user_folder("levels") / f"my-{file_stem(self.draft.stem)}.toml"

    @property
    def changed_outside(self) -> bool:
        return self.path is not None and self.path.exists() and read_bytes(self.path) != self._on_disk

    def save(self, path: Path) -> None:
        data = encode_like(self.draft.text, b"" if self.draft.imported else self._on_disk)
        if path.parent == user_folder("levels"):
            make_folder(path.parent)
        write_bytes(path, data)
        self.drop_recovery()
        self.path = path
        self.out_of_date = False
        self._on_disk = data
        self._saved_text = self.draft.text
        self.history.draft = replace(self.draft, file=str(path), imported=None)

    def reload(self) -> bool:
        """Take up changed rules and a changed file. False if unsaved work keeps the file out."""
        rules = classic_rules()
        if rules.source != self.draft.rules.source:
            self.history.draft = replace(self.draft, rules=rules)
        if self.path is None:
            return True
        data = read_bytes(self.path)
        fresh = open_draft(self.path)
        self.out_of_date = fresh.text != self._saved_text and self.unsaved
        if self.out_of_date:
            return False
        if fresh.text != self._saved_text:
            self.history.commit(fresh)
        else:
            if fresh.imported != self.draft.imported:  # the same land, with other warnings or files
                self.history.draft = replace(self.draft, imported=fresh.imported)
            if self.unsaved:
                self._on_disk = data
                return True
        self.drop_recovery()
        self._on_disk = data
        self._saved_text = self.draft.text
        return True

    @property
    def _origin(self) -> str:
        return str(self.path.resolve()) if self.path else self._saved_text

    @property
    def file_time(self) -> float:
        return modified(self.path) if self.path else 0.0

    def keep_recovery(self) -> None:
        """Call after every change."""
        if self.unsaved:
            self._recovery = self._recovery or OwnCopy(self.draft.stem, self._origin, self._saved_text)
            self._recovery.write(self.draft.text)
        else:
            self.drop_recovery()

    def drop_recovery(self) -> None:
        if self._recovery:
            self._recovery.delete()
        self._recovery = None

    def close(self) -> None:
        """Work that was neither saved nor discarded is left for the next editor."""
        if self._recovery:
            self._recovery.abandon()
        self._recovery = None

    def recovered(self) -> list[AbandonedCopy]:
        """Unsaved work that other editors left behind, newest first. Only the first call finds any."""
        copies = [] if self._looked_for_copies else abandoned_copies(self._origin)
        self._looked_for_copies = True
        for copy in copies:
            if copy.text == self._saved_text:
                copy.delete()
        return [copy for copy in copies if copy.text != self._saved_text]

    def changed_since(self, copy: AbandonedCopy) -> bool:
        """Whether the file may hold work that the copy lacks."""
        return copy.base != digest(self._saved_text) if copy.base else self.file_time >= copy.written

    def recover(self, copy: AbandonedCopy) -> Path | None:
        """Returns where the file's version is kept, if saving would now lose work in it."""
        draft = replace(self.draft, text=copy.text)
        assert draft.level  # raises if the copy is broken, before anything has changed
        kept = self._keep_as_level(self._saved_text, "file") if self.changed_since(copy) else None
        self.history.commit(draft)
        self.keep_recovery()
        copy.delete()
        return kept

    def set_aside(self, copy: AbandonedCopy) -> Path:
        kept = self._keep_as_level(copy.text, "unsaved")
        copy.delete()
        return kept

    def _keep_as_level(self, text: str, what: str) -> Path:
        path = user_folder("levels") / f"{file_stem(self.draft.stem)}-{what}-{unique_stamp()}.toml"
        make_folder(path.parent)
        write_bytes(path, text.encode())
        return path


def is_shipped(path: Path) -> bool:
    return path.resolve().is_relative_to(data_folder("levels").resolve())
