"""What every cog shares: the host, the reader's language, and how a refusal reaches them."""

import re
import unicodedata
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping
from contextlib import asynccontextmanager
from functools import wraps
from math import ceil
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice, locale_str
from discord.ext import commands

from cogs.delivery.render import clip
from cogs.delivery.replies import defer, reply
from cogs.hosting.host import Host
from cogs.hosting.live import LiveTable
from cogs.store import settings
from cogs.views.localizer import Localizer
from cogs.views.screen import MOST_ENTRIES, Tap, screen
from cogs.views.settings import RULE_ENTRIES
from engine.rule_set import RuleSet
from engine.text import Refusal, Text

CLOSED = Text("that table has closed; `/table open` starts a new one")

HEAVY_USES, HEAVY_SECONDS = 30, 30
FILE_WEIGHT = 10  # making a file counts as this many uses

Key = TypeVar("Key", bound=str)
Handler = Callable[..., Awaitable[None]]
Choices = list[Choice[str]]


def choices(named: Iterable[tuple[str, str]]) -> Choices:
    """For autocomplete, from names and values. Discord takes no value over 100 characters."""
    return [Choice(name=clip(name), value=value) for name, value in named if len(value) <= 100][:MOST_ENTRIES]


def fixed_choices(names: Mapping[Key, Text]) -> Choices:
    """For an option. Discord is told each name in every language."""
    return [Choice(name=locale_str(str(name), text=name), value=str(key)) for key, name in names.items()]


RULES_CHOICES = fixed_choices(RULE_ENTRIES)


def selected(interaction: discord.Interaction) -> list[str]:
    """What was picked from a menu or typed into a form; nothing for a button."""
    data: dict[str, Any] = dict(interaction.data or {})
    return data.get("values") or [
        label["component"].get("value") or "" for label in data.get("components", ())
    ]


def is_private_tap(interaction: discord.Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def defer_tap(interaction: discord.Interaction, in_place: bool) -> None:
    """Promises to replace the message that was tapped, or else a new one for their eyes only."""
    await (interaction.response.defer() if in_place else defer(interaction))


def read_points(text: str) -> int:
    """A whole number as people type one; nothing at all is 0."""
    typed = re.sub(r"[−–]", "-", "".join(unicodedata.normalize("NFKC", text).split())) or "0"
    if not re.fullmatch(r"[+-]?(?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})", typed):
        raise Refusal(
            Text('"{text}" is not a whole number of points, such as -32 or 25,000', text=text[:100])
        )
    return int(typed.replace(",", ""))


class Cog(commands.Cog):
    def __init__(self, host: Host) -> None:
        self.host = host
        self.database = host.services.database
        self._cooldowns = commands.CooldownMapping[int](
            commands.Cooldown(HEAVY_USES, HEAVY_SECONDS), lambda user: user
        )

    def cool_down(self, interaction: discord.Interaction, weight: int = 1) -> None:
        """Keeps one person's heavy commands from slowing everyone's tables."""
        wait = self._cooldowns.update_rate_limit(interaction.user.id, tokens=weight)
        if wait and self.host.services.options.cooldowns:
            raise Refusal(Text("that is a lot at once; try again in {seconds} s", seconds=ceil(wait)))

    async def settings_here(self, interaction: discord.Interaction) -> settings.Settings:
        """The server's; or the person's own, in a DM or a server that the bot is not in."""
        is_member = interaction.guild_id and self.host.services.client.get_guild(interaction.guild_id)
        return await settings.load(self.database, is_member.id if is_member else interaction.user.id)

    async def rules_here(self, interaction: discord.Interaction, name: str | None) -> RuleSet:
        return (await self.settings_here(interaction)).rule_set(name)

    def table_by_id(self, table_id: int) -> LiveTable:
        if live := self.host.by_id(table_id):
            return live
        raise Refusal(CLOSED)

    def lang(self, interaction: discord.Interaction) -> Localizer:
        return Localizer(interaction.locale.value, self.host.services.emojis)

    async def public_lang(self, interaction: discord.Interaction) -> Localizer:
        """The server's choice, or else the asker's. Discord's own is English outside Community servers."""
        saved = await settings.load(self.database, interaction.guild_id or 0)
        return Localizer(saved.language or interaction.locale.value, self.host.services.emojis)

    async def tell(self, interaction: discord.Interaction, text: Text) -> None:
        await reply(interaction, screen(self.lang(interaction).sentence(text)))

    async def announce(self, interaction: discord.Interaction, text: Text) -> None:
        await reply(interaction, screen((await self.public_lang(interaction)).say(text)), private=False)

    @asynccontextmanager
    async def refusals(self, interaction: discord.Interaction) -> AsyncIterator[None]:
        try:
            yield
        except Refusal as refusal:
            await self.tell(interaction, refusal.reason)

    def tap_handlers(self) -> dict[Tap, Handler]:
        """Each is given the interaction, and then the number and the details in the control's id."""
        return {}


def command(
    description: str, group: app_commands.Group | None = None, **details: Any
) -> Callable[[Handler], app_commands.Command[Any, ..., None]]:
    """Makes a cog's method a slash command, which refuses by raising. `details` are for discord.py."""

    def declare(method: Handler) -> app_commands.Command[Any, ..., None]:
        @wraps(method)
        async def run(cog: Cog, interaction: discord.Interaction, **options: object) -> None:
            async with cog.refusals(interaction):
                await method(cog, interaction, **options)

        return (group or app_commands).command(description=description, **details)(run)

    return declare
