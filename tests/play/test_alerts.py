from pathlib import Path

import numpy as np
import pygame
import pytest

from game.record.replays import Replay, write_replay
from game.sim.commands.kinds import EndDay
from game.sim.entities import tile_of
from game.sim.world import LOST
from tests.support.worlds import do, frontier, game, meadow, raid, wait

KEEP = ("keep", (4, 4))
FAR = (50, 50)
STOUT = "[rules.buildings.keep]\nhealth = 9000\n"


def texts(window):
    return [alert.chief.text for _, alert in window.screen.watch.arrows]


def until(window, condition, seconds=90):
    for _ in range(seconds * 4):
        if condition():
            return
        window.wait(0.25)
    raise AssertionError("it never happened")


def besieged(window, rules=game, look_at=FAR, more=STOUT, **view):
    window.play(rules(meadow(60, 60), buildings=[KEEP], more=raid((12, 5), raider=3) + more), look_at, **view).key("n")
    until(window, lambda: window.world.damage)
    window.frames(2)
    return window


def in_view(window, tile):
    pixel = window.pixel(tile)
    return window.shell.gui.area.collidepoint(pixel) and not window.shell.gui.covers(pixel)


@pytest.mark.long
@pytest.mark.parametrize("rules", [game, frontier])
def test_the_keep_struck_out_of_view_is_heard_named_and_pinged_and_the_key_goes_there(window, rules):
    besieged(window, rules)
    assert texts(window) == ["Keep under attack"] and "keep_alarm" in window.shell.sounds.started
    x, y = window.screen.viewport.minimap.position_of(np.array([5.5, 5.5])).astype(int)
    around = window.picture()[y - 10 : y + 10, x - 10 : x + 10].astype(int)
    assert (abs(around - (0xFF, 0x5A, 0x50)).max(axis=2) < 20).sum() > 15
    window.key("c")
    assert in_view(window, (5, 5)) and not texts(window)


@pytest.mark.long
def test_a_click_on_an_arrow_goes_there_and_is_no_click_on_the_land(window):
    besieged(window).key("x")
    window.click(window.screen.watch.arrows[0][0].center)
    assert in_view(window, (5, 5)) and not window.messages


@pytest.mark.long
def test_the_keep_in_view_rings_once_and_has_no_arrow_until_a_panel_hides_it(window):
    besieged(window, look_at=(7, 5), zoom=40)
    started = window.shell.sounds.started
    rung = started["keep_alarm"]
    window.wait(9)
    assert not texts(window) and not {"attack_alert", "raid_horn"} & started.keys() and started["keep_alarm"] == rung
    assert [trouble.text for trouble in window.screen.watch.alerts.pinged] == ["Keep under attack"]
    x, y = window.pixel((5, 5))
    under_x, under_y = window.screen.viewport.minimap.place.center
    window.screen.viewport.controller.view = window.view.panned(x - under_x, y - under_y)
    window.frames(2)
    assert texts(window) == ["Keep under attack"]


@pytest.mark.long
@pytest.mark.parametrize("view", [{}, {"perspective": True, "pitch": 20}])
def test_an_arrow_stays_in_the_window_and_off_the_panels_from_every_side(window, view):
    besieged(window, **view).screen.pace.paused = True
    gui = window.shell.gui
    for _ in range(12):
        window.screen.viewport.controller.orbit(100, 0)
        window.frames(2)
        ((place, _),) = window.screen.watch.arrows
        assert gui.area.contains(place) and place.collidelist(gui.covered) < 0


def two_fights(window):
    more = raid((12, 5), raider=2) + raid((55, 5), raider=2) + STOUT + "[rules.units.guard]\nhealth = 9000\n"
    more += "[rules.units.raider]\nhealth = 9000\n"
    window.play(game(meadow(60, 60), None, [KEEP], [("guard", (53, 5))], more=more), (10, 55)).key("n")
    until(window, lambda: texts(window) == ["Keep under attack", "Guard under attack"])
    return window


@pytest.mark.long
def test_the_key_goes_to_the_keep_first_and_then_to_each_other_fight(window):
    two_fights(window)
    for tile in ((5, 5), (53, 5), (5, 5)):
        window.key("c")
        assert in_view(window, tile)


@pytest.mark.long
def test_a_long_fight_is_heard_once_but_the_keep_again_and_again(window):
    sounds = two_fights(window).shell.sounds
    before = dict(sounds.started)
    window.wait(9)
    assert (
        sounds.started["attack_alert"] == before["attack_alert"] and sounds.started["keep_alarm"] > before["keep_alarm"]
    )


@pytest.mark.long
def test_a_raid_that_sets_out_unseen_is_signposted_for_a_while(window):
    window.play(game(meadow(90, 60), None, [KEEP], more=raid((88, 30), raider=2)), (5, 5)).key("n")
    window.wait(0.5)
    assert texts(window) == ["Raid from the east"] and "raid_horn" in window.shell.sounds.started
    window.wait(10)
    assert texts(window) == ["Nearest enemy"]


@pytest.mark.long
@pytest.mark.parametrize("by_key", [True, False])
def test_a_straggler_is_pointed_at_in_silence_until_one_is_in_view(window, by_key):
    window.play(game(meadow(90, 60), None, [KEEP], more=raid((88, 30), raider=1)), (5, 5)).key("c")
    assert window.messages == ["Nothing is under attack."]
    window.key("n")
    window.wait(11)
    assert texts(window) == ["Last enemy"] and "attack_alert" not in window.shell.sounds.started
    window.key("c") if by_key else window.click(window.screen.watch.arrows[0][0].center)
    (raider,) = window.world.units[window.world.units_that("enemy")]
    assert in_view(window, tile_of(raider)) and not texts(window)


