"""The game does no work that nobody would see."""

from pathlib import Path

import pygame
import pytest

from game.base.folders import user_folder
from game.editor.open_level import OpenLevel
from game.sim.commands.kinds import Move
from tests.support.worlds import do, game, ids_of, level_text, meadow


def walking(window):
    session = game(meadow(60, 12), units=[("hero", (1, 6))])
    do(session, Move(ids_of(session.world, "hero"), (58, 6)))
    return window.play(session)


def is_drawing(window):
    frame = window.screen.viewport.world_view.shown.frame
    window.frames(3)
    return window.screen.viewport.world_view.shown.frame is not frame


@pytest.mark.parametrize("key", ["space", "escape"])
def test_a_paused_game_stops_drawing_until_something_happens(window, key):
    walking(window).wait(2)
    assert is_drawing(window)
    window.key(key)
    window.wait(2)
    picture = window.picture()
    assert not is_drawing(window)
    window.hover((300, 300))
    assert is_drawing(window)
    window.key(key)
    window.wait(2)
    assert is_drawing(window)
    assert (window.picture() != picture).any()


def test_a_held_key_goes_on_panning_a_paused_game(window):
    window.play(game(meadow(200, 200)), (20, 180)).key("space")
    with window.holding("d"):
        window.frames(90)
        before = window.view.target
        window.frames(2)
        assert window.view.target != before


def test_the_editor_rests_and_wakes_when_its_file_changes(window):
    Path("a.toml").write_text(level_text(meadow(9, 9)))
    window.navigator.edit(OpenLevel.open(Path("a.toml")))
    window.wait(2)
    assert not is_drawing(window)
    Path("a.toml").write_text(level_text(meadow(9, 9, water=[(4, 4)])))
    window.wait(1)
    assert window.screen.viewport.world_view.builder.terrain.water[4, 4]


def test_a_minimised_game_waits_and_then_goes_on(window):
    walking(window).post(pygame.WINDOWMINIMIZED)
    ticks = window.screen.session.ticks
    window.wait(3)
    assert (window.screen.session.ticks, is_drawing(window)) == (ticks, False)
    window.post(pygame.WINDOWRESTORED)
    window.wait(1)
    assert window.screen.session.ticks >= ticks + 20


def test_a_key_shows_the_frame_timings(window):
    walking(window).key("space")
    plain = window.picture()
    window.key("f6")
    assert (window.picture() != plain).any(axis=2).sum() > 20_000
    assert all(sum(stages) > 0 for stages in window.shell.timings.frames)
    window.key("f6")
    assert (window.picture() == plain).all()


def test_an_autosave_is_written_while_play_goes_on(window):
    window.waits_for_disk = False
    window.play(game(meadow(9, 9), buildings=[("keep", (3, 3))])).key("n")
    while window.world.day == 1:
        window.frames(1, 0.05)
    assert window.shell.writer.busy
    while window.shell.writer.busy:
        window.frames()
    assert [path.name for path in user_folder("saves").iterdir()] == ["auto-1.save"]
