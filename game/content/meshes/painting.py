"""What a model's textures come to on each face. Most kits colour faces from a palette, and flat faces are faster."""

import hashlib
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import numpy as np
from PIL import Image

from game.base.arrays import Array, Floats, Mask
from game.base.texture import Texture, Wrap
from game.content.meshes.colours import channels, packed
from game.content.meshes.surfaces import spread_over
from game.content.models import Mesh

_LARGEST_SIDE = 1024
_SAMPLES = 150_000  # shared among the faces by their areas
_FEWEST_SAMPLES = 8
_NEARLY_ONE_COLOUR = 12  # of 255, by which a sample may differ from its face's mean

_in_use = WeakValueDictionary[object, Texture]()


@dataclass(frozen=True, eq=False)
class Survey:
    """Of each face."""

    means: Array  # 0xRRGGBB, as it looks from afar
    varied: Mask
    holed: Mask


def shared(texture: Texture) -> Texture:
    """No larger than is ever seen, and one object for all the models of a kit that carry the same picture."""
    pixels = np.ascontiguousarray(texture.pixels)
    if (factor := -(-max(pixels.shape[:2]) // _LARGEST_SIDE)) > 1:
        pixels = np.asarray(Image.fromarray(pixels).reduce(factor))
    key = hashlib.sha1(pixels.data, usedforsecurity=False).digest(), pixels.shape, texture.wrap
    return _in_use.setdefault(key, replace(texture, pixels=pixels))


def survey(mesh: Mesh, areas: Floats) -> Survey:
    means = mesh.colours.copy()
    varied, holed = np.zeros((2, len(means)), bool)
    if paint := mesh.paint:
        counts = np.maximum(areas * (_SAMPLES / max(areas.sum(), 1e-30)), _FEWEST_SAMPLES).astype(np.intp)
        for number, texture in enumerate(paint.textures):
            if len(faces := np.flatnonzero(paint.numbers == number)):
                starts = np.cumsum(counts[faces]) - counts[faces]
                samples = _samples(texture, paint.uvs[faces], counts[faces])
                low, high = np.minimum.reduceat(samples, starts), np.maximum.reduceat(samples, starts)
                mean = np.add.reduceat(samples[:, :3], starts, dtype=np.int64) / counts[faces, None]
                means[faces] = packed(mean * channels(means[faces]) / 255 + 0.5)
                holed[faces] = low[:, 3] < 128
                varied[faces] = np.maximum(high[:, :3] - mean, mean - low[:, :3]).max(axis=1) > _NEARLY_ONE_COLOUR
    return Survey(means, varied | holed, holed)


def _samples(texture: Texture, uvs: Array, counts: Array) -> Array:
    """So many texels of each face, one face after another."""
    places = []
    for axis, (place, wrap) in enumerate(zip(spread_over(uvs, counts), texture.wrap, strict=True)):
        if wrap is not Wrap.CLAMP:
            place = place - np.floor(place) if wrap is Wrap.REPEAT else 1 - np.abs(place % 2 - 1)
        side = texture.pixels.shape[1 - axis]
        places.append(np.clip(np.nan_to_num(place) * side, 0, side - 1).astype(np.intp))
    return np.asarray(texture.pixels.reshape(-1, 4).take(places[1] * texture.pixels.shape[1] + places[0], axis=0))


def flattened(mesh: Mesh, means: Array, textured: Mask) -> Mesh:
    """The faces that aren't to stay `textured` take their mean colours."""
    paint = mesh.paint and replace(mesh.paint, numbers=np.where(textured, mesh.paint.numbers, -1))
    return replace(mesh, colours=np.where(textured, mesh.colours, means), paint=paint if textured.any() else None)
