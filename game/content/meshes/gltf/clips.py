"""A glTF file's animations, checked and laid out for sampling."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes.file_limits import CHANNELS, CLIPS, KEY_NUMBERS, in_bounds
from game.content.meshes.gltf.accessors import Accessors
from game.content.meshes.gltf.document import Document
from game.content.meshes.gltf.nodes import PLACEMENT_PARTS
from game.content.meshes.gltf.schema import Animation
from game.content.meshes.gltf.tracks import Tracks

_OUTPUT_TYPES = {"translation": "VEC3", "rotation": "VEC4", "scale": "VEC3", "weights": "SCALAR"}
_LONGEST_SECONDS = 1e6


@dataclass(frozen=True, eq=False)
class Clip:
    seconds: float
    tracks: tuple[Tracks, ...]

    def state_at(self, rest: Floats, seconds: float) -> Floats:
        state = rest.copy()
        for tracks in self.tracks:
            state[tracks.slots] = tracks.at(seconds)
        return state


class _Kind(NamedTuple):
    width: int
    interpolation: str
    rotates: bool


class _Channel(NamedTuple):
    slot: int
    times: Array
    values: Array
    place: str


def count_clips(document: Document, accessors: Accessors) -> None:
    """Against the limits. Keys that channels share count each time, as they are copied."""
    animations = document.root.animations
    document.tally.add(CLIPS, len(animations))
    document.tally.add(CHANNELS, sum(len(animation.channels) for animation in animations))
    for index, animation in enumerate(animations):
        place, numbers = f"animations[{index}]", 0
        for channel in animation.channels:
            sampler = document.entry(animation.samplers, channel.sampler, "sampler", place)
            width = PLACEMENT_PARTS.get(channel.target.path, (0, 1))[1]
            numbers += (
                accessors.entry(sampler.input, place).count + accessors.entry(sampler.output, place).count * width
            )
        document.tally.add(KEY_NUMBERS, numbers)


def read_clips(
    document: Document, accessors: Accessors, weight_slots: Mapping[int, tuple[int, int]]
) -> dict[str, Clip]:
    clips: dict[str, Clip] = {}
    for index, animation in enumerate(document.root.animations):
        name = written = animation.name or f"animation_{index}"
        number = 1
        while name in clips:
            name = f"{written}_{(number := number + 1)}"
        kinds = _channels(document, accessors, animation, weight_slots, f"animations[{index}]")
        tracks = tuple(_joined(document, kind, channels) for kind, channels in kinds.items())
        # The shortest decimal that gives the same 32 bits, so that 0.8 is not 0.800000011920929.
        clips[name] = Clip(max([0.0, *(float(str(each.times.max())) for each in tracks)]), tracks)
    return clips


def _channels(
    document: Document,
    accessors: Accessors,
    animation: Animation,
    weight_slots: Mapping[int, tuple[int, int]],
    clip_place: str,
) -> dict[_Kind, list[_Channel]]:
    kinds = defaultdict(list)
    for channel in animation.channels:
        node, path, sampler = channel.target.node, channel.target.path, animation.samplers[channel.sampler]
        if node is None or path not in _OUTPUT_TYPES:
            continue
        document.entry(document.root.nodes, node, "node", clip_place)
        if path == "weights":
            slot, width = weight_slots.get(node, (0, 0))
        else:
            column, width = PLACEMENT_PARTS[path]
            slot = 10 * node + column
        place = f"{clip_place}.samplers[{channel.sampler}]"
        times = accessors.unchecked(sampler.input, place, "SCALAR")
        values = accessors.unchecked(sampler.output, place, _OUTPUT_TYPES[path])
        needed = len(times) * width * (3 if sampler.interpolation == "CUBICSPLINE" else 1)
        if needed and values.size != needed:
            raise document.error(f"{place} has {values.size} numbers for {len(times)} keys, and needs {needed}.")
        if len(times):  # weights that move nothing are kept, since they still say how long the clip is
            kind = _Kind(width, sampler.interpolation, path == "rotation")
            kinds[kind].append(_Channel(slot, times, values if width else values[:0], place))
    return kinds


def _joined(document: Document, kind: _Kind, channels: list[_Channel]) -> Tracks:
    counts = np.array([len(channel.times) for channel in channels])
    lasts = np.cumsum(counts) - 1
    times = np.concatenate([channel.times for channel in channels], dtype=np.float32)[:, 0]
    values = np.concatenate([channel.values for channel in channels], dtype=np.float32)
    if not in_bounds(values):
        place = next(channel.place for channel in channels if not in_bounds(channel.values))
        raise document.error(f"{place} has a value that is too large or not a number.")
    backwards = np.append(times[1:] < times[:-1], False)
    backwards[lasts] = False
    if (wrong := backwards | ~(np.abs(times) <= _LONGEST_SECONDS)).any():
        place = channels[int(np.searchsorted(lasts, wrong.argmax()))].place
        raise document.error(f"{place} has times that go backwards, or are too large or not numbers.")
    values = values.reshape(len(times), 3 if kind.interpolation == "CUBICSPLINE" else 1, kind.width)
    slots = np.array([channel.slot for channel in channels])[:, None] + np.arange(kind.width)
    return Tracks(slots, lasts - counts + 1, lasts, times, values, kind.interpolation, kind.rotates)
