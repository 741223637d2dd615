"""Work in the background that can all be stopped together."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable, Mapping
from typing import Any

from cogs.delivery.errors import describe

log = logging.getLogger(__name__)

Work = Coroutine[Any, Any, None]


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Work) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed: %s", describe(error))

    def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()


class Timers:
    """A set of named timers. One that is wanted again keeps running, and the rest are cancelled."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._armed: dict[Hashable, asyncio.TimerHandle] = {}

    def keep(self, wanted: Mapping[Hashable, tuple[float, Callable[[], Work]]]) -> None:
        for key in self._armed.keys() - wanted.keys():
            self._armed.pop(key).cancel()
        for key, (delay, work) in wanted.items():
            if key not in self._armed:
                self._armed[key] = asyncio.get_running_loop().call_later(max(delay, 0), self._fire, work)

    def _fire(self, work: Callable[[], Work]) -> None:
        self._tasks.start(work())
