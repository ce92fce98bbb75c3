import subprocess
import sys
from pathlib import Path

import pytest

KERNEL = """
from game.base.jit import kernel
from limits import LIMIT

@kernel
def limit():
    return LIMIT
"""


@pytest.mark.long
def test_a_cached_kernel_notices_a_constant_that_changed_in_another_file():
    Path("kernels.py").write_text(KERNEL)
    for value in (1, 22):
        Path("limits.py").write_text(f"LIMIT = {value}")
        assert int(subprocess.check_output([sys.executable, "-c", "import kernels; print(kernels.limit())"])) == value
