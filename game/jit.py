"""How hot loops are compiled.

numba's disk cache notices changes only in a kernel's own file, so a kernel and every function it calls
stay in one file, and constants from other files come in as arguments.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing, to run without the GIL."""
    # Without numba's runtime, passing an array to a helper costs no atomic reference count.
    options = {"nogil": True, "error_model": "numpy", "_nrt": False}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # no folder can be written to, so every start compiles
        return cast(Function, numba.njit(**options)(function))


def helper(function: Function, fastmath: bool | set[str] = False) -> Function:
    """Compile a function that only kernels call, and that is cached as part of them."""
    options = {"error_model": "numpy", "_nrt": False, "forceinline": True, "fastmath": fastmath}
    return cast(Function, numba.njit(no_cpython_wrapper=True, no_cfunc_wrapper=True, **options)(function))


def shading_helper(function: Function) -> Function:
    """A helper that may round differently for speed. Nothing that is picked or simulated may depend on it."""
    return helper(function, {"contract", "arcp", "nsz", "reassoc"})
