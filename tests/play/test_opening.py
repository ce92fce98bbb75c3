import pytest

from game.base.lines import Tone
from game.record import slots
from game.record.opening import locate
from game.ui.theme import colour


def opened(window, name):
    window.navigator.open(locate(name))
    window.frames()
    if window.menu:
        window.key("return")
    window.frames(2)
    return window


@pytest.mark.long
@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("name", ["lantern-hill", "millers-ford", "raven-pass", "crown-hill", "1-first-steps"])
def test_a_level_opens_with_the_whole_keep_and_the_hero_clear_of_the_panels(window, name, size):
    window.resize(size)
    opened(window, name)
    for key in (window.world.layout.heart.id, window.world.leader_id()):
        bodies = window.screen.viewport.world_view.shown.bodies
        row = list(bodies.ids).index(key)
        low, high = bodies.low[row], bodies.high[row]
        x, _, y = (low + high) / 2
        for point in ((x, high[1], y), (high[0], low[1], high[2])):
            pixel = window.view.camera.project(point)
            assert window.shell.gui.area.collidepoint(pixel) and not window.shell.gui.covers(pixel)


@pytest.mark.long
def test_a_hint_rings_each_building_that_it_asks_for(window):
    window.resize((1280, 720))
    hints = opened(window, "lantern-hill").world.level.hints
    window.world.day = 3
    window.world.unlocked = ("gate", "wall")
    window.screen.session.dismissed = {n for n, hint in enumerate(hints) if not hint.text.startswith("Drag a Wall")}
    window.frames(2)
    picture, shown = window.picture(), window.shell.gui.shown
    edges = {name: picture[shown[name].bottom + 1, shown[name].centerx] for name in ("Wall", "Gate", "Tower")}
    assert [name for name, rgb in edges.items() if tuple(rgb) == tuple(colour(Tone.GOLD))[:3]] == ["Wall"]


@pytest.mark.long
def test_the_menu_leads_to_the_editor_which_names_a_saves_level(window, monkeypatch):
    opened(window, "millers-ford").key("f5")
    window.navigator.open(slots.save_path(slots.QUICK))
    window.key("escape")
    written, write = [], window.shell.gui.write
    monkeypatch.setattr(window.shell.gui, "write", lambda text, *a, **k: written.append(text) or write(text, *a, **k))
    window.press_button("Edit the level")
    written.clear()
    window.frames()
    assert "Miller's Ford" in written and "New level" not in written
    window.press_button("Level")
    assert "Level: name" in window.shell.gui.shown
