"""Seasons. A new one deletes nothing: it only marks the games that follow."""

from typing import NamedTuple

from cogs.store.database import Database
from cogs.store.ledger import unix_time
from engine.text import Refusal, Text


class Season(NamedTuple):
    id: int
    name: str
    started_at: int
    ended_at: int | None


async def newest_first(database: Database, guild_id: int) -> list[Season]:
    query = "SELECT id, name, started_at, ended_at FROM seasons WHERE guild_id = ? ORDER BY id DESC"
    return [Season(*row) for row in await database.rows(query, guild_id)]


async def change(database: Database, guild_id: int, next_name: str | None) -> None:
    """Ends the season that is running, and starts another if it is given a name."""
    async with database.transaction() as sql:
        names = await sql.execute_fetchall("SELECT name FROM seasons WHERE guild_id = ?", (guild_id,))
        if next_name and next_name.casefold() in [name.casefold() for (name,) in names]:
            raise Refusal(Text("there has already been a season called {name}", name=next_name))
        query = "UPDATE seasons SET ended_at = ? WHERE guild_id = ? AND ended_at IS NULL RETURNING id"
        if not await sql.execute_fetchall(query, (unix_time(), guild_id)) and not next_name:
            raise Refusal(Text("no season is running"))
        if next_name:
            await sql.execute(
                "INSERT INTO seasons VALUES (NULL, ?, ?, ?, NULL)", (guild_id, next_name, unix_time())
            )


async def winners(database: Database, guild_id: int, people_only: bool) -> list[tuple[int, str, str, int]]:
    """Whoever has most points in each season and rule set: the season's id, the rules, name and points."""
    return await database.slow_rows(
        "SELECT season_id, rules, name, points FROM ("
        " SELECT season_id, rules, name, sum(points) AS points,"
        " rank() OVER (PARTITION BY season_id, rules ORDER BY sum(points) DESC) AS place"
        " FROM totals JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND season_id IS NOT NULL AND people_only = ? AND name != ''"
        " GROUP BY season_id, rules, user_id) WHERE place = 1",
        guild_id,
        people_only,
    )
