"""The commands as Discord holds them: where each is offered, and keeping Discord's list current."""

import asyncio
import json
import logging
from contextlib import suppress
from hashlib import sha256
from typing import Any

import discord
from discord import app_commands

from cogs.commands.permissions import require_bot_member
from cogs.delivery.errors import NETWORK_ERRORS, describe
from cogs.delivery.replies import reply
from cogs.store import meta
from cogs.store.database import Database
from cogs.views.localizer import Localizer
from cogs.views.screen import screen
from engine.text import Refusal, Text

log = logging.getLogger(__name__)

# `guild_only` would merge with the tree's default, and leave the command on offer in DMs.
SERVERS = app_commands.AppCommandContext(guild=True, dm_channel=False)
servers_only = app_commands.allowed_contexts(guilds=True, dms=False)
# As a command's `extras`: it needs no bot in the channel, so people can install it and take it anywhere.
PORTABLE = {"portable": True}

SYNC_SECONDS = 30  # past its daily limit, Discord asks for a wait of hours
TOO_MANY_TODAY = 30034


class Tree(app_commands.CommandTree[discord.Client]):
    def offer_user_install(self) -> None:
        """Only for an application that has it on, or Discord refuses every command."""
        for command in self.get_commands():
            if command.extras == PORTABLE:
                command.allowed_installs = app_commands.AppInstallationType(guild=True, user=True)
                command.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=True, private_channel=True
                )

    async def payloads(self) -> list[dict[str, Any]]:
        assert self.translator
        return [await each.get_translated_payload(self, self.translator) for each in self.get_commands()]

    async def sync_if_changed(self, database: Database) -> None:
        """Discord allows only so many changes a day. If it refuses, tables still have their buttons."""
        digest = sha256(json.dumps([self.client.application_id, await self.payloads()]).encode()).hexdigest()
        try:
            async with asyncio.timeout(SYNC_SECONDS):
                if await meta.read(database, "commands") != digest or await self.outdated():
                    await self.sync()
                    await meta.write(database, "commands", digest)
        except NETWORK_ERRORS as error:
            log.error("Discord did not take the commands, and keeps any it had. %s", _why_refused(error))

    async def outdated(self) -> list[str]:
        """The commands that Discord lacks, has left over, or has with other options or in other places."""
        assert self.client.application_id
        # `fetch_commands` misreads where a command is offered.
        fetched = await self.client.http.get_global_commands(self.client.application_id)
        theirs = {each["name"]: _outline(each) for each in fetched}
        ours = {each.name: _outline(each.to_dict(self)) for each in self.get_commands()}
        return sorted(name for name in theirs | ours if theirs.get(name) != ours.get(name))

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """An app that has yet to hear of a change may send a command from anywhere."""
        try:
            _require_place(interaction)
        except Refusal as refusal:
            if interaction.type is not discord.InteractionType.autocomplete:
                await reply(interaction, screen(Localizer(interaction.locale.value).sentence(refusal.reason)))
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        log.error("A command failed: %s", describe(error.__cause__ or error))
        said = Localizer(interaction.locale.value).say("Something went wrong; please try again.")
        with suppress(*NETWORK_ERRORS):
            await reply(interaction, screen(said))


def _require_place(interaction: discord.Interaction) -> None:
    command = interaction.command
    if not isinstance(command, app_commands.Command) or command.extras == PORTABLE:
        return
    if interaction.guild_id:
        require_bot_member(interaction)
    elif (contexts := (command.root_parent or command).allowed_contexts) and not contexts.dm_channel:
        raise Refusal(Text("that command works only in a server; use it in a channel there"))
    elif interaction.context.private_channel:
        raise Refusal(Text("that command works only in a server that I am in, or in a DM with me"))


def _outline(command: Any) -> object:
    places = [sorted(command.get(key) or ()) for key in ("contexts", "integration_types")]
    return places, {option["name"]: _outline(option) for option in command.get("options", ())}


def _why_refused(error: Exception) -> str:
    if not isinstance(error, discord.HTTPException):
        return "It did not answer in time, as happens after 200 new commands in a day. Restart the bot later."
    # These words are about the commands alone, so they can be quoted.
    said = f"It said: {' '.join(error.text.split())} (HTTP {error.status}, code {error.code})."
    if error.code == TOO_MANY_TODAY:
        return f"{said} Wait a day, and then restart the bot."
    if "integration_types" in error.text or "contexts" in error.text:
        return f"{said} Tick Guild Install on the developer portal's Installation page, and restart the bot."
    return f"{said} Restart the bot to try again; `doctor` checks the application's settings."
