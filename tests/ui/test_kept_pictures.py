"""Panels that are shown from kept pictures look as if they were painted afresh."""

import pygame
import pytest

from game.ui.kept_pictures import KeptPictures
from tests.make_pictures import evening_before


def test_a_place_is_painted_again_only_when_its_values_change_or_it_was_left_out():
    kept, surface, painted = KeptPictures(), pygame.Surface((8, 8)), []
    for colour in ("red", "red", "blue", "blue", None, "blue"):
        kept.begin_frame()
        surface.fill("black")
        if colour:
            kept.paint(surface, colour, lambda colour=colour: (painted.append(colour), surface.fill(colour)))
            assert surface.get_at((4, 4)) == pygame.Color(colour)
    assert painted == ["red", "blue", "blue"]


@pytest.mark.long
@pytest.mark.parametrize("size", [(1280, 720), (1700, 1003)])
def test_whatever_the_player_does_the_panels_equal_fresh_ones(window, size):
    def assert_fresh():
        """Over one colour and then another, since a kept picture may hold nothing of the world."""
        gui, pictures = window.shell.gui, []
        for colour, forget in (("white", False), ("magenta", False), ("magenta", True)):
            if forget:
                gui._kept = KeptPictures()
                window.world.layout.latest("building slots", None, list)
            gui.surface.fill(colour)
            window.loop._draw(0, with_world=False)
            pictures.append(window.picture())
        assert (pictures[1] == pictures[2]).all()

    window.resize(size)
    window.play(evening_before("millers-ford", 3))
    for step in (
        lambda: None,
        lambda: window.hover(window.shell.gui.shown["Wall"].center),
        lambda: window.press_button("Wall"),
        lambda: window.hover(window.shell.gui.shown["Night 5"].center),
        lambda: window.key("escape"),
        lambda: window.key("ctrl+z"),
        lambda: window.world.stock.update(wood=999, stone=0),
        lambda: (window.key("e"), window.wait(1)),
        lambda: (window.key("n"), window.key("n"), window.wait(3)),
        lambda: (window.hover((600, 300)), window.key("f"), window.wait(1)),
        lambda: window.world.damage.update({window.world.layout.heart.id: 300}),
        lambda: window.wait(0.25),
    ):
        step()
        window.frames()
        assert_fresh()
    assert window.world.phase == "night"
