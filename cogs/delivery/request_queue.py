"""Queues for the requests that Discord limits."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum, auto

from cogs.delivery.tasks import Tasks, Work


class Urgency(IntEnum):
    COMMAND = auto()  # what its answer needs, as Discord waits only 3 s for that
    PROMPT = auto()
    BOARD = auto()  # it has had its rest already, and all boards together take only half of the limit
    NEWS = auto()  # a result, or any other new message
    REST = auto()


HowUrgent = Callable[[], Urgency]  # asked at each turn, as a message may gain a prompt while it waits


class RequestQueue:
    """So many turns at once, the most urgent first."""

    def __init__(self, tasks: Tasks, turns: int, kept_for_prompts: int = 0) -> None:
        self.tasks = tasks
        self.turns, self.kept_for_prompts = turns, kept_for_prompts
        self._in_flight = 0
        self._free_at: deque[float] = deque()
        self._queue: list[tuple[HowUrgent, Callable[[], None]]] = []
        self._wake: asyncio.TimerHandle | None = None

    def submit(self, urgency: HowUrgent, request: Callable[[], Work]) -> None:
        """Runs one request in the background, when its turn comes."""
        self._queue.append((urgency, lambda: self.tasks.start(self._run(request))))
        self._run_next()

    @asynccontextmanager
    async def turn(self, urgency: HowUrgent = lambda: Urgency.PROMPT) -> AsyncIterator[None]:
        """For a request whose answer is waited for."""
        given = asyncio.Event()
        self._queue.append((urgency, given.set))
        self._run_next()
        try:
            await given.wait()
            yield
        finally:
            if given.is_set():
                self._end()
            else:
                self._queue.remove((urgency, given.set))

    def withhold_turn(self, seconds: float) -> None:
        self._free_at.append(time.monotonic() + seconds)

    def _room(self) -> int:
        while self._free_at and self._free_at[0] <= time.monotonic():
            self._free_at.popleft()
        return self.turns - self._in_flight - len(self._free_at)

    def _run_next(self) -> None:
        while self._queue and (room := self._room()) > 0:
            urgency, begin = first = min(self._queue, key=lambda entry: entry[0]())
            if room <= self.kept_for_prompts and urgency() > Urgency.PROMPT:
                break
            self._queue.remove(first)
            self._in_flight += 1
            begin()
        if self._queue and self._free_at and not self._wake:
            wait = self._free_at[0] - time.monotonic()
            self._wake = asyncio.get_running_loop().call_later(max(wait, 0.01), self._woken)

    def _woken(self) -> None:
        self._wake = None
        self._run_next()

    async def _run(self, request: Callable[[], Work]) -> None:
        try:
            await request()
        finally:
            self._end()

    def _end(self) -> None:
        self._in_flight -= 1
        self._run_next()
