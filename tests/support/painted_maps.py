"""Small Tiled maps with art of their own, in colours that a test can look for."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

FLOOR, OTHER_FLOOR, TREE, WALL, MARKER, SHADE, LEFT_SLICE, RIGHT_SLICE, NOISE, BLOCK = range(1, 11)
COLOURS = {
    FLOOR: (90, 140, 60),
    OTHER_FLOOR: (40, 80, 200),
    TREE: (200, 0, 200),
    WALL: (250, 130, 0),
    MARKER: (255, 0, 0),
    LEFT_SLICE: (0, 220, 220),
    RIGHT_SLICE: (0, 220, 220),
    BLOCK: (150, 100, 40),
}
SIDE = 8
_TILE = (64, 128)
_DIAMOND = [(0, 112), (32, 96), (63, 112), (32, 127)]


def write_sheet(path="tiles.png", changes=None):
    colours = COLOURS | (changes or {})
    sheet = Image.new("RGBA", (_TILE[0] * BLOCK, _TILE[1]))
    y, x = np.indices(_TILE[::-1]) + 0.5
    diamond = Image.fromarray(abs(x - 32) / 2 + abs(y - 112) < 16)
    for gid in range(1, BLOCK + 1):
        tile = Image.new("RGBA", _TILE)
        pen = ImageDraw.Draw(tile)
        if gid in (FLOOR, OTHER_FLOOR, MARKER):
            tile.paste(colours[gid], mask=diamond)
        elif gid == TREE:
            pen.rectangle((28, 70, 35, 114), colours[gid])
            pen.rectangle((2, 10, 61, 90), colours[gid])
        elif gid in (WALL, BLOCK):
            top = 40 if gid == WALL else 64
            pen.polygon([(0, top + 16), (32, top), (63, top + 16), *_DIAMOND[2:], _DIAMOND[0]], colours[gid])
        elif gid == SHADE:
            tile.paste((0, 0, 0, 100), mask=diamond)
        elif gid == NOISE:
            tile.paste(Image.fromarray(np.random.default_rng(0).integers(0, 256, (90, 50, 3), np.uint8)), (3, 30))
        else:
            pen.rectangle((0, 40, 31, 112) if gid == LEFT_SLICE else (0, 24, 63, 112), colours[gid])
        sheet.paste(tile, ((gid - 1) * _TILE[0], 0))
    sheet.save(path)


def layer(name, cells, fill=0, more=""):
    gids = [cells.get((x, y), fill) for y in range(SIDE) for x in range(SIDE)]
    data = f'<data encoding="csv">{",".join(map(str, gids))}</data>'
    return f'<layer name="{name}" width="{SIDE}" height="{SIDE}" {more}>{data}</layer>'


def standing(kind, tile):
    place = f'x="{tile[0] * 32 + 16}" y="{tile[1] * 32 + 16}"'
    return f'<objectgroup name="things"><object id="900" type="{kind}" {place}><point/></object></objectgroup>'


def write_map(*layers, tiles="", floor=None, path="painted.tmx", orientation="isometric", cell=(64, 32), hero=(7, 0)):
    path = Path(path)
    write_sheet(path.with_name("tiles.png"))
    path.write_text(
        f'<map version="1.8" orientation="{orientation}" width="{SIDE}" height="{SIDE}" tilewidth="{cell[0]}" '
        f'tileheight="{cell[1]}"><tileset firstgid="1" name="art" tilewidth="64" tileheight="128" columns="{BLOCK}">'
        f'<image source="tiles.png" width="{64 * BLOCK}" height="128"/>{tiles}</tileset>'
        f"{layer('floor', {}, FLOOR) if floor is None else floor}{''.join(layers)}"
        f"{standing('hero', hero) if hero else ''}</map>"
    )
    return path


def where(picture, gid):
    return (abs(picture.astype(int) - COLOURS[gid]) <= 2).all(axis=-1)
