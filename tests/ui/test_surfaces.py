import pygame
import pytest

from game.ui.surfaces import fitted, rendered


@pytest.mark.parametrize("text", ["A canyon open at both ends, with little stone. The well-digger is held.", "城" * 90])
def test_text_that_overflows_its_lines_ends_in_an_ellipsis(text):
    pygame.font.init()
    two_lines = rendered("a\nb", 0, 12, False, 120).height + 4  # another font may be taller
    shown = fitted(text, 0, 12, 120, two_lines)
    assert shown.endswith("…") and text.startswith(shown[:-1])
    assert two_lines * 0.7 < rendered(shown, 0, 12, False, 120).height <= two_lines
    assert fitted(text, 0, 12, 120, 20 * two_lines) == text


def test_text_with_less_than_no_room_is_drawn_unwrapped(window):
    assert rendered("two words", 0xFFFFFF, 14, False, -9).size == rendered("two words", 0xFFFFFF, 14, False, 0).size
