"""Whatever fails while a file is written, the old one stays whole and the user is told."""

import errno
import gzip
import json
import os
import pickle
import shutil
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest

from game.base import writing
from game.base.folders import user_folder
from game.content import InputError, load_level
from game.editor.change import Change
from game.editor.open_level import OpenLevel
from game.record import slots
from game.record.opening import open_game
from game.record.replays import Replay, read_replay, write_replay
from game.record.saves import write_save
from game.shell.settings import Settings, load_settings, settings_path, store_settings
from tests.support.outside import FIXTURES, ROOT, program
from tests.support.window import Window
from tests.support.worlds import game, meadow

STEPS = ("open", "write", "flush", "fsync", "replace")


def write(kind, day):
    """One file of each format through its real writer. Another `day` gives other contents."""
    session = game(meadow(9, 9))
    session.world.day = day
    if kind == "level":
        level = OpenLevel.open(FIXTURES / "level-1.toml")
        level.history.apply(Change(values={("name",): f"Day {day}"}))
        level.save(Path("a.toml"))
    elif kind == "save":
        write_save(Path("a.save"), session.snapshot())
    elif kind == "replay":
        write_replay(Path("a.replay"), Replay.of(session))
    else:
        store_settings(Settings(volume=day), Settings(), print)
    return settings_path() if kind == "settings" else Path("a.toml" if kind == "level" else f"a.{kind}")


