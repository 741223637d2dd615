"""What all tables share."""

import asyncio
from dataclasses import dataclass
from random import Random

import discord
from aiohttp import TraceConfig

from cogs.delivery.errors import NETWORK_ERRORS
from cogs.delivery.rest import Rest
from cogs.delivery.sender import Sender
from cogs.delivery.tasks import Tasks
from cogs.hosting.member_search import MemberSearch
from cogs.store.database import Database
from cogs.table.state import TableState
from engine.tiles import Tile


@dataclass(frozen=True)
class Options:
    max_tables: int = 200
    human_pace: bool = True  # computers take a moment over each turn, and false pauses hide claims
    cooldowns: bool = True
    rests: bool = True  # the messages that only follow play may lag


class Services:
    def __init__(
        self, client: discord.Client, trace: TraceConfig, database: Database, chance: Random, options: Options
    ) -> None:
        self.client, self.database, self.chance, self.options = client, database, chance, options
        self.tasks = Tasks()
        self.rest = Rest()
        self.members = MemberSearch(options.cooldowns)
        self.sender = Sender(client, trace, database, self.tasks)
        self.emojis: dict[Tile, str] = {}
        self.online = False  # while the gateway is down nobody can move, so no clock runs

    async def can_see(self, table: TableState, user_id: int) -> bool:
        """Whether they are still in the table's server, and can read its channel."""
        if not (guild := self.client.get_guild(table.guild_id or 0)):
            return table.is_practice
        try:
            member = await guild.fetch_member(user_id)
        except discord.NotFound:
            return False
        channel = guild.get_channel(table.parent_id or table.channel_id)
        return channel is None or channel.permissions_for(member).view_channel

    async def is_reachable(self) -> bool:
        """A dead connection can take a minute to be noticed, and nobody should run out of time meanwhile."""
        try:
            await asyncio.wait_for(self.client.application_info(), 10)
        except NETWORK_ERRORS:
            return False
        return True
