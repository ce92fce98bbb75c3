"""Marks the hot loops that are compiled. numba is imported only when the first of them runs.

numba's disk cache notices changes only in a kernel's own file. So a kernel's cached name carries a digest of every
file that it takes compiled functions from, and of the constants that its file imports by name.
"""

import zlib
from collections.abc import Callable
from functools import cached_property, update_wrapper
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

_digests: dict[str, int] = {}

# In a kernel `int` keeps an unsigned number unsigned, and mixing that with a signed one gives a float.
signed = cast(Callable[[Any], int], np.int64)


class Compiled:
    """Stands for one of numba's functions, in Python and in other kernels."""

    def __init__(self, make: Callable[[Any], Any]) -> None:
        self._make = make  # from the module `compiler`

    @cached_property
    def dispatcher(self) -> Any:
        return self._make(import_module("game.base.compiler"))

    @property
    def _numba_type_(self) -> Any:
        return self.dispatcher._numba_type_

    def __call__(self, *arguments: Any) -> Any:
        return self.dispatcher(*arguments)


trailing_zeros: Callable[[int], int] = Compiled(lambda compiler: compiler.trailing_zeros)


def source_digest(function: Callable[..., Any]) -> int:
    """Of the function's file, and the compiled functions and constants that it imports."""
    module = function.__module__
    if module not in _digests:
        names = function.__globals__
        used = {getattr(value, "__module__", None) for value in names.values()}
        imported = [_digests[name] for name in sorted(_digests.keys() & used)]
        constants = [(name, value) for name, value in names.items() if isinstance(value, int | float | tuple)]
        source = Path(function.__code__.co_filename).read_bytes()
        _digests[module] = zlib.crc32(source + repr((imported, constants)).encode())
    return _digests[module]


def kernel(function: Function) -> Function:
    """Compile a function that allocates nothing, to run without the GIL."""
    digest = source_digest(function)
    return cast(Function, update_wrapper(Compiled(lambda compiler: compiler.kernel(function, digest)), function))


def helper(function: Function, inline: bool = True) -> Function:
    """Compile a function that only kernels call, and that is cached as part of them."""
    source_digest(function)
    return cast(Function, update_wrapper(Compiled(lambda compiler: compiler.helper(function, inline)), function))


def subroutine(function: Function) -> Function:
    """A helper that is too long, or too seldom run, to be copied into each caller."""
    return helper(function, inline=False)


def is_missing_from_cache(compiled: Callable[..., Any]) -> bool:
    """Whether it would help to have another process compile this kernel."""
    return bool(import_module("game.base.compiler").is_missing_from_cache(cast(Compiled, compiled).dispatcher))
