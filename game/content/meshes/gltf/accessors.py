"""The numbers in a glTF file's buffers."""

import base64
from urllib.parse import unquote, unquote_to_bytes

import numpy as np

from game.base.arrays import Array, Floats
from game.content.meshes.file_limits import IMPLIED_NUMBERS, in_bounds
from game.content.meshes.gltf.document import Document
from game.content.meshes.gltf.schema import Accessor, Sparse

_COMPONENTS = {
    number: np.dtype(code)
    for number, code in {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}.items()
}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}


def is_data_uri(uri: str) -> bool:
    return uri[:5].lower() == "data:"


def data_in(uri: str) -> bytes:
    """Raises `ValueError` if it is damaged."""
    heading, _, content = uri.partition(",")
    if not heading.endswith(";base64"):
        return unquote_to_bytes(content)
    return base64.b64decode(unquote(content) + "==")  # some exporters leave the padding out


class Accessors:
    """`place` is always the entry that names the accessor, for errors."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._buffers: dict[int, memoryview] = {}
        self._arrays: dict[int, Array] = {}

    def entry(self, index: int, place: str) -> Accessor:
        return self._document.entry(self._document.root.accessors, index, "accessor", place)

    def stored(self, index: int, place: str, *types: str) -> Array:
        """[count, width] in the file's own type, and if possible without a copy."""
        accessor = self.entry(index, place)
        if accessor.type not in types:
            wanted = " or ".join(types)
            raise self._document.error(f"{place} needs {wanted}, but accessors[{index}] is {accessor.type[:20]}.")
        if index not in self._arrays:
            self._arrays[index] = self._array(accessor, f"accessors[{index}]")
        return self._arrays[index]

    def unchecked(self, index: int, place: str, *types: str) -> Array:
        """With normalised integers as fractions. They may not be finite."""
        return self._as_fractions(index, self.stored(index, place, *types))

    def floats(self, index: int, place: str, *types: str, rows: Array | None = None) -> Floats:
        """`rows` ascend. Only they are converted, since many primitives may share one long accessor."""
        stored = self.stored(index, place, *types) if rows is None else self.rows(index, place, rows, *types)
        numbers = self._as_fractions(index, stored).astype(np.float64)
        if not in_bounds(numbers):
            raise self._document.error(f"{place}: accessors[{index}] holds a number that is too large or not a number.")
        return numbers

    def rows(self, index: int, place: str, rows: Array, *types: str) -> Array:
        stored = self.stored(index, place, *types)
        if rows[-1] >= len(stored):
            raise self._document.error(f"{place} needs {rows[-1] + 1} items, but accessors[{index}] has {len(stored)}.")
        chosen: Array = stored[rows]
        return chosen

    def view(self, index: int, place: str) -> memoryview:
        view = self._document.entry(self._document.root.buffer_views, index, "bufferView", place)
        if view.buffer not in self._buffers:
            self._buffers[view.buffer] = self._buffer(view.buffer, f"bufferViews[{index}]")
        buffer, end = self._buffers[view.buffer], view.byte_offset + view.byte_length
        if end > len(buffer):
            raise self._document.error(
                f"bufferViews[{index}] ends at byte {end:,}, but buffers[{view.buffer}] has only {len(buffer):,}. "
                "It may be cut off, or belong to another export."
            )
        return buffer[view.byte_offset : end]

    def _as_fractions(self, index: int, numbers: Array) -> Array:
        if not self._document.root.accessors[index].normalized or numbers.dtype.kind == "f":
            return numbers
        fractions: Array = np.maximum(numbers / np.iinfo(numbers.dtype).max, -1)
        return fractions

    def _buffer(self, index: int, place: str) -> memoryview:
        document, files = self._document, self._document.files
        uri = document.entry(document.root.buffers, index, "buffer", place).uri
        if not uri:
            if index or document.binary is None:
                raise document.error(f"buffers[{index}] has no data: it has no uri, and there is no binary chunk.")
            return document.binary
        if is_data_uri(uri):
            try:
                return memoryview(data_in(uri))
            except ValueError as error:
                raise document.error(f"buffers[{index}] has damaged base64 in its uri.") from error
        if (path := files.locate(files.path, name := unquote(uri), "buffer")) is None:
            raise document.error(f'buffers[{index}] is the file "{name[-200:]}", which is missing. Put it beside this.')
        return memoryview(files.read(path))

    def _array(self, accessor: Accessor, place: str) -> Array:
        if accessor.component_type not in _COMPONENTS:
            raise self._document.error(f"{place} has the unknown componentType {accessor.component_type}.")
        dtype, shape = _COMPONENTS[accessor.component_type], (accessor.count, _WIDTHS[accessor.type])
        if accessor.buffer_view is None or accessor.sparse:
            self._document.tally.add(IMPLIED_NUMBERS, shape[0] * shape[1])
        if accessor.buffer_view is None:
            array = np.zeros(shape, dtype)
        else:
            array = self._in_view(accessor.buffer_view, accessor.byte_offset, shape, dtype, place)
        return self._with_sparse(array, accessor.sparse, f"{place}.sparse") if accessor.sparse else array

    def _in_view(
        self, view: int, offset: int, shape: tuple[int, int], dtype: np.dtype[np.generic], place: str
    ) -> Array:
        data, size = self.view(view, place), shape[1] * dtype.itemsize
        stride = self._document.root.buffer_views[view].byte_stride or size
        if stride < size:
            raise self._document.error(f"{place} has items of {size} bytes, but bufferViews[{view}] steps by {stride}.")
        if not shape[0]:
            return np.zeros(shape, dtype)
        if (end := offset + stride * (shape[0] - 1) + size) > len(data):
            raise self._document.error(f"{place} ends at byte {end:,}, but bufferViews[{view}] has only {len(data):,}.")
        return np.ndarray(shape, dtype, data, offset, (stride, dtype.itemsize))

    def _with_sparse(self, array: Array, sparse: Sparse, place: str) -> Array:
        if sparse.count > len(array):
            raise self._document.error(f"{place} replaces {sparse.count} items of {len(array)}.")
        indices, values = sparse.indices, sparse.values
        index_type = _COMPONENTS[indices.component_type]
        rows = self._in_view(indices.buffer_view, indices.byte_offset, (sparse.count, 1), index_type, place)[:, 0]
        if sparse.count and rows.max() >= len(array):
            raise self._document.error(f"{place} replaces item {rows.max()}, but there are only {len(array)}.")
        array, shape = array.copy(), (sparse.count, array.shape[1])
        array[rows] = self._in_view(values.buffer_view, values.byte_offset, shape, array.dtype, place)
        return array
