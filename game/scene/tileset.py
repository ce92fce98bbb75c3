"""The picture of the tileset that an exported Tiled map uses, drawn by the game's renderer."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.base.arrays import Array
from game.content.tiled.exporting import COLUMNS, PICTURE, TILE
from game.geometry.view import View
from game.render import ids
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.scene.art import Art
from game.scene.daylight import light_at
from game.scene.land import build_land
from game.terrain import MAX_HEIGHT, GroundKind, Terrain


def draw_tileset(art: Art, grounds: tuple[GroundKind, ...], colours: Array) -> Image.Image:
    """The grounds, then the heights, then the level's own colours."""
    tiles = [_ground(art, grounds, number) for number in range(len(grounds))]
    tiles += [_diamond((step * 7, step * 7, 60 + step * 5, 150), str(step)) for step in range(MAX_HEIGHT + 1)]
    tiles += [_diamond((colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255)) for colour in colours.tolist()]
    sheet = Image.new("RGBA", (COLUMNS * PICTURE[0], -(-len(tiles) // COLUMNS) * PICTURE[1]))
    for number, tile in enumerate(tiles):
        sheet.paste(tile, (number % COLUMNS * PICTURE[0], number // COLUMNS * PICTURE[1]))
    return sheet


def _ground(art: Art, grounds: tuple[GroundKind, ...], number: int) -> Image.Image:
    land = build_land(Terrain(np.full((1, 1), number, np.uint8), np.zeros((2, 2), np.uint8), grounds), art)
    view = View((0.5, 0, 0.5), PICTURE, zoom=TILE[0]).pinned((0.5, 0, 0.5), (PICTURE[0] / 2, PICTURE[1] - TILE[1] / 2))
    green = art.palette["grass"]
    frame = Renderer(threads=1).draw(Scene(land, art.meshes, light_at(0), (green, green)), view.camera)
    return Image.fromarray(np.dstack([frame.rgb(), ~np.isin(frame.ids, (ids.SKY, ids.SIDE)) * np.uint8(255)]))


def _diamond(fill: tuple[int, int, int, int], label: str = "") -> Image.Image:
    tile = Image.new("RGBA", PICTURE)
    width, bottom = PICTURE
    middle = PICTURE[1] - TILE[1] / 2
    pen = ImageDraw.Draw(tile)
    pen.polygon([(0, middle), (width / 2, bottom - TILE[1]), (width, middle), (width / 2, bottom)], fill)
    if label:
        pen.text(
            (width / 2, middle), label, "white", ImageFont.load_default(14), "mm", stroke_width=1, stroke_fill="black"
        )
    return tile
