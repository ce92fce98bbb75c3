"""Teaches numba the vector types, and turns a function that writes LLVM's instructions into one for kernels."""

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
AVX512 = "+avx512bw" in (codegen.get_host_cpu_features() if _FEATURES is None else _FEATURES)
LANES = 16 if AVX512 else 8


class Vector(types.Type):  # type: ignore[misc]
    def __init__(self, element: Any, machine_element: Any) -> None:
        self.element = element
        self.machine = ir.VectorType(machine_element, LANES)
        super().__init__(f"Lanes({element})")


FLOATS = Vector(types.float32, ir.FloatType())
INTEGERS = Vector(types.int32, ir.IntType(32))
TRUTHS = Vector(types.boolean, ir.IntType(1))
I32 = ir.IntType(32)


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Vector) -> None:
        super().__init__(manager, kind, kind.machine)


class Code:
    """Writes the instructions of one call."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.context = context
        self.builder = builder
        self.kinds = signature.args
        self.arguments = arguments

    def vector(self, position: int, kind: Vector) -> Any:
        """An argument, spread over the lanes if it is a plain number."""
        value = self.arguments[position]
        given = self.kinds[position]
        if isinstance(given, Vector):
            return value
        return self.spread(self.context.cast(self.builder, value, given, kind.element))

    def spread(self, value: Any) -> Any:
        one = self.builder.insert_element(ir.VectorType(value.type, LANES)(ir.Undefined), value, I32(0))
        return self.builder.shuffle_vector(one, one, INTEGERS.machine([0] * LANES))

    def address(self, at: Any, count: int = LANES) -> Any:
        """Of an element of the first argument. With numba's bounds checking on, `count` must fit from there."""
        array = self.context.make_array(self.kinds[0])(self.context, self.builder, self.arguments[0])
        if self.context.enable_boundscheck and count:
            for end in (at, self.builder.add(at, at.type(count - 1))):
                cgutils.do_boundscheck(self.context, self.builder, end, array.nitems)
        return self.builder.gep(array.data, [at])

    def block(self, kind: Vector, count: int = LANES) -> Any:
        at = self.context.cast(self.builder, self.arguments[1], self.kinds[1], types.intp)
        return self.builder.bitcast(self.address(at, count), kind.machine.as_pointer())

    def places(self) -> list[Any]:
        """The second argument's lanes, one by one."""
        lanes = (self.builder.extract_element(self.arguments[1], I32(lane)) for lane in range(LANES))
        return [self.builder.zext(lane, cgutils.intp_t) for lane in lanes]

    def listed_places(self) -> list[Any]:
        """A vector's worth of the second argument, an array, from the third argument on."""
        array = self.context.make_array(self.kinds[1])(self.context, self.builder, self.arguments[1])
        first = self.builder.gep(
            array.data, [self.context.cast(self.builder, self.arguments[2], self.kinds[2], types.intp)]
        )
        lanes = (self.builder.load(self.builder.gep(first, [I32(lane)])) for lane in range(LANES))
        return [self.builder.zext(lane, cgutils.intp_t) for lane in lanes]

    def gathered(self, places: list[Any], element: Any, count: int) -> Any:
        """A vector of the `element` at each place of the first argument, which takes up `count` of its own."""
        vector = ir.VectorType(element, len(places))(ir.Undefined)
        for lane, at in enumerate(places):
            value = self.builder.load(self.builder.bitcast(self.address(at, count), element.as_pointer()), align=2)
            vector = self.builder.insert_element(vector, value, I32(lane))
        return vector

    def prefetch(self, at: Any) -> None:
        address = self.builder.bitcast(self.address(at, 0), cgutils.voidptr_t)
        self.call("llvm.prefetch.p0", ir.VoidType(), address, I32(0), I32(3), I32(1))

    def call(self, name: str, result: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return self.builder.call(cgutils.get_or_insert_function(self.builder.module, kind, name), values)


def define(name: Any, count: int, result: Callable[..., Any], write: Callable[[Code], Any]) -> None:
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
    if name.__module__ == operator.add.__module__:  # an operator, which must be left alone for other types
        patterns = [(Vector, Vector), (Vector, types.Number), (types.Number, Vector)]
    for pattern in patterns:
        lower_builtin(name, *pattern)(lambda *call: write(Code(*call)))


def lane_function(count: int, result: Callable[..., Any]) -> Callable[[Callable[[Code], Any]], Any]:
    """Makes a function for kernels, with `count` arguments, out of one that writes its instructions."""

    def decorate(write: Callable[[Code], Any]) -> Any:
        source_digest(write)
        define(write, count, result, write)
        return write

    return decorate


def among(*kinds: Any) -> Any:
    """The one vector type among the arguments, if there is one."""
    vectors = {kind for kind in kinds if isinstance(kind, Vector)}
    return vectors.pop() if len(vectors) == 1 else None


source_digest(define)  # so that a change here compiles every kernel again
