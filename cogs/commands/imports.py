"""`/import`: a club's past results, from its own spreadsheet."""

import asyncio
import secrets
from functools import partial

import discord
from discord import app_commands

from cogs.commands.base import (
    FILE_WEIGHT,
    RULES_CHOICES,
    Handler,
    command,
    fixed_choices,
    is_private_tap,
    selected,
)
from cogs.commands.naming import NamingCog, known_of, sitter_of
from cogs.commands.permissions import parent_of, require_moderator
from cogs.commands.tree import servers_only
from cogs.delivery.errors import NETWORK_ERRORS
from cogs.delivery.replies import defer, reply, update
from cogs.hosting.host import Host
from cogs.sheets.dates import Order, typed_date
from cogs.sheets.entries import Player
from cogs.sheets.files import MOST_BYTES, TOO_LARGE
from cogs.sheets.games import Reading, read_games
from cogs.store import imports, seasons
from cogs.store.imports import Plan
from cogs.store.people import Known
from cogs.views import imports as views
from cogs.views.imports import Pending
from cogs.views.screen import Tap, screen
from engine.text import Refusal, Text

KEPT = 30 * 60  # seconds, for a preview
MOST_KEPT = 20
ORDERS = {
    Order.DAY_FIRST: Text("Day first: 31/01/2026"),
    Order.MONTH_FIRST: Text("Month first: 01/31/2026"),
    Order.YEAR_FIRST: Text("Year first: 26/01/31"),
}


