"""Freed memory goes back to the system."""

import platform
import subprocess
import sys

import pytest

# In a process of its own, as the trimming never stops. Every other block is kept, so the gaps cannot merge.
LEAVE_GAPS = """
import time
from pathlib import Path
from cogs.delivery import memory

def resident():
    return int(Path("/proc/self/statm").read_text().split()[1])

blocks = [b"x" * 100_000 for _ in range(1000)]
full = resident()
del blocks[::2]
memory.TRIM_EVERY = 0.01
memory.keep_heap_trimmed()
while resident() > 0.75 * full:
    time.sleep(0.01)
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is asked")
def test_gaps_in_the_heap_are_given_back():
    assert subprocess.run([sys.executable, "-c", LEAVE_GAPS], timeout=30, check=False).returncode == 0
