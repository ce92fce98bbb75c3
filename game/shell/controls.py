"""What the keys do, and the state of the mouse and keyboard as events have told it."""

from collections.abc import Mapping
from typing import NamedTuple

import pygame

from game.picking.backends import Pixel

# Scancodes name places on the keyboard, so WASD keeps its shape on AZERTY and QWERTZ.
# Under each heading, for each action: what it does, and its key.
_GROUPS = {
    "View": {
        "pan_up": ("Pan up", pygame.KSCAN_W),
        "pan_left": ("Pan left", pygame.KSCAN_A),
        "pan_down": ("Pan down", pygame.KSCAN_S),
        "pan_right": ("Pan right", pygame.KSCAN_D),
        "turn_left": ("Turn the view left", pygame.KSCAN_Q),
        "turn_right": ("Turn the view right", pygame.KSCAN_E),
        "zoom_in": ("Zoom in", pygame.KSCAN_PAGEUP),
        "zoom_out": ("Zoom out", pygame.KSCAN_PAGEDOWN),
        "perspective": ("Perspective", pygame.KSCAN_P),
        "usual_tilt": ("The usual tilt", pygame.KSCAN_END),
    },
    "Building": {
        "rotate": ("Turn a building", pygame.KSCAN_R),
        "demolish": ("Demolish", pygame.KSCAN_X),
    },
    "Fighting": {
        "ability": ("Hero's first ability", pygame.KSCAN_F),
        "second_ability": ("Hero's second ability", pygame.KSCAN_V),
        "archers": ("Select all archers", pygame.KSCAN_B),
        "fighters": ("Select all fighters", pygame.KSCAN_J),
        "stop": ("Stop", pygame.KSCAN_G),
        "hold": ("Hold", pygame.KSCAN_H),
        "home": ("Back to the hero", pygame.KSCAN_HOME),
        "bestiary": ("Bestiary", pygame.KSCAN_K),
        "go_to_alert": ("Go to the alarm", pygame.KSCAN_C),
    },
    "Time": {
        "end_day": ("End the day", pygame.KSCAN_N),
        "pause": ("Pause", pygame.KSCAN_SPACE),
        "speed": ("Change speed", pygame.KSCAN_T),
    },
    "Game": {
        "quick_save": ("Quick save", pygame.KSCAN_F5),
        "quick_load": ("Quick load", pygame.KSCAN_F9),
        "help": ("Controls", pygame.KSCAN_F1),
    },
    "For designers": {
        "editor": ("Play or edit", pygame.KSCAN_F2),
        "delete": ("Delete (editor)", pygame.KSCAN_DELETE),
        "mirror": ("Mirror (editor)", pygame.KSCAN_M),
        "eyedropper": ("Eyedropper (editor)", pygame.KSCAN_I),
        "smaller_brush": ("Smaller brush (editor)", pygame.KSCAN_LEFTBRACKET),
        "larger_brush": ("Larger brush (editor)", pygame.KSCAN_RIGHTBRACKET),
        "picking": ("Show picking", pygame.KSCAN_F3),
        "freeze": ("Freeze the ray", pygame.KSCAN_F4),
        "timings": ("Frame timings", pygame.KSCAN_F6),
        "map_art": ("A map's art, or ours", pygame.KSCAN_F7),
    },
}
ACTIONS = {action: entry for actions in _GROUPS.values() for action, entry in actions.items()}
KEY_GROUPS = {heading: tuple(actions) for heading, actions in _GROUPS.items()}
_ARROWS = {
    pygame.KSCAN_UP: "pan_up",
    pygame.KSCAN_LEFT: "pan_left",
    pygame.KSCAN_DOWN: "pan_down",
    pygame.KSCAN_RIGHT: "pan_right",
}
_KEY_NAMES = {
    value: name.removeprefix("KSCAN_").replace("PAGE", "PAGE ").capitalize()
    for name, value in vars(pygame).items()
    if name.startswith("KSCAN_")
}
_KEY_NAMES |= {pygame.KSCAN_LEFTBRACKET: "[", pygame.KSCAN_RIGHTBRACKET: "]"}
_SHORTCUT = pygame.KMOD_CTRL | pygame.KMOD_GUI
_DOUBLE_CLICK_SECONDS = 0.4
_DOUBLE_CLICK_PIXELS = 6


class _Press(NamedTuple):
    with_ctrl: bool
    repeats: bool


