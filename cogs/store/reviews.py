"""The finished hands in which one person had a seat. Nothing here can reach anyone else's."""

from typing import NamedTuple

from cogs.store import history, tables
from cogs.store.database import Database
from cogs.table.state import Person, TableState

MOST_LISTED = 10

# As the index `practice_by_person` has it.
_PRACTISED = """
    SELECT id FROM tables WHERE json_extract(state, '$.guild_id') IS NULL AND coalesce(
        json_extract(state, '$.starters[0]'), json_extract(state, '$.starters[1]'),
        json_extract(state, '$.starters[2]'), json_extract(state, '$.starters[3]')
    ) = ?1 AND EXISTS (SELECT 1 FROM hands WHERE table_id = tables.id AND events IS NOT NULL)
"""
_PLAYED = """
    SELECT games.table_id FROM ledger JOIN results ON results.id = result_id JOIN games ON games.id = game_id
    WHERE user_id = ?1 AND kind = 'hand' AND games.table_id IS NOT NULL
        AND (?2 IS NULL OR games.guild_id = ?2)
"""


class Listed(NamedTuple):
    table_id: int
    game_id: int | None  # None for practice
    rules: str
    played_at: float


class Sitting(NamedTuple):
    state: TableState
    players: dict[int, list[Person | None]]  # in each finished hand that the person had a seat for


async def recent(database: Database, user_id: int, guild_id: int | None) -> list[Listed]:
    """Their practice, and their games in one server, or in all if none is given. The latest is first."""
    rows = await database.slow_rows(
        "SELECT id, (SELECT id FROM games WHERE table_id = tables.id), json_extract(state, '$.setup.rules'),"
        " json_extract(state, '$.active_at') AS played_at FROM tables"
        f" WHERE id IN ({_PRACTISED} UNION {_PLAYED} ORDER BY 1 DESC LIMIT ?3)"
        " ORDER BY played_at DESC, id DESC",
        user_id,
        guild_id,
        MOST_LISTED,
    )
    return [Listed(*row) for row in rows]


async def sitting(database: Database, user_id: int, guild_id: int | None, table_id: int) -> Sitting | None:
    state = await tables.load_state(database, table_id)
    if not state or (guild_id and state.guild_id not in (None, guild_id)):
        return None
    if state.is_practice:
        query = "SELECT number FROM hands WHERE table_id = ? AND events IS NOT NULL ORDER BY number"
        people = [p and Person(p.id, p.name, "", pictured_as=p.pictured_as) for p in state.players]
        hands = {number: people for (number,) in await database.slow_rows(query, table_id)}
    else:
        hands = await history.players_by_hand(database, table_id)
    theirs = {n: players for n, players in hands.items() if user_id in [each.id for each in players if each]}
    return Sitting(state, theirs) if theirs else None
