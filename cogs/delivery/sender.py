"""The bot's way out to Discord. It watches the HTTP client, so discord.py's own retries are seen too."""

import asyncio
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass

import discord
from aiohttp import TraceConfig, TraceRequestEndParams, TraceRequestExceptionParams, TraceRequestStartParams

from cogs.delivery.request_queue import RequestQueue, Urgency
from cogs.delivery.tasks import Tasks
from cogs.store import meta
from cogs.store.database import Database

# Discord allows 50 a second, as they arrive, and some travel faster than others.
TURNS, TURN_SECONDS, KEPT_FOR_PROMPTS = 48, 1.05, 5


@dataclass
class Write:
    """One write of a message, with whatever requests it takes."""

    urgency: Urgency
    has_turn: bool  # it has queued already, so that it could be drawn at the last moment
    may_land_late: bool = False  # a try failed in a way that leaves open whether Discord will carry it out


_current: ContextVar[Write | None] = ContextVar("write", default=None)


class Sender:
    def __init__(self, client: discord.Client, trace: TraceConfig, database: Database, tasks: Tasks) -> None:
        self.client, self.database, self.tasks = client, database, tasks
        self.queue = RequestQueue(TURNS, KEPT_FOR_PROMPTS)
        # discord.py opens DMs one at a time, and would keep a prompt waiting behind other tables' welcomes.
        self.dm_openings = RequestQueue(turns=1)
        trace.on_request_start.append(self._take_turn)
        trace.on_request_end.append(self._note_end)
        trace.on_request_exception.append(self._note_end)

    @contextmanager
    def writing(self, write: Write) -> Iterator[None]:
        outer = _current.set(write)
        try:
            yield
        finally:
            _current.reset(outer)
            if write.has_turn:
                write.has_turn = False
                self.queue.give_back()

    async def _take_turn(self, _session: object, _context: object, request: TraceRequestStartParams) -> None:
        if "Authorization" not in request.headers:  # those made with an interaction's token are free
            return
        if (write := _current.get()) and write.has_turn:
            write.has_turn = False
        else:
            urgency = (
                Urgency.REST if request.method == "DELETE" else write.urgency if write else Urgency.COMMAND
            )
            await self.queue.wait(self.queue.ask(urgency))
        asyncio.get_running_loop().call_later(TURN_SECONDS, self.queue.give_back)

    async def _note_end(
        self, _session: object, _context: object, end: TraceRequestEndParams | TraceRequestExceptionParams
    ) -> None:
        if write := _current.get():
            write.may_land_late |= isinstance(end, TraceRequestExceptionParams) or end.response.status >= 500

    async def known_dm(self, user_id: int) -> int | None:
        with suppress(sqlite3.Error):  # Discord can be asked instead
            return await meta.dm_channel(self.database, user_id)
        return None

    async def open_dm(self, user_id: int) -> int:
        if not (channel_id := await self.known_dm(user_id)):
            channel_id = (await self.client.create_dm(discord.Object(user_id))).id
            with suppress(sqlite3.Error):
                await meta.keep_dm_channel(self.database, user_id, channel_id)
        return channel_id
