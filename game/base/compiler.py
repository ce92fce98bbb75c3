"""numba, set up to leave out the work that a first start doesn't need."""

import operator
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FunctionType
from typing import Any

import numba
from numba import types
from numba.core import cgutils, codegen, compiler
from numba.core.typing import signature
from numba.cpython.builtins import do_minmax
from numba.cpython.unsafe import numbers
from numba.extending import intrinsic

from game.base.kernel_cache import KernelCache

# Without numba's runtime, passing an array to a helper costs no atomic reference count.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}
_SETTINGS = Path(__file__).read_bytes() + repr(numba.config.BOUNDSCHECK).encode()


class _HelperLibrary(codegen.JITCodeLibrary):  # type: ignore[misc]
    """A helper is optimised and made into machine code with each kernel that calls it, so it needs neither alone."""

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
        self._get_module_for_linking()  # which copies the code that kernels take
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"
        super()._finalize_final_module()


class _HelperCompiler(compiler.Compiler):  # type: ignore[misc]
    def compile_extra(self, function: FunctionType) -> Any:
        self.state.library = _HelperLibrary(self.state.targetctx.codegen(), function.__qualname__)
        return super().compile_extra(function)


def _extreme(wins: Callable[[Any, Any], bool]) -> Any:
    """`min` or `max` of several numbers. numba's own compiles a function for each set of types."""

    def write(context: Any, builder: Any, call: Any, values: Any) -> Any:
        return do_minmax(context, builder, call.args[0], cgutils.unpack_tuple(builder, values[0]), wins)

    def extreme(context: Any, *kinds: Any) -> Any:
        return signature(context.unify_types(*kinds), types.StarArgTuple.from_types(kinds)), write

    return intrinsic(extreme)


_BUILTINS = {"min": _extreme(operator.lt), "max": _extreme(operator.gt)}


def _with_our_builtins(function: Callable[..., Any]) -> FunctionType:
    return FunctionType(function.__code__, _BUILTINS | function.__globals__, argdefs=function.__defaults__)


def kernel(function: Callable[..., Any], digest: int) -> Any:
    ours = _with_our_builtins(function)
    ours.__qualname__ += f"_{zlib.crc32(_SETTINGS, digest):08x}"
    compiled = numba.njit(nogil=True, **_OPTIONS)(ours)
    with suppress(RuntimeError):  # no folder can be written to, so every start compiles
        compiled._cache = KernelCache(ours)
    return compiled


def helper(function: Callable[..., Any], inline: bool) -> Any:
    options = {"no_cpython_wrapper": True, "forceinline": inline, "pipeline_class": _HelperCompiler}
    return numba.njit(**options, **_OPTIONS)(_with_our_builtins(function))


def is_missing_from_cache(dispatcher: Any) -> bool:
    cache = dispatcher._cache
    return isinstance(cache, KernelCache) and not cache.has_code_for(dispatcher.targetctx.codegen())


trailing_zeros = helper(lambda bits: numbers.trailing_zeros(bits), inline=True)
