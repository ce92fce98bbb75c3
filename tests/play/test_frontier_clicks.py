"""Ruins, walls, rally points, boons, abilities and dusk, through real events and picking."""

import pygame
import pytest

from game.play.tools.aiming import AimTool
from game.record.session import Session, Snapshot
from game.sim.commands.kinds import Build, EndDay, Equip
from game.sim.entities import post_of
from game.sim.hashing import world_hash
from game.sim.world import DAY, NIGHT
from tests.support.window import RIGHT
from tests.support.worlds import FRONTIER, RULES, do, frontier, meadow, raid, standing, units_of

KEEP = [("keep", (1, 1))]
ARCHERS = [("hero", (5, 14)), ("archer", (7, 9)), ("archer", (7, 11)), ("archer", (7, 13))]


def changed(session, **fields):
    for name, value in fields.items():
        setattr(session.world, name, value)
    return Session(Snapshot(session.world))


def posts(window):
    return sorted(map(post_of, units_of(window.world, "archer")))


def walled(window, buildings=KEEP, units=ARCHERS):
    session = frontier(meadow(22, 22), buildings=buildings, units=units)
    do(session, Build("wall", (12, 6), (12, 16)))
    return window.play(session, (11, 11), zoom=48)


@pytest.mark.long
def test_a_click_rebuilds_a_ruin_at_the_price_shown_and_a_box_does_not(window):
    ruins = (("house", 10, 10, 0), ("farm", 13, 8, 0), ("tower", 8, 12, 0))
    window.play(changed(frontier(meadow(20, 20), buildings=KEEP), ruins=ruins), (10, 10))
    window.drag(window.pixel((10, 10)), window.pixel((12, 12)))
    assert window.world.ruins == ruins
    wood = window.world.stock["wood"]
    window.hover(window.pixel((10, 10)))
    said = window.said
    window.click(window.position)
    assert f"rebuild the house: {wood - window.world.stock['wood']} wood" in said
    assert standing(window.world, "house") == [(10, 10)]
    window.key("x")
    window.click(window.pixel((14, 9)))
    window.press_button("Rebuild all")
    assert (standing(window.world, "farm"), standing(window.world, "tower"), window.world.ruins) == ([], [(8, 12)], ())


def test_a_right_click_on_a_walls_model_sends_archers_up_that_wall(window):
    walled(window).key("b")
    top = window.pixel((12, 11), 0.65)
    assert window.screen.viewport.pointer(top).tile != (12, 11)
    window.hover(top)
    shown = sorted(window.world.buildings[key].at for key in window.screen.preview.highlights)
    assert "Sees" in window.screen.preview.lines[1].text
    window.click(top, RIGHT)
    assert posts(window) == shown == [(12, 10), (12, 11), (12, 12)]


def test_a_right_drag_spreads_archers_along_the_wall(window):
    walled(window).press_button("All archers")
    window.drag(window.pixel((12, 7), 0.65), window.pixel((12, 15), 0.65), button=RIGHT)
    assert posts(window) == [(12, 7), (12, 11), (12, 15)]


def test_recruits_go_to_a_rally_point_on_a_wall(window):
    walled(window, [*KEEP, ("barracks", (7, 10))], ARCHERS[:1]).click(window.pixel((8, 11), 0.3))
    window.click(window.pixel((12, 9), 0.65), RIGHT)
    assert "Rally point" in [tag.line.text for tag in window.screen.preview.tags]
    window.press_button("Train archer")
    assert posts(window) == [(12, 9)]
    window.click(window.pixel((8, 11), 0.3), RIGHT)
    assert not window.world.rallies


def test_a_boon_can_wait_is_recalled_before_night_and_can_be_undone(window):
    offer = tuple(FRONTIER.boons)[:3]
    card = FRONTIER.boons[offer[1]].title
    gui = window.play(changed(frontier(meadow(12, 12), buildings=KEEP), offer=offer)).shell.gui
    window.press_button("Look at the map")
    assert card not in gui.shown
    window.key("n")
    assert (window.world.day, window.world.phase) == (1, DAY)
    window.press_button(card)
    assert (window.world.boons, card in gui.shown) == (offer[1:2], False)
    window.key("ctrl+z")
    assert (window.world.boons, card in gui.shown) == ((), True)
    window.key("n")
    assert (window.world.day, window.world.phase) != (1, DAY)


@pytest.mark.long
def test_the_two_abilities_last_clicked_are_taken_and_do_what_aiming_showed(window):
    choices = FRONTIER.units["hero"].abilities
    mend = next(ability for ability in choices if ability.repair)
    heal = next(ability for ability in choices if ability.heal)
    town = [*KEEP, ("wall", (9, 8))]
    session = frontier(meadow(40, 14), buildings=town, units=[("hero", (8, 9))], more=raid((39, 7), brute=1))
    wall = session.world.layout.building_at((9, 8)).id
    session.world.units["health"] -= 7
    window.play(changed(session, damage={wall: mend.repair + 1}))
    for name in ("Choose abilities", mend.name, heal.name, "Done", "End the day", mend.name):
        window.press_button(name)
    window.hover(window.pixel((9, 9)))
    assert f"Mends 1 building: +{mend.repair} health" in window.said
    window.click(window.position)
    assert window.world.damage == {wall: 1}
    window.key("v")
    assert window.world.leader()["health"] == FRONTIER.units["hero"].health