class Controls:
    def __init__(self) -> None:
        self.position: Pixel | None = None  # None while the mouse is outside the window
        self.double_click = False
        self.bind({})
        self._down: dict[int, _Press] = {}  # by scancode
        self._buttons: set[int] = set()
        self._letters: dict[int, str] = {}  # what this keyboard has on each key that was pressed
        self._modifiers = 0
        self._last_click: tuple[float, Pixel] | None = None

    def bind(self, changes: Mapping[str, int]) -> None:
        self._keys = {action: changes.get(action, scancode) for action, (_, scancode) in ACTIONS.items()}
        # A key that the player chose stays theirs. A newer action that has it by default takes a spare one.
        chosen = {key for action, key in self._keys.items() if action in changes}
        spare = [key for key in range(pygame.KSCAN_Z, pygame.KSCAN_A - 1, -1) if key not in self._keys.values()]
        for action, key in self._keys.items():
            if key in chosen and action not in changes and spare:
                self._keys[action] = spare.pop(0)
        in_order = sorted(self._keys, key=changes.__contains__)
        self._actions = _ARROWS | {self._keys[action]: action for action in in_order}

    def rebound(self, action: str, scancode: int) -> dict[str, int]:
        """The changes from the usual keys, after giving `action` this one. Its last owner gets the old one."""
        keys = {name: self._keys[action] if key == scancode else key for name, key in self._keys.items()} | {
            action: scancode
        }
        return {name: key for name, key in keys.items() if key != ACTIONS[name][1]}

    def track(self, event: pygame.Event, clock: float) -> None:
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            self._modifiers = event.mod
            if pygame.K_a <= event.key <= pygame.K_z:
                self._letters[event.scancode] = chr(event.key).upper()
            if event.type == pygame.KEYDOWN:
                shortcut = self.ctrl and not self.alt  # AltGr is both on Windows
                self._down.setdefault(event.scancode, _Press(shortcut, any(pygame.key.get_repeat())))
            else:
                self._down.pop(event.scancode, None)
        elif event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self.position = event.pos
            if event.type == pygame.MOUSEBUTTONDOWN:
                self._buttons.add(event.button)
            elif event.type == pygame.MOUSEBUTTONUP:
                self._buttons.discard(event.button)
        elif event.type == pygame.WINDOWLEAVE:
            self.position = None
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._down = {}
            self._modifiers = 0
            self.position = None
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            last = self._last_click
            near = last is not None and pygame.Vector2(last[1]).distance_to(event.pos) <= _DOUBLE_CLICK_PIXELS
            self.double_click = last is not None and near and clock - last[0] <= _DOUBLE_CLICK_SECONDS
            self._last_click = None if self.double_click else (clock, event.pos)

    def is_repeat(self, event: pygame.Event) -> bool:
        """Whether it comes from a key that has been held since a text field had the focus. Ask before `track`."""
        return event.type == pygame.KEYDOWN and event.scancode in self._down and self._down[event.scancode].repeats

    def is_shortcut_text(self, event: pygame.Event) -> bool:
        """Some layouts type a shortcut's letter, and any does once Ctrl is let go first."""
        return event.type == pygame.TEXTINPUT and bool(self._down) and next(reversed(self._down.values())).with_ctrl

    def missed_a_release(self, event: pygame.Event) -> bool:
        """Whether it presses a button that seems to be down already. Ask before `track`."""
        return event.type == pygame.MOUSEBUTTONDOWN and event.button in self._buttons

    @property
    def shift(self) -> bool:
        return bool(self._modifiers & pygame.KMOD_SHIFT)

    @property
    def ctrl(self) -> bool:
        """Or Command, on a Mac."""
        return bool(self._modifiers & _SHORTCUT)

    @property
    def alt(self) -> bool:
        return bool(self._modifiers & pygame.KMOD_ALT)

    def held(self, action: str) -> bool:
        """The S of Ctrl+S isn't, even once Ctrl is let go."""
        return not self.ctrl and action in (
            self._actions.get(key) for key, press in self._down.items() if not press.with_ctrl
        )

    def action(self, event: pygame.Event) -> str | None:
        """What a key press asks for. Shortcuts with Ctrl go by the letter, not the place."""
        if event.type != pygame.KEYDOWN:
            return None
        if event.key == pygame.K_ESCAPE or event.scancode == pygame.KSCAN_ESCAPE:
            return "back"
        if self.ctrl:
            return {
                pygame.K_z: "redo" if self.shift else "undo",
                pygame.K_y: "redo",
                pygame.K_s: "save",
                pygame.K_n: "new",
                pygame.K_o: "open",
                pygame.K_a: "select_all",
                pygame.K_c: "copy",
                pygame.K_x: "cut",
                pygame.K_v: "paste",
            }.get(event.key)
        return self._actions.get(event.scancode)

    def key_name(self, action: str) -> str:
        return self._letters.get(self._keys[action]) or _KEY_NAMES.get(self._keys[action], "?")


def with_latin_shortcut(event: pygame.Event) -> pygame.Event:
    """Keyboards of other alphabets, such as the Russian, have their Ctrl shortcuts where the American one has."""
    if event.type != pygame.KEYDOWN or not event.mod & _SHORTCUT or 0 < event.key < 128:
        return event
    if not pygame.KSCAN_A <= event.scancode <= pygame.KSCAN_Z:
        return event
    return pygame.Event(event.type, event.dict | {"key": pygame.K_a + event.scancode - pygame.KSCAN_A})


def is_enter(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_KP_ENTER)


def digit_place(event: pygame.Event) -> int | None:
    """0 for the key 1, up to 9 for the key 0."""
    if event.type == pygame.KEYDOWN and pygame.KSCAN_1 <= event.scancode <= pygame.KSCAN_0:
        return int(event.scancode) - pygame.KSCAN_1
    return None
