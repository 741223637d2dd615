"""What the bot remembers about itself, and where it can reach people."""

from cogs.store.database import Database


async def read(database: Database, key: str) -> str | None:
    return next(
        (value for (value,) in await database.rows("SELECT value FROM meta WHERE key = ?", key)), None
    )


async def write(database: Database, key: str, value: str) -> None:
    await database.put("REPLACE INTO meta", key, value)


async def dm_channel(database: Database, user_id: int) -> int | None:
    rows = await database.rows("SELECT channel_id FROM dm_channels WHERE user_id = ?", user_id)
    return next((channel_id for (channel_id,) in rows), None)


async def keep_dm_channel(database: Database, user_id: int, channel_id: int) -> None:
    await database.put("REPLACE INTO dm_channels", user_id, channel_id)
