"""`/guest`: a moderator links, renames or removes someone who was recorded by name."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from zlib import crc32

import aiosqlite
import discord
from discord import ButtonStyle, app_commands

from cogs.commands.base import Choices, Handler, command, defer_tap
from cogs.commands.naming import NamingCog, guests_name, known_guest, known_of, sitter_of
from cogs.commands.permissions import require_moderator
from cogs.commands.tree import SERVERS
from cogs.delivery.replies import reply, update
from cogs.store import people, privacy, tournaments
from cogs.store.ledger import unix_time
from cogs.store.people import Known, Roster
from cogs.views.localizer import Markup
from cogs.views.screen import Button, Tap, screen
from engine.text import Refusal, Text

GUEST = "The guest's name"


class Guests(NamingCog):
    guest = app_commands.Group(
        name="guest",
        description="For moderators: those who were recorded by name",
        allowed_contexts=SERVERS,
    )

    @asynccontextmanager
    async def _changing(
        self, interaction: discord.Interaction
    ) -> AsyncIterator[tuple[aiosqlite.Connection, Roster]]:
        require_moderator(interaction)
        self.cool_down(interaction)
        if not interaction.response.is_done():
            await defer_tap(interaction, in_place=bool(interaction.message))
        async with self.host.renaming, self.database.transaction(interaction.guild_id) as sql:
            yield sql, await people.roster(sql, interaction.guild_id or 0)

    @command("Give a guest's games to the member who played them", guest)
    @app_commands.describe(guest=GUEST, member="Who they are in this server")
    async def link(self, interaction: discord.Interaction, guest: str, member: discord.Member) -> None:
        if member.bot:
            raise Refusal(Text("a bot cannot play with real tiles"))
        async with self._changing(interaction) as (sql, roster):
            known = known_guest(roster, guest)
            await people.enrol(sql, member.guild.id, [sitter_of(member)])
            games = await _link(sql, member.guild.id, roster, known, known_of(member))
        await self._announce_link(interaction, known, Markup(member.mention), games, member.id)

    async def _announce_link(
        self, interaction: discord.Interaction, guest: Known, to: str | Markup, games: int, *pings: int
    ) -> None:
        """In public, as it changes the standings."""
        lang = await self.public_lang(interaction)
        said = Text(
            "{guest} is now {member}. Games moved: **{count}**", guest=guest.name, member=to, count=games
        )
        undo = Button(lang.plain("Undo"), Tap.GUEST.at(guest.id, "unlink"))
        await self.tell(interaction, Text("Done"))
        await reply(interaction, screen(lang.say(said), (undo,), pings=pings), private=False)

    @command("Undo a link, and give the guest their games back", guest)
    @app_commands.describe(guest=GUEST)
    async def unlink(self, interaction: discord.Interaction, guest: str) -> None:
        require_moderator(interaction)
        known = known_guest(await self.roster(interaction), guest)
        said = await self._unlink(interaction, known.id)
        await self.tell(interaction, Text("Done"))
        await self.announce(interaction, said)

    async def _unlink(self, interaction: discord.Interaction, guest_id: int) -> Text:
        async with self._changing(interaction) as (sql, roster):
            if not ((known := roster.everyone.get(guest_id)) and known.linked_to):
                raise Refusal(Text("that guest is not linked to anyone"))
            await people.unlink(sql, interaction.guild_id or 0, known)
        return Text("{guest} is a guest again, with their own games.", guest=known.name)

    @command("Rename a guest; another guest's name joins the two", guest)
    @app_commands.describe(guest=GUEST, name="Their new name")
    async def rename(self, interaction: discord.Interaction, guest: str, name: str) -> None:
        games, guild_id = None, interaction.guild_id or 0
        async with self._changing(interaction) as (sql, roster):
            known, name = known_guest(roster, guest), guests_name(name)
            if (other := roster.guest(name)) and other != known:
                games = await _link(sql, guild_id, roster, known, roster.holder(other.id))
            else:
                await people.rename(sql, guild_id, known, name)
        if games is None:
            await self.tell(
                interaction, Text("The guest {guest} is now called {name}.", guest=known.name, name=name)
            )
        else:
            await self._announce_link(interaction, known, name, games)

    @command("Delete a guest's name, and take them off the leaderboards", guest)
    @app_commands.describe(guest=GUEST)
    async def remove(self, interaction: discord.Interaction, guest: str) -> None:
        require_moderator(interaction)
        known, lang = known_guest(await self.roster(interaction), guest), self.lang(interaction)
        said = lang.say(
            "Remove {guest}? Their games stay, with no name. This cannot be undone.", guest=known.name
        )
        button = Button(
            lang.plain("Remove"), Tap.GUEST.at(known.id, "remove", fingerprint(known)), ButtonStyle.danger
        )
        await reply(interaction, screen(said, (button,)))

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.GUEST: self._tap}

    async def _tap(
        self, interaction: discord.Interaction, guest_id: int, action: str, seen: str = ""
    ) -> None:
        if action == "unlink":
            said = await self._unlink(interaction, guest_id)
            await update(interaction, screen((await self.public_lang(interaction)).say(said)))
            return
        async with self._changing(interaction) as (sql, roster):
            if not (known := roster.everyone.get(guest_id)) or fingerprint(known) != seen:
                raise Refusal(Text("that guest has changed since; use the command again"))
            _refuse_if_linked(known)
            await privacy.forget_guests(sql, interaction.guild_id or 0, guest_id)
        await update(interaction, screen(self.lang(interaction).say("That guest has been removed.")))

    @link.autocomplete("guest")
    @rename.autocomplete("guest")
    @remove.autocomplete("guest")
    async def _guests(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest_guests(interaction, typed)

    @unlink.autocomplete("guest")
    async def _linked_guests(self, interaction: discord.Interaction, typed: str) -> Choices:
        return await self.suggest(interaction, typed, lambda known: bool(known.linked_to))


def fingerprint(guest: Known) -> str:
    return str(crc32(guest.name.encode()))


def _refuse_if_linked(guest: Known) -> None:
    if guest.linked_to:
        raise Refusal(
            Text("{guest} is linked to someone; `/guest unlink` undoes that first", guest=guest.name)
        )


async def _link(sql: aiosqlite.Connection, guild_id: int, roster: Roster, guest: Known, to: Known) -> int:
    _refuse_if_linked(guest)
    if to.id == guest.id:
        _refuse_if_linked(next(each for each in roster.everyone.values() if each.linked_to == guest.id))
    for event in await tournaments.newest_first(sql, guild_id, unix_time()):
        playing = {roster.holder(event.entrants[each].user_id).id for each in event.taking_part}
        if {guest.id, to.id} <= playing and not event.ended_at:
            raise Refusal(
                Text(
                    "{one} and {other} are both in {name}; link them once it has ended",
                    one=guest.name,
                    other=to.name,
                    name=event.name,
                )
            )
    return await people.link(sql, guild_id, guest, to)
