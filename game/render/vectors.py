"""Runs of `LANES` numbers that kernels work on at once, with Python's own operators.

A vector holds float32s, int32s or truths. A plain number beside one takes its type. Each lane is rounded as a lone
number would be, so no result depends on `LANES`. Places in arrays count elements from the start, whatever the shape.
"""

import operator
from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba import types
from numba.core import cgutils, codegen
from numba.extending import lower_builtin, models, register_model, type_callable

from game.base.jit import source_digest

Lanes = Any  # a vector, which exists only inside kernels

_FEATURES = numba.config.CPU_FEATURES
_AVX512 = "+avx512bw" in (codegen.get_host_cpu_features() if _FEATURES is None else _FEATURES)
LANES = 16 if _AVX512 else 8


class _Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, machine_element: Any) -> None:
        self.element = element
        self.machine = ir.VectorType(machine_element, LANES)
        super().__init__(f"Lanes({element})")


_FLOATS = _Vector(types.float32, ir.FloatType())
_INTEGERS = _Vector(types.int32, ir.IntType(32))
_TRUTHS = _Vector(types.boolean, ir.IntType(1))
_I32 = ir.IntType(32)
_HALVES = ir.VectorType(ir.IntType(16), 2 * LANES)


@register_model(_Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: _Vector) -> None:
        super().__init__(manager, kind, kind.machine)


class _Code:
    """Writes the instructions of one call."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.context = context
        self.builder = builder
        self.kinds = signature.args
        self.arguments = arguments

    def vector(self, position: int, kind: _Vector) -> Any:
        """An argument, spread over the lanes if it is a plain number."""
        value = self.arguments[position]
        given = self.kinds[position]
        if isinstance(given, _Vector):
            return value
        return self.spread(self.context.cast(self.builder, value, given, kind.element))

    def spread(self, value: Any) -> Any:
        one = self.builder.insert_element(ir.VectorType(value.type, LANES)(ir.Undefined), value, _I32(0))
        return self.builder.shuffle_vector(one, one, _INTEGERS.machine([0] * LANES))

    def address(self, at: Any, count: int = LANES) -> Any:
        """Of an element of the first argument. With numba's bounds checking on, `count` must fit from there."""
        array = self.context.make_array(self.kinds[0])(self.context, self.builder, self.arguments[0])
        if self.context.enable_boundscheck and count:
            for end in (at, self.builder.add(at, at.type(count - 1))):
                cgutils.do_boundscheck(self.context, self.builder, end, array.nitems)
        return self.builder.gep(array.data, [at])

    def block(self, kind: _Vector, count: int = LANES) -> Any:
        at = self.context.cast(self.builder, self.arguments[1], self.kinds[1], types.intp)
        return self.builder.bitcast(self.address(at, count), kind.machine.as_pointer())

    def places(self) -> list[Any]:
        """The second argument's lanes, one by one."""
        lanes = (self.builder.extract_element(self.arguments[1], _I32(lane)) for lane in range(LANES))
        return [self.builder.zext(lane, cgutils.intp_t) for lane in lanes]

    def listed_places(self) -> list[Any]:
        """A vector's worth of the second argument, an array, from the third argument on."""
        array = self.context.make_array(self.kinds[1])(self.context, self.builder, self.arguments[1])
        first = self.builder.gep(
            array.data, [self.context.cast(self.builder, self.arguments[2], self.kinds[2], types.intp)]
        )
        lanes = (self.builder.load(self.builder.gep(first, [_I32(lane)])) for lane in range(LANES))
        return [self.builder.zext(lane, cgutils.intp_t) for lane in lanes]

    def gathered(self, places: list[Any], element: Any, count: int) -> Any:
        """A vector of the `element` at each place of the first argument, which takes up `count` of its own."""
        vector = ir.VectorType(element, len(places))(ir.Undefined)
        for lane, at in enumerate(places):
            value = self.builder.load(self.builder.bitcast(self.address(at, count), element.as_pointer()), align=2)
            vector = self.builder.insert_element(vector, value, _I32(lane))
        return vector

    def prefetch(self, at: Any) -> None:
        address = self.builder.bitcast(self.address(at, 0), cgutils.voidptr_t)
        self.call("llvm.prefetch.p0", ir.VoidType(), address, _I32(0), _I32(3), _I32(1))

    def call(self, name: str, result: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), values)


