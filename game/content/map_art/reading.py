"""A Tiled map's art, from its files."""

import numpy as np

from game.base.problems import Problem
from game.content.map_art.arranging import Arrangement
from game.content.map_art.cutouts import Cutouts, past_the_limit
from game.content.map_art.model import MapArt
from game.content.map_art.stamps import is_art, stamped_layers
from game.content.rules import Rules
from game.content.tiled.entries import played_classes
from game.content.tiled.files import MapFiles
from game.content.tiled.importing import read_land
from game.content.tiled.model import TiledMap
from game.content.tiled.pictures import missing_picture
from game.content.tiled.reader import read_map_among
from game.content.tiled.settings import MapSettings

MAX_PIECES = 3_000_000
MAX_FRAMES = 50_000

_MARGIN = 2
_DARK = 72  # art darker than this was painted for a black screen
_NEARLY_BLACK = 0x050506


def read_map_art(files: MapFiles, rules: Rules) -> MapArt | None:
    """None if it has no art of its own. A map that can't be read, or art past a limit, raises `InputError`."""
    path = files.map
    tiled = read_map_among(files)
    played = played_classes(rules, MapSettings(path, tiled.properties).in_full)
    land = read_land(files, tiled, rules)
    meanings, frame = land.meanings, land.frame
    if sum(np.count_nonzero(layer.gids) for layer in tiled.tile_layers if is_art(meanings, layer)) > MAX_PIECES:
        raise past_the_limit(path, f"{MAX_PIECES:,} painted cells")
    layers = [layer for layer in stamped_layers(meanings, frame, played) if len(layer.which)]
    stamps = [stamp for layer in layers for stamp in layer.stamps if not stamp.is_ours]
    if not stamps:
        return None
    if sum(len(stamp.picture.tileset.info(stamp.picture.number).frames) or 1 for stamp in stamps) > MAX_FRAMES:
        raise past_the_limit(path, f"{MAX_FRAMES:,} different tiles and frames in all layers together")
    wanted = dict.fromkeys(picture for stamp in stamps for picture, _ in stamp.frames)
    square = tiled.grid.orientation == "orthogonal"
    cutouts = Cutouts(path, wanted, 0 if square else _MARGIN)
    terrain = land.terrain(played, coloured=False)
    arrangement = Arrangement(meanings, frame, terrain, cutouts)
    for layer in layers:
        arrangement.add(layer)
    which, feet = zip(*arrangement.pieces or [(np.zeros(0, int), np.zeros((0, 2)))], strict=True)
    pictures = (each.tileset.picture(each.number) for each in wanted)
    return MapArt(
        kinds=arrangement.kinds,
        which=np.concatenate(which).astype(np.int32),
        feet=np.concatenate(feet).astype(np.float32),
        layers=np.arange(len(which), dtype=np.int32).repeat([len(some) for some in which]),
        square=square,
        ground=terrain.ground,
        colours=arrangement.colours,
        backdrop=_backdrop(tiled, arrangement),
        files=list(dict.fromkeys([path, meanings.side.path, *tiled.files, *(one.path for one in pictures if one)])),
        warnings=[
            Problem(str(path), missing_picture(each), code="tiled", severity="warning") for each in cutouts.unreadable
        ],
    )


def _backdrop(tiled: TiledMap, arrangement: Arrangement) -> int | None:
    if tiled.background is None and 0 < arrangement.mean_colour.mean() < _DARK:
        return _NEARLY_BLACK
    return tiled.background
