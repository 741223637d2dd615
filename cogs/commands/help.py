"""`/help`."""

import discord
from discord import app_commands
from discord.app_commands import locale_str

from cogs.commands.base import Cog
from cogs.delivery.replies import reply
from cogs.views.help import help_page
from engine.rules import rule_set


class Help(Cog):
    @app_commands.command(description=locale_str("How to start, and how to play"))
    async def help(self, interaction: discord.Interaction) -> None:
        await reply(interaction, help_page(rule_set(), self.lang(interaction)))
