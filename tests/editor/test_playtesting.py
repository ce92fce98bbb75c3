import json
import multiprocessing
import time

import numpy as np
import pytest

from game.design import measuring
from game.design.bot.styles import Strategy
from game.design.playtester.playtester import Playtester
from game.editor.screen import EditScreen
from game.play.replay_screen import ReplayScreen
from game.play.screen import PlayScreen
from game.ui.gui import Gui
from tests.design.scenarios import ONE_NIGHT
from tests.editor.steps import edit, example_pack, fill_in, look_at, text_of
from tests.support.inline_playtests import InlinePlaytests
from tests.support.levels import DELL, DELL_PATH
from tests.support.worlds import raid

TWO_NIGHTS = ONE_NIGHT.replace("nights = 1", "nights = 2").replace("raider = 3", "raider = 1")
TWO_NIGHTS += raid((10, 5), 2, raider=2) + '[[buildings]]\nkind = "house"\nat = [7, 0]\n'
TOO_EASY = ONE_NIGHT.replace("raider = 3 }", "raider = 1 }  # a scout")
MAP = np.s_[110:400, 240:660]


@pytest.fixture
def words(monkeypatch):
    """Gives all the wrapped text of the window's next frame."""
    written = []
    real = Gui.words
    monkeypatch.setattr(Gui, "words", lambda gui, text, *a, **k: written.append(text) or real(gui, text, *a, **k))

    def read(window):
        written.clear()
        window.hover((500, 80))
        return " ".join(written)

    return read


def panel(window, text):
    look_at(edit(window, text), (9, 2))
    window.press_button("Playtest")
    return window


def finish(window):
    playtester = window.navigator.playtester
    while playtester.progress or playtester.ending is not None:
        while playtester.progress:
            playtester.step()
            time.sleep(0.001)
        window.frames(2)
    return window


def run(window, button="Run the bot"):
    window.press_button(button)
    return finish(window)


def delete(window, tile):
    before = text_of(window)
    window.click(window.pixel(tile, 0.3))
    window.key("delete")
    assert text_of(window) != before


@pytest.mark.long
def test_the_unsaved_level_is_played_and_an_edit_makes_its_results_old(window, words):
    delete(panel(window, TWO_NIGHTS), (5, 2))
    assert "Not proven" in words(run(window)) and "The keep fell" in words(window)
    window.key("ctrl+z")
    assert "has changed since" in words(window)
    said = words(run(window))
    assert "The bot wins" in said and "Doing nothing" in said and "has changed since" not in said
    window.key("ctrl+y")
    assert "Not proven" in words(window) and "has changed since" not in words(window)


def test_heatmaps_and_nights_show_on_the_map(window, words):
    run(panel(window, TWO_NIGHTS))
    pictures = []
    for button in ("Night 1", "Night 2", "All nights", "Fallen", "Fallen"):
        window.press_button(button)
        said = words(window)
        assert ("Light: night 1" in said, "night 2" in said) == (button != "Night 2", button != "Night 1")
        pictures.append(window.picture()[MAP].astype(int))
    for number, picture in enumerate(pictures):
        assert all((abs(picture - other) > 60).any(axis=2).sum() > 100 for other in pictures[:number])


@pytest.mark.long
def test_what_was_destroyed_shows_on_the_map(window, hasty_bot):
    run(panel(window, ONE_NIGHT.replace("raider = 3", "brute = 9")))
    look_at(window, (4, 2))
    pictures = []
    for _ in range(2):
        window.press_button("Destroyed")
        window.hover((500, 80))
        pictures.append(window.picture()[MAP].astype(int))
    assert (abs(pictures[0] - pictures[1]) > 60).any(axis=2).sum() > 100


@pytest.mark.long
def test_watching_a_night_and_playing_come_back_to_the_same_editor(window, words):
    delete(panel(window, TWO_NIGHTS), (7, 0))
    editor, view, text = window.screen, window.view, text_of(run(window))
    window.press_button("Night 2")
    window.press_button("Watch")
    window.frames(10)
    playback = window.screen.playback
    assert isinstance(window.screen, ReplayScreen) and playback.difference is None
    assert (playback.session.world.day, playback.session.world.phase) == (2, "night")
    window.hover((500, 300))
    window.wheel(3)
    window.press_button("Leave")
    window.frames()
    assert (window.screen, window.view, text_of(window)) == (editor, view, text)
    window.key("f2")
    assert isinstance(window.screen, PlayScreen)
    window.key("f2")
    assert "The bot wins" in words(window)
    window.key("ctrl+z")
    assert text_of(window) == TWO_NIGHTS


