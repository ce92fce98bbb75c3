"""Scan conversion with a depth test, one band of rows at a time.

A pixel belongs to a triangle when its centre lies inside, or on a top or left edge. Neighbours compute a
shared edge from the same numbers in the same way, so no pixel is missed or drawn twice.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from game.arrays import Array, Record
from game.jit import helper, kernel

LANES = 8  # pixels tested and written at once
BAND = 16  # rows that stay in the processor's cache together
FAR = -3e38

_SLACK = 0.002  # by which rounding may put a row's end outside its triangle's corners


@intrinsic  # type: ignore[untyped-decorator]
def _write_block(typing: Any, buffers: Any, row_start: Any, x: Any, span: Any, depth: Any, paint: Any) -> Any:
    """Depth-test and write the block at `x`, where its centres lie in `span`, with no branch.

    `depth` is the value at the span's left end and its slope; `paint` is the colour and the id.
    Spans are mostly too short for the compiler to vectorise, so the vector code is spelled out.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        arrays, row_start, x, span, depth, paint = arguments
        floats, integers = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.IntType(32), LANES)

        def spread(value: Any, vector: Any) -> Any:
            if vector is integers:
                value = builder.trunc(value, vector.element)
            one = builder.insert_element(vector(ir.Undefined), value, ir.IntType(32)(0))
            return builder.shuffle_vector(one, one, integers([0] * LANES))

        def spread_pair(pair: Any, vector: Any) -> list[Any]:
            return [spread(builder.extract_value(pair, i), vector) for i in (0, 1)]

        def block(index: int, vector: Any) -> Any:
            array = context.make_array(buffers[index])(context, builder, builder.extract_value(arrays, index))
            return builder.bitcast(builder.gep(array.data, [builder.add(row_start, x)]), vector.as_pointer())

        (left, right), (colour, owner) = spread_pair(span, floats), spread_pair(paint, integers)
        first_depth, slope = spread_pair(depth, floats)
        column = spread(builder.sitofp(x, floats.element), floats)
        centres = builder.fadd(column, floats([lane + 0.5 for lane in range(LANES)]))
        depths = builder.fadd(first_depth, builder.fmul(slope, builder.fsub(centres, left)))
        new = (colour, depths, owner)
        addresses = [block(index, values.type) for index, values in enumerate(new)]
        old = [builder.load(address, align=4) for address in addresses]
        # Stops LLVM from fusing load, select and store into a masked store, which is very slow on AMD.
        builder.fence("acq_rel", "singlethread")
        inside = builder.and_(builder.fcmp_ordered(">=", centres, left), builder.fcmp_ordered("<", centres, right))
        wins = builder.and_(inside, builder.fcmp_ordered(">", depths, old[1]))
        for address, new_values, old_values in zip(addresses, new, old, strict=True):
            builder.store(builder.select(wins, new_values, old_values), address, align=4)

    pair = types.UniTuple(types.float32, 2)
    return types.void(buffers, types.int64, types.int64, pair, pair, types.UniTuple(types.int64, 2)), generate


@kernel
def sort_into_bands(triangles: Array, height: int, starts: Array, order: Array) -> int:
    """List each band's triangles in `order`, from `starts[band]`. Returns the room that `order` needs."""
    starts[:] = 0
    for triangle in triangles:
        for band in _bands(triangle, height):
            starts[band] += 1
    for band in range(1, len(starts)):
        starts[band] += starts[band - 1]
    total = int(starts[-1])
    if total <= len(order):
        for index in range(len(triangles) - 1, -1, -1):
            for band in _bands(triangles[index], height):
                starts[band] -= 1
                order[starts[band]] = index
    return total


@helper
def _bands(triangle: Record, height: int) -> range:
    first, stop = max(_first_centre(triangle["y0"]), 0), min(_first_centre(triangle["y2"]), height)
    return range(first // BAND, (stop - 1) // BAND + 1)


@helper
def _first_centre(position: float) -> int:
    """The first pixel whose centre is at or after `position`."""
    return math.ceil(position - 0.5)


@kernel
def clear_rows(buffers: tuple[Array, Array, Array], top: int, bottom: int, backdrop: Array) -> None:
    """`backdrop` has a colour for each row."""
    for row in range(top, bottom):
        colour, depth, ids = buffers[0][row], buffers[1][row], buffers[2][row]
        paint = backdrop[row]
        for x in range(len(colour)):
            colour[x] = paint
        for x in range(len(depth)):
            depth[x] = FAR
        for x in range(len(ids)):
            ids[x] = 0


@kernel
def fill_bands(
    buffers: tuple[Array, Array, Array],
    triangles: Array,
    starts: Array,
    order: Array,
    first: int,
    stop: int,
) -> None:
    height = buffers[0].shape[0]
    for band in range(first, stop):
        for entry in range(starts[band], starts[band + 1]):
            _fill(buffers, triangles[order[entry]], band * BAND, min((band + 1) * BAND, height))


@helper
def _fill(buffers: tuple[Array, Array, Array], triangle: Record, top: int, bottom: int) -> None:
    x0, y0, x1, y1 = triangle["x0"], triangle["y0"], triangle["x1"], triangle["y1"]
    x2, y2 = triangle["x2"], triangle["y2"]
    edges = (x0, y0, x1, y1, (x2 - x0) / (y2 - y0), (x1 - x0) / (y1 - y0), (x2 - x1) / (y2 - y1))
    plane = triangle["depth"], triangle["depth_dx"], triangle["depth_dy"]
    paint = np.int64(triangle["colour"]), np.int64(triangle["id"])
    stride = buffers[0].shape[1]
    rows = range(max(_first_centre(y0), top), min(_first_centre(y2), bottom))
    first, stop = max(_first_centre(min(x0, x1, x2) - _SLACK), 0), min(_first_centre(max(x0, x1, x2) + _SLACK), stride)
    if stop - first <= 2 * LANES:
        # Down whole columns of blocks: for a small triangle, finding each row's ends costs more than it saves.
        while first < stop:
            x = min(first, stride - LANES)
            for row in rows:
                span, depth = _span(edges, plane, row)
                _write_block(buffers, row * stride, x, span, depth, paint)
            first += LANES
        return
    for row in rows:
        span, depth = _span(edges, plane, row)
        x, stop = max(_first_centre(span[0]), 0) & -LANES, min(_first_centre(span[1]), stride)
        while x < stop:
            _write_block(buffers, row * stride, x, span, depth, paint)
            x += LANES


@helper
def _span(edges: tuple[Any, ...], plane: tuple[Any, ...], row: int) -> tuple[tuple[Any, Any], tuple[Any, Any]]:
    """A row's left and right ends, and the depth at the left end with its slope, all in float32."""
    x0, y0, x1, y1, long_slope, upper_slope, lower_slope = edges
    y = np.float32(row) + np.float32(0.5)
    x, start, slope = (x0, y0, upper_slope) if y < y1 else (x1, y1, lower_slope)
    one, other = x0 + (y - y0) * long_slope, x + (y - start) * slope
    left = min(one, other)
    return (left, max(one, other)), (plane[0] + plane[2] * (y - y0) + plane[1] * (left - x0), plane[1])
