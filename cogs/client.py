"""The Discord client, which puts the cogs, the tables and the database together."""

import logging
import sys
from pathlib import Path
from random import Random
from typing import cast

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.channels import Channels
from cogs.commands.guests import Guests
from cogs.commands.help import Help
from cogs.commands.history import History
from cogs.commands.house import House
from cogs.commands.imports import Imports
from cogs.commands.moves import Moves
from cogs.commands.permissions import invite_link
from cogs.commands.privacy import Privacy
from cogs.commands.quiz import DailyQuiz
from cogs.commands.record import Record
from cogs.commands.review import Review
from cogs.commands.rules import Rules
from cogs.commands.score import Score
from cogs.commands.settings import Settings
from cogs.commands.standings import Standings
from cogs.commands.tables import Tables
from cogs.commands.tournament import Tournaments
from cogs.commands.tree import Tree
from cogs.delivery.emojis import provide_emojis
from cogs.delivery.errors import describe
from cogs.hosting.host import Host
from cogs.hosting.services import Options, Services
from cogs.locales import CommandTranslator
from cogs.store import imports, scorepads
from cogs.store.database import Database
from cogs.views.screen import Tap

log = logging.getLogger(__name__)

COGS = (
    Tables,
    Channels,
    Moves,
    Help,
    Score,
    Rules,
    Standings,
    History,
    Review,
    DailyQuiz,
    Record,
    Imports,
    Guests,
    Tournaments,
    Privacy,
    Settings,
    House,
)


class MahjongBot(commands.AutoShardedBot):
    def __init__(self, database: Path, chance: Random, options: Options) -> None:
        trace = aiohttp.TraceConfig()
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            shard_count=1,  # until `run` asks Discord how many there should be
            # Messages arrive without their content, and are only counted, to tell when a board is buried.
            intents=discord.Intents(guilds=True, guild_messages=True),
            max_messages=None,
            http_trace=trace,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.database = Database(database)
        self.host = Host(Services(self, trace, self.database, chance, options))
        self._ours = [cog(self.host) for cog in COGS]
        self._tap_handlers = {
            tap: handler for cog in self._ours for tap, handler in cog.tap_handlers().items()
        }
        self._shards_up: set[int] = set()

    @property
    def tree(self) -> Tree:  # type: ignore[override]
        return cast(Tree, super().tree)

    @property
    def invite_link(self) -> str:
        assert self.application_id
        return invite_link(self.application_id)

    async def setup_hook(self) -> None:
        await self.database.open()
        await scorepads.sweep(self.database)
        await imports.sweep(self.database)
        await self.host.restore()
        await self.add_commands()
        await self.tree.sync_if_changed(self.database)
        self.host.services.tasks.start(provide_emojis(self, self.host.services.emojis))

    async def add_commands(self) -> None:
        assert self.application
        for cog in self._ours:
            await self.add_cog(cog)
        if self.application.user_integration_config:
            self.tree.offer_user_install()
        await self.tree.set_translator(CommandTranslator())

    async def close(self) -> None:
        self.host.services.tasks.stop()
        await self.database.close()
        await super().close()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._shards_up.add(shard_id)
        if len(self._shards_up) == self.shard_count:
            self.host.set_online(True)

    async def on_shard_resumed(self, shard_id: int) -> None:
        await self.on_shard_connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._shards_up.discard(shard_id)
        self.host.set_online(False)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # Routing by custom id, and not through stored views, is what lets buttons outlive a restart.
        if interaction.data and (custom_id := interaction.data.get("custom_id")):
            tap, number, *details = str(custom_id).split(":")
            async with self._ours[0].refusals(interaction):
                await self._tap_handlers[Tap(tap)](interaction, int(number), *details)

    async def on_error(self, event: str, /, *args: object, **kwargs: object) -> None:
        log.error("Handling %s failed: %s", event, describe(sys.exception() or Exception()))

    async def on_message(self, message: discord.Message) -> None:
        """There are no prefix commands to look for."""