def night_with_a_hurt_hero(window):
    session = frontier(meadow(40, 14), buildings=KEEP, units=[("hero", (8, 9))], more=raid((39, 7), brute=1))
    session.world.units["health"] -= 7
    do(session, Equip(("second_wind", "spear")), EndDay())
    window.play(session, (8, 9)).hover(window.pixel((9, 9)))


def test_an_abilitys_key_aims_while_it_is_held_and_casts_when_it_is_let_go(window):
    night_with_a_hurt_hero(window)
    whole = FRONTIER.units["hero"].health
    with window.holding("f"):
        assert "Heals 1 friend: +7 health" in [line.text for line in window.screen.preview.lines]
        window.click(window.position, RIGHT)
    assert window.world.leader()["health"] == whole - 7
    with window.holding("f"):
        assert window.world.leader()["health"] == whole - 7
    assert window.world.leader()["health"] == whole


@pytest.mark.long
def test_dawn_puts_away_the_ability_that_was_being_aimed_and_ends_the_choice_of_them(window):
    raids = raid((19, 4), runner=1) + raid((19, 4), night=2, runner=1)
    window.play(frontier(meadow(20, 14), buildings=KEEP, units=[("hero", (8, 4))], more=raids))
    assert "Choose abilities" in window.shell.gui.shown
    window.press_button("End the day")
    window.press_button("Second wind")
    assert isinstance(window.screen.tool, AimTool)
    for _ in range(40):
        if window.world.phase == NIGHT:
            window.wait(1)
    assert (window.world.day, window.world.phase) == (2, DAY)
    assert not isinstance(window.screen.tool, AimTool)
    assert "Choose abilities" not in window.shell.gui.shown


def dusk():
    town = [*KEEP, ("tower", (6, 3))]
    return frontier(meadow(30, 8), buildings=town, more=raid((29, 2), raider=2))


def test_dusk_is_hurried_until_just_before_the_first_shot_and_changes_nothing(window):
    window.resize((320, 200))
    session = dusk()
    window.play(session).key("n")
    steps = []
    while not len(session.world.arrows):
        before = session.ticks
        window.frames(1, 0.25)
        steps.append(session.ticks - before)
    assert (steps[0], steps[-1]) == (5 * FRONTIER.night.hurry, 5)
    assert 1 <= steps.count(5) <= 12
    plain = dusk()
    do(plain, EndDay())
    for _ in range(session.ticks - session.log.commands[0][0]):
        plain.tick()
    assert world_hash(plain.world) == world_hash(session.world)


@pytest.mark.long
def test_the_players_pause_and_speed_overrule_the_hurry(window):
    session = dusk()
    window.play(session).key("n")
    for button, ticks in (("Pause", 0), ("1×", 5)):
        window.press_button(button)
        before = session.ticks
        window.frames(1, 0.25)
        assert (session.world.phase, session.ticks - before) == (NIGHT, ticks)


@pytest.mark.long
def test_every_building_has_a_key_and_a_button_however_many_there_are(window):
    more = "".join(f'[rules.buildings.hut{n}]\nhealth = 9\ngroup = "huts"\n' for n in range(9))
    window.play(frontier(meadow(9, 9), more=more))
    kinds = window.world.rules.buildable
    assert [kind.name for kind in kinds[:10]] == [kind.name for kind in RULES.buildable]
    assert "Hut0" not in window.shell.gui.shown
    window.press_button("Huts…")
    assert "Hut0" in window.shell.gui.shown
    window.hover(window.pixel((4, 4)))
    for chord, place in (("1", 0), ("shift+1", 10), ("shift+1", 20), ("shift+3", 12), ("5", 4)):
        window.key(chord)
        assert window.said.startswith(kinds[place].title)
        assert kinds[place].title in window.shell.gui.shown


@pytest.mark.long
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 600), (200, 120), (16, 16)])
def test_the_fullest_screen_keeps_its_buttons_apart_and_survives_tiny_windows(window, size):
    enemies = {kind.name: 5 for kind in FRONTIER.unit_kinds if kind.enemy}
    town = [*KEEP, ("tower", (8, 8)), ("house", (12, 3))]
    session = frontier(meadow(20, 20), buildings=town, units=ARCHERS, more=raid((19, 2), **enemies))
    tower = session.world.layout.building_at((8, 8)).id
    boons = tuple(FRONTIER.boons)
    session = changed(session, damage={tower: 9}, ruins=(("farm", 14, 14, 0),), offer=boons[:3])
    window.play(session, (8, 8)).press_button("Look at the map")
    window.click(window.pixel((8, 8), 1.0))
    window.press_button("Choose a boon")
    window.resize(size)
    shown = window.shell.gui.shown
    assert {"Upgrade to ballista", "Rebuild all", "Look at the map", "All archers"} <= shown.keys()
    if size[1] >= 600:
        places = [*shown.values(), window.screen.viewport.minimap.place]
        assert all(pygame.Rect((0, 0), size).contains(place) for place in places)
        assert all(len(place.collidelistall(places)) == 1 for place in places)


def test_fighters_are_selected_at_once_and_shift_adds_the_archers(window):
    walled(window, units=[*ARCHERS, ("guard", (5, 12)), ("knight", (5, 10))]).press_button("All fighters")
    selection, world = window.screen.player.selection, window.world
    assert sorted(world.kind_with_id(key).name for key in selection.ids) == ["guard", "hero", "knight"]
    window.key("shift+b")
    assert len(selection.ids) == 6
    window.key("j")
    assert len(selection.ids) == 3