def _define(name: Any, count: int, result: Callable[..., Any], write: Callable[[_Code], Any]) -> None:
    # numba counts a typer's parameters, so there is one for each length.
    typers = (
        lambda: result(),
        lambda a: result(a),
        lambda a, b: result(a, b),
        lambda a, b, c: result(a, b, c),
        lambda a, b, c, d: result(a, b, c, d),
    )
    type_callable(name)(lambda context: typers[count])
    patterns = [(types.Any,) * count]
    if name.__module__ != __name__:  # an operator, which must be left alone for other types
        patterns = [(_Vector, _Vector), (_Vector, types.Number), (types.Number, _Vector)]
    for pattern in patterns:
        lower_builtin(name, *pattern)(lambda *call: write(_Code(*call)))


def _function(count: int, result: Callable[..., Any]) -> Callable[[Callable[[_Code], Any]], Any]:
    """Makes a function for kernels, with `count` arguments, out of one that writes its instructions."""

    def define(write: Callable[[_Code], Any]) -> Any:
        source_digest(write)
        _define(write, count, result, write)
        return write

    return define


def _among(*kinds: Any) -> Any:
    """The one vector type among the arguments, if there is one."""
    vectors = {kind for kind in kinds if isinstance(kind, _Vector)}
    return vectors.pop() if len(vectors) == 1 else None


def _held_in(array: Any, *_: Any) -> _Vector:
    return _FLOATS if array.dtype == types.float32 else _INTEGERS


def _operator(name: str, for_integers: str, for_floats: str = "") -> None:
    def write(code: _Code) -> Any:
        kind = _among(*code.kinds)
        instruction = getattr(code.builder, for_floats if kind == _FLOATS else for_integers)
        return instruction(code.vector(0, kind), code.vector(1, kind))

    for spelling in (name, "i" + name.rstrip("_")):
        _define(getattr(operator, spelling), 2, _among, write)


def _compare(code: _Code, symbol: str) -> Any:
    kind = _among(*code.kinds)
    instruction = code.builder.fcmp_ordered if kind == _FLOATS else code.builder.icmp_signed
    return instruction(symbol, code.vector(0, kind), code.vector(1, kind))


def _comparison(name: str, symbol: str) -> None:
    _define(getattr(operator, name), 2, lambda *kinds: _among(*kinds) and _TRUTHS, lambda code: _compare(code, symbol))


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


@_function(0, lambda: _INTEGERS)
def lane_numbers(code: _Code) -> Any:
    return _INTEGERS.machine(list(range(LANES)))


@_function(1, lambda value: _FLOATS)
def floats(code: _Code) -> Any:
    """From integers, or from one number."""
    value = code.vector(0, _FLOATS)
    return code.builder.sitofp(value, _FLOATS.machine) if code.kinds[0] == _INTEGERS else value


@_function(1, lambda value: _INTEGERS)
def integers(code: _Code) -> Any:
    """From floats, which must fit and are rounded towards zero, or from one number."""
    value = code.vector(0, _INTEGERS)
    return code.builder.fptosi(value, _INTEGERS.machine) if code.kinds[0] == _FLOATS else value


@_function(1, lambda value: _FLOATS)
def rounded_up(code: _Code) -> Any:
    return code.call(f"llvm.ceil.v{LANES}f32", _FLOATS.machine, *code.arguments)


@_function(1, lambda value: _FLOATS)
def rounded(code: _Code) -> Any:
    return code.call(f"llvm.rint.v{LANES}f32", _FLOATS.machine, *code.arguments)


