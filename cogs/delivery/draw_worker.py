"""Where pictures are drawn. One worker keeps their order, and draws a shared board only once."""

import asyncio
import multiprocessing
import os
import signal
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from threading import Thread

from images.pictures import Subject, draw

_worker: Executor = ThreadPoolExecutor(1, "pictures")


def _draw_each(subjects: list[Subject]) -> list[bytes]:
    return list(map(draw, subjects))


async def drawn(subjects: list[Subject]) -> list[bytes]:
    """All of a message's pictures make one trip to the worker."""
    worker = _worker
    try:
        return await asyncio.get_running_loop().run_in_executor(worker, _draw_each, subjects)
    except BrokenExecutor:
        if worker is _worker:
            use_second_core()
        raise


def use_second_core() -> None:
    """A thread would share Python's lock with the tables, and a busy bot would keep it waiting."""
    global _worker
    _worker = ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _start_worker)
    _worker.submit(int)  # starts it now, and not at the first tap


def _start_worker() -> None:
    """The worker stops with the bot, even after `kill -9`, and not by itself on Ctrl-C."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()
