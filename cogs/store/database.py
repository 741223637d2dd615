"""The SQLite file: its connections and migrations."""

import asyncio
import sqlite3
import time
import zlib
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import aiosqlite

from engine.text import Refusal, Text

LOCK_WAIT = 0.5  # seconds; a player must be answered within three
MIGRATIONS = Path(__file__).with_name("migrations")


def back_up(source: Path, target: Path) -> None:
    """A consistent copy, even while the bot is writing. It appears whole or not at all."""
    partial = Path(f"{target}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=rw", uri=True)) as live:
            live.execute("VACUUM INTO ?", (str(partial),))
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


class Database:
    connection: aiosqlite.Connection
    _reader: aiosqlite.Connection  # for long queries, so that no table waits behind a leaderboard

    def __init__(self, path: Path) -> None:
        self.path = path
        self.on_change: Callable[[int], None] = lambda guild_id: None
        # Coroutines share the connection, so without this one would see or commit another's half-done work.
        self._lock = asyncio.Lock()
        self._batches: dict[str, tuple[list[tuple[object, ...]], asyncio.Task[None]]] = {}
        self._is_open = False
        self._locked_at = 0.0  # when another process was last found to hold the file

    async def open(self) -> None:
        self.path.touch(mode=0o600)  # it holds the wall of every running hand
        self.connection = await aiosqlite.connect(self.path, isolation_level=None, timeout=LOCK_WAIT)
        self._reader = await aiosqlite.connect(self.path, isolation_level=None)
        self._is_open = True
        migrations = sorted(MIGRATIONS.glob("*.sql"))
        [(version,)] = await self.rows("PRAGMA user_version")
        if version > len(migrations):
            raise Refusal(Text("{path} was written by a newer version; upgrade the bot", path=str(self.path)))
        await self.connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON"
        )
        if 0 < version < len(migrations):
            await asyncio.to_thread(back_up, self.path, Path(f"{self.path}.before-v{len(migrations)}"))
        await self.connection.create_function("compress", 1, zlib.compress)
        for number, file in enumerate(migrations[version:], version + 1):
            script = file.read_text(encoding="utf-8")
            await self.connection.executescript(f"BEGIN; {script}; PRAGMA user_version = {number}; COMMIT")

    async def close(self) -> None:
        await asyncio.gather(*(stored for _, stored in self._batches.values()), return_exceptions=True)
        async with self._lock:
            if self._is_open:
                self._is_open = False
                await self._reader.close()
                await self.connection.close()

    async def rows(self, query: str, *values: object) -> list[Any]:
        async with self._lock:
            return list(await self.connection.execute_fetchall(query, values))

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[aiosqlite.Connection]:
        """For queries that are also made inside transactions. No table waits for it."""
        yield self._reader

    async def slow_rows(self, query: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(query, values))

    async def slow_records(self, query: str, *values: object) -> list[dict[str, Any]]:
        async with self._reader.execute(query, values) as cursor:
            names = [column[0] for column in cursor.description]
            return [dict(zip(names, row, strict=True)) for row in await cursor.fetchall()]

    @contextmanager
    def _writing(self, asked_at: float) -> Iterator[None]:
        if asked_at < self._locked_at:  # or each waiting writer would add its own wait
            raise sqlite3.OperationalError("database is locked")
        try:
            yield
        except sqlite3.OperationalError as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                self._locked_at = time.monotonic()
            raise

    async def put(self, into: str, *row: object) -> None:
        """Stores a row. Those that arrive while the file is busy share one statement, and one flush."""
        if into not in self._batches:
            self._batches[into] = [], asyncio.create_task(self._store_batch(into))
        rows, stored = self._batches[into]
        rows.append(row)
        await asyncio.shield(stored)

    async def _store_batch(self, into: str) -> None:
        asked_at = time.monotonic()
        async with self._lock:
            rows, _ = self._batches.pop(into)
            marks = ", ".join(f"({', '.join('?' * len(row))})" for row in rows)
            with self._writing(asked_at):
                await self.connection.execute(f"{into} VALUES {marks}", [*chain.from_iterable(rows)])

    @asynccontextmanager
    async def transaction(self, changes: int | None = None) -> AsyncIterator[aiosqlite.Connection]:
        """`changes` is the server whose standings it may change."""
        asked_at = time.monotonic()
        async with self._lock:
            try:
                with self._writing(asked_at):
                    await self.connection.execute("BEGIN IMMEDIATE")
                yield self.connection
                await self.connection.commit()
            except BaseException:
                await self.connection.rollback()
                raise
        if changes:
            self.on_change(changes)
