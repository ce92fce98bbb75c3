import errno
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from game.cli import main
from tests.support.worlds import level_text, meadow

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a shell")


@pytest.fixture(autouse=True)
def levels(private_home):
    Path("fine.toml").write_text(level_text(meadow(9, 9)))
    Path("wrong.toml").write_text(level_text(meadow(9, 9), units=[("hero", (40, 2))] * 150))
    Path("fails.txt").write_text("expect won")


def redirected(command, redirection):
    line = ["sh", "-c", f'"$0" -m game {command} {redirection}', sys.executable]
    return subprocess.run(line, capture_output=True, text=True)


@linux_only
@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("--help", 0),
        ("no-such-command", 2),
        ("check wrong.toml", 1),
        ("info gone.toml", 2),
        ("run fine.toml fails.txt --replay /dev/stdout", 1),
    ],
)
def test_a_closed_pipe_keeps_the_status(command, status):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([sys.executable, "-m", "game", *command.split()], stdout=writer, stderr=writer)
    os.close(writer)
    assert run.returncode == status


def test_a_closed_pipe_on_windows_keeps_the_status_and_the_messages(capsys, monkeypatch):
    class ClosedPipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert (main(["check", "wrong.toml"]), capsys.readouterr().err) == (1, "Levels: 1. Errors: 150. Warnings: 0.\n")


@linux_only
@pytest.mark.parametrize("command", ["--help", "--version", "info fine.toml"])
@pytest.mark.parametrize(("redirection", "cause"), [(">/dev/full", "no space left on device"), (">&-", "it is closed")])
def test_results_that_cannot_be_written_exit_2_with_a_message(command, redirection, cause):
    run = redirected(command, redirection)
    assert (run.returncode, run.stderr) == (2, f"tilehold: standard output can't be written: {cause}.\n")


@linux_only
@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-"])
def test_messages_that_cannot_be_written_change_neither_results_nor_status(redirection):
    run = redirected("check fine.toml --json", redirection)
    assert (run.returncode, run.stdout) == (0, "[]\n")


@pytest.mark.long
@linux_only
def test_a_command_that_prints_no_result_needs_no_standard_output():
    assert redirected("convert fine.toml again.toml", ">&-").returncode == 0
