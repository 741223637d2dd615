"""Games with real tiles, until they are confirmed. Stored as JSON, so a new field needs a default."""

from dataclasses import dataclass, field

import aiosqlite
import msgspec

from engine.records.scorepad import Note
from engine.text import Refusal, Text


@dataclass
class Sitter:
    id: int | None  # None for a guest
    name: str


@dataclass
class Pad:
    guild_id: int
    keeper_id: int
    rules: str
    house: dict[str, str]
    sitters: list[Sitter]  # by player, from the first dealer
    notes: list[Note] = field(default_factory=list)
    finals: list[int] | None = None  # the scores, if they were entered in place of the hands
    finished_by: int | None = None  # set while it waits for someone else to confirm
    version: int = 0  # rises with each change, so that a doubled tap finds it stale
    locale: str = ""  # its keeper's, so that it does not change language with each tap


async def add(sql: aiosqlite.Connection, pad: Pad) -> int:
    query = "INSERT INTO scorepads (state) VALUES (?) RETURNING id"
    [(pad_id,)] = await sql.execute_fetchall(query, (msgspec.json.encode(pad).decode(),))
    return int(pad_id)


async def load(sql: aiosqlite.Connection, pad_id: int) -> Pad:
    for (state,) in await sql.execute_fetchall("SELECT state FROM scorepads WHERE id = ?", (pad_id,)):
        return msgspec.json.decode(state, type=Pad)
    raise Refusal(Text("that game has already been recorded or thrown away"))


async def save(sql: aiosqlite.Connection, pad_id: int, pad: Pad) -> None:
    await sql.execute(
        "UPDATE scorepads SET state = ? WHERE id = ?", (msgspec.json.encode(pad).decode(), pad_id)
    )


async def remove(sql: aiosqlite.Connection, pad_id: int) -> None:
    await sql.execute("DELETE FROM scorepads WHERE id = ?", (pad_id,))
