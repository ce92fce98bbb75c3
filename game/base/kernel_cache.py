"""numba's disk cache, made to compile again where a file in it is damaged."""

import pickle
import zlib
from contextlib import suppress
from typing import Any

from numba.core import caching, serialize


class _ChecksummedResult(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Changed machine code would unpickle without an error, and then crash the process."""

    def reduce(self, result: Any) -> tuple[int, bytes]:
        packed = serialize.dumps(super().reduce(result))
        return zlib.crc32(packed), packed

    def rebuild(self, context: Any, stored: tuple[int, bytes]) -> Any:
        checksum, packed = stored
        return super().rebuild(context, pickle.loads(packed)) if zlib.crc32(packed) == checksum else None


class KernelCache(caching.FunctionCache):  # type: ignore[misc]
    """Unpickling a damaged file can raise anything."""

    _impl_class = _ChecksummedResult

    def has_code_for(self, codegen: Any) -> bool:
        """For this processor, with whatever types."""
        try:
            return any(machine == codegen.magic_tuple() for _, machine, _ in self._cache_file._load_index())
        except Exception:
            return False

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            super().save_overload(signature, result)
        except Exception:
            with suppress(OSError):  # on a full disk the next start compiles too
                self.flush()  # an empty index replaces the damaged one
                super().save_overload(signature, result)
