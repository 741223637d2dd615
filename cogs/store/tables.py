"""Saving and loading tables."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import aiosqlite
import msgspec

from cogs.store.corrections import settle_places
from cogs.store.database import Database
from cogs.store.ledger import Game, Result, book, hand_result, name_members, plain_result
from cogs.table.state import Phase, TableState
from cogs.table.table import Table
from engine.play.view import Event
from engine.records.events import read_events, wins_in, write_events
from engine.records.own import HandRecord, record_hand


@dataclass(frozen=True)
class Snapshot:
    """A table at one moment. It shares nothing with the live one, so it can be gone back to."""

    state: str
    record: str | None = None
    events: bytes | None = None  # once the hand is finished
    results: tuple[Result, ...] = ()

    def read(self) -> tuple[TableState, HandRecord | None]:
        record = msgspec.json.decode(self.record, type=HandRecord) if self.record else None
        return msgspec.json.decode(self.state, type=TableState), record


class Address(NamedTuple):
    channel_id: int
    message_id: int


def to_json(value: TableState | HandRecord) -> str:
    return msgspec.json.encode(value).decode()


def snapshot_of(table: Table) -> Snapshot:
    state, referee = table.state, table.referee
    record = to_json(record_hand(referee)) if referee else None
    is_finished = referee and table.hand_is_finished
    events = zlib.compress(write_events(referee.hand.full_view.events)) if referee and is_finished else None
    return Snapshot(to_json(state), record, events, () if state.is_practice else tuple(_results(table)))


def _results(table: Table) -> Iterator[Result]:
    state = table.state
    if table.referee and table.hand_is_finished:
        users = [each.id if each else None for each in state.players]
        yield hand_result(table.referee.hand, state.hand_number, users)
    if state.phase is Phase.CLOSED and state.hand_number and any(adjustment := table.final_adjustment()):
        # It goes to those who began the match, so that leaving dodges no last place.
        yield plain_result("final", state.hand_number, state.starters, adjustment)


async def reserve_id(database: Database) -> int:
    async with database.transaction() as sql:
        [(table_id,)] = await sql.execute_fetchall("INSERT INTO tables DEFAULT VALUES RETURNING id")
    return int(table_id)


async def add(sql: aiosqlite.Connection, state: TableState) -> None:
    """Gives it its id."""
    [(state.id,)] = await sql.execute_fetchall("INSERT INTO tables DEFAULT VALUES RETURNING id")
    await sql.execute("UPDATE tables SET state = ? WHERE id = ?", (to_json(state), state.id))


async def save(database: Database, state: TableState, snapshot: Snapshot, before: Snapshot) -> None:
    """One transaction, so a hand's last move and its points are stored together or not at all."""
    values = state.id, snapshot.state, state.hand_number, snapshot.record, snapshot.events
    is_closed = state.phase is Phase.CLOSED
    if not is_closed and snapshot.results in ((), before.results):
        await database.put("INSERT INTO snapshots", *values)
        return
    async with database.transaction(state.guild_id) as sql:
        await sql.execute("INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)", values)
        has_game = is_closed and await sql.execute_fetchall(
            "SELECT 1 FROM games WHERE table_id = ?", (state.id,)
        )
        if state.guild_id and (snapshot.results or has_game):
            placing = state.setup.house if state.places_count and not state.places_withheld else None
            game = Game(
                state.guild_id,
                state.setup.rules,
                state.id,
                state.ranked,
                placing,
                state.channel_id,
                state.parent_id,
            )
            await name_members(
                sql, state.guild_id, [(each.id, each.name, each.pictured_as) for each in state.owners]
            )
            game_id = await book(sql, game, snapshot.results, finished=is_closed)
            if is_closed:
                await settle_places(sql, game_id)


async def load_unarchived(database: Database) -> list[Snapshot]:
    rows = await database.rows(
        "SELECT state, (SELECT record FROM hands WHERE table_id = id ORDER BY number DESC LIMIT 1)"
        " FROM tables WHERE NOT archived AND state IS NOT NULL"
    )
    return [Snapshot(*row) for row in rows]


async def load_state(database: Database, table_id: int) -> TableState | None:
    rows = await database.rows("SELECT state FROM tables WHERE id = ? AND state IS NOT NULL", table_id)
    return Snapshot(*rows[0]).read()[0] if rows else None


async def load_finished_hands(database: Database, table_id: int) -> dict[int, HandRecord]:
    query = "SELECT number, record FROM hands WHERE table_id = ? AND events IS NOT NULL ORDER BY number"
    return {
        n: msgspec.json.decode(record, type=HandRecord) for n, record in await database.rows(query, table_id)
    }


async def load_wins(database: Database, table_id: int, hand_number: int) -> list[str]:
    return wins_in(await _unpacked_events(database, table_id, hand_number))


async def load_events(database: Database, table_id: int, hand_number: int) -> list[Event]:
    return read_events(await _unpacked_events(database, table_id, hand_number))


async def _unpacked_events(database: Database, table_id: int, hand_number: int) -> bytes:
    query = "SELECT events FROM hands WHERE table_id = ? AND number = ? AND events IS NOT NULL"
    rows = await database.rows(query, table_id, hand_number)
    return zlib.decompress(rows[0][0]) if rows else b"[]"


async def archive(database: Database, table_id: int) -> None:
    """Keeps where its results are shown, for corrections; and of a lobby that came to nothing, nothing."""
    async with database.transaction() as sql:
        await sql.execute("UPDATE tables SET archived = 1 WHERE id = ?", (table_id,))
        await sql.execute("DELETE FROM messages WHERE table_id = ? AND key NOT GLOB 'result *'", (table_id,))
        await sql.execute(
            "DELETE FROM tables WHERE id = ? AND json_extract(state, '$.hand_number') = 0", (table_id,)
        )


async def save_address(database: Database, table_id: int, key: str, address: Address) -> None:
    await database.put("REPLACE INTO messages", table_id, key, *address)


async def load_addresses(database: Database, table_id: int) -> dict[str, Address]:
    rows = await database.rows(
        "SELECT key, channel_id, message_id FROM messages WHERE table_id = ?", table_id
    )
    return {key: Address(*address) for key, *address in rows}
