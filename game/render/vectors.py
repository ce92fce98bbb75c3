"""Runs of `LANES` numbers that kernels work on at once, with Python's own operators.

A vector holds float32s, int32s or truths. A plain number beside one takes its type. Each lane is rounded as a lone
number would be, so no result depends on `LANES`. Places in arrays count elements from the start, whatever the shape.
"""

import operator
from collections.abc import Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from game.base.arrays import Array
from game.base.jit import helper
from game.render.vector_code import AVX512, FLOATS, I32, INTEGERS, TRUTHS, Code, Vector, among, define, lane_function
from game.render.vector_code import LANES as LANES
from game.render.vector_code import Lanes as Lanes


def _held_in(array: Any, *_: Any) -> Vector:
    return FLOATS if array.dtype == types.float32 else INTEGERS


def _operator(name: str, for_integers: str, for_floats: str = "") -> None:
    def write(code: Code) -> Any:
        kind = among(*code.kinds)
        instruction = getattr(code.builder, for_floats if kind == FLOATS else for_integers)
        return instruction(code.vector(0, kind), code.vector(1, kind))

    for spelling in (name, "i" + name.rstrip("_")):
        define(getattr(operator, spelling), 2, among, write)


def _compare(code: Code, symbol: str) -> Any:
    kind = among(*code.kinds)
    instruction = code.builder.fcmp_ordered if kind == FLOATS else code.builder.icmp_signed
    return instruction(symbol, code.vector(0, kind), code.vector(1, kind))


def _comparison(name: str, symbol: str) -> None:
    define(getattr(operator, name), 2, lambda *kinds: among(*kinds) and TRUTHS, lambda code: _compare(code, symbol))


_operator("add", "add", "fadd")
_operator("sub", "sub", "fsub")
_operator("mul", "mul", "fmul")
_operator("truediv", "sdiv", "fdiv")
_operator("and_", "and_")
_operator("or_", "or_")
_operator("lshift", "shl")
_operator("rshift", "lshr")
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">=", "eq": "==", "ne": "!="}.items():
    _comparison(_name, _symbol)


@lane_function(0, lambda: INTEGERS)
def lane_numbers(code: Code) -> Any:
    return INTEGERS.machine(list(range(LANES)))


@lane_function(1, lambda value: FLOATS)
def floats(code: Code) -> Any:
    """From integers, or from one number."""
    value = code.vector(0, FLOATS)
    return code.builder.sitofp(value, FLOATS.machine) if code.kinds[0] == INTEGERS else value


@lane_function(1, lambda value: INTEGERS)
def integers(code: Code) -> Any:
    """From floats, which must fit and are rounded towards zero, or from one number."""
    value = code.vector(0, INTEGERS)
    return code.builder.fptosi(value, INTEGERS.machine) if code.kinds[0] == FLOATS else value


@lane_function(1, lambda value: FLOATS)
def rounded_up(code: Code) -> Any:
    return code.call(f"llvm.ceil.v{LANES}f32", FLOATS.machine, *code.arguments)


@lane_function(1, lambda value: FLOATS)
def rounded(code: Code) -> Any:
    return code.call(f"llvm.rint.v{LANES}f32", FLOATS.machine, *code.arguments)


@lane_function(3, lambda _, yes, no: among(yes, no))
def where(code: Code) -> Any:
    kind = among(*code.kinds[1:])
    return code.builder.select(code.arguments[0], code.vector(1, kind), code.vector(2, kind))


def _pick(code: Code, symbol: str) -> Any:
    kind = among(*code.kinds)
    return code.builder.select(_compare(code, symbol), code.vector(0, kind), code.vector(1, kind))


@lane_function(2, among)
def least(code: Code) -> Any:
    """The second, where the first is NaN."""
    return _pick(code, "<")


@lane_function(2, among)
def most(code: Code) -> Any:
    """The second, where the first is NaN."""
    return _pick(code, ">")


