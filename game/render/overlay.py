"""Lays previews, marks and outlines over a finished frame, leaving its depth and ids as they are.

An overlay is rasterised into spare buffers. Only the cells that its triangles touch are then visited.
"""

import numpy as np

from game.arrays import Array
from game.jit import helper, kernel

CELL = 8
MARKS, EFFECTS, GHOSTS, SILHOUETTES, HIGHLIGHTS = range(5)

_GHOST_OPACITY = 200
_HIDDEN_GHOST_OPACITY = 90
_SILHOUETTE_OPACITY = 70
_HIGHLIGHT_OPACITY = 36


@kernel
def touched_cells(triangles: Array, marked: Array, cells: Array) -> int:
    """List in `cells` the (row, column) of each cell under a triangle's bounding box, and count them."""
    rows, columns = marked.shape
    count = 0
    for triangle in triangles:
        left = min(triangle["x0"], triangle["x1"], triangle["x2"])
        right = max(triangle["x0"], triangle["x1"], triangle["x2"])
        for row in range(max(int(triangle["y0"]) // CELL, 0), min(int(triangle["y2"]) // CELL + 1, rows)):
            for column in range(max(int(left) // CELL, 0), min(int(right) // CELL + 1, columns)):
                if not marked[row, column]:
                    marked[row, column] = True
                    cells[count, 0], cells[count, 1] = row, column
                    count += 1
    for cell in range(count):
        marked[cells[cell, 0], cells[cell, 1]] = False
    return count


@kernel
def composite(
    frame: tuple[Array, Array, Array],
    layer: tuple[Array, Array, Array],
    cells: Array,
    style: int,
    firsts: tuple[int, int],
    far: float,
) -> None:
    """Blend `layer` over `frame`, then wipe the layer. `firsts` are the first ids above the land, and of units."""
    colour, depth, ids = frame
    height = colour.shape[0]
    for cell in range(len(cells)):
        for y in range(cells[cell, 0] * CELL, min((cells[cell, 0] + 1) * CELL, height)):
            for x in range(cells[cell, 1] * CELL, (cells[cell, 1] + 1) * CELL):
                if layer[1][y, x] <= far:
                    continue
                paint, owner, in_front = layer[0][y, x], layer[2][y, x], layer[1][y, x] >= depth[y, x]
                opacity = 0
                if style == MARKS:
                    opacity = int(np.int64(paint)) >> 24 if in_front and ids[y, x] else 0
                elif style == EFFECTS:  # having no id, an effect carries its opacity there
                    opacity = int(np.int64(owner)) if in_front else 0
                elif style == GHOSTS:
                    # It shows through buildings and trees, but its foundations stay underground.
                    opacity = _GHOST_OPACITY if in_front else _HIDDEN_GHOST_OPACITY * (ids[y, x] >= firsts[0])
                elif style == SILHOUETTES:
                    if not in_front and ids[y, x] < firsts[1]:
                        opacity = 255 if _on_rim(layer[2], x, y, owner) else _SILHOUETTE_OPACITY
                elif ids[y, x] == owner:
                    opacity = 255 if _on_rim(ids, x, y, owner) else _HIGHLIGHT_OPACITY
                colour[y, x] = _blend(colour[y, x], paint, opacity)
    for cell in range(len(cells)):
        for y in range(cells[cell, 0] * CELL, min((cells[cell, 0] + 1) * CELL, height)):
            for x in range(cells[cell, 1] * CELL, (cells[cell, 1] + 1) * CELL):
                layer[1][y, x], layer[2][y, x] = far, 0


@helper
def _on_rim(ids: Array, x: int, y: int, owner: int) -> bool:
    height, width = ids.shape
    beside = ids[y, max(x - 1, 0)] == owner and ids[y, min(x + 1, width - 1)] == owner
    return not (beside and ids[max(y - 1, 0), x] == owner and ids[min(y + 1, height - 1), x] == owner)


@helper
def _blend(under: int, over: int, opacity: int) -> np.uint32:
    red_blue = ((under & 0xFF00FF) * (256 - opacity) + (over & 0xFF00FF) * opacity) >> 8
    green = ((under & 0xFF00) * (256 - opacity) + (over & 0xFF00) * opacity) >> 8
    return np.uint32((red_blue & 0xFF00FF) | (green & 0xFF00))
