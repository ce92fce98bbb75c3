import os
import subprocess
import sys
from pathlib import Path

import pytest

KERNEL = """
from game.base.jit import kernel

@kernel
def scaled(x):
    return x * 0x1234567

print(scaled(2) // 0x1234567, len(scaled.dispatcher.stats.cache_hits))
"""
DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "garbled": lambda data: data[:30] + data[:29:-1],
    "another constant": lambda data: data.replace(b"\x67\x45\x23\x01", b"\x67\x45\x23\x07"),
}


def result_and_cache_hits():
    environment = os.environ | {"NUMBA_CACHE_DIR": "cache"}
    return subprocess.check_output([sys.executable, "kernels.py"], text=True, env=environment).split()


@pytest.mark.long
@pytest.mark.parametrize(
    ("suffix", "damage"), [("nbi", "empty"), ("nbi", "garbled"), ("nbc", "cut short"), ("nbc", "another constant")]
)
def test_a_damaged_cache_is_compiled_again_and_mended(suffix, damage):
    Path("kernels.py").write_text(KERNEL)
    result_and_cache_hits()
    (file,) = Path("cache").rglob(f"*.{suffix}")
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert [result_and_cache_hits(), result_and_cache_hits()] == [["2", "0"], ["2", "1"]]


@pytest.mark.long
def test_a_cache_that_can_be_neither_read_nor_written_is_done_without():
    Path("kernels.py").write_text(KERNEL)
    result_and_cache_hits()
    (index,) = Path("cache").rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert result_and_cache_hits() == ["2", "0"]
