"""Seasons. A new one deletes nothing: it only marks the games that follow."""

from typing import NamedTuple

from cogs.store.database import Database
from cogs.store.ledger import SEASONS, Season, revise, seasons_of, unix_time
from engine.text import Refusal, Text


async def newest_first(database: Database, guild_id: int) -> list[Season]:
    return [Season(*row) for row in await database.rows(SEASONS, guild_id)]


async def change(database: Database, guild_id: int, next_name: str | None, since: int | None = None) -> None:
    """Ends the season that is running, and starts another if it is given a name: now, or `since` then.

    Given the running season's own name and an earlier time, it moves that one's start.
    """
    async with database.transaction(guild_id) as sql:
        known, at, own = await seasons_of(sql, guild_id), since or unix_time(), None
        names = [season.name.casefold() for season in known]
        if next_name and next_name.casefold() in names:
            if (
                next_name.casefold() != names[0]
                or known[0].ended_at
                or at >= known[0].started_at
                or not since
            ):
                raise Refusal(Text("there has already been a season called {name}", name=next_name))
            own = known.pop(0).id
        if since and known and since <= known[0].started_at:
            raise Refusal(Text("a new season must start after {name} did", name=known[0].name))
        ended = await sql.execute_fetchall(
            "UPDATE seasons SET ended_at = ?1 WHERE guild_id = ?2 AND id IS NOT ?3"
            " AND (ended_at IS NULL OR ended_at > ?1) RETURNING id",
            (at, guild_id, own),
        )
        if not next_name:
            if not ended:
                raise Refusal(Text("no season is running"))
            return
        [(season_id,)] = await sql.execute_fetchall(
            "INSERT INTO seasons VALUES (?, ?, ?, ?, NULL)"
            " ON CONFLICT (id) DO UPDATE SET started_at = excluded.started_at RETURNING id",
            (own, guild_id, next_name, at),
        )
        if since:
            for table in ("games", "totals"):
                await sql.execute(
                    f"UPDATE {table} SET season_id = ? WHERE guild_id = ? AND played_at >= ?",
                    (season_id, guild_id, since),
                )
            await revise(sql, guild_id)


class Winner(NamedTuple):
    season_id: int
    rules: str
    seats: int
    name: str
    points: int


async def winners(database: Database, guild_id: int, people_only: bool) -> list[Winner]:
    """Whoever has most points in each season, at each sort of game."""
    rows = await database.slow_rows(
        "SELECT season_id, rules, seats, name, points FROM ("
        " SELECT season_id, rules, seats, name, sum(points) AS points,"
        " rank() OVER (PARTITION BY season_id, rules, seats ORDER BY sum(points) DESC) AS place"
        " FROM totals JOIN members USING (guild_id, user_id)"
        " WHERE guild_id = ? AND season_id IS NOT NULL AND people_only = ? AND name != ''"
        " GROUP BY season_id, rules, seats, user_id) WHERE place = 1",
        guild_id,
        people_only,
    )
    return [Winner(*row) for row in rows]