@contextmanager
def failing(step, fail):
    """Calls `fail` in place of one step of a write. A write gets half way first."""

    class Draft:
        def __init__(self, file):
            self.file = file

        def __getattr__(self, name):
            return fail if name == step else getattr(self.file, name)

        def write(self, data):
            self.file.write(data[: len(data) // 2 if step == "write" else None])
            return step == "write" and (self.file.flush() or fail())

    @contextmanager
    def open_draft(path, mode):
        with fail() if step == "open" else usual_open(path, mode) as file:
            yield Draft(file)

    usual_open = Path.open
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            Path, "open", lambda path, *a, **k: (open_draft if path.suffix == ".part" else usual_open)(path, *a, **k)
        )
        if step in ("fsync", "replace"):
            patch.setattr(*((os, "fsync") if step == "fsync" else (Path, "replace")), fail)
        yield


def raising(number):
    def fail(*_):
        raise OSError(number, os.strerror(number))

    return fail


def in_another_process(code):
    command = [sys.executable, "-c", f"import sys; sys.path.insert(0, {str(ROOT)!r})\n{code}"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


@pytest.mark.long
@pytest.mark.parametrize("kind", ["save", "level", "replay", "settings"])
@pytest.mark.parametrize(("number", "words"), [(errno.ENOSPC, "no space left"), (errno.EACCES, "permission denied")])
def test_a_failure_at_each_step_leaves_the_old_file_and_no_litter(kind, number, words):
    path = write(kind, 1)
    old = path.read_bytes()
    for step in STEPS:
        with failing(step, raising(number)), pytest.raises(InputError, match=f"{path.name}: can't be written: {words}"):
            write(kind, 2)
        assert (path.read_bytes(), list(path.parent.glob(".*.part"))) == (old, [])
    assert write(kind, 2).read_bytes() != old


@pytest.mark.long
@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_process_killed_at_each_step_leaves_the_old_file_and_its_litter_is_cleared_later():
    kinds = ("save", "level", "replay", "settings")
    old = {kind: write(kind, 1).read_bytes() for kind in kinds}
    code = f"""
import os
from tests.base.test_storage import STEPS, failing, write
for kind in {kinds}:
    for step in STEPS:
        if not os.fork():
            with failing(step, lambda *_: os.kill(os.getpid(), 9)):
                write(kind, 2)
            os._exit(0)
        print(os.wait()[1], flush=True)
"""
    assert in_another_process(code).communicate()[0].split() == ["9"] * len(kinds) * len(STEPS)
    paths = Path("a.save"), Path("a.toml"), Path("a.replay"), settings_path()
    assert [path.read_bytes() for path in paths] == list(old.values())
    fresh, *abandoned = Path().glob(".*.part")
    for draft in abandoned:
        os.utime(draft, (0, 0))
    write("save", 3)
    assert abandoned and list(Path().glob(".*.part")) == [fresh]


@pytest.mark.parametrize("keys", [["f5"], ["n"], ["f2", "ctrl+s", "return"]], ids=["save", "autosave", "level"])
def test_the_player_is_told_of_a_failed_write_and_plays_on(window, keys):
    window.play(game(meadow(9, 9)))
    with failing("write", raising(errno.ENOSPC)):
        for key in keys:
            window.key(key)
        window.wait(0.5)
        window.shell.writer.finish()
    assert "can't be written: no space left" in " ".join(window.messages)
    assert window.shell.screens.running


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
def test_a_link_stays_a_link_and_a_file_keeps_its_permissions():
    Path("real").write_bytes(b"old")
    Path("real").chmod(0o640)
    Path("link").symlink_to("real")
    writing.write_bytes(Path("link"), b"new")
    assert (Path("link").is_symlink(), Path("real").read_bytes(), Path("real").stat().st_mode & 0o777) == (
        True,
        b"new",
        0o640,
    )


@pytest.mark.skipif(os.name != "posix", reason="needs modes")
@pytest.mark.parametrize("locked", ["out", "out/a.save"])
def test_a_file_or_folder_that_is_really_read_only_is_left_alone(locked):
    Path("out").mkdir()
    Path("out/a.save").write_bytes(b"old")
    Path("s.txt").write_text("save out/a.save")
    Path(locked).chmod(0o555)
    mortal = [program("setpriv"), "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    run = subprocess.run(
        [*mortal, sys.executable, "-m", "game", "run", "sandbox", "s.txt"], capture_output=True, text=True
    )
    assert (run.returncode, Path("out/a.save").read_bytes()) == (2, b"old")
    assert "a.save: can't be written" in run.stderr


@pytest.mark.parametrize("name", ["day-1.save", "game-1.replay"])
def test_no_cut_or_changed_byte_is_half_loaded(name):
    data, path = (FIXTURES / name).read_bytes(), Path(name)
    for at in range(10, len(data), 53):
        for spoiled in (data[:at], data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :]):
            path.write_bytes(spoiled)
            try:
                open_game(path)
            except InputError as error:
                assert str(error).startswith(f"{name}: is damaged")
            else:  # there are many ways to pack the same text
                assert gzip.decompress(spoiled) == gzip.decompress(data)


def test_a_newer_file_of_each_format_is_refused_by_its_version():
    for name in ("day-1.save", "game-1.replay"):
        newer = {"type": name.split(".")[1], "format": 7, "all": "else has changed"}
        Path(name).write_bytes(gzip.compress(json.dumps(newer).encode()))
    settings_path().parent.mkdir()
    for path in (Path("a.toml"), settings_path()):
        path.write_text("format = 7\nall = 'else has changed'")
    readers = (
        lambda: open_game(Path("day-1.save")),
        lambda: read_replay(Path("game-1.replay")),
        lambda: load_level("a.toml"),
        load_settings,
    )
    for read in readers:
        with pytest.raises(InputError, match=r"newer Tilehold: it has .* format 7") as refusal:
            read()
        assert len(refusal.value.problems) == 1


def test_newer_settings_are_neither_moved_nor_overwritten(request):
    settings_path().parent.mkdir()
    settings_path().write_text("format = 7")
    shell = request.getfixturevalue("window").shell
    shell.settings.volume = 0
    shell.preferences.keep()
    assert settings_path().read_text() == "format = 7"
    assert "newer Tilehold" in shell.notices.messages.texts[0]


def test_settings_damaged_while_the_game_runs_are_set_aside(window):
    window.shell.settings.quality = "low"
    window.shell.preferences.keep()
    settings_path().write_text("volume = loud")
    window.shell.settings.volume = 0
    window.shell.preferences.keep()
    assert settings_path().with_name("settings-unread-1.toml").read_text() == "volume = loud"
    assert load_settings() == Settings(quality="low", volume=0)


def test_two_games_keep_each_others_settings_and_wins(window, art):
    one, other = window.shell, Window(art).shell
    one.preferences.settings = replace(one.settings, volume=20, won=["a"])
    other.preferences.settings = replace(other.settings, quality="low", won=["b"])
    for shell in (one, other, one):
        shell.preferences.keep()
    assert load_settings() == Settings(quality="low", volume=20, won=["a", "b"])


@pytest.mark.long
def test_two_games_keep_their_own_autosaves_and_never_mix_one_file():
    code = """
from game.record import slots
from game.record.saves import write_save
from tests.support.worlds import game, meadow
session = game(meadow(9, 9))
print(slots.autosave_path().stem, flush=True)
session.world.day = int(input())
for _ in range(40):
    slots.store_save("quick", session.snapshot())
    write_save(slots.autosave_path(), session.snapshot())
"""
    games = [in_another_process(code) for _ in range(2)]
    assert {process.stdout.readline().strip() for process in games} == {"auto-1", "auto-4"}
    for process, day in zip(games, ("5\n", "9\n"), strict=True):
        process.stdin.write(day), process.stdin.close()
    while any(process.poll() is None for process in games):
        assert not slots.save_path("quick").exists() or open_game(slots.save_path("quick")).world.day in (5, 9)
    assert [process.returncode for process in games] == [0, 0]
    assert sorted(open_game(path).world.day for path in user_folder("saves").glob("auto*")) == [5, 5, 5, 9, 9, 9]


@pytest.mark.parametrize(
    "name", ["../x", "/etc/x", "..", ".", "a/b", "a\\b", "C:x", "~", "nul", "a\0b", "", "城" * 200, "𠮷" * 99]
)
def test_any_typed_name_saves_inside_the_saves_folder(name):
    path = slots.store_save(name, game(meadow(3, 3)).snapshot())
    assert list(Path.cwd().rglob("*.save")) == [path] == list(user_folder("saves").iterdir())


def test_no_file_runs_code(cli):
    class Trap:
        def __reduce__(self):
            return os.mkdir, ("sprung",)

    Path("a.save").write_bytes(gzip.compress(pickle.dumps(Trap())))
    Path("b.save").write_bytes(pickle.dumps(Trap()))
    shutil.copy(FIXTURES / "level-1.toml", "a.toml")
    Path("a.txt").write_text("expect __import__('os').mkdir('sprung')")
    assert [cli(*words)[0] for words in (("info", "a.save"), ("info", "b.save"), ("run", "a.toml", "a.txt"))] == [2] * 3
    assert not Path("sprung").exists()
