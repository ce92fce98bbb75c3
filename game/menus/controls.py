"""The list of controls."""

from game.shell.controls import ACTIONS
from game.shell.shell import Shell
from game.ui.menu import Menu

_GESTURES = (
    ("Left click", "Place or select"),
    ("Right click", "Cancel, move or attack"),
    ("Right button held", "Follow the cursor"),
    ("Right drag on a wall", "Line it with archers"),
    ("Shift+left click", "Add or remove a unit"),
    ("Shift+right click", "Queue a move"),
    ("Minimap", "Left looks, right moves"),
    ("Double click", "All of a kind"),
    ("Wheel", "Zoom at the cursor"),
    ("Middle or Ctrl+drag", "Pan"),
    ("Alt+drag", "Turn and tilt"),
    ("1 to 0, Shift+digit", "Choose a building"),
    ("Ctrl+digit", "Make a group"),
    ("Alt+digit", "Select a group"),
    ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ("Ctrl+S, Ctrl+O", "Save, load"),
    ("Esc", "Leave a tool, or menu"),
)


def controls_menu(shell: Shell) -> Menu:
    keys = [(shell.controls.key_name(action), meaning) for action, (meaning, _) in ACTIONS.items()]
    return Menu("Controls", table=[*_GESTURES, *keys], footer=[shell.screens.closing()], width=740)
