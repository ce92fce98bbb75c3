import os
from contextlib import closing

import pytest
from hypothesis import settings

from game.app.compilation import Compilation, usable_cores
from game.app.kernel_stages import STAGES
from game.geometry.view import View
from game.scene.pack_art import load_art
from tests.support.levels import DELL, DELL_PATH
from tests.support.window import Window

_LONG = bool(os.environ.get("TILEHOLD_LONG"))

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    monkeypatch.setenv("TILEHOLD_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def art():
    return load_art()


@pytest.fixture
def window(art, monkeypatch):
    """The whole app on SDL's dummy display, driven by posted events."""

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    window = Window(art)
    window.waits_for_disk = True  # so that no test depends on how soon the writer's thread runs
    return window


@pytest.fixture
def cli(capsys):
    """Runs the command line in this process, and gives its status, output and errors."""
    from game.cli import main

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def playing(window):
    DELL_PATH.write_text(DELL)
    window.navigator.open(DELL_PATH, View((6.5, 0, 6.5), window.size, zoom=44, yaw=20))
    window.frames()
    return window


def pytest_sessionstart(session):
    """Or else each of pytest's processes would compile every kernel for itself."""
    if not hasattr(session.config, "workerinput"):
        with closing(Compilation(STAGES)) as compilation:
            compilation.start(usable_cores())
            compilation.wait()


def pytest_collection_modifyitems(config, items):
    if not _LONG:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("long")])
        items[:] = [item for item in items if not item.get_closest_marker("long")]


def pytest_terminal_summary(terminalreporter):
    if not _LONG:
        terminalreporter.write_line("The tests marked `long` were left out. TILEHOLD_LONG=1 runs them too.")
