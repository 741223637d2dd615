"""All the live tables: finding one, opening one, and bringing them back after a restart."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack

import discord

from cogs.delivery.errors import describe
from cogs.delivery.tasks import Work
from cogs.hosting.bulletins import Bulletins
from cogs.hosting.live import LiveTable
from cogs.hosting.services import Services
from cogs.store import privacy, settings, tables
from cogs.store.tables import Snapshot, to_json
from cogs.table import membership
from cogs.table.state import Person, Phase, Setup, TableState
from cogs.table.table import Table, now
from cogs.views.localizer import Markup
from cogs.views.names import pictured_as
from engine.text import Refusal, Text

log = logging.getLogger(__name__)


class Host:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.opening = asyncio.Lock()  # held from choosing a free channel until its table exists
        self.renaming = asyncio.Lock()  # an import holds it, as it books names over several transactions
        self.bulletins = Bulletins(services)
        self.on_online: list[Callable[[], Work]] = []
        services.database.on_change = self.bulletins.refresh
        self._tables: dict[int, LiveTable] = {}
        self._last_seen_at: dict[int, int] = {}  # spares each typed move a search of every table

    async def restore(self) -> None:
        database = self.services.database
        await self.bulletins.restore()
        for saved in await tables.load_unarchived(database):
            try:
                state, _ = saved.read()
                self._tables[state.id] = LiveTable(
                    self.services, saved, await tables.load_addresses(database, state.id), self._forget
                )
            except Exception as error:  # it stays in the database, and its finished hands are booked
                log.error("A table could not be restored: %s", describe(error))

    def _forget(self, table_id: int) -> None:
        self._tables.pop(table_id, None)
        self.services.rest.forget(table_id)
        self._last_seen_at = {user: at for user, at in self._last_seen_at.items() if at != table_id}

    def set_online(self, online: bool) -> None:
        self.services.online = online
        if online:
            self.bulletins.refresh_all()
            for work in self.on_online:
                self.services.tasks.start(work())
        for live in self._tables.values():
            if online:
                self.services.tasks.start(live.catch_up())
            else:
                live.arm_timers()

    @property
    def tables(self) -> list[LiveTable]:
        return [live for live in self._tables.values() if live.state.phase is not Phase.CLOSED]

    def by_id(self, table_id: int) -> LiveTable | None:
        live = self._tables.get(table_id)
        return live if live and live.state.phase is not Phase.CLOSED else None

    def in_channel(self, channel_id: int | None) -> LiveTable | None:
        return next((live for live in self.tables if live.state.channel_id == channel_id), None)

    def of_user(self, user_id: int) -> LiveTable | None:
        last_seen = self.by_id(self._last_seen_at.get(user_id, 0))
        if last_seen and last_seen.state.person(user_id):
            return last_seen
        if found := next((live for live in self.tables if live.state.person(user_id)), None):
            self._last_seen_at[user_id] = found.state.id
        return found

    def refuse_if_full(self, wanted: int = 1) -> None:
        if len(self._tables) + wanted > self.services.options.max_tables:
            raise Refusal(
                Text("I am hosting as many tables as I can just now; please try again in a few minutes")
            )

    def refuse_if_seated(self, user_id: int) -> None:
        if live := self.of_user(user_id):
            if live.state.is_practice:
                raise Refusal(Text("you are at a practice table; `/table leave` frees you for another"))
            channel = Markup(f"<#{live.state.channel_id}>")
            raise Refusal(
                Text("you already have a seat in {channel}; `/table leave` gives it up", channel=channel)
            )

    def change_all(self, where: Callable[[TableState], bool], edit: Callable[[Table], None]) -> None:
        for live in self.tables:
            if where(live.state):
                self.services.tasks.start(live.change(edit))

    def lose(self, where: Callable[[TableState], bool]) -> None:
        """For tables whose channel or server has gone: computers finish the hand, and it is booked."""
        self.change_all(where, Table.lose_channel)

    def apply_settings(self, guild_id: int, saved: settings.Settings) -> None:
        """Open lobbies follow a change to what their server ranks."""
        self.bulletins.refresh(guild_id)
        self.change_all(
            lambda state: state.guild_id == guild_id and not state.reserved,
            lambda table: saved.apply_to(table.state),
        )

    async def forget_person(self, user_id: int) -> None:
        async with self.renaming, AsyncExitStack() as locks:
            played_at = [live for live in self.tables if live.state.involves(user_id)]
            for live in played_at:
                await locks.enter_async_context(live.lock)
            if self.of_user(user_id):
                raise Refusal(
                    Text("you have a seat at a table; `/table leave` it, and then delete your data")
                )
            stand_in, servers = await privacy.forget(self.services.database, user_id)
            for guild_id in servers:
                self.bulletins.refresh(guild_id)
            for live in played_at:
                live.forget(user_id, stand_in)

    async def join(self, live: LiveTable, interaction: discord.Interaction, hints: bool = False) -> None:
        person = await self._person(interaction, hints)
        await live.change(lambda table: self._seat(table, person), by=interaction)

    async def open(
        self,
        interaction: discord.Interaction,
        setup: Setup,
        guild_id: int | None,
        channel_id: int,
        parent_id: int | None,
        rematch_of: TableState | None = None,
        hints: bool | None = None,
    ) -> LiveTable:
        self.refuse_if_full()
        saved = await settings.load(self.services.database, guild_id or 0)
        locale = saved.language or interaction.locale.value
        table_id = await tables.reserve_id(self.services.database)
        state = TableState(table_id, guild_id, channel_id, locale, setup, opened_at=now(), active_at=now())
        saved.apply_to(state)
        state.parent_id = parent_id
        state.rematch_of = rematch_of.id if rematch_of else None
        live = LiveTable(self.services, Snapshot(to_json(state)), {}, self._forget)

        person = await self._person(interaction, guild_id is None if hints is None else hints)

        def sit_down(table: Table) -> None:
            self._seat(table, person)
            if table.state.is_practice:
                table.start()

        self._tables[table_id] = live
        try:
            await live.change(sit_down, by=interaction)
        except Refusal:
            self._tables.pop(table_id).discard()
            raise
        return live

    async def take_up(self, state: TableState) -> None:
        """For a table that has been stored, and that nobody has sat down at."""
        self._tables[state.id] = live = LiveTable(self.services, Snapshot(to_json(state)), {}, self._forget)
        await live.catch_up()

    async def _person(self, interaction: discord.Interaction, hints: bool) -> Person:
        user, saved = interaction.user, await settings.load(self.services.database, interaction.user.id)
        return Person(
            user.id,
            user.display_name,
            interaction.locale.value,
            hints=hints,
            comforts=saved.comforts,
            pictured_as=pictured_as(user.display_name, user.name),
        )

    def _seat(self, table: Table, person: Person) -> None:
        self.refuse_if_seated(person.id)
        membership.join(table, person)
