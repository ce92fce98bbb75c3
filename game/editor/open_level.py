"""The level that is open: its draft, its file, and the copy that survives a crash."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.base.folders import data_folder, user_folder
from game.base.problems import InputError
from game.base.reading import encode_like, is_file, read_bytes
from game.base.watching import FileWatcher
from game.base.writing import make_folder, write_bytes
from game.base.zips import zip_holding
from game.content.draft import Draft
from game.content.level import Level
from game.content.level_text import level_text
from game.content.map_art_source import art_map_files
from game.content.moving import art_name_at, art_to_carry, keys_to_carry
from game.content.opening import open_draft
from game.content.packs.contents import lies_within
from game.content.packs.finding import pack_around, pack_with_id
from game.content.packs.pack import built_in_pack
from game.content.rules import PackOrigin, Rules
from game.content.tiled.importing import is_tiled
from game.content.toml.document import Document
from game.design.art_copying import copy_art_beside
from game.editor.document.history import History
from game.editor.recovery import AbandonedCopy, OwnCopy, abandoned_copies, digest, origin_of
from game.editor.toml_data import find, laid_under, same
from game.editor.toml_edits import text_with_keys
from game.editor.watched_files import installed_manifests, rule_files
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
        self._rule_files = list(rule_files(draft.rules.origin, path))  # kept, since a broken pack can't name them
        self._broken_files: list[Path] = []
        self.watcher = FileWatcher(self._watched)

    def _watched(self) -> list[Path]:
        own = [*filter(None, [self.path]), *(self.draft.imported.files if self.draft.imported else ())]
        return [*own, *self._rule_files, *self._broken_files, *installed_manifests()]

    @classmethod
    def open(cls, path: Path) -> "OpenLevel":
        """Raises `InputError` if it has no land to show."""
        level = cls.being_played(path)
        assert level.history.reading
        return level

    @classmethod
    def being_played(cls, path: Path) -> "OpenLevel":
        """It isn't read for the editor until that opens."""
        data = read_bytes(path)
        return cls(open_draft(path), path, data)

    @classmethod
    def of_level(cls, level: Level) -> "OpenLevel":
        """One out of a save. Its text holds whatever of its rules no pack has any longer."""
        data = level.source | keys_to_carry(level, None) | ({"art": level.art} if level.art else {})
        draft = Draft(level_text(level.terrain, data), _unsaved_rules(data.get("pack"), level.rules.origin))
        return cls(draft, None, b"")

    @property
    def draft(self) -> Draft:
        return self.history.draft

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self._saved_text

    @property
    def own_path(self) -> Path | None:
        """Where Save writes. Read-only levels and Tiled maps have none, since they are saved as a copy."""
        return None if self.path is None or read_only_because(self.path) or is_tiled(self.path) else self.path

    @property
    def suggested_path(self) -> Path:
        return self.own_path or user_folder("levels") / f"my-{file_stem(self.draft.stem)}.toml"

    @property
    def changed_outside(self) -> bool:
        return self.path is not None and self.path.exists() and read_bytes(self.path) != self._on_disk

    def save(self, path: Path) -> None:
        """In another place, the text is given what it needs to have the same rules and art there."""
        moving = path != self.own_path
        keys = _keys_at(self.history, path) if moving else {}
        text = text_with_keys(self.draft.text, keys)
        data = encode_like(text, b"" if self.draft.imported else self._on_disk)
        if path.parent == user_folder("levels"):
            make_folder(path.parent)
        write_bytes(path, data)
        if moving:
            self.history.take(open_draft(path))
            self.history.keep_keys(keys)
            self._rule_files = list(rule_files(self.draft.rules.origin, path))
        self.drop_recovery()
        self.path = path
        self.out_of_date = False
        self._on_disk = data
        self._saved_text = self.draft.text
        self.watcher.overlook(path)

    def reload(self) -> bool:
        """Take up changed rules and a changed file. False if unsaved work keeps the file out.

        A broken file raises `InputError`, and changes nothing.
        """
        try:
            if self.path:
                self._reload_file(self.path)
            else:
                self._take(rules=_unsaved_rules(self._pack_key, self.draft.rules.origin))
        except InputError as error:
            # It may be of a pack that is only now named. Its folder shows when a missing file arrives.
            files = {Path(problem.file) for problem in error.problems}
            self._broken_files = [*files, *(file.parent for file in files)]
            raise
        self._broken_files = []
        self._rule_files = list(rule_files(self.draft.rules.origin, self.path))
        return not self.out_of_date

    def _reload_file(self, path: Path) -> None:
        data = read_bytes(path)
        fresh = open_draft(path)
        pack_key = (
            self._pack_key if fresh.text == self.draft.text else _pack_key(Document.parse(fresh.file, fresh.text).data)
        )
        same_pack = same(pack_key, self._pack_key)
        self.out_of_date = fresh.text != self._saved_text and self.unsaved
        if self.out_of_date:
            self._take(rules=fresh.rules if same_pack else self.draft.rules)
            return
        if fresh.text == self._saved_text:
            self._take(fresh.rules, fresh)
        else:
            self.history.commit(fresh)
            self.history.keep_keys({} if same_pack else {"pack": pack_key})
            self._saved_text = fresh.text
            self.drop_recovery()
        self._on_disk = data

    def _take(self, rules: Rules, fresh: Draft | None = None) -> None:
        """The same text, with these rules and with the warnings and files of a `fresh` import."""
        old = self.draft
        imported = (fresh or old).imported
        place = (fresh or old).place
        if (rules.source, rules.landscapes, rules.origin, imported, place) != (
            old.rules.source,
            old.rules.landscapes,
            old.rules.origin,
            old.imported,
            old.place,
        ):
            self.history.take(replace(old, rules=rules, imported=imported, place=place))

    @property
    def _pack_key(self) -> Any:
        return _pack_key(self.history.reading.text.data)

    @property
    def _origin(self) -> str:
        return origin_of(self.path) if self.path else self._saved_text

    @property
    def file_time(self) -> float:
        return modified(self.path) if self.path else 0.0

    def keep_recovery(self) -> Callable[[], None]:
        """Call it after every change, and then what it returns, which writes and may run on another thread."""
        if not self.unsaved:
            self.drop_recovery()
            return lambda: None
        self._recovery = self._recovery or OwnCopy(self.draft.stem, self._origin, self._saved_text)
        self._recovery.text = self.draft.text
        return self._recovery.write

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
        assert History(draft).reading  # raises if the copy is broken, before anything has changed
        kept = self._keep_as_level(self._saved_text, "file") if self.changed_since(copy) else None
        self.history.commit(draft)
        self.keep_recovery()()
        copy.delete()
        return kept

    def set_aside(self, copy: AbandonedCopy) -> Path:
        kept = self._keep_as_level(copy.text, "unsaved")
        copy.delete()
        return kept

    def _keep_as_level(self, text: str, what: str) -> Path:
        path = user_folder("levels") / f"{file_stem(self.draft.stem)}-{what}-{unique_stamp()}.toml"
        with suppress(InputError):  # one that can't be read is kept as it is
            text = text_with_keys(text, _keys_at(History(replace(self.draft, text=text)), path))
        make_folder(path.parent)
        write_bytes(path, text.encode())
        return path


