"""In a large game what concerns the whole town is worked out in slices, and comes to the same."""

import threading
from pathlib import Path

import pytest

from game.content.opening import load_level
from game.play import outlook
from game.play.previews.consequences import STILL_WORKING
from game.sim.commands.kinds import Build
from game.sim.hashing import world_hash
from game.sim.systems import economy, raids
from game.sim.world import World
from tests.support.worlds import block, do, frontier, meadow, raid, standing, wait

SHIPPED = sorted((Path(__file__).parents[2] / "levels").rglob("*.toml"))


def town():
    buildings = [("keep", (3, 8)), ("house", (3, 5)), ("house", (4, 5)), ("sawmill", (12, 7))]
    return frontier(meadow(24, 20, forest=block(12, 3, 4, 3)), None, buildings, more=raid((23, 9), raider=3))


@pytest.fixture
def large(monkeypatch):
    return lambda: monkeypatch.setattr(outlook, "_MOST_AT_ONCE", 0)


def settle(window):
    for _ in range(50):
        if not window.screen.busy:
            return
        window.screen.work(10)
        window.frames()
    raise AssertionError("the work never ended")


def without_slices(window, monkeypatch):
    """So that a test decides when there is time for the work."""
    monkeypatch.setattr("game.shell.loop._SLICE", 0)
    return window


def shown(window):
    preview = window.screen.preview
    return preview.lines, preview.tags, preview.highlights, preview.gathered, preview.routes is not None


@pytest.mark.long
@pytest.mark.parametrize("kind", ["House", "Sawmill", "Tower", "Wall"])
def test_a_ghost_says_the_same_when_its_answers_come_later(window, large, monkeypatch, kind):
    def point():
        window.play(town(), look_at=(10, 9))
        window.screen._choose(window.world.rules.buildings[kind.lower()])
        if kind == "Wall":
            window.down(window.pixel((9, 6)))
        window.hover(window.pixel((9, 12) if kind == "Wall" else (10, 6)))

    point()
    assert not window.screen.busy
    at_once = shown(window)
    window.screen.interrupt()
    large()
    without_slices(window, monkeypatch)
    point()
    assert STILL_WORKING in window.screen.preview.lines
    assert window.screen.preview.gathered == at_once[3]
    settle(window)
    assert shown(window) == at_once


@pytest.mark.long
def test_the_window_searches_nothing_and_drops_stale_work(window, large, monkeypatch):
    large()
    without_slices(window, monkeypatch).play(town(), look_at=(10, 9))
    searches = []
    for module, name in ((raids, "_route"), (economy, "_survey")):
        search = getattr(module, name)
        monkeypatch.setattr(
            module, name, lambda *a, search=search, **k: searches.append(threading.current_thread()) or search(*a, **k)
        )
    window.key("1")
    for x in range(6, 11):
        window.hover(window.pixel((x, 12)))
        window.screen.work(0)
    window.click(window.pixel((10, 12)))
    assert (10, 12) in standing(window.world, "house")
    ticks = window.screen.session.ticks
    window.frames(6)
    assert window.screen.session.ticks == ticks
    settle(window)
    window.frames(6)
    assert window.screen.session.ticks > ticks
    window.key("ctrl+z")
    settle(window)
    assert searches
    assert threading.main_thread() not in searches
    for thread in set(searches) | {each for each in threading.enumerate() if each.name == "job"}:
        thread.join(10)
        assert not thread.is_alive()


def test_a_plan_that_its_own_button_carried_out_is_not_worked_on(window, large, monkeypatch):
    large()
    session = town()
    session.world.damage[2] = 5
    without_slices(window, monkeypatch).play(session)
    window.press_button("Repair all")
    window.screen.work(10)
    settle(window)
    assert not window.world.damage


@pytest.mark.long
def test_a_large_game_has_the_hash_of_its_commands(window, large):
    large()
    window.play(town(), look_at=(10, 9))
    window.key("1")
    for tile in ((7, 12), (8, 12)):
        window.click(window.pixel(tile))
        settle(window)
        window.wait(1)
    played = window.screen.session
    again = town()
    for ticks, command in played.log.commands:
        wait(again, (ticks - again.ticks) / 20)
        do(again, command)
    wait(again, (played.ticks - again.ticks) / 20)
    assert [type(command) for _, command in played.log.commands] == [Build, Build]
    assert world_hash(again.world) == world_hash(played.world)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.stem)
def test_no_shipped_level_is_large_even_with_a_thousand_buildings_more(path, monkeypatch):
    monkeypatch.setattr(outlook, "_MOST_AT_ONCE", outlook._MOST_AT_ONCE - 1000 * outlook._FOR_A_BUILDING)
    level = load_level(path)
    assert not any(outlook.is_large(World.start(level, each.night)) for each in level.raids)