@pytest.mark.long
def test_the_keep_at_the_edge_of_the_window_gets_an_arrow(window):
    besieged(window, look_at=(5, 5))
    x, y = window.pixel((5, 5))
    window.screen.viewport.controller.view = window.view.panned(x - 35, y - 330)
    window.frames(2)
    assert in_view(window, (5, 5)) and texts(window) == ["Keep under attack"]


@pytest.mark.long
@pytest.mark.parametrize("look_at", [FAR, (5, 5)])
def test_the_keep_does_not_fall_unseen_at_top_speed(window, look_at):
    window.play(game(meadow(60, 60), None, [KEEP], more=raid((12, 5), brute=8)), look_at).key("n")
    window.press_button("4×")
    until(window, lambda: window.world.damage)
    window.frames()
    assert window.screen.pace.speed == 1
    until(window, lambda: window.world.outcome == LOST)
    window.wait(2)
    assert window.shell.gui.area.collidepoint(window.pixel((5, 5)))


@pytest.mark.long
def test_the_keeps_bar_empties_and_its_plate_reddens_as_it_is_struck(window):
    def colours():
        row = window.shell.gui.shown["Look at Keep"]
        pixels = window.picture()[row.top + 6 : row.bottom - 6, row.left + 50 : row.right - 6].astype(int)
        return ((pixels[..., 2] > 200) & (pixels[..., 0] < 170)).sum(), np.median(pixels[..., 0] - pixels[..., 2])

    window.play(game(meadow(20, 20), None, [KEEP], more=raid((12, 5), brute=2)))
    whole, calm = colours()
    window.key("n")
    until(window, lambda: sum(window.world.damage.values()) > 100)
    left, struck = colours()
    assert left < whole * 0.9 and calm < 0 < 30 < struck


@pytest.mark.long
def test_a_fallen_hero_says_so_until_dawn_and_a_portrait_leads_to_its_owner(window):
    more = raid((12, 5), raider=3) + raid((12, 5), 2, raider=1) + "[rules.units.hero]\nhealth = 1\n"
    window.play(game(meadow(60, 60), None, [KEEP, ("tower", (7, 8))], [("hero", (11, 5))], more=more + STOUT), FAR)
    window.key("n")
    until(window, lambda: window.world.fallen)
    assert window.screen.watch.vitals.shown[1].fate == "Fallen, back at dawn"
    assert texts(window) == ["Hero has fallen"]
    window.press_button("Look at Keep")
    assert in_view(window, (5, 5))
    until(window, lambda: window.world.day == 2)
    assert window.screen.watch.vitals.shown[1].health == 1


def test_a_replay_shows_health_and_alerts_too(window):
    session = game(meadow(60, 60), None, [KEEP], more=raid((12, 5), raider=3))
    do(session, EndDay())
    wait(session, 20)
    write_replay(Path("a.replay"), Replay.of(session))
    window.navigator.watch_file(Path("a.replay"))
    window.screen.viewport.controller.look_at(FAR)
    until(window, lambda: texts(window) == ["Keep under attack"], 20)
    (keep,) = window.screen.watch.vitals.shown
    assert keep.health < keep.full and "Look at Keep" in window.shell.gui.shown


@pytest.mark.long
def test_with_reduced_motion_an_arrow_and_its_ping_keep_still(window):
    window.shell.settings.reduced_motion = True
    besieged(window)
    place = window.screen.watch.arrows[0][0].inflate(-90, -50)
    minimap = window.screen.viewport.minimap.place

    def pictures():
        window.frames(1, 0.06)
        surface = window.shell.gui.surface
        return [pygame.image.tobytes(surface.subsurface(part), "RGB") for part in (place, minimap)]

    window.wait(4)
    first = pictures()
    assert all(pictures() == first for _ in range(8))


@pytest.mark.long
@pytest.mark.parametrize("ended_by", ["time", "escape", "space", "click", "reduced motion"])
def test_the_keep_is_seen_to_fall_before_the_defeat_covers_it(window, ended_by):
    window.shell.settings.reduced_motion = ended_by == "reduced motion"
    window.play(game(meadow(60, 60), None, [KEEP], more=raid((12, 5), brute=8)), FAR).key("n")
    until(window, lambda: window.world.outcome == LOST)
    if ended_by != "reduced motion":
        window.click((500, 300), button=pygame.BUTTON_RIGHT)
        window.wait(1)
        assert window.menu is None and window.screen.viewport.world_view.builder.effects.collapsing
        if ended_by == "time":
            window.wait(1.5)
        else:
            window.click((500, 540)) if ended_by == "click" else window.key(ended_by)
    assert window.menu.title == "Defeat"
    window.wait(2)
    assert 0 < window.pixel((5, 5))[1] < window.menu.place.top


@pytest.mark.long
def test_a_boss_shows_its_health_and_its_fall_is_announced(window):
    more = raid((14, 5), warlord=1, raider=1) + raid((14, 5), 2, raider=1) + "[rules.units.warlord]\nhealth = 40\n"
    window.play(frontier(meadow(30, 30), None, [KEEP], [("hero", (9, 5))], more=more + STOUT), FAR).key("n")
    until(window, lambda: "Look at Warlord" in window.shell.gui.shown)
    assert [vital.name for vital in window.screen.watch.vitals.shown] == ["Keep", "Hero", "Warlord"]
    window.press_button("Look at Warlord")
    assert in_view(window, (13, 5))
    until(window, lambda: "Look at Warlord" not in window.shell.gui.shown)
    assert "The warlord has fallen!" in window.said
