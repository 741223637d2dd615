"""Whom a typed name stands for: a member, or a guest."""

import re
from collections.abc import Callable

import discord

from cogs.commands.base import Choices, Cog, choices
from cogs.commands.permissions import moderates
from cogs.sheets.cells import LONGEST_NAME, fold, tidy
from cogs.sheets.entries import guest_named
from cogs.store import people
from cogs.store.people import Known, Roster
from cogs.store.scorepads import Sitter
from cogs.views.names import pictured_as
from cogs.views.standings import listed_name
from engine.text import Refusal, Text

MENTION = re.compile(r"<@!?([0-9]{1,20})>")


def known_of(user: discord.Member | discord.User) -> Known:
    return Known(user.id, user.display_name, pictured_as(user.display_name, user.name))


def sitter_of(user: discord.Member | discord.User) -> Sitter:
    return known_of(user).sitter


def guests_name(text: str) -> str:
    name = tidy(guest_named(tidy(text)) or text)
    if name.startswith(("@", "<@")):
        raise Refusal(Text("a guest's name cannot be a mention, or begin with @"))
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refusal(Text("a guest's name has 1 to {most} characters", most=LONGEST_NAME))
    return name


def known_guest(roster: Roster, text: str) -> Known:
    if guest := roster.guest(guest_named(tidy(text)) or text):
        return guest
    raise Refusal(Text('this server has no guest called "{name}"', name=text[:100]))


class NamingCog(Cog):
    async def roster(self, interaction: discord.Interaction) -> Roster:
        return await people.look_up(self.database, interaction.guild_id or 0)

    async def roster_shown(self, interaction: discord.Interaction) -> Roster:
        """Those whom this person may know of. The others may have played only in a private channel."""
        roster = await self.roster(interaction)
        if moderates(interaction):
            return roster
        public = await people.with_ranked_games(self.database, interaction.guild_id or 0)
        return Roster(known for known in roster.everyone.values() if known.id in public)

    async def sitter(
        self, interaction: discord.Interaction, text: str, roster: Roster
    ) -> tuple[Sitter, Sitter | None]:
        """Who it is; and, for a guest who would be new, any member who goes by that name."""
        name = tidy(text).replace("＠", "@")
        if mention := MENTION.fullmatch(name):
            return await self.member(interaction, int(mention[1])), None
        if name.startswith(("@", "<@")):
            if len(found := await self._members_called(interaction, name[1:], roster)) == 1:
                return await self.member(interaction, found[0].id or 0), None
            raise Refusal(
                Text(
                    'for "{name}", pick the member from the list, or leave out the @ for a guest',
                    name=name[:100],
                )
            )
        if guest := roster.guest(guests_name(name)):
            holder = roster.holder(guest.id)
            sitter = await self.member(interaction, holder.id, holder) if holder.id > 0 else holder.sitter
            return sitter, None
        found = [] if guest_named(name) else await self._members_called(interaction, name, roster)
        return Sitter(None, guests_name(name)), next(iter(found), None)

    async def _members_called(
        self, interaction: discord.Interaction, name: str, roster: Roster
    ) -> list[Sitter]:
        assert interaction.guild
        found = await self.host.services.members.named(interaction.guild, [name] if name else [])
        return list(map(sitter_of, found.get(name, ()))) or [known.sitter for known in roster.members(name)]

    async def member(
        self, interaction: discord.Interaction, user_id: int, if_gone: Known | None = None
    ) -> Sitter:
        assert interaction.guild
        try:
            member = await interaction.guild.fetch_member(user_id)
        except discord.NotFound:
            if if_gone:
                return if_gone.sitter
            raise Refusal(Text("one of those is not in this server; give their name, as a guest")) from None
        if member.bot:
            raise Refusal(Text("a bot cannot play with real tiles"))
        if not _can_see(member, interaction.channel):
            raise Refusal(
                Text(
                    "{name} cannot see this channel; record the game where they can", name=member.display_name
                )
            )
        return sitter_of(member)

    async def suggest(
        self,
        interaction: discord.Interaction,
        typed: str,
        fits: Callable[[Known], bool],
        before: str = "",
        after: str = "",
    ) -> Choices:
        """Names like the one typed, each between `before` and `after`."""
        lang, begun, guild = self.lang(interaction), fold(guest_named(typed) or typed), interaction.guild
        everyone = dict((await self.roster_shown(interaction)).everyone)
        everyone[interaction.user.id] = known_of(interaction.user)
        search, is_member, begun = self.host.services.members, begun.startswith("@"), begun.removeprefix("@")
        found = {key: known for key, known in everyone.items() if known.name and begun in fold(known.name)}
        wants_members = begun and (is_member or not found) and fits(everyone[interaction.user.id])
        if guild and wants_members and search.has_spare:
            found |= {m.id: known_of(m) for m in await search.starting(guild, begun) or () if not m.bot}
        listed = [known for known in found.values() if fits(known) and (known.id > 0 or not is_member)]
        listed.sort(key=lambda known: (not fold(known.name).startswith(begun), fold(known.name)))
        # A phone may send a suggestion as it was listed, so each reads as what it stands for.
        spellings = [
            (f"@{name}", f"<@{user_id}>") if user_id > 0 else (lang.plain(listed_name(user_id, name)), name)
            for user_id, name, *_ in listed[:50]
        ]
        return choices((before + shown + after, before + sent + after) for shown, sent in spellings)

    async def suggest_guests(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda known: known.id < 0 and not known.linked_to)


def _can_see(member: discord.Member, channel: object) -> bool:
    """A mention reaches only those who can."""
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if not (isinstance(place, discord.abc.GuildChannel) and place.guild.roles):
        return True  # there is nothing to judge by
    return place.permissions_for(member).view_channel
