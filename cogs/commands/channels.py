"""What happens around a table: chatter in its channel, and the channel or server going away."""

import discord
from discord.ext import commands

from cogs.commands.base import Cog


class Channels(Cog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if not message.flags.ephemeral and (live := self.host.in_channel(message.channel.id)):
            live.messages.note_chatter(message)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self.host.lose(lambda state: state.channel_id == channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self.host.lose(lambda state: state.channel_id == event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.host.lose(lambda state: state.guild_id == guild.id)
