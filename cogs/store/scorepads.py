"""Games with real tiles, until they are confirmed. Stored as JSON, so a new field needs a default."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import aiosqlite
import msgspec

from cogs.store.database import Database
from cogs.store.ledger import as_json, unix_time
from engine.records.scorepad import Note
from engine.rule_set import RuleSet
from engine.rules import rule_set
from engine.text import Refusal, Text

DAYS_KEPT = 30  # after its last change

_QUERY = "SELECT state FROM scorepads WHERE id = ?"


@dataclass
class Sitter:
    id: int | None  # None for a guest
    name: str
    pictured_as: str = ""  # their username, if a picture cannot show their name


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
    touched_at: int = 0  # Unix time
    disputed_by: list[int] = field(default_factory=list)  # then only a moderator who is not playing confirms
    are_results: bool = False  # its `finals` add up to 0, and have any uma in them
    played_at: int | None = None  # if it was given a date
    seating: tuple[int, int] | None = None  # at a tournament: its id, and this table's
    ranked: bool = True
    # By player, a member who has a new guest's name. Its keeper is asked which is meant.
    namesakes: dict[int, Sitter] = field(default_factory=dict)

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules, self.house)

    def touch(self) -> None:
        self.version, self.touched_at = self.version + 1, unix_time()

    @property
    def members(self) -> list[int]:
        """Not guests, nor anyone who has deleted their data."""
        return [sitter.id for sitter in self.sitters if sitter.id and sitter.id > 0]

    def takes_from_guests(self, points: Sequence[int]) -> bool:
        """Anyone can invent a guest, who would never object."""
        return sum(gain for gain, sitter in zip(points, self.sitters, strict=True) if not sitter.id) < 0

    def forget(self, user_id: int, stand_in: int) -> None:
        self.sitters = [Sitter(stand_in, "") if each.id == user_id else each for each in self.sitters]
        self.version += any(each.id == user_id for each in self.namesakes.values())
        self.namesakes = {player: each for player, each in self.namesakes.items() if each.id != user_id}
        self.keeper_id = stand_in if self.keeper_id == user_id else self.keeper_id
        self.finished_by = stand_in if self.finished_by == user_id else self.finished_by
        self.disputed_by = [stand_in if each == user_id else each for each in self.disputed_by]


async def add(sql: aiosqlite.Connection, pad: Pad) -> int:
    query = "INSERT INTO scorepads (state) VALUES (?) RETURNING id"
    [(pad_id,)] = await sql.execute_fetchall(query, (as_json(pad),))
    return int(pad_id)


async def load(sql: aiosqlite.Connection, pad_id: int) -> Pad:
    return _read(await sql.execute_fetchall(_QUERY, (pad_id,)))


async def look_up(database: Database, pad_id: int) -> Pad:
    """Outside any transaction, so it may change before it is saved."""
    return _read(await database.rows(_QUERY, pad_id))


def _read(rows: Iterable[Any]) -> Pad:
    for (state,) in rows:
        return msgspec.json.decode(state, type=Pad)
    raise Refusal(Text("that game has already been recorded or thrown away"))


async def save(sql: aiosqlite.Connection, pad_id: int, pad: Pad) -> None:
    await sql.execute("UPDATE scorepads SET state = ? WHERE id = ?", (as_json(pad), pad_id))


async def remove(sql: aiosqlite.Connection, pad_id: int) -> None:
    await sql.execute("DELETE FROM scorepads WHERE id = ?", (pad_id,))


async def sweep(database: Database) -> None:
    async with database.transaction() as sql:
        await sql.execute(
            "DELETE FROM scorepads WHERE json_extract(state, '$.touched_at') < ?",
            (unix_time() - DAYS_KEPT * 24 * 60 * 60,),
        )
