"""What the chunks of a .vox file hold."""

import struct
from dataclasses import dataclass, field

import numpy as np

from game.base.arrays import Array, Mask
from game.base.problems import InputError, Problem, quoted
from game.base.reading import read_bytes
from game.content.meshes.file_limits import VOXEL_ENTRIES, VOXEL_MODELS, VOXEL_NODES, VOXELS
from game.content.meshes.named_files import NamedFiles
from game.content.meshes.vox.palette import default_palette, stored_palette

_FILE_HEADER = 8
_CHUNK_HEADER = struct.Struct("<4sII")


@dataclass(frozen=True, eq=False)
class VoxelModel:
    size: tuple[int, ...]
    voxels: Array  # uint8 [n, 4]: x, y, z and the colour's number


@dataclass(frozen=True, eq=False)
class Node:
    attributes: dict[str, str]
    children: tuple[int, ...] = ()
    model: int | None = None
    layer: int = -1
    frame: dict[str, str] = field(default_factory=dict)  # the first, with its rotation and translation


@dataclass
class VoxFile:
    models: list[VoxelModel] = field(default_factory=list)
    nodes: dict[int, Node] = field(default_factory=dict)
    hidden_layers: set[int] = field(default_factory=set)
    palette: Array = field(default_factory=default_palette)
    glowing: Mask = field(default_factory=lambda: np.zeros(256, np.bool_))


class _Chunk:
    """Read from its start onwards."""

    def __init__(self, files: NamedFiles, data: memoryview, start: int) -> None:
        self._files = files
        files.tally.add(VOXEL_ENTRIES)
        if start + _CHUNK_HEADER.size > len(data):
            raise InputError(Problem(str(files.path), f"is cut off at byte {len(data):,}."))
        kind, size, children_size = _CHUNK_HEADER.unpack_from(data, start)
        self.kind: str = kind.decode("latin-1")
        self._start = start
        self.end: int = start + _CHUNK_HEADER.size + size
        self.children_end: int = self.end + children_size
        if self.children_end > len(data):
            raise self.error(f"is cut off: it ends at byte {self.children_end:,}, and the file has {len(data):,}")
        self._rest = data[self.end - size : self.end]

    def error(self, cause: str) -> InputError:
        place = f"the chunk {quoted(self.kind)} at byte {self._start:,}"
        return InputError(Problem(str(self._files.path), f"{place} {cause}."))

    def take(self, size: int) -> memoryview:
        if not 0 <= size <= len(self._rest):
            raise self.error("is too short for what it says it holds")
        taken, self._rest = self._rest[:size], self._rest[size:]
        return taken

    def integer(self) -> int:
        return int.from_bytes(self.take(4), "little", signed=True)

    def string(self) -> str:
        return str(self.take(self.integer()), "utf-8", "replace")

    def attributes(self) -> dict[str, str]:
        count = self.integer()
        if count * 8 > len(self._rest):
            raise self.error("is too short for its attributes")
        self._files.tally.add(VOXEL_ENTRIES, max(count, 0))
        return {self.string(): self.string() for _ in range(count)}


def read_chunks(files: NamedFiles) -> VoxFile:
    data = memoryview(read_bytes(files.path))
    if bytes(data[:4]) != b"VOX ":
        raise InputError(Problem(str(files.path), 'is not a MagicaVoxel file: it doesn\'t begin with "VOX ".'))
    main = _Chunk(files, data, _FILE_HEADER)
    if main.kind != "MAIN":
        raise main.error('should be "MAIN"')
    vox, size, start = VoxFile(), None, main.end
    while start < main.children_end:
        chunk = _Chunk(files, data, start)
        start = chunk.children_end
        if chunk.kind == "SIZE":
            size = (chunk.integer(), chunk.integer(), chunk.integer())
        elif chunk.kind == "XYZI":
            vox.models.append(_model(chunk, size, files))
        elif chunk.kind == "RGBA":
            vox.palette = stored_palette(chunk.take(1024))
        elif chunk.kind in ("nTRN", "nGRP", "nSHP"):
            files.tally.add(VOXEL_NODES)
            number = chunk.integer()
            vox.nodes[number] = _node(chunk, files)
        elif chunk.kind == "LAYR":
            number = chunk.integer()
            if chunk.attributes().get("_hidden") == "1" and number >= 0:
                vox.hidden_layers.add(number)
        elif chunk.kind == "MATL":
            number = chunk.integer()
            vox.glowing[number % 256] = chunk.attributes().get("_type") == "_emit"
    return vox


def _model(chunk: _Chunk, size: tuple[int, ...] | None, files: NamedFiles) -> VoxelModel:
    if size is None:
        raise chunk.error('has no "SIZE" before it')
    voxels = np.frombuffer(chunk.take(4 * chunk.integer()), np.uint8).reshape(-1, 4)
    files.tally.add(VOXEL_MODELS)
    files.tally.add(VOXELS, len(voxels))
    if len(voxels) and any(int(voxels[:, axis].max()) >= size[axis] for axis in range(3)):
        raise chunk.error(f"has a voxel outside its size of {size[0]}×{size[1]}×{size[2]}")
    return VoxelModel(size, voxels)


def _node(chunk: _Chunk, files: NamedFiles) -> Node:
    attributes = chunk.attributes()
    if chunk.kind == "nTRN":
        child, _, layer, frames = (chunk.integer() for _ in range(4))
        return Node(attributes, (child,), layer=layer, frame=chunk.attributes() if frames > 0 else {})
    count = chunk.integer()
    if chunk.kind == "nSHP":
        return Node(attributes, model=chunk.integer() if count > 0 else None)
    children = np.frombuffer(chunk.take(4 * count), "<i4")
    files.tally.add(VOXEL_ENTRIES, count)
    return Node(attributes, tuple(children.tolist()))
