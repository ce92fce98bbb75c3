"""What the keyboard and the wheel do in an open menu, and which events it keeps from the screen under it."""

import pygame

from game.shell.controls import digit_place, is_enter
from game.shell.shell import Shell
from game.ui.menu import Menu

_ARROWS = {pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1), pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0)}
_PAGE_KEYS = {pygame.K_PAGEUP: -1, pygame.K_PAGEDOWN: 1}


def menu_takes(shell: Shell, menu: Menu, event: pygame.Event) -> bool:
    action = shell.controls.action(event)
    if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEWHEEL):
        menu.calm_frames = 0
    if event.type in (pygame.MOUSEBUTTONDOWN, pygame.TEXTINPUT) or (menu.fields and _is_tab(event)):
        menu.focus.at = None
    if action == "back":
        if menu.closable:
            (menu.on_close or shell.screens.close_menu)()
    elif menu.on_key and event.type == pygame.KEYDOWN:
        if digit_place(event) is None and 0 < event.scancode < pygame.KSCAN_LCTRL:
            menu.on_key(event.scancode)
    elif is_enter(event) and (choice := menu.focus.choice or menu.default):
        choice.action()
    elif event.type == pygame.KEYDOWN and _navigates(menu, event):
        pass
    elif event.type == pygame.MOUSEWHEEL and event.y:
        menu.turn_page(-1 if event.y > 0 else 1)
    elif action in ("quick_save", "quick_load"):
        return False
    elif not menu.modal and menu.closable:
        clicked_outside = event.type == pygame.MOUSEBUTTONDOWN and not menu.place.collidepoint(event.pos)
        is_shift = event.type == pygame.KEYDOWN and event.key in (pygame.K_LSHIFT, pygame.K_RSHIFT)  # of Shift+Tab
        if (event.type == pygame.KEYDOWN and not is_shift) or clicked_outside:
            shell.screens.close_menus()
        return shell.screens.menu is not None
    return True


def _is_tab(event: pygame.Event) -> bool:
    return event.type == pygame.KEYDOWN and event.key == pygame.K_TAB


def _navigates(menu: Menu, event: pygame.Event) -> bool:
    """In a form, Tab goes through the fields, and Left and Right belong to them until Up or Down is pressed."""
    focus = menu.focus
    if event.key in _PAGE_KEYS:
        menu.turn_page(_PAGE_KEYS[event.key])
        return True
    right, down = _ARROWS.get(event.key, (0, 0))
    if not (down or (right and (focus.choice or not menu.fields)) or (_is_tab(event) and not menu.fields)):
        return False
    if focus.choice is None:
        focus.begin_at(menu.default)
        if menu.default is None or menu.fields:
            return True
    if _is_tab(event):
        focus.cycle(-1 if event.mod & pygame.KMOD_SHIFT else 1)
    elif right and focus.choice and focus.choice.setting:
        focus.choice.setting.step(right)
    else:
        focus.move(right, down)
    return True
