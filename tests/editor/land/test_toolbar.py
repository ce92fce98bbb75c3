from itertools import combinations

import pygame
import pytest

from game.editor.dock import dock_place
from game.editor.toolbar.slots import TABS
from game.shell.controls import Controls
from tests.editor.land.steps import choose, plain, stroke


@pytest.mark.long
@pytest.mark.parametrize(("size", "magnified"), [((1024, 600), 100), ((1280, 720), 120)])
def test_no_two_buttons_overlap_and_all_keep_clear_of_the_dock(window, size, magnified):
    window.shell.settings.interface_scale = magnified
    plain(window, top='pack = "frontier"\n').resize(size)
    gui = window.shell.gui
    window.press_button("Overlays")
    docked = {name for name, place in gui.shown.items() if dock_place(gui).contains(place)}
    for _ in TABS:
        window.key("tab")
        window.key("2")
        own = {name: place for name, place in gui.shown.items() if name not in docked}
        own["minimap"] = window.screen.viewport.minimap.place
        assert [pair for pair in combinations(own, 2) if own[pair[0]].colliderect(own[pair[1]])] == []
        assert all(gui.area.contains(place) and not place.colliderect(dock_place(gui)) for place in own.values())


@pytest.mark.long
def test_the_eyedropper_takes_up_a_thing_a_ground_or_a_height(window):
    named = '[[units]]\nkind = "guard"\nat = [8, 8]\nside = "enemy"\n'
    plain(window, [2] * 8 + [7] * 7, more=named, sand=[(3, 3)])
    window.key("i")
    window.hover(window.pixel((8, 8), 0.3))
    assert "Take up guard" in window.said
    window.click(window.position)
    stroke(window, (3, 6))
    assert window.screen.state.entries("units")[1] == {"kind": "guard", "at": [3, 6], "side": "enemy"}
    window.press_button("Eyedropper")
    stroke(window, (3, 3))
    assert stroke(window, (5, 3)).ground_at((5, 3)).name == "sand"
    window.press_button("Height")
    with window.holding("alt"):
        stroke(window, (10, 5))
    assert (stroke(window, (2, 9)).corners((2, 9)) == 7).all()


def test_a_drag_with_alt_only_turns_the_view(window):
    choose(plain(window), "Sand")
    yaw = window.view.yaw
    with window.holding("alt"):
        stroke(window, (3, 6), (8, 6))
    assert window.view.yaw != yaw and not window.navigator.open_level.unsaved
    assert stroke(window, (6, 6)).ground_at((6, 6)).name == "sand"


def test_a_key_that_a_player_chose_before_the_editor_had_it_stays_theirs():
    controls = Controls()
    controls.bind({"stop": pygame.KSCAN_M, "hold": pygame.KSCAN_LEFTBRACKET})
    pressed = pygame.Event(pygame.KEYDOWN, key=0, scancode=pygame.KSCAN_M)
    assert (controls.action(pressed), controls.key_name("hold")) == ("stop", "[")
    assert len({controls.key_name(action) for action in ("stop", "hold", "mirror", "smaller_brush")}) == 4


def test_the_editors_keys_are_on_its_controls_page_and_do_nothing_in_play(playing):
    def meanings():
        playing.key("f1")
        listed = {row.meaning for row in playing.menu.table}
        assert "Next" not in playing.shell.gui.shown
        playing.key("escape")
        return listed

    tool = playing.screen.tool
    for key in ("m", "i", "leftbracket", "ctrl+n", "ctrl+v"):
        playing.key(key)
    assert (playing.screen.tool, playing.menu, playing.world.day) == (tool, None, 1)
    assert "Eyedropper" not in meanings()
    playing.key("f2")
    assert "Eyedropper" in meanings()
