"""Saving and loading tournaments, with what the ledger says of their tables."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import cached_property

import aiosqlite
import msgspec

from cogs.store import people
from cogs.store.corrections import FINED
from cogs.store.database import Database
from cogs.store.ledger import as_json
from cogs.store.people import Known, Roster
from cogs.tournament.standings import Line, Played, standings
from cogs.tournament.state import Seating, Tournament
from engine.text import Refusal, Text

REDRAWN = Text("that round has been drawn again; use the new draw")
HAS_RESULT = Text("that table already has its result; a moderator can void or amend it in `/history`")


@dataclass
class Progress:
    """A tournament as it stands."""

    event: Tournament
    roster: Roster
    results: dict[int, Played]  # by the seating's id
    running: dict[int, bool]  # for each online table that is open, whether it has been dealt

    def who(self, entrant: int) -> Known:
        return self.roster.holder(self.event.entrants[entrant].user_id)

    def is_awaited(self, table: Seating) -> bool:
        if self.event.is_online:
            return table.table_id is None or table.table_id in self.running
        return table.id not in self.results

    @property
    def awaited(self) -> list[Seating]:
        """In the latest round."""
        return list(filter(self.is_awaited, self.event.latest_tables))

    @cached_property
    def standings(self) -> list[Line]:
        return standings(self.event, self.results)


async def add(sql: aiosqlite.Connection, event: Tournament) -> None:
    query = "INSERT INTO tournaments VALUES (NULL, ?, '') RETURNING id"
    [(event.id,)] = await sql.execute_fetchall(query, (event.guild_id,))
    await save(sql, event)


async def save(sql: aiosqlite.Connection, event: Tournament) -> None:
    await sql.execute("UPDATE tournaments SET state = ? WHERE id = ?", (as_json(event), event.id))


async def load(sql: aiosqlite.Connection, event_id: int) -> Tournament:
    [(state,)] = await sql.execute_fetchall("SELECT state FROM tournaments WHERE id = ?", (event_id,))
    return msgspec.json.decode(state, type=Tournament)


async def newest_first(
    sql: aiosqlite.Connection, guild_id: int | None, ended_since: int = 0
) -> list[Tournament]:
    """One server's, or with no id every server's."""
    query = (
        f"SELECT state FROM tournaments WHERE {'guild_id = ?1' if guild_id else '?1 IS NULL'}"
        " AND coalesce(json_extract(state, '$.ended_at'), ?2) >= ?2 ORDER BY id DESC"
    )
    rows = await sql.execute_fetchall(query, (guild_id, ended_since))
    return [msgspec.json.decode(state, type=Tournament) for (state,) in rows]


@asynccontextmanager
async def edit(
    database: Database, event: Tournament
) -> AsyncIterator[tuple[aiosqlite.Connection, Tournament]]:
    """Gives it as it is now. Changes are saved on leaving, unless something raises."""
    async with database.transaction(event.guild_id) as sql:
        fresh = await load(sql, event.id)
        if fresh.ended_at:
            raise Refusal(Text("{name} has ended", name=event.name))
        yield sql, fresh
        await save(sql, fresh)


async def progress(sql: aiosqlite.Connection, event: Tournament) -> Progress:
    tables = as_json([table.table_id for table in event.tables if table.table_id])
    running = await sql.execute_fetchall(
        "SELECT id, json_extract(state, '$.hand_number') > 0 FROM tables"
        " WHERE id IN (SELECT value FROM json_each(?)) AND json_extract(state, '$.phase') != 'closed'",
        (tables,),
    )
    roster = await people.roster(sql, event.guild_id)
    return Progress(event, roster, await _results(sql, event), {key: bool(dealt) for key, dealt in running})


async def _results(sql: aiosqlite.Connection, event: Tournament) -> dict[int, Played]:
    column = "games.table_id" if event.is_online else "games.id"
    seatings = {table.table_id or table.game_id: table.id for table in event.tables}
    rows = await sql.execute_fetchall(
        f"SELECT {column}, games.id, played_at, sum(points), count(*) FILTER (WHERE outcome = ?),"
        " coalesce(avg(user_id IS NOT NULL) FILTER (WHERE kind = 'hand'), 1)"
        " FROM games CROSS JOIN results ON game_id = games.id CROSS JOIN ledger ON result_id = results.id"
        f" WHERE {column} IN (SELECT value FROM json_each(?)) AND finish IS NOT NULL AND NOT void"
        " GROUP BY games.id, player ORDER BY games.id, player",
        (FINED, as_json(list(seatings))),
    )
    games = defaultdict(list)
    for key, game_id, played_at, *seat in rows:
        games[seatings[key], game_id, played_at].append(seat)
    return {
        key: Played(game_id, at, *zip(*seats, strict=True)) for (key, game_id, at), seats in games.items()
    }


async def give_result(sql: aiosqlite.Connection, event_id: int, seating_id: int, game_id: int) -> None:
    event = await load(sql, event_id)
    if not (table := event.table(seating_id)):
        raise Refusal(REDRAWN)
    if seating_id in await _results(sql, event):
        raise Refusal(HAS_RESULT)
    table.game_id = game_id
    await save(sql, event)


async def open_pads(sql: aiosqlite.Connection, event_id: int) -> dict[int, int]:
    """For each seating that has one, its scorepad."""
    query = (
        "SELECT json_extract(state, '$.seating[1]'), id FROM scorepads WHERE"
        " json_extract(state, '$.seating[0]') = ?"
    )
    return {row[0]: row[1] for row in await sql.execute_fetchall(query, (event_id,))}


async def forget(sql: aiosqlite.Connection, user_id: int, stand_in: int) -> None:
    query = "SELECT id FROM tournaments WHERE instr(state, ?)"
    for (event_id,) in await sql.execute_fetchall(query, (f'"user_id":{user_id},',)):
        (event := await load(sql, event_id)).forget(user_id, stand_in)
        await save(sql, event)
