"""The minimap at the top left, and under it what the mouse is on."""

import pygame

from game.base.lines import Tone, capitalised
from game.editor.dock import dock_place
from game.editor.state import EditorState
from game.terrain import MAX_SLOPE, Tile

_WIDTH = 196
_MINIMAP_HEIGHT = 128


def draw_status(state: EditorState, tile: Tile | None) -> None:
    gui = state.shell.gui
    terrain = state.underway or state.terrain
    frame = gui.rect(_WIDTH, _MINIMAP_HEIGHT, topleft=(gui.inside.left, dock_place(gui).top))
    place = pygame.Rect(frame.left, frame.bottom + gui.px(4), frame.width, gui.px(26))
    room = gui.panel(place)
    if tile and terrain.contains(tile):
        corners = terrain.corners(tile)
        low, high = int(corners.min()), int(corners.max())
        heights = (
            f"height {low}" if low == high else f"{'cliff' if high - low > MAX_SLOPE else 'slope'} {low} to {high}"
        )
        at = gui.write(f"{tile[0]},{tile[1]}", size=12, bold=True, midleft=room.midleft)
        text = f"{capitalised(terrain.ground_at(tile).label)}, {heights}"
        gui.write(text, Tone.QUIET, 12, most=room.width - at.width - gui.px(6), midright=room.midright)
    else:
        gui.write(f"{terrain.width} × {terrain.height} tiles", Tone.QUIET, 12, center=room.center)
    state.viewport.draw_panels(state.world, below=place, minimap=frame)
