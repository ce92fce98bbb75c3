"""The array types that the layers hand to each other."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
# One element of a structured array, read and written by field name.
Record = Any

_FEW = 8


def among(values: Array, some: Collection[int]) -> Mask:
    """As `np.isin`, which takes ten times as long to look for one or two."""
    wanted = np.fromiter(some, np.int64)
    return np.asarray(np.equal.outer(wanted, values).any(axis=0)) if len(some) <= _FEW else np.isin(values, wanted)
