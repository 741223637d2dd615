"""The queue for requests that count toward Discord's global rate limit."""

import asyncio
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from enum import IntEnum, auto

from cogs.hosting.tasks import Tasks, Work

REQUESTS_A_SECOND = 49  # of Discord's 50; the other is for the odd request that does not queue here
KEPT_FOR_PROMPTS = 3


class Urgency(IntEnum):
    PROMPT = auto()
    BOARD = auto()  # it has had its rest already, and all boards together take only half of the limit
    NEWS = auto()  # a result, or any other new message
    REST = auto()


class Traffic:
    """A request counts until a second after it ends, so no second can hold too many."""

    def __init__(self, tasks: Tasks, paced: bool) -> None:
        self.tasks = tasks
        self.paced = paced
        self._in_flight = 0
        self._ended: deque[float] = deque()
        self._queue: list[tuple[Callable[[], Urgency], Callable[[], Work]]] = []
        self._wake: asyncio.TimerHandle | None = None

    def submit(self, urgency: Callable[[], Urgency], request: Callable[[], Work]) -> None:
        """Runs one request when its turn comes. Urgency is asked for then, as a message may gain a prompt."""
        self._queue.append((urgency, request))
        self._run_next()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """For a rare request whose answer is waited for. It goes ahead of the queue."""
        while self._room() <= 0:
            await asyncio.sleep(0.05)
        self._in_flight += 1
        try:
            yield
        finally:
            self._end()

    def _room(self) -> int:
        while self._ended and (not self.paced or self._ended[0] <= time.monotonic() - 1):
            self._ended.popleft()
        return REQUESTS_A_SECOND - self._in_flight - len(self._ended)

    def _run_next(self) -> None:
        while self._queue and (room := self._room()) > 0:
            first = min(self._queue, key=lambda entry: entry[0]())
            if room <= KEPT_FOR_PROMPTS and first[0]() is not Urgency.PROMPT:
                break
            self._queue.remove(first)
            self._in_flight += 1
            self.tasks.start(self._run(first[1]))
        if self._queue and self._ended and not self._wake:
            wait = self._ended[0] + 1 - time.monotonic()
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
        self._ended.append(time.monotonic())
        self._run_next()
