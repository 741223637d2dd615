"""Where each message that keeps itself current is."""

from typing import NamedTuple

from cogs.store.database import Database


class Bulletin(NamedTuple):
    guild_id: int
    key: str
    channel_id: int
    message_id: int | None = None


async def load(database: Database) -> list[Bulletin]:
    return [Bulletin(*row) for row in await database.rows("SELECT * FROM bulletins")]


async def save(database: Database, bulletin: Bulletin) -> None:
    async with database.transaction() as sql:
        await sql.execute("REPLACE INTO bulletins VALUES (?, ?, ?, ?)", bulletin)


async def remove(database: Database, bulletin: Bulletin) -> None:
    async with database.transaction() as sql:
        await sql.execute("DELETE FROM bulletins WHERE guild_id = ? AND key = ?", bulletin[:2])
