import pytest

from game.ui.menu import Menu
from tests.support.worlds import FRONTIER, block, frontier, game, meadow, raid

KEEP = [("keep", (2, 2))]


def full_forecast(window, size=(1280, 720), scale=100):
    enemies = {kind.name: 5 for kind in FRONTIER.unit_kinds if kind.enemy}
    town = [*KEEP, ("tower", (8, 8)), ("chapel", (12, 3)), ("ballista", (4, 12))]
    more = raid((1, 38), **enemies)
    session = frontier(meadow(40, 40), buildings=town, units=[("hero", (14, 14))], more=more)
    session.world.damage = dict.fromkeys(session.world.buildings, 90)
    session.world.ruins = (("farm", 14, 18, 0),)
    window.shell.settings.interface_scale = scale
    window.resize(size)
    return window.play(session, (14, 14), zoom=44)


@pytest.mark.long
@pytest.mark.parametrize(("size", "scale"), [((1280, 720), 100), ((1280, 720), 150), ((1920, 1080), 150)])
def test_no_panel_lies_on_another_and_no_buttons_tip_on_any(window, size, scale):
    gui = full_forecast(window, size, scale).shell.gui
    window.click(window.pixel((14, 14), 0.3))
    panels = [place for place in gui.covered if place.height > gui.px(50)]
    assert all(a.contains(b) or b.contains(a) for a in panels for b in panels if a.colliderect(b))
    for name in ("End the day", "Repair all", "Rebuild all", "Undo", "Menu", "House", "Stop (G)", "Look at Keep"):
        window.hover(gui.shown[name].center)
        assert gui.area.contains(gui.tip_place) and gui.tip_place.collidelist(gui.covered) < 0, name


@pytest.mark.parametrize("tile", [(16, 12), (21, 9), (20, 20), (9, 17)])
def test_a_ghosts_tip_leaves_the_ghost_its_tiles_and_the_panels_in_sight(window, tile):
    gui = full_forecast(window).shell.gui
    window.press_button("Tower")
    window.hover(window.pixel(tile))
    seen = [window.pixel(each) for each in block(tile[0] - 3, tile[1] - 3, 7, 7)] + [window.pixel(tile, 2)]
    assert gui.tip_place.collidelist(gui.covered) < 0 and not any(map(gui.tip_place.collidepoint, seen))
    red, _, blue = window.picture()[gui.tip_place.centery, gui.tip_place.left + 5].tolist()
    assert red > 230 > blue > 160


def test_a_raids_label_makes_way_for_the_inspector(window):
    gui = full_forecast(window).shell.gui
    window.click(window.pixel((8, 8), 1))
    window.hover((1, 1))
    assert "Upgrade to ballista" in gui.shown and gui.floating
    assert all(label.collidelist(gui.covered) < 0 for label in gui.floating)


def test_messages_keep_out_of_the_middle_and_a_repeated_one_is_shown_once(window):
    gui = window.play(game(meadow(9, 9), None, KEEP)).shell.gui
    for chord in ("ctrl+z", "ctrl+z", "ctrl+z", "ctrl+y"):
        window.key(chord)
    assert len(window.messages) == len(gui.floating) == 2
    assert all(place.right < gui.area.width // 3 and place.collidelist(gui.covered) < 0 for place in gui.floating)


def test_a_press_that_slides_off_a_button_is_no_click(window):
    gui = window.play(game(meadow(9, 9))).shell.gui
    window.drag(gui.shown["2×"].center, gui.shown["4×"].center)
    assert window.screen.pace.speed == 1
    window.shell.screens.open_menu(Menu("In the way"))
    window.frames()
    window.press_button("2×")
    assert window.screen.pace.speed == 1
