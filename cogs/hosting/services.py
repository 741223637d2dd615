"""What all tables share."""

import asyncio
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

import discord

from cogs.hosting.errors import NETWORK_ERRORS
from cogs.hosting.load import Load
from cogs.hosting.tasks import Tasks
from cogs.hosting.traffic import Traffic
from cogs.store import meta
from cogs.store.database import Database
from engine.tiles import Tile


@dataclass
class Services:
    client: discord.Client
    database: Database
    chance: Random
    pauses: bool
    traffic: Traffic
    tasks: Tasks
    load: Load = field(default_factory=Load)
    emojis: dict[Tile, str] = field(default_factory=dict)
    online: bool = False  # while the gateway is down nobody can move, so no clock runs
    _opening_dm: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def dm_channel(self, user_id: int) -> int:
        if known := await meta.dm_channel(self.database, user_id):
            return known
        # discord.py opens them one at a time anyway, and those that wait must not hold turns meanwhile.
        async with self._opening_dm:
            if not (channel_id := await meta.dm_channel(self.database, user_id)):
                async with self.traffic.turn():
                    channel_id = (await self.client.create_dm(discord.Object(user_id))).id
                with suppress(sqlite3.Error):
                    await meta.keep_dm_channel(self.database, user_id, channel_id)
        return channel_id

    async def is_reachable(self) -> bool:
        """A dead connection can take a minute to be noticed, and nobody should run out of time meanwhile."""
        try:
            async with self.traffic.turn(), asyncio.timeout(10):
                await self.client.application_info()
        except NETWORK_ERRORS:
            return False
        return True
