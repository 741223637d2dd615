"""Everything that is kept about one person: finding it, and removing it."""

from typing import Any

import aiosqlite
import msgspec

from cogs.store import people, quizzes, scorepads, tournaments
from cogs.store.database import Database
from cogs.store.ledger import name_members, unused_guest_id
from cogs.store.tables import to_json
from cogs.table.state import TableState

_HOLDINGS = {
    "names": "SELECT guild_id AS server, name, pictured_as FROM members WHERE user_id = ?",
    "preferences": "SELECT settings FROM settings WHERE owner_id = ?",
    "results": "SELECT guild_id AS server, rules, game_id AS game, kind, hand_number"
    " AS hand, booked_at, points, outcome, void"
    " FROM ledger JOIN results ON id = result_id WHERE user_id = ?",
    "dm": "SELECT channel_id AS channel FROM dm_channels WHERE user_id = ?",
    "wins": "SELECT hand, points FROM wins WHERE user_id = ?",
    "corrections": "SELECT game_id AS game, reason, made_at FROM corrections WHERE moderator_id = ?",
    "tables": "SELECT tables.id AS number, json_extract(value, '$.name') AS name,"
    " json_extract(value, '$.locale') AS language"
    " FROM tables, json_tree(state) WHERE instr(state, ?1) AND type = 'object' AND"
    " json_extract(value, '$.id') = ?1",
    "scorepads": "SELECT id AS number FROM scorepads WHERE instr(state, ?)",
    "guests": "WITH RECURSIVE linked AS (SELECT guild_id, user_id, name FROM members WHERE linked_to = ?"
    " UNION SELECT m.guild_id, m.user_id, m.name FROM members AS m JOIN"
    " linked ON m.linked_to = linked.user_id)"
    " SELECT guild_id AS server, name FROM linked",
    "tournaments": "SELECT guild_id AS server, json_extract(state, '$.name') AS name,"
    " json_extract(entrant.value, '$.has_left') AS has_left,"
    " (SELECT total(json_extract(value, '$.points')) FROM json_each(state, '$.penalties')"
    " WHERE json_extract(value, '$.entrant') = entrant.key) AS penalties"
    " FROM tournaments, json_each(state, '$.entrants') AS entrant WHERE"
    " json_extract(entrant.value, '$.user_id')"
    " IN (SELECT ?1 UNION SELECT user_id FROM members WHERE linked_to = ?1)",
    "imports": "SELECT guild_id AS server, made_at FROM imports WHERE moderator_id = ?",
    "quizzes": "SELECT guild_id AS server, date(day * 86400, 'unixepoch') AS day, tile, is_right"
    " FROM quiz_answers WHERE user_id = ?",
}


async def holdings(database: Database, user_id: int) -> dict[str, list[dict[str, Any]]]:
    return {name: await database.slow_records(query, user_id) for name, query in _HOLDINGS.items()}


async def forget_guests(sql: aiosqlite.Connection, guild_id: int, user_id: int) -> None:
    """This guest, and any who are linked to this guest or member."""
    for guest_id in await people.remove(sql, guild_id, user_id):
        await tournaments.forget(sql, guest_id, guest_id)


async def forget(database: Database, user_id: int) -> tuple[int, list[int]]:
    """A nameless stand-in takes their place in each result, so that everyone else's sums and ratings hold.

    Returns the stand-in's id, and the servers that knew them.
    """
    async with database.transaction() as sql:

        async def about_them(query: str) -> list[Any]:
            return [each for (each,) in await sql.execute_fetchall(query, (user_id,))]

        servers = await about_them("SELECT guild_id FROM members WHERE user_id = ?")
        for guild_id in servers:  # a guest who was linked to them is they, by another name
            await forget_guests(sql, guild_id, user_id)
            await sql.execute("DELETE FROM ratings WHERE guild_id = ?", (guild_id,))
        stand_in = await unused_guest_id(sql)
        await tournaments.forget(sql, user_id, stand_in)
        await name_members(sql, 0, [(stand_in, "", "")])  # so that no later guest is given the same id
        await sql.execute("UPDATE members SET name = '', pictured_as = '' WHERE user_id = ?", (user_id,))
        for table, column in (
            ("members", "user_id"),
            ("ledger", "user_id"),
            ("totals", "user_id"),
            ("corrections", "moderator_id"),
            ("imports", "moderator_id"),
        ):
            await sql.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (stand_in, user_id))
        await quizzes.forget(sql, user_id)
        for table in ("wins", "dm_channels"):
            await sql.execute(f"DELETE FROM {table} WHERE user_id = ?", (user_id,))
        await sql.execute("DELETE FROM settings WHERE owner_id = ?", (user_id,))
        await sql.execute("DELETE FROM messages WHERE instr(key, ?)", (user_id,))
        for text in await about_them("SELECT state FROM tables WHERE instr(state, ?)"):
            state = msgspec.json.decode(text, type=TableState)
            if state.is_practice:
                for table, column in (("hands", "table_id"), ("messages", "table_id"), ("tables", "id")):
                    await sql.execute(f"DELETE FROM {table} WHERE {column} = ?", (state.id,))
            else:
                state.forget(user_id, stand_in)
                await sql.execute("UPDATE tables SET state = ? WHERE id = ?", (to_json(state), state.id))
        for pad_id in await about_them("SELECT id FROM scorepads WHERE instr(state, ?)"):
            pad = await scorepads.load(sql, pad_id)
            pad.forget(user_id, stand_in)
            await scorepads.save(sql, pad_id, pad)
    return stand_in, servers
