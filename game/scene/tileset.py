"""The pictures of the tilesets that an exported Tiled map uses, drawn by the game's renderer."""

import math
from itertools import product

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from game.base.arrays import Array
from game.content.level import Level
from game.content.tiled.exporting import COLUMNS, PICTURE, TILE, TOKEN_COLUMNS, own_colours, token_image, token_size
from game.content.tiled.tokens import Token, token_sheets
from game.geometry.view import View
from game.render import ids
from game.render.meshes import instances, joined, turned
from game.render.renderer import Renderer
from game.render.scene import Scene
from game.scene.art import Art
from game.scene.daylight import light_at
from game.scene.land.surface import build_land
from game.terrain import MAX_HEIGHT, GroundKind, Terrain

_OVERHANG = 1.25  # of the box round a model, whose corners are mostly empty
_HOLE = GroundKind("void", "_", "void", walkable=False, water=False, solid=False, colour="earth")


def draw_pictures(art: Art, level: Level, image: str) -> dict[str, Image.Image]:
    """By their files' names, of which `image` is the first."""
    pictures = {image: draw_tileset(art, level.rules.grounds, own_colours(level))}
    painter = _TokenPainter(art)
    for span, tokens in token_sheets(level).items():
        pictures[token_image(image, span)] = _sheet([*map(painter.draw, tokens)], min(len(tokens), TOKEN_COLUMNS))
    return pictures


def draw_tileset(art: Art, grounds: tuple[GroundKind, ...], colours: Array) -> Image.Image:
    """The grounds, then the heights, then the level's own colours."""
    tiles = [_ground(art, grounds, number) for number in range(len(grounds))]
    tiles += [_diamond((step * 7, step * 7, 60 + step * 5, 150), str(step)) for step in range(MAX_HEIGHT + 1)]
    tiles += [_diamond((colour >> 16 & 255, colour >> 8 & 255, colour & 255, 255)) for colour in colours.tolist()]
    return _sheet(tiles, COLUMNS)


def _sheet(tiles: list[Image.Image], columns: int) -> Image.Image:
    width, height = tiles[0].size
    sheet = Image.new("RGBA", (columns * width, -(-len(tiles) // columns) * height))
    for number, tile in enumerate(tiles):
        sheet.paste(tile, (number % columns * width, number // columns * height))
    return sheet


class _TokenPainter:
    def __init__(self, art: Art) -> None:
        self._art = art
        self._renderer = Renderer(threads=1)
        self._renderer.quality = "low"  # smoothing would leave a rim of sky
        self._nowhere = build_land(Terrain(np.zeros((1, 1), np.uint8), np.zeros((2, 2), np.uint8), (_HOLE,)), art)

    def draw(self, token: Token) -> Image.Image:
        """What joins its neighbours is shown joined on all sides, so that it suits any place."""
        width, height = size = token_size(token.span)
        south_corner = token.footprint[0] / 2, 0, token.footprint[1] / 2
        view = View(south_corner, size, zoom=TILE[0]).pinned(south_corner, (width / 2, height))
        figure = self._art.figure(token.look)
        scale = self._fitting_scale(token, view)
        parts = [
            instances(mesh, (0, 0, 0), turned(quarter * math.pi / 2, scale), id=ids.BUILDING)
            for part, mesh in zip(figure.model.parts, figure.meshes, strict=True)
            for quarter in part.quarters((True, False) * 4, token.turn)
        ]
        scene = Scene(self._nowhere, self._art.meshes, light_at(0), (0, 0), standing=joined(parts))
        frame = self._renderer.draw(scene, view.camera)
        above_ground = (frame.ids != ids.SKY) & (frame.points()[..., 1] > -0.08)
        return Image.fromarray(np.dstack([frame.rgb(), above_ground * np.uint8(255)]))

    def _fitting_scale(self, token: Token, view: View) -> float:
        """A model that is too large for its picture is made smaller."""
        figure = self._art.figure(token.look)
        box = np.array([*product(*zip(figure.low, figure.high, strict=True))]).clip((-np.inf, 0, -np.inf))
        seen = view.camera.project_many(np.vstack([(0, 0, 0), box @ turned(token.turn * math.pi / 2)[0].T]))
        reach = seen[1:] - seen[0]
        room = np.where(reach > 0, view.viewport - seen[0], seen[0])
        return 1 / max(float((abs(reach) / room).max()) / _OVERHANG, 1)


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
