"""Keeps a long-running process's memory level, with few pauses."""

import asyncio
import ctypes
import gc
import platform
import time
from threading import Thread

COLLECT_EVERY, TRIM_EVERY = 120, 10  # seconds


def collect_seldom() -> None:
    """A full collection stops every table of a busy bot for a moment, so it runs by the clock."""

    def collect() -> None:
        gc.collect()
        loop.call_later(COLLECT_EVERY, collect)

    gc.freeze()
    gc.set_threshold(2_000, 2, 10**9)
    loop = asyncio.get_running_loop()
    loop.call_later(COLLECT_EVERY, collect)


def keep_heap_trimmed() -> None:
    """Pictures and requests of every size leave gaps in the heap, which glibc returns only when asked."""

    def trim() -> None:
        libc = ctypes.CDLL(None)
        while True:
            time.sleep(TRIM_EVERY)
            libc.malloc_trim(0)

    if platform.libc_ver()[0] == "glibc":
        Thread(target=trim, daemon=True).start()
