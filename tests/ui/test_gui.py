import pygame
import pytest

from game.sim.events import Event, EventType
from game.ui import fonts
from game.ui.menu import Choice, Menu
from game.ui.surfaces import rendered
from tests.support.worlds import game, meadow, raid


def open_form(window, **fields):
    window.play(game(meadow(9, 9)))
    taken = []
    footer = [Choice("OK", lambda: taken.append(dict(menu.fields)), primary=True)]
    window.shell.screens.open_menu(menu := Menu("Form", fields=fields, footer=footer))
    window.frames()
    return taken


def test_tab_goes_to_the_next_field_and_shift_tab_back(window):
    taken = open_form(window, a="1", b="2", c="3")
    for key, text in (("tab", "x"), ("tab", "y"), ("tab", "z"), ("shift+tab", "w")):
        window.key(key)
        window.type(text)
    window.key("return")
    assert taken == [{"a": "z", "b": "x", "c": "w"}]


def test_what_is_typed_in_the_frame_of_enter_counts(window):
    taken = open_form(window, name="")
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="golf"))
    window.key("return")
    assert taken == [{"name": "golf"}]


@pytest.mark.long
@pytest.mark.parametrize(
    "texts", [("山の砦", "谷と川"), ("山寨们", "这边说"), ("산의성", "강과들"), ("מבצר", "שלום"), ("ციხე", "მთაა")]
)
def test_other_scripts_are_drawn_as_letters_and_not_as_boxes(window, texts):
    """Boxes would make any two texts of one length look the same."""
    one, other = (pygame.image.tobytes(rendered(f"Day 1 · {text}", 0xFFFFFF, 14, True, 0), "RGBA") for text in texts)
    assert one != other
    pictures = []
    for text in texts:
        open_form(window, name="")
        window.type(text)
        window.frames(2)
        place = window.shell.gui.shown["Form: name"]
        pictures.append(window.picture()[place.top : place.bottom, place.left : place.right].tobytes())
    assert pictures[0] != pictures[1]
    assert fonts.font_file("Été × Ж") == fonts.font_file("")


def test_clicking_the_active_speed_keeps_its_highlight(window):
    window.play(game(meadow(9, 9))).frames(3)
    place = window.shell.gui.shown["1×"]
    unselected = window.picture()[place.top + 5, window.shell.gui.shown["2×"].centerx].tolist()
    window.press_button("1×")
    window.frames(3)
    red, _, blue = window.picture()[place.top + 5, place.centerx].tolist()
    assert blue - red > 80 > unselected[2] - unselected[0]


def test_a_button_that_cant_be_undone_waits_for_a_resting_mouse_to_move(window):
    window.play(game(meadow(9, 9)))
    done = []
    menu = Menu("Sure?", footer=[Choice("Discard", lambda: done.append(True), irreversible=True)])
    window.shell.screens.open_menu(menu)
    window.frames()
    x, y = window.shell.gui.shown["Discard"].center
    window.shell.screens.close_menu()
    window.hover((x, y))
    window.shell.screens.open_menu(menu)
    window.wait(1)
    window.click((x + 2, y))
    assert not done
    window.click((x + 40, y))
    assert done


@pytest.mark.parametrize(("size", "note"), [((1280, 720), "120%, all that fits"), ((3840, 2160), "150%")])
def test_the_interface_scale_shown_is_the_one_in_force(window, size, note):
    window.shell.settings.interface_scale = 150
    window.resize(size)
    window.navigator.show_menu("settings")
    assert window.menu.choices[1].note == note


@pytest.mark.long
def test_a_window_with_alpha_gets_the_same_picture_without_a_copy(window, monkeypatch):
    """macOS gives such a surface."""

    def picture():
        window.play(
            game(meadow(20, 12), None, [("keep", (2, 2))], more=raid((14, 6), raider=2) + raid((14, 6), 2, raider=2))
        )
        window.screen.viewport.world_view.add_events([Event(EventType.YIELDED, (2000, 2000), goods={"wood": 3})])
        window.screen.pace.paused = True
        window.wait(3.1)
        return window.picture().astype(int)

    plain = picture()
    with_alpha = pygame.Surface(window.size, pygame.SRCALPHA)
    monkeypatch.setattr(pygame.display, "get_surface", lambda: with_alpha)
    assert abs(picture() - plain).max() <= 3
    assert pygame.surfarray.array_alpha(with_alpha).min() > 250
    assert window.screen.viewport.world_view.shown.frame.colour.ctypes.data == with_alpha._pixels_address


def test_each_click_on_the_interface_scale_changes_it(window):
    window.resize((1280, 720))
    window.navigator.show_menu("settings")
    notes = []
    for _ in range(3):
        window.frames()
        window.press_button("Interface scale")
        notes.append(window.menu.choices[1].note)
    assert notes == ["115%", "120%, all that fits", "80%"]
