"""A queue for something that Discord limits: so many turns at once, the most urgent first."""

import asyncio
from enum import IntEnum, auto
from heapq import heappop, heappush
from itertools import count

Ticket = asyncio.Future[bool]  # True once it is its turn; setting it to False gives up its place


class Urgency(IntEnum):
    COMMAND = auto()  # what its answer needs, as Discord waits only 3 s for that
    PROMPT = auto()
    NEWS = auto()  # a result, or any other new message
    REST = auto()


class RequestQueue:
    def __init__(self, turns: int, kept_for_prompts: int = 0) -> None:
        self._free, self._kept_for_prompts = turns, kept_for_prompts
        self._waiting: list[tuple[Urgency, int, Ticket]] = []
        self._arrivals = count()

    def ask(self, urgency: Urgency) -> Ticket:
        ticket: Ticket = asyncio.get_running_loop().create_future()
        heappush(self._waiting, (urgency, next(self._arrivals), ticket))
        self._call_next()
        return ticket

    async def wait(self, ticket: Ticket) -> bool:
        try:
            return await ticket
        except asyncio.CancelledError:
            if not ticket.cancelled() and ticket.result():  # its turn came just as it stopped waiting
                self.give_back()
            raise

    def give_back(self) -> None:
        self._free += 1
        self._call_next()

    def _call_next(self) -> None:
        while self._waiting:
            urgency, _, ticket = self._waiting[0]
            if not ticket.done():
                if self._free <= (self._kept_for_prompts if urgency > Urgency.PROMPT else 0):
                    return
                self._free -= 1
                ticket.set_result(True)
            heappop(self._waiting)
