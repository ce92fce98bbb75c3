import hashlib
import os
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

from game.base.folders import own_levels, user_folder
from game.editor.change import Change
from game.editor.open_level import OpenLevel
from tests.editor.steps import edit, fill_in, paint_sand
from tests.support.levels import DELL, DELL_PATH
from tests.support.outside import ROOT
from tests.support.window import Window

LONG_AGO = (1e9, 1e9)
OTHER_EDITOR = """
from pathlib import Path
from game.editor.change import Change
from game.editor.open_level import OpenLevel
level = OpenLevel.open(Path("dell.toml"))
level.history.apply(Change(values={("name",): "Theirs"}))
level.keep_recovery()()
print(flush=True)
input()
"""


@pytest.fixture(autouse=True)
def dell(private_home):
    DELL_PATH.write_bytes(DELL.encode())


def named(name):
    return DELL.replace("Dell", name)


def rename(level, name):
    level.history.apply(Change(values={("name",): name}))
    level.keep_recovery()()
    return level


def leave_copy(name):
    rename(OpenLevel.open(DELL_PATH), name).close()


def leave_first_release_copy(name):
    tag = hashlib.sha256(str(DELL_PATH.resolve()).encode()).hexdigest()[:8]
    user_folder("recovery").mkdir(parents=True)
    (user_folder("recovery") / f"dell-{tag}.toml").write_bytes(named(name).encode())


def copies():
    return sorted(user_folder("recovery").iterdir())


def texts(paths):
    return sorted(path.read_text() for path in paths)


def question(window):
    return " ".join(line.text for line in window.menu.lines)


@pytest.mark.parametrize("leave", [leave_copy, leave_first_release_copy])
def test_work_is_recovered_after_a_crash(window, leave):
    os.utime(DELL_PATH, LONG_AGO)
    leave("Mine")
    edit(window).press_button("Recover")
    assert texts(copies()) == [named("Mine")]
    window.key("ctrl+s")
    assert (DELL_PATH.read_text(), copies(), own_levels()) == (named("Mine"), [], [])
    assert list(user_folder("locks").glob("dell*")) == []


@pytest.mark.parametrize("leave", [leave_copy, leave_first_release_copy])
@pytest.mark.parametrize(
    ("button", "chosen", "other"), [("Recover", "Mine", "Later"), ("Keep the file", "Later", "Mine")]
)
def test_a_copy_older_than_the_file_says_so_and_neither_is_lost(window, leave, button, chosen, other):
    leave("Mine")
    os.utime(copies()[0], LONG_AGO)
    edit(window, named("Later"))
    assert ("The file is newer" in question(window), window.menu.default.name) == (True, "Keep the file")
    window.press_button(button)
    window.key("ctrl+s")
    assert (DELL_PATH.read_text(), texts(own_levels()), copies()) == (named(chosen), [named(other)], [])


def test_a_copy_newer_than_a_change_that_it_lacks_does_not_replace_it_unasked(window):
    leave_copy("Mine")
    DELL_PATH.write_text(named("Theirs"))
    os.utime(DELL_PATH, LONG_AGO)
    assert "The unsaved work is newer" in question(edit(window))
    window.key("return")
    assert (window.world.level.name, texts(own_levels())) == ("Mine", [named("Theirs")])


def test_a_copy_stays_if_the_other_version_cannot_be_kept(window):
    leave_copy("Mine")
    user_folder("levels").write_text("in the way")
    edit(window, named("Later")).press_button("Recover")
    assert "can't be created" in window.said
    assert (window.world.level.name, texts(copies())) == ("Later", [named("Mine")])


@pytest.mark.parametrize("button", ["Save", "Discard"])
def test_two_windows_each_have_their_own_copy(window, art, button):
    paint_sand(edit(window))
    second = edit(Window(art))
    assert second.menu is None
    paint_sand(second, (7, 4))
    assert len(copies()) == 2
    second.post(pygame.QUIT)
    second.press_button(button)
    assert texts(copies()) == [window.navigator.open_level.draft.text]


def test_another_process_keeps_its_copy_until_it_is_killed():
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", OTHER_EDITOR], stdin=pipe, stdout=pipe, env=environment) as other:
        other.stdout.readline()
        assert (len(copies()), OpenLevel.open(DELL_PATH).recovered()) == (1, [])
        other.kill()
    assert [copy.text for copy in OpenLevel.open(DELL_PATH).recovered()] == [named("Theirs")]


@pytest.mark.long
def test_every_abandoned_copy_can_be_recovered(window):
    for name in ("First", "Second", "Third", "Fourth"):
        leave_copy(name)
    edit(window)
    for button in ("Discard", "Later", "Recover"):
        window.press_button(button)
    window.key("ctrl+s")
    assert (DELL_PATH.read_text(), texts(copies())) == (named("Second"), [named("First"), named("Third")])
    edit(window).press_button("Recover")
    assert (window.world.level.name, texts(own_levels())) == ("Third", [named("Second")])


def test_work_after_save_as_is_offered_for_the_new_file(window):
    edit(window).press_button("Save as")
    fill_in(window, file="other")
    rename(window.navigator.open_level, "Mine")
    edit(window, path=Path("other.toml")).press_button("Recover")
    assert window.world.level.name == "Mine"


def test_create_says_which_level_has_work_to_recover(window):
    edit(window)
    window.navigator.title()

    def tag():
        window.navigator.show_menu("create")
        return window.menu.choices[0].card.tag

    assert tag() == ""
    leave_copy("Lost")
    assert tag() == "Unsaved work to recover"
