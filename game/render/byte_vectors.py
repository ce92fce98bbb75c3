"""Functions on vectors of colours, which work on each of a colour's four bytes apart."""

from typing import Any

from llvmlite import ir

from game.render.vector_code import INTEGERS, LANES, Code, among, lane_function

_HALVES = ir.VectorType(ir.IntType(16), 2 * LANES)


@lane_function(2, among)
def mean_of_bytes(code: Code) -> Any:
    """Rounded up, and spelled so that LLVM finds the processor's one instruction for it."""
    builder, narrow, wide = code.builder, *(ir.VectorType(ir.IntType(bits), 4 * LANES) for bits in (8, 16))
    first, second = (builder.zext(builder.bitcast(value, narrow), wide) for value in code.arguments)
    ones = wide([1] * 4 * LANES)
    mean = builder.lshr(builder.add(builder.add(first, second), ones), ones)
    return builder.bitcast(builder.trunc(mean, narrow), INTEGERS.machine)


@lane_function(2, among)
def gap_of_bytes(code: Code) -> Any:
    builder = code.builder
    first, second = (builder.bitcast(value, ir.VectorType(ir.IntType(8), 4 * LANES)) for value in code.arguments)
    larger = builder.icmp_unsigned(">", first, second)
    gap = builder.sub(builder.select(larger, first, second), builder.select(larger, second, first))
    return builder.bitcast(gap, INTEGERS.machine)


def _split_bytes(code: Code, value: Any) -> tuple[Any, Any]:
    """The even bytes and the odd, each widened to 16 bits."""
    halves = code.builder.bitcast(value, _HALVES)
    return code.builder.and_(halves, _halves(255)), code.builder.lshr(halves, _halves(8))


def _joined_bytes(code: Code, even: Any, odd: Any) -> Any:
    return code.builder.bitcast(code.builder.or_(even, code.builder.shl(odd, _halves(8))), INTEGERS.machine)


def _halves(number: int) -> Any:
    return _HALVES([number] * 2 * LANES)


@lane_function(3, among)
def mix_of_bytes(code: Code) -> Any:
    """(first, second, the second's share in 256ths)"""
    builder = code.builder
    first, second, share = code.arguments
    share = builder.bitcast(builder.or_(share, builder.shl(share, INTEGERS.machine([16] * LANES))), _HALVES)
    rest = builder.sub(_halves(256), share)
    pairs = zip(_split_bytes(code, first), _split_bytes(code, second), strict=True)
    sums = (builder.add(builder.mul(one, rest), builder.mul(other, share)) for one, other in pairs)
    return _joined_bytes(code, *(builder.lshr(total, _halves(8)) for total in sums))


@lane_function(3, among)
def product_of_bytes(code: Code) -> Any:
    """(bytes, factors in 128ths, what is added), held to 255."""
    builder = code.builder
    results = []
    for value, factor, added in zip(*(_split_bytes(code, argument) for argument in code.arguments), strict=True):
        total = builder.add(builder.lshr(builder.mul(value, factor), _halves(7)), added)
        results.append(builder.select(builder.icmp_signed("<", total, _halves(255)), total, _halves(255)))
    return _joined_bytes(code, *results)
