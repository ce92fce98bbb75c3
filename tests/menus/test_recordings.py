import gzip
import json
import os
import shutil
import time

import pytest

from game.base.folders import user_folder
from game.menus import recordings
from game.record import slots
from game.shell.cards import pictures
from tests.support.outside import ROOT
from tests.support.worlds import game, meadow


def cards(window):
    return [choice for choice, _ in window.menu.focus.stops.values() if choice.card]


def open_list(window, name):
    window.navigator.title()
    window.frames()
    window.press_button(name)
    window.wait(9)


@pytest.mark.long
def test_saves_show_their_level_day_age_and_picture(window):
    session = game(meadow(9, 9))
    for hours, name in enumerate(("auto-3", "quick", "Before the storm", "emergency_2025-01-01_10-00-00_ab12"), 1):
        os.utime(slots.store_save(name, session.snapshot()), (time.time() - hours * 3601,) * 2)
    open_list(window, "Load")
    shown = cards(window)
    assert [each.card.tag for each in shown] == ["Autosave", "Quick save", "Before the storm", "Rescued"]
    assert (shown[1].card.title, shown[1].note) == (session.world.level.name, "Day 1  ·  2 hours ago")
    assert all(each.card.picture.fitted((16, 9)) for each in shown)
    window.press_button(shown[0].name)
    assert window.menu is None and window.world.terrain.width == 9


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "folder", "file"), [("Load", "saves", "night-1.save"), ("Replays", "replays", "game-1.replay")]
)
def test_the_first_formats_files_are_listed_with_pictures(window, name, folder, file):
    user_folder(folder).mkdir(parents=True)
    shutil.copy(ROOT / "tests" / "fixtures" / file, user_folder(folder))
    open_list(window, name)
    (shown,) = cards(window)
    assert shown.card.picture.fitted((16, 9)) and shown.note.endswith("just now")
    assert shown.card.title not in (file.split(".")[0], "Can't be opened")


@pytest.mark.long
def test_only_the_page_on_show_is_read_and_damaged_files_say_why(window, monkeypatch):
    good = json.loads(gzip.decompress(slots.store_save("good", game(meadow(9, 9)).snapshot()).read_bytes()))
    odd = [
        good | {"format": 99},
        good | {"level": []},
        good | {"world": {"day": "x"}},
        good | {"rules": 3},
        {"type": "replay"},
    ]
    contents = [b"", b"\x1f\x8b", *(gzip.compress(json.dumps(data).encode()) for data in odd)]
    for number in range(300):
        slots.save_path(f"bad {number}").write_bytes(contents[number % len(contents)])
    read = []
    read_summary = recordings.read_summary
    monkeypatch.setattr(recordings, "read_summary", lambda path: read.append(path) or read_summary(path))
    open_list(window, "Load")
    assert len(read) == len(cards(window)) == 12
    assert not any(each.card.picture.pending or each.card.picture.fitted((16, 9)) for each in cards(window))
    window.wheel(-1)
    window.key("pagedown")
    assert (window.menu.page, len(read)) == (2, 36)
    window.press_button("Can't be opened")
    assert window.menu.title == "Load" and "bad" in window.messages[0]


@pytest.mark.long
def test_a_picture_is_kept_for_the_next_run_unless_it_is_damaged_or_its_file_changes(window, monkeypatch):
    drawn = []
    art_for = pictures.art_for
    monkeypatch.setattr(pictures, "art_for", lambda *given: drawn.append(1) or art_for(*given))

    def run():
        pictures.picture_for.cache_clear()
        open_list(window, "Load")
        assert cards(window)[0].card.picture.fitted((16, 9))
        return len(drawn)

    slots.store_save("one", game(meadow(9, 9)).snapshot())
    assert (run(), run()) == (1, 1)
    next(user_folder("card-pictures").iterdir()).write_bytes(b"ruined")
    assert run() == 2
    slots.store_save("one", game(meadow(12, 9)).snapshot())
    assert run() == 3