def read_only_because(path: Path) -> str | None:
    """Where it is, if nothing may be written there."""
    if zip_holding(path):
        return "in a zip"
    if lies_within(path, user_folder("packs")):
        return "among the installed packs"
    return "among the game's own levels" if lies_within(path, data_folder("levels")) else None


def _pack_key(data: dict[str, Any]) -> Any:
    return find(data, ("pack",))[1]


def _unsaved_rules(pack_key: Any, origin: PackOrigin) -> Rules:
    """Those under a text that has no file. They keep the origin, so that its art is shown."""
    pack = pack_with_id(str(pack_key)) if pack_key else None
    return replace((pack or built_in_pack()).rules, origin=origin)


def _keys_at(history: History, path: Path) -> dict[str, Any]:
    """Art that lies outside the pack there is copied in."""
    draft, level = history.draft, history.reading.level
    keys = keys_to_carry(level, path)
    own = find(history.reading.text.data, ("rules",))[1]
    if "rules" in keys and own is not None and level.rules.source is draft.rules.source:
        keys["rules"] = laid_under(own, keys["rules"])  # a mistake has put its own aside, and they must not be lost
    if art := art_to_carry(draft) if draft.imported else art_map_files(level):
        keys["art"] = art_name_at(art.map, path)
        if not keys["art"] and is_file(art.map) and (pack := pack_around(path)):
            keys["art"] = copy_art_beside(art, path, pack.manifest.contents)
    return keys
