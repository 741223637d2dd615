"""What all tables share."""

import asyncio
import sqlite3
from contextlib import suppress
from random import Random

import discord
from aiohttp import TraceRequestEndParams, TraceRequestExceptionParams

from cogs.delivery.errors import NETWORK_ERRORS
from cogs.delivery.load import Load
from cogs.delivery.request_queue import HowUrgent, RequestQueue, Urgency
from cogs.delivery.tasks import Tasks
from cogs.store import meta
from cogs.store.database import Database
from cogs.table.state import TableState
from engine.tiles import Tile

REQUESTS_A_SECOND = 49  # of Discord's 50; the other is for one that discord.py held back
KEPT_FOR_PROMPTS = 3


class Services:
    def __init__(self, client: discord.Client, database: Database, chance: Random, pauses: bool) -> None:
        self.client, self.database, self.chance, self.pauses = client, database, chance, pauses
        self.tasks = Tasks()
        self.load = Load()
        self.traffic = RequestQueue(self.tasks, REQUESTS_A_SECOND, KEPT_FOR_PROMPTS)
        # discord.py opens DMs one at a time, and would keep a prompt waiting behind other tables' welcomes.
        self._dm_openings = RequestQueue(self.tasks, turns=1)
        self.emojis: dict[Tile, str] = {}
        self.online = False  # while the gateway is down nobody can move, so no clock runs

    async def count_request(
        self, _session: object, _context: object, request: TraceRequestEndParams | TraceRequestExceptionParams
    ) -> None:
        """Each counts until a second after it ends, as do discord.py's own retries."""
        if "Authorization" in request.headers:  # those made with an interaction's token are free
            self.traffic.withhold_turn(1)

    async def wait_for_room(self) -> None:
        """For a request that its route's limit may hold back for minutes, which must not keep a turn."""
        async with self.traffic.turn():
            self.traffic.withhold_turn(1)

    async def dm_channel(self, user_id: int, urgency: HowUrgent) -> int:
        if known := await self._stored_dm_channel(user_id):
            return known
        async with self._dm_openings.turn(urgency):
            if not (channel_id := await self._stored_dm_channel(user_id)):
                async with self.traffic.turn():
                    channel_id = (await self.client.create_dm(discord.Object(user_id))).id
                with suppress(sqlite3.Error):
                    await meta.keep_dm_channel(self.database, user_id, channel_id)
        return channel_id

    async def _stored_dm_channel(self, user_id: int) -> int | None:
        with suppress(sqlite3.Error):  # Discord can be asked instead
            return await meta.dm_channel(self.database, user_id)
        return None

    async def can_see(self, table: TableState, user_id: int, urgency: Urgency) -> bool:
        """Whether they are still in the table's server, and can read its channel."""
        if not (guild := self.client.get_guild(table.guild_id or 0)):
            return table.is_practice
        try:
            async with self.traffic.turn(lambda: urgency):
                member = await guild.fetch_member(user_id)
        except discord.NotFound:
            return False
        channel = guild.get_channel(table.parent_id or table.channel_id)
        return channel is None or channel.permissions_for(member).view_channel

    async def is_reachable(self) -> bool:
        """A dead connection can take a minute to be noticed, and nobody should run out of time meanwhile."""
        try:
            async with self.traffic.turn(), asyncio.timeout(10):
                await self.client.application_info()
        except NETWORK_ERRORS:
            return False
        return True
