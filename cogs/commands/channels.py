"""What happens around a table: chatter in its channel, and the channel or server going away."""

import discord
from discord.ext import commands

from cogs.commands.base import Cog
from cogs.store import quizzes, tournaments
from cogs.store.ledger import unix_time


class Channels(Cog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral and (live := self.host.in_channel(message.channel.id)):
            live.messages.note_chatter(message)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self._lose(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._lose(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._lose(guild.id, None)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self.host.bulletins.lose(event.guild_id or 0, lambda each: each.message_id == event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self.host.bulletins.lose(event.guild_id or 0, lambda each: each.message_id in event.message_ids)

    async def _lose(self, guild_id: int, channel_id: int | None) -> None:
        """One channel, or with no id all of them. A tournament there ends as it stands."""
        self.host.lose(lambda state: state.guild_id == guild_id and channel_id in (None, state.channel_id))
        await self.host.bulletins.lose(guild_id, lambda each: channel_id in (None, each.channel_id))
        await quizzes.stop_posting(self.database, guild_id, channel_id)
        async with self.database.transaction() as sql:
            for event in await tournaments.newest_first(sql, guild_id, unix_time()):
                if channel_id in (None, event.channel_id, event.parent_id):
                    event.ended_at = unix_time()
                    await tournaments.save(sql, event)
