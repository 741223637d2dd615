"""Everything that is kept about one person: finding it, and removing it."""

from typing import Any

import msgspec

from cogs.store import scorepads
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
}


async def holdings(database: Database, user_id: int) -> dict[str, list[dict[str, Any]]]:
    return {name: await database.slow_records(query, user_id) for name, query in _HOLDINGS.items()}


async def forget(database: Database, user_id: int) -> int:
    """A nameless stand-in takes their place in each result, so that everyone else's sums and ratings hold.

    Returns the stand-in's id.
    """
    async with database.transaction() as sql:
        stand_in = await unused_guest_id(sql)
        await name_members(sql, 0, [(stand_in, "", "")])  # so that no later guest is given the same id
        await sql.execute(
            "DELETE FROM ratings WHERE guild_id IN (SELECT guild_id FROM members WHERE user_id = ?)",
            (user_id,),
        )
        await sql.execute(
            "UPDATE members SET user_id = ?, name = '', pictured_as = '' WHERE user_id = ?",
            (stand_in, user_id),
        )
        for table, column in (("ledger", "user_id"), ("totals", "user_id"), ("corrections", "moderator_id")):
            await sql.execute(f"UPDATE {table} SET {column} = ? WHERE {column} = ?", (stand_in, user_id))
        await sql.execute("DELETE FROM wins WHERE user_id = ?", (user_id,))
        await sql.execute("DELETE FROM dm_channels WHERE user_id = ?", (user_id,))
        await sql.execute("DELETE FROM settings WHERE owner_id = ?", (user_id,))
        await sql.execute("DELETE FROM messages WHERE instr(key, ?)", (user_id,))
        for (text,) in await sql.execute_fetchall(
            "SELECT state FROM tables WHERE instr(state, ?)", (user_id,)
        ):
            state = msgspec.json.decode(text, type=TableState)
            if state.is_practice:
                for table, column in (("hands", "table_id"), ("messages", "table_id"), ("tables", "id")):
                    await sql.execute(f"DELETE FROM {table} WHERE {column} = ?", (state.id,))
            else:
                state.forget(user_id, stand_in)
                await sql.execute("UPDATE tables SET state = ? WHERE id = ?", (to_json(state), state.id))
        for (pad_id,) in await sql.execute_fetchall(
            "SELECT id FROM scorepads WHERE instr(state, ?)", (user_id,)
        ):
            pad = await scorepads.load(sql, pad_id)
            pad.forget(user_id, stand_in)
            await scorepads.save(sql, pad_id, pad)
    return stand_in
