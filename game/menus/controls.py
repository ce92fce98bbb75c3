"""The lists of controls: one for play, and one for the editor."""

from collections.abc import Mapping, Sequence

from game.menus.settings import keys_menu
from game.shell.controls import ACTIONS, KEY_GROUPS
from game.shell.shell import Shell
from game.ui.menu import Choice, Menu
from game.ui.menu_body import TableRow

# A row is an action, or else keys and what they do. Those keys may be an action's too.
_Page = Mapping[str, Sequence[str | tuple[str, str]]]

_VIEW = (
    ("pan_up pan_left pan_down pan_right", "Pan"),
    ("Middle or Ctrl+drag", "Drag the map"),
    ("Wheel", "Zoom at the cursor"),
    ("zoom_in zoom_out", "Zoom in, out"),
    ("turn_left turn_right", "Turn left, right"),
    ("Alt+drag", "Turn and tilt"),
    "usual_tilt",
    "perspective",
)
_PLAY: _Page = {
    "Building": (
        ("1 to 0, Shift+digit", "Choose a building"),
        ("Left click, drag", "Place"),
        "rotate",
        "demolish",
        ("Right click, Esc", "Cancel"),
        ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
    ),
    "Time": KEY_GROUPS["Time"],
    "Game": (
        ("Esc", "Menu"),
        ("quick_save quick_load", "Quick save, quick load"),
        ("Ctrl+S, Ctrl+O", "Save, load"),
        "help",
    ),
    "Selecting": (
        ("Left click, drag", "Select"),
        ("Shift+click", "Add or remove a unit"),
        ("Double click", "All of a kind"),
        "archers",
        "fighters",
        ("Ctrl+digit", "Make a group"),
        ("Alt+digit", "Select a group"),
    ),
    "Orders": (
        ("Right click", "Move or attack"),
        ("Shift+right click", "Queue a move"),
        ("Right button held", "Follow the cursor"),
        ("Right drag", "Line a wall with archers"),
        ("stop hold", "Stop, hold"),
        ("ability second_ability", "The hero's abilities"),
    ),
    "View": (*_VIEW, "home", "go_to_alert", "bestiary", ("Left, right click", "Minimap: look, move")),
    "For designers": ("editor", ("picking freeze", "Show picking, freeze its ray"), "timings", "map_art"),
}
_EDITOR: _Page = {
    "Tools": (
        ("Tab, Shift+Tab", "Next, previous tab"),
        ("1 to 0", "Choose a tool"),
        ("Left click, drag", "Paint, sculpt or place"),
        ("smaller_brush", "Smaller brush"),
        ("larger_brush", "Larger brush"),
        ("eyedropper", "Eyedropper"),
        ("Alt+click", "Eyedropper, at once"),
        ("mirror", "Next symmetry"),
        ("demolish", "Erase"),
        ("Right click, Esc", "Cancel, or back to Select"),
    ),
    "Selecting": (
        ("Left click, drag", "Select, or move"),
        ("Shift+click", "Add or take out"),
        ("Shift+double click", "A whole wall or road"),
        ("Ctrl+A", "Everything"),
        ("Double click", "Open its form"),
        ("Ctrl+C, X, V", "Copy, cut, paste"),
        ("rotate mirror", "Turn, mirror"),
        ("delete", "Delete"),
    ),
    "The level": (
        ("editor", "Play it, and come back"),
        ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
        ("Ctrl+N, O, S", "New, open, save"),
        "help",
    ),
    "Forms": (
        ("Tab, Shift+Tab", "Next, previous field"),
        ("Enter, Esc", "Finish typing"),
        ("Letters, Up, Down", "Search a list"),
        ("Esc", "Close the panel"),
    ),
    "View": (*_VIEW, "map_art", "picking"),
}


def controls_menu(shell: Shell, editor: bool = False) -> Menu:
    def change_keys() -> None:
        shell.screens.open_menu(keys_menu(shell, refresh))

    def refresh() -> None:
        menu.table = _table(shell, _EDITOR if editor else _PLAY)

    footer = [Choice("Change keys", change_keys), shell.screens.closing()]
    menu = Menu("Editor's controls" if editor else "Controls", footer=footer, width=1000, columns=3)
    refresh()
    return menu


def _table(shell: Shell, page: _Page) -> list[TableRow]:
    table = []
    for group, rows in page.items():
        for row in rows:
            keys, meaning = (row, ACTIONS[row][0]) if isinstance(row, str) else row
            if all(word in ACTIONS for word in keys.split()):
                keys = ", ".join(map(shell.controls.key_name, keys.split()))
            table.append(TableRow(group, keys, meaning))
    return table
