"""Keeps one game safe on disk: its saves, autosaves and replay."""

from functools import partial
from pathlib import Path

from game.base.lines import Line
from game.record import slots
from game.record.replays import Replay, encode_replay
from game.record.saves import encode_save
from game.record.session import Session
from game.shell.background_writer import BackgroundWriter, PendingFile
from game.shell.notices import Notices
from game.sim.world import DAY, PLAYING


class GameSaver:
    def __init__(self, session: Session, writer: BackgroundWriter, notices: Notices) -> None:
        self._session = session
        self._writer = writer
        self._notices = notices
        self._replay_path = slots.new_replay_path(session.world.level.name)
        self._saved_commands = len(session.log.commands)
        self._own_autosaves: set[Path] = set()  # which needn't be read to learn their level

    def save(self, name: str) -> bool:
        self._writer.finish()
        saved = self._notices.attempt(lambda: slots.store_save(name, self._session.snapshot()))
        if saved:
            self._notices.tell(Line(f"Saved as {slots.file_stem(name)}."))
            self._saved_commands = len(self._session.log.commands)
            self.write_replay()
        return saved

    def at_dawn(self) -> None:
        if self._session.world.outcome == PLAYING:
            self._autosave()
        self.write_replay()

    def write_replay(self) -> None:
        self._writer.add(PendingFile(lambda: self._replay_path, partial(encode_replay, Replay.of(self._session))))

    def leave(self) -> None:
        """Whatever was played since the last save can be continued."""
        self._session = self._session.intact()  # Ctrl+C may come in mid-tick
        world = self._session.world
        self._writer.finish()
        if world.outcome == PLAYING and (len(self._session.log.commands) > self._saved_commands or world.phase != DAY):
            self._autosave()
        self.write_replay()
        self._writer.finish()

    def _autosave(self) -> None:
        commands = len(self._session.log.commands)
        path = Path()

        def free_path() -> Path:
            nonlocal path
            path = slots.autosave_path()
            if path not in self._own_autosaves:
                slots.set_aside(path, str(self._session.world.level.source.get("name", "")))
            return path

        def note_saved() -> None:
            self._saved_commands = commands
            self._own_autosaves.add(path)

        self._writer.add(PendingFile(free_path, partial(encode_save, self._session.snapshot()), note_saved))
