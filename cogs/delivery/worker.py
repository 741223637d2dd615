"""Somewhere to do work that would hold up the event loop. Jobs are done one at a time, in order."""

import asyncio
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor, ThreadPoolExecutor
from threading import Thread
from typing import TypeVar

T = TypeVar("T")


class Worker:
    def __init__(self, name: str, niceness: int = 0) -> None:
        self._niceness = niceness
        self.executor: Executor = ThreadPoolExecutor(1, name)

    async def run(self, job: Callable[..., T], *details: object) -> T:
        executor = self.executor
        try:
            return await asyncio.get_running_loop().run_in_executor(executor, job, *details)
        except BrokenExecutor:
            if executor is self.executor:
                self.use_process()
            raise

    def use_process(self) -> None:
        """A thread shares Python's lock with the tables. The process starts with its first job."""
        spawn = multiprocessing.get_context("spawn")
        self.executor = ProcessPoolExecutor(1, spawn, _start_process, (self._niceness,))


def _start_process(niceness: int) -> None:
    """It stops with the bot, even after `kill -9`, and not by itself on Ctrl-C."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    if sys.platform != "win32":
        os.nice(niceness)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=wait, daemon=True).start()


# For reviews and quizzes: its jobs are long, and no table's picture may wait behind one, or for a core.
coach_worker = Worker("coach", niceness=5)