class Imports(NamingCog):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pending: dict[int, Pending] = {}
        self._reading = asyncio.Lock()  # one file at a time bounds the memory that they take

    @command("For moderators: bring in past results from a spreadsheet", name="import")
    @app_commands.describe(
        file="CSV or XLSX, of up to 10 MB and 20,000 games",
        rules="Which mahjong was played",
        order="Only if I ask: which part of the file's dates comes first",
        date="Only if the file has no dates: the day of all its games",
    )
    @app_commands.choices(rules=RULES_CHOICES, order=fixed_choices(ORDERS))
    @servers_only
    async def import_(
        self,
        interaction: discord.Interaction,
        file: discord.Attachment,
        rules: str | None = None,
        order: str | None = None,
        date: str = "",
    ) -> None:
        require_moderator(interaction)
        self.cool_down(interaction, FILE_WEIGHT // 2)
        if file.size > MOST_BYTES:
            raise Refusal(TOO_LARGE)
        saved = await self.settings_here(interaction)
        played, day = saved.rule_set(rules), typed_date(date) if date else None
        await defer(interaction)
        try:
            data = await file.read()
        except NETWORK_ERRORS:
            raise Refusal(Text("Discord did not give me that file; please try again")) from None
        try:
            async with self._reading:
                reading = await asyncio.to_thread(
                    read_games, data, played, Order(order) if order else None, day, saved.house
                )
        except Refusal as refusal:
            raise Refusal(Text("Nothing was imported: {why}.", why=refusal.reason)) from None
        pending = await self._match(interaction, reading)
        await self._preview(interaction, self._keep(pending), pending, 0)

    def _keep(self, pending: Pending) -> int:
        theirs = [key for key, each in self._pending.items() if each.owner == pending.owner]
        for key in {*theirs[:-2], *list(self._pending)[: 1 - MOST_KEPT]}:
            del self._pending[key]
        self._pending[key := secrets.randbits(48)] = pending
        asyncio.get_running_loop().call_later(KEPT, self._pending.pop, key, None)
        return key

    async def _match(self, interaction: discord.Interaction, reading: Reading) -> Pending:
        """A name stands for a member if it is theirs alone, and no guest here has it."""
        assert interaction.guild
        roster = await self.roster(interaction)
        players = await asyncio.to_thread(imports.players_in, reading.games)
        marked = {player.name for player in players if player.is_guest}
        unknown = [p for p in players if not p.is_guest and (p.name in marked or not roster.guest(p.name))]
        found = await self.host.services.members.named(interaction.guild, [player.name for player in unknown])
        members: dict[Player, Known] = {}
        for player in unknown:
            there = map(known_of, found.get(player.name, ()))
            fitting = {known.id: known for known in (*roster.members(player.name), *there)}
            if len(fitting) == 1:
                [members[player]] = fitting.values()
        # Two names for one member may be two people, so only the commoner is matched.
        firsts = {known.id: player for player, known in reversed(members.items())}
        members = {player: known for player, known in members.items() if firsts[known.id] == player}
        owner = interaction.guild_id, interaction.user.id
        return Pending(owner, reading, members, is_complete=len(found) == len(unknown))

    async def _plan(self, interaction: discord.Interaction, pending: Pending) -> Plan:
        members = {
            player: known for player, known in pending.members.items() if player not in pending.refused
        }
        return await imports.plan(self.database, interaction.guild_id or 0, pending.reading.games, members)

    async def _preview(self, interaction: discord.Interaction, key: int, pending: Pending, page: int) -> None:
        pending.plan = pending.plan or await self._plan(interaction, pending)
        known = await seasons.newest_first(self.database, interaction.guild_id or 0)
        roster, lang = await self.roster(interaction), self.lang(interaction)
        await update(
            interaction, await asyncio.to_thread(views.preview, key, pending, roster, known, page, lang)
        )

    def tap_handlers(self) -> dict[Tap, Handler]:
        return {Tap.IMPORT: self._tap}

    async def _tap(self, interaction: discord.Interaction, key: int, action: str, page: str = "0") -> None:
        require_moderator(interaction)
        await interaction.response.defer()
        if action == "undo":
            await self._undo(interaction, key)
            return
        if not (pending := self._pending.get(key)):
            raise Refusal(
                Text("that preview is no longer open; if you did not confirm it, use `/import` again")
            )
        if action == "guests" and pending.plan:
            shown = views.players_on(int(page), pending.plan)
            picked = {list(pending.members)[int(value)] for value in selected(interaction)}
            pending.refused, pending.plan = pending.refused - set(shown) | picked, None
        if action == "games":
            pending.reading.maybe_totals = None
        if action in ("guests", "games", "page"):
            await self._preview(interaction, key, pending, int(page))
            return
        del self._pending[key]
        if action == "confirm":
            await self._book(interaction, pending)
        else:
            await update(interaction, screen(self.lang(interaction).say("Nothing was imported.")))

    async def _book(self, interaction: discord.Interaction, pending: Pending) -> None:
        lang, user = self.lang(interaction), interaction.user
        source = imports.Source(
            interaction.guild_id or 0, interaction.channel_id, parent_of(interaction.channel)
        )
        await update(interaction, screen(lang.say("Booking…")))
        try:
            async with self.host.renaming:
                plan = await self._plan(interaction, pending)  # another may have come since the preview
                if not plan.fresh:
                    raise Refusal(views.nothing_new(pending.reading))
                import_id = await imports.book(
                    self.database, source, sitter_of(user), plan, pending.reading.order
                )
        except Exception:
            await update(interaction, screen(lang.say("Nothing was imported.")))
            raise
        booked = partial(views.booked, import_id, plan.fresh, user.display_name)
        await update(interaction, booked(lang))
        await reply(interaction, booked(await self.public_lang(interaction)), private=False)

    async def _undo(self, interaction: discord.Interaction, import_id: int) -> None:
        async with self.host.renaming:
            count = await imports.undo(self.database, interaction.guild_id or 0, import_id)
        said = Text(
            "{name} undid an import. Games taken away: **{count}**",
            name=interaction.user.display_name,
            count=f"{count:,}",
        )
        await update(interaction, notice := screen((await self.public_lang(interaction)).say(said)))
        if is_private_tap(interaction):
            await reply(interaction, notice, private=False)
