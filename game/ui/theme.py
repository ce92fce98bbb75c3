"""The interface's colours, and the skins of its panels and buttons."""

from dataclasses import dataclass, replace
from typing import Any

import pygame

from game.base.lines import Tone

PANEL = (33, 30, 40, 255)
INK = 0x1B1720
DISABLED = 0x8A8392
EDGE = 0x8C6F45
BRASS = 0xC9A05C
CREAM = 0xFFF1D2  # of headings
FOCUS = 0xFFD666
SELECTION = 0x3F72B8
RADIUS = 9
FIELD_TEXT = 15


@dataclass(frozen=True)
class Skin:
    """A rounded plate. Lengths are in unscaled pixels."""

    top: int  # its face shades from this colour to the next
    bottom: int
    edge: int
    radius: float = 6
    edge_width: float = 1
    outline: int = 0x0F0C12
    shine: float = 0.0  # how much lighter it is just under its top edge; a sunken one is darker
    lip: float = 0  # the darker side that shows under a raised face
    shadow: float = 0


PANEL_SKIN = Skin(0x332E3C, 0x1F1C26, EDGE, RADIUS, 1.5, shine=0.1, shadow=7)
LABEL_SKIN = Skin(0x2B2733, 0x211E28, 0x5E5040, 7, shadow=4)  # of what floats over the world, and takes no clicks
TIP_SKIN = Skin(0xFCF1D6, 0xEEDAAE, 0xB08440, 6, 1.5, 0x3A2712, shine=0.6, shadow=8)
ALERT_SKIN = Skin(0xB8332B, 0x7C1D1C, 0xFFB9A0, 8, 1.5, 0x2A0808, shine=0.2, shadow=5)
KEY_SKIN = Skin(0xFFF6E0, 0xE6D3AA, 0xFFF6E0, 4, 0, lip=2)
WELL_SKIN = Skin(0x110F16, 0x1A1720, 0x3D3644, 5, shine=-0.5)  # sunk into a panel
ICON_DISC = Skin(0xF4E6C4, 0xC9AE7C, EDGE, 100, 0)
BOX_SKIN = Skin(0x131017, 0x17141C, 0x5E5040, 5)
FOCUSED_BOX_SKIN = replace(BOX_SKIN, edge=FOCUS)
WRONG_BOX_SKIN = replace(BOX_SKIN, edge=Tone.BAD)
LIST_SKIN = Skin(0x26222E, 0x211E28, BRASS, 6, shadow=7)
CHOSEN_ROW_SKIN = Skin(0x35609E, 0x2B4F8C, 0x3F72B8, 5)


@dataclass(frozen=True)
class ButtonSkins:
    resting: Skin
    hovered: Skin
    pressed: Skin


def _raised(top: int, bottom: int, edge: int, lit: tuple[int, int, int], shine: float) -> ButtonSkins:
    resting = Skin(top, bottom, edge, shine=shine, lip=2.5)
    hovered = replace(resting, top=lit[0], bottom=lit[1], edge=lit[2])
    return ButtonSkins(resting, hovered, replace(hovered, top=bottom, bottom=bottom, shine=-0.3, lip=0))


BUTTON = _raised(0x574E60, 0x3F3849, 0x6B5F6C, (0x6E6276, 0x51485C, BRASS), 0.14)
PRIMARY_BUTTON = _raised(0xFFD873, 0xE9A232, 0xFFE39A, (0xFFE79C, 0xF7B844, 0xFFF6D6), 0.5)
SELECTED_BUTTON = _raised(0x3F72B8, 0x2B4F8C, 0xFFD666, (0x4B80C8, 0x335C9E, 0xFFE79C), 0.2)


def _flat(face: int, edge: int, lit: int) -> ButtonSkins:
    return ButtonSkins(Skin(face, face, edge, 5), Skin(lit, lit, BRASS, 5), Skin(face, face, BRASS, 5))


FLAT_BUTTON = _flat(0x3A3444, 0x3A3444, 0x51485C)  # small ones, and rows
CHOICE_BUTTON = _flat(0x33405C, 0x4A5C80, 0x3E5078)  # a word of a sentence that can be changed
DISABLED_SKIN = Skin(0x2C2834, 0x28242F, 0x3D3644)

# The tones as they are written on a tip's parchment.
TIP_INKS: dict[int, int] = {
    Tone.PLAIN: 0x2A1C10,
    Tone.QUIET: 0x5F4C35,
    Tone.GOOD: 0x11568F,
    Tone.GOLD: 0x7A5200,
    Tone.WARNING: 0xA63F05,
    Tone.BAD: 0xB3191A,
}


def colour(rgb: int, alpha: int = 255) -> pygame.Color:
    return pygame.Color(rgb >> 16 & 255, rgb >> 8 & 255, rgb & 255, alpha)


def gui_theme(scale: float) -> dict[str, Any]:
    """For pygame_gui's text fields."""
    return {
        "text_entry_line": {
            "colours": {
                "dark_bg": "#15121a",
                "normal_border": "#5e5040",
                "normal_text": "#ffffff",
                "selected_bg": "#3f72b8",
                "selected_text": "#ffffff",
            },
            "font": {"name": "noto_sans", "size": str(round(FIELD_TEXT * scale))},
            "misc": {
                "shape": "rounded_rectangle",
                "shape_corner_radius": str(round(7 * scale)),
                "shadow_width": "0",
                "border_width": "1",
                "padding": f"{round(6 * scale)},1",
            },
        }
    }
