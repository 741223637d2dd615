"""Finding a server's members by name. With no privileged intent, the bot has no list of them."""

import asyncio
from collections.abc import Iterable
from time import monotonic

import discord
from discord.app_commands import Cooldown

from cogs.sheets.cells import fold

SEARCHES, SECONDS = 80, 60  # the gateway takes 120 messages a minute, and the bot needs some for itself
MOST_FOUND = 100  # by one search
PATIENCE = 2  # seconds


def names_of(member: discord.Member) -> set[str]:
    return {fold(name) for name in (member.nick, member.global_name, member.name) if name}


class MemberSearch:
    def __init__(self, is_limited: bool) -> None:
        self._allowance, self._is_limited = Cooldown(SEARCHES, SECONDS), is_limited
        self._silent_until = 0.0

    @property
    def has_spare(self) -> bool:
        return self._allowance.get_tokens() > SEARCHES * 3 // 4

    async def starting(self, guild: discord.Guild, prefix: str) -> list[discord.Member] | None:
        """None if Discord could not be asked."""
        if monotonic() < self._silent_until or (self._is_limited and self._allowance.update_rate_limit()):
            return None
        try:
            async with asyncio.timeout(PATIENCE):
                return await guild.query_members(prefix, limit=MOST_FOUND, cache=False)
        except (TimeoutError, OSError):
            self._silent_until = monotonic() + 10 * PATIENCE  # or each name would wait as long
            return None

    async def named(self, guild: discord.Guild, names: Iterable[str]) -> dict[str, list[discord.Member]]:
        """A name that could not be looked for is left out. Mostly, one search covers a whole initial."""
        found, by_initial = {}, dict[str, list[discord.Member] | None]()
        for name in names:
            if name[0].lower() not in by_initial:
                by_initial[name[0].lower()] = await self.starting(guild, name[0].lower())
            members = by_initial[name[0].lower()]
            if members and len(members) == MOST_FOUND:
                members = await self.starting(guild, name)
            if members is None:
                break
            found[name] = [each for each in members if not each.bot and fold(name) in names_of(each)]
        return found
