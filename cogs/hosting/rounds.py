"""A tournament's rounds: drawing the next, and opening its tables online."""

import asyncio
import logging
from dataclasses import replace
from typing import Final

import discord

from cogs.delivery.errors import NETWORK_ERRORS, describe
from cogs.hosting.host import Host
from cogs.store import scorepads, settings, tables, tournaments
from cogs.store.ledger import unix_time
from cogs.store.tournaments import Progress
from cogs.table.state import Ending, TableState
from cogs.table.table import now
from cogs.tournament.draw import draw_round
from cogs.tournament.state import MOST_ROUNDS, Draw, Seating, Tournament
from cogs.views.localizer import Localizer
from engine.text import Refusal, Text

log = logging.getLogger(__name__)

THREAD_MINUTES: Final = 1440
HAS_BEGUN = Text("play has begun in this round, so it cannot be drawn again")


class Rounds:
    def __init__(self, host: Host) -> None:
        self._host, self._database = host, host.services.database
        self._locks: dict[int, asyncio.Lock] = {}

    def lock(self, event: Tournament) -> asyncio.Lock:
        """Held from the look at how a round stands until the next one's tables are open."""
        return self._locks.setdefault(event.id, asyncio.Lock())

    async def resume(self) -> None:
        """After a start or an outage, which may have come between a draw and its tables."""
        async with self._database.reading() as sql:
            events = await tournaments.newest_first(sql, None, unix_time())
        for event in events:
            self._host.bulletins.watch(event.guild_id)
            try:
                async with self.lock(event):
                    await self.open_tables(event)
            except Refusal:
                log.warning("Tournament %s: its tables could not be opened", event.id)

    async def progress(self, event: Tournament) -> Progress:
        async with self._database.transaction() as sql:
            return await tournaments.progress(sql, await tournaments.load(sql, event.id))

    async def draw(self, state: Progress, draw: Draw | None, minutes: int | None, again: bool) -> None:
        """With `again`, in place of the latest round."""
        event, old = state.event, state.event.latest_tables if again else []
        if any(table.id in state.results or state.running.get(table.table_id or 0) for table in old):
            raise Refusal(HAS_BEGUN)
        earlier = event.rounds[:-1] if old else event.rounds
        if len(earlier) >= MOST_ROUNDS:
            raise Refusal(Text("a tournament has at most {most} rounds", most=MOST_ROUNDS))
        drawn = await asyncio.to_thread(
            draw_round,
            replace(event, rounds=earlier),
            draw or (event.rounds[-1].draw if event.rounds else Draw.NO_REPEATS),
            [line.entrant for line in state.standings],
            unix_time(),
            event.minutes if minutes is None else minutes,
        )
        if event.is_online:
            self._host.refuse_if_full(len(drawn.tables) - len(old))
        await self.close_lobbies(old)
        async with tournaments.edit(self._database, event) as (sql, fresh):
            pads = await tournaments.open_pads(sql, event.id)
            for pad_id in [pads[table.id] for table in old if table.id in pads]:
                if (pad := await scorepads.load(sql, pad_id)).notes or pad.finals:
                    raise Refusal(HAS_BEGUN)
                await scorepads.remove(sql, pad_id)
            fresh.rounds[len(earlier) :] = [drawn]
            fresh.tables_drawn += len(drawn.tables)

    async def close_lobbies(self, seatings: list[Seating]) -> None:
        for seating in seatings:
            if live := self._host.by_id(seating.table_id or 0):
                await live.change(
                    lambda table: None if table.state.hand_number else table.close(Ending.REQUESTED)
                )

    async def open_tables(self, event: Tournament) -> None:
        """Whichever of the latest round's are not open yet."""
        event = (await self.progress(event)).event
        if not event.is_online or event.ended_at:
            return
        locale = (await settings.load(self._database, event.guild_id)).language or event.locale
        for number, seating in enumerate(event.latest_tables, 1):
            if not seating.table_id:
                name = Localizer(locale).plain(
                    "{name} · round {round} · table {table}",
                    name=event.name,
                    round=len(event.rounds),
                    table=number,
                )
                await self._open(event, seating.id, await self._thread(event, name), locale)

    async def _thread(self, event: Tournament, name: str) -> int:
        try:  # just after a start, the channel is not yet in the library's cache
            thread = await self._host.services.client.http.start_thread_without_message(
                event.channel_id,
                name=name,
                auto_archive_duration=THREAD_MINUTES,
                type=discord.ChannelType.public_thread.value,
            )
        except NETWORK_ERRORS as error:
            log.warning("Tournament %s: no thread: %s", event.id, describe(error))
            raise Refusal(
                Text(
                    "Discord did not let me open every table's thread;"
                    " `/tournament next` tries the rest again"
                )
            ) from None
        return int(thread["id"])

    async def _open(self, event: Tournament, seating_id: int, thread_id: int, locale: str) -> None:
        """The table and its place in the round are stored together, so a crash cannot open it twice."""
        async with tournaments.edit(self._database, event) as (sql, event):
            seating = event.table(seating_id)
            assert seating
            state = TableState(0, event.guild_id, thread_id, locale, event.setup, now(), now())
            state.parent_id, state.ranked_house = event.channel_id, event.setup.house
            state.reserved = [
                None if each is None else event.entrants[each].user_id for each in seating.players
            ]
            state.starts_by, state.time_limit = now() + 60 * event.wait, 60 * event.rounds[-1].minutes
            await tables.add(sql, state)
            seating.thread_id, seating.table_id = thread_id, state.id
        await self._host.take_up(state)