@_function(3, lambda _, yes, no: _among(yes, no))
def where(code: _Code) -> Any:
    kind = _among(*code.kinds[1:])
    return code.builder.select(code.arguments[0], code.vector(1, kind), code.vector(2, kind))


def _pick(code: _Code, symbol: str) -> Any:
    kind = _among(*code.kinds)
    return code.builder.select(_compare(code, symbol), code.vector(0, kind), code.vector(1, kind))


@_function(2, _among)
def least(code: _Code) -> Any:
    """The second, where the first is NaN."""
    return _pick(code, "<")


@_function(2, _among)
def most(code: _Code) -> Any:
    """The second, where the first is NaN."""
    return _pick(code, ">")


@_function(1, lambda _: types.boolean)
def any_lane(code: _Code) -> Any:
    bits = code.builder.bitcast(code.arguments[0], ir.IntType(LANES))
    return code.builder.icmp_unsigned("!=", bits, bits.type(0))


@_function(2, _among)
def mean_of_bytes(code: _Code) -> Any:
    """Rounded up, and spelled so that LLVM finds the processor's one instruction for it."""
    builder, narrow, wide = code.builder, *(ir.VectorType(ir.IntType(bits), 4 * LANES) for bits in (8, 16))
    first, second = (builder.zext(builder.bitcast(value, narrow), wide) for value in code.arguments)
    ones = wide([1] * 4 * LANES)
    mean = builder.lshr(builder.add(builder.add(first, second), ones), ones)
    return builder.bitcast(builder.trunc(mean, narrow), _INTEGERS.machine)


@_function(2, _among)
def gap_of_bytes(code: _Code) -> Any:
    builder = code.builder
    first, second = (builder.bitcast(value, ir.VectorType(ir.IntType(8), 4 * LANES)) for value in code.arguments)
    larger = builder.icmp_unsigned(">", first, second)
    gap = builder.sub(builder.select(larger, first, second), builder.select(larger, second, first))
    return builder.bitcast(gap, _INTEGERS.machine)


def _split_bytes(code: _Code, value: Any) -> tuple[Any, Any]:
    """The even bytes and the odd, each widened to 16 bits."""
    halves = code.builder.bitcast(value, _HALVES)
    return code.builder.and_(halves, _halves(255)), code.builder.lshr(halves, _halves(8))


def _joined_bytes(code: _Code, even: Any, odd: Any) -> Any:
    return code.builder.bitcast(code.builder.or_(even, code.builder.shl(odd, _halves(8))), _INTEGERS.machine)


def _halves(number: int) -> Any:
    return _HALVES([number] * 2 * LANES)


@_function(3, _among)
def mix_of_bytes(code: _Code) -> Any:
    """(first, second, the second's share in 256ths)"""
    builder = code.builder
    first, second, share = code.arguments
    share = builder.bitcast(builder.or_(share, builder.shl(share, _INTEGERS.machine([16] * LANES))), _HALVES)
    rest = builder.sub(_halves(256), share)
    pairs = zip(_split_bytes(code, first), _split_bytes(code, second), strict=True)
    sums = (builder.add(builder.mul(one, rest), builder.mul(other, share)) for one, other in pairs)
    return _joined_bytes(code, *(builder.lshr(total, _halves(8)) for total in sums))


@_function(3, _among)
def product_of_bytes(code: _Code) -> Any:
    """(bytes, factors in 128ths, what is added), held to 255."""
    builder = code.builder
    results = []
    for value, factor, added in zip(*(_split_bytes(code, argument) for argument in code.arguments), strict=True):
        total = builder.add(builder.lshr(builder.mul(value, factor), _halves(7)), added)
        results.append(builder.select(builder.icmp_signed("<", total, _halves(255)), total, _halves(255)))
    return _joined_bytes(code, *results)


@_function(2, _held_in)
def load(code: _Code) -> Any:
    """(array, place)"""
    return code.builder.load(code.block(_held_in(*code.kinds)), align=4)