@lane_function(2, among)
def interleaved(code: Code) -> Any:
    """The first halves of the two, turn about."""
    order = [lane // 2 + lane % 2 * LANES for lane in range(LANES)]
    return code.builder.shuffle_vector(*code.arguments, INTEGERS.machine(order))


@lane_function(1, lambda _: types.boolean)
def any_lane(code: Code) -> Any:
    bits = code.builder.bitcast(code.arguments[0], ir.IntType(LANES))
    return code.builder.icmp_unsigned("!=", bits, bits.type(0))


@lane_function(2, _held_in)
def load(code: Code) -> Any:
    """(array, place)"""
    return code.builder.load(code.block(_held_in(*code.kinds)), align=4)


@lane_function(4, lambda *_: types.UniTuple(INTEGERS, 2))
def gather_squares(code: Code) -> Any:
    """(array, places, stride, ahead): of 16-bit numbers, the two at each place, and the two `stride` further on.

    What lies `ahead` of them is prefetched.
    """
    builder = code.builder
    stride = code.arguments[2]
    places = _prefetching(code)
    rows = [code.gathered(row, I32, 2) for row in (places, [builder.add(at, stride) for at in places])]
    return cgutils.pack_array(builder, rows)


@lane_function(3, lambda *_: INTEGERS)
def gather(code: Code) -> Any:
    """(array, a list of places, where to start in that list)"""
    return code.gathered(code.listed_places(), I32, 1)


@lane_function(4, lambda *_: types.UniTuple(INTEGERS, 4))
def gather_pairs(code: Code) -> Any:
    """As `gather`, with a stride: the number at each place and the next, and the two a stride further on."""
    return _pairs(code, code.listed_places(), code.arguments[3])


@lane_function(4, lambda *_: types.UniTuple(INTEGERS, 4))
def gather_wide_squares(code: Code) -> Any:
    """As `gather_squares`, of 32-bit numbers."""
    return _pairs(code, _prefetching(code), code.arguments[2])


def _prefetching(code: Code) -> list[Any]:
    places = code.places()
    ahead = code.arguments[3], code.builder.add(code.arguments[3], code.arguments[2])
    for lane, at in enumerate(places):  # neighbours mostly share their two cache lines
        code.prefetch(code.builder.add(at, ahead[lane % 2]))
    return places


def _pairs(code: Code, places: list[Any], stride: Any) -> Any:
    builder = code.builder
    # Loaded in such an order that sorting them out moves none between the 128-bit parts of a vector.
    halves = [[place for lane, place in enumerate(places) if lane // 2 % 2 == half] for half in (0, 1)]
    firsts = [lane // 4 * 4 + lane % 2 * 2 + lane // 2 % 2 * LANES for lane in range(LANES)]
    results = []
    for down in (cgutils.intp_t(0), stride):
        pairs = (code.gathered([builder.add(at, down) for at in half], ir.DoubleType(), 2) for half in halves)
        both = [builder.bitcast(half, INTEGERS.machine) for half in pairs]
        results += [builder.shuffle_vector(*both, INTEGERS.machine([at + n for at in firsts])) for n in (0, 1)]
    return cgutils.pack_array(builder, results)


@lane_function(3, lambda *_: types.none)
def store(code: Code) -> Any:
    """(array, place, values)"""
    kind = _held_in(*code.kinds)
    code.builder.store(code.vector(2, kind), code.block(kind), align=4)
    return code.context.get_dummy_value()


def _store_masked(code: Code, count: int) -> Any:
    kind = _held_in(*code.kinds)
    name = f"llvm.masked.store.v{LANES}{'f32' if kind == FLOATS else 'i32'}.p0"
    code.call(name, ir.VoidType(), code.vector(2, kind), code.block(kind, count), I32(4), code.arguments[3])
    return code.context.get_dummy_value()


@lane_function(4, lambda *_: types.none)
def store_only(code: Code) -> Any:
    """(array, place, values, truths). The other lanes aren't touched, and may lie outside the array."""
    return _store_masked(code, 0)


@lane_function(4, lambda *_: types.none)
def store_where(code: Code) -> Any:
    """As `store_only` but faster, and the other lanes may be written back as they were."""
    if AVX512:
        return _store_masked(code, LANES)
    kind = _held_in(*code.kinds)
    builder = code.builder
    old = builder.load(block := code.block(kind), align=4)
    # Stops LLVM from fusing load, select and store into AVX's masked store, which is very slow on AMD.
    builder.fence("acq_rel", "singlethread")
    builder.store(builder.select(code.arguments[3], code.vector(2, kind), old), block, align=4)
    return code.context.get_dummy_value()


@lane_function(2, lambda *_: types.none)
def prefetch(code: Code) -> Any:
    """(array, place)"""
    code.prefetch(code.context.cast(code.builder, code.arguments[1], code.kinds[1], types.intp))
    return code.context.get_dummy_value()


@lane_function(1, lambda _: types.int64)
def _take_next(code: Code) -> Any:
    """Adds one to the first number of an array, and returns what it was."""
    return code.builder.atomic_rmw("add", code.address(cgutils.intp_t(0), 1), ir.IntType(64)(1), "monotonic")


@helper
def shared_range(taken: Array, stop: int) -> Iterator[int]:
    """Each number goes to only one of the threads that share `taken`, an array of one int64 that begins as 0."""
    number = _take_next(taken)
    while number < stop:
        yield number
        number = _take_next(taken)


@lane_function(1, lambda number: number)
def unforeseen(code: Code) -> Any:
    """The same whole number, hidden from LLVM, which would otherwise unroll a loop that runs only a few times."""
    (number,) = code.arguments
    return code.builder.asm(ir.FunctionType(number.type, [number.type]), "", "=r,0", [number], side_effect=False)