@pytest.fixture
def hasty_bot(monkeypatch):
    """It tries one plan and not six, since a measurement loses many games."""
    plans = Strategy.plans
    monkeypatch.setattr(Strategy, "plans", lambda strategy: plans(strategy)[:1])


@pytest.mark.long
def test_a_fit_is_one_undo_and_the_saved_level_measures_as_the_panel_says(window, words, cli, hasty_bot, monkeypatch):
    assert "Measured: a walkover" in words(run(panel(window, TOO_EASY), "Measure"))
    said = words(run(window, "Easy"))
    [count] = window.world.level.raids[0].units.values()
    fitted = TOO_EASY.replace("raider = 1", f"raider = {count}")
    window.key("ctrl+s")
    assert count > 1 and DELL_PATH.read_text() == fitted
    monkeypatch.setattr(measuring, "Workers", lambda prepare, work, count: InlinePlaytests(work))
    facts = json.loads(cli("playtest", DELL_PATH, "--measure", "--json")[1])
    assert facts["difficulty"] == "easy" and "Measured: easy" in said
    assert all(f"{style} {percent}%" in said for style, percent in facts["headroom"].items())
    assert "Planning gains too little" in words(run(window, "Fair")) and text_of(window) == fitted
    window.key("ctrl+z")
    assert text_of(window) == TOO_EASY and not window.navigator.open_level.history.can_undo
    assert "Scaled the raids" in words(run(window, "Easy"))
    window.key("ctrl+z")
    assert "Scaled the raids" not in words(window)


@pytest.mark.long
def test_a_fit_of_a_level_that_was_edited_meanwhile_is_only_offered(window, words, hasty_bot):
    panel(window, TOO_EASY + '[[buildings]]\nkind = "wall"\nat = [7, 0]\n').press_button("Easy")
    delete(window, (7, 0))
    edited = text_of(window)
    assert "edited since" in words(finish(window)) and text_of(window) == edited
    window.press_button(next(name for name in window.shell.gui.shown if name.startswith("Scale the raids")))
    assert window.world.level.raids[0].units["raider"] > 1 and len(window.world.buildings) == 1


def test_a_level_with_errors_says_where(window, words):
    said = words(run(panel(window, DELL.replace('"hero"', '"herro"'))))
    line = DELL.splitlines().index('kind = "hero"') + 1
    assert f"can't play a level with errors. Line {line}:" in said and "herro" in said


def test_a_closed_panel_tells_the_verdict(window):
    panel(window, ONE_NIGHT).press_button("Run the bot")
    window.key("escape")
    assert not window.screen.state.docked and "Playtest: The bot wins." in finish(window).messages


def test_processes_end_on_cancel_and_with_the_level_and_a_dead_one_is_reported(window, words):
    window.navigator.playtester.make_workers = Playtester().make_workers
    others = set(multiprocessing.active_children())

    def started():
        window.press_button("Measure")
        window.frames()
        workers = set(multiprocessing.active_children()) - others
        assert workers
        return workers

    panel(window, ONE_NIGHT)
    workers = started()
    window.hover((500, 80))
    window.press_button("Cancel")
    assert not any(each.is_alive() for each in workers) and "Cancelled" in words(window)
    started().pop().kill()
    assert "stopped, since worker process" in words(finish(window))
    started()
    window.navigator.title()
    assert set(multiprocessing.active_children()) == others


@pytest.mark.long
def test_leaving_asks_about_a_long_playtest(window):
    playtester = window.navigator.playtester
    playtester.make_workers = Playtester().make_workers
    panel(window, ONE_NIGHT).press_button("Measure")
    playtester._run._started -= 60
    window.press_button("Leave")
    window.frames()
    assert playtester.progress and window.menu.title == "Playtest"
    window.press_button("Leave anyway")
    assert playtester.progress is None and window.navigator.open_level is None


@pytest.mark.long
def test_a_designer_can_start_at_any_night_with_a_chosen_stock(window):
    edit(window, path=example_pack() / "one.toml").press_button("Playtest")
    window.press_button("Start at…")
    fill_in(window, night="0")
    assert isinstance(window.screen, EditScreen) and "from 1 to" in window.menu.lines[0].text
    fill_in(window, night="4", coal="321")
    assert isinstance(window.screen, PlayScreen)
    assert (window.world.day, window.world.stock["coal"], window.navigator.open_level.unsaved) == (4, 321, False)


def test_start_at_fits_the_window_with_many_resources(window):
    resources = "".join(f"[rules.resources.{name}]\n" for name in ("night", "briefing", *"abcdefghijk"))
    panel(window, DELL + resources).press_button("Start at…")
    window.frames()
    assert len(window.menu.fields) == 17 and window.shell.gui.area.contains(window.menu.place)