@_function(4, lambda *_: types.UniTuple(_INTEGERS, 2))
def gather_squares(code: _Code) -> Any:
    """(array, places, stride, ahead): of 16-bit numbers, the two at each place, and the two `stride` further on.

    What lies `ahead` of each place is prefetched.
    """
    builder = code.builder
    _, _, stride, ahead = code.arguments
    places = code.places()
    rows = [code.gathered(row, _I32, 2) for row in (places, [builder.add(at, stride) for at in places])]
    for at in places:
        code.prefetch(builder.add(at, ahead))
    return cgutils.pack_array(builder, rows)


@_function(3, lambda *_: _INTEGERS)
def gather(code: _Code) -> Any:
    """(array, a list of places, where to start in that list)"""
    return code.gathered(code.listed_places(), _I32, 1)


@_function(4, lambda *_: types.UniTuple(_INTEGERS, 4))
def gather_pairs(code: _Code) -> Any:
    """As `gather`, with a stride: the number at each place and the next, and the two a stride further on."""
    builder = code.builder
    places = code.listed_places()
    # Loaded in such an order that sorting them out moves none between the 128-bit parts of a vector.
    halves = [[place for lane, place in enumerate(places) if lane // 2 % 2 == half] for half in (0, 1)]
    firsts = [lane // 4 * 4 + lane % 2 * 2 + lane // 2 % 2 * LANES for lane in range(LANES)]
    results = []
    for down in (cgutils.intp_t(0), code.arguments[3]):
        pairs = (code.gathered([builder.add(at, down) for at in half], ir.DoubleType(), 2) for half in halves)
        both = [builder.bitcast(half, _INTEGERS.machine) for half in pairs]
        results += [builder.shuffle_vector(*both, _INTEGERS.machine([at + n for at in firsts])) for n in (0, 1)]
    return cgutils.pack_array(builder, results)


@_function(3, lambda *_: types.none)
def store(code: _Code) -> Any:
    """(array, place, values)"""
    kind = _held_in(*code.kinds)
    code.builder.store(code.vector(2, kind), code.block(kind), align=4)
    return code.context.get_dummy_value()


def _store_masked(code: _Code, count: int) -> Any:
    kind = _held_in(*code.kinds)
    name = f"llvm.masked.store.v{LANES}{'f32' if kind == _FLOATS else 'i32'}.p0"
    code.call(name, ir.VoidType(), code.vector(2, kind), code.block(kind, count), _I32(4), code.arguments[3])
    return code.context.get_dummy_value()


@_function(4, lambda *_: types.none)
def store_only(code: _Code) -> Any:
    """(array, place, values, truths). The other lanes aren't touched, and may lie outside the array."""
    return _store_masked(code, 0)


@_function(4, lambda *_: types.none)
def store_where(code: _Code) -> Any:
    """As `store_only` but faster, and the other lanes may be written back as they were."""
    if _AVX512:
        return _store_masked(code, LANES)
    kind = _held_in(*code.kinds)
    builder = code.builder
    old = builder.load(block := code.block(kind), align=4)
    # Stops LLVM from fusing load, select and store into AVX's masked store, which is very slow on AMD.
    builder.fence("acq_rel", "singlethread")
    builder.store(builder.select(code.arguments[3], code.vector(2, kind), old), block, align=4)
    return code.context.get_dummy_value()


@_function(2, lambda *_: types.none)
def prefetch(code: _Code) -> Any:
    """(array, place)"""
    code.prefetch(code.context.cast(code.builder, code.arguments[1], code.kinds[1], types.intp))
    return code.context.get_dummy_value()


@_function(1, lambda number: number)
def unforeseen(code: _Code) -> Any:
    """The same whole number, hidden from LLVM, which would otherwise unroll a loop that runs only a few times."""
    (number,) = code.arguments
    return code.builder.asm(ir.FunctionType(number.type, [number.type]), "", "=r,0", [number], side_effect=False)
