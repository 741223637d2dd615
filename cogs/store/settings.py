"""A server's settings, or a person's preferences. They are stored as JSON, so a new field needs a default."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec

from cogs.store.database import Database
from cogs.table.state import Length, Pace, Phase, Preference, TableState
from engine.rules import DEFAULT

_QUERY = "SELECT settings FROM settings WHERE owner_id = ?"


@dataclass
class Book:
    """A named set of house rules."""

    id: int
    rules: str
    name: str
    house: dict[str, str]


@dataclass
class Settings:
    rules: str = DEFAULT
    length: Length = Length.ROUND
    pace: Pace = Pace.NORMAL
    channels: list[int] = field(default_factory=list)  # where tables may open; anywhere if empty
    books: list[Book] = field(default_factory=list)
    own: dict[str, int] = field(default_factory=dict)  # for each rule set, the book that tables start from
    books_made: int = 0
    comforts: list[Preference] = field(default_factory=list)
    language: str = ""  # of a server's public messages; if empty, that of whoever asks for them
    people_only: bool = False  # the leaderboard counts only hands with no computer

    def book(self, book_id: int | None) -> Book | None:
        return next((book for book in self.books if book.id == book_id), None)

    def house(self, rules: str) -> dict[str, str]:
        book = self.book(self.own.get(rules))
        return book.house if book else {}

    def apply_to(self, table: TableState) -> None:
        """Tells a lobby what is ranked. A match keeps the standing that it began with."""
        if table.phase is Phase.LOBBY:
            own = self.book(self.own.get(table.setup.rules))
            table.ranked_house, table.people_only = own.house if own else None, self.people_only

    def named(self, name: str) -> Book | None:
        return next(
            (book for book in self.books if book.name.casefold().split() == name.casefold().split()), None
        )


async def load(database: Database, owner_id: int) -> Settings:
    return _read(await database.rows(_QUERY, owner_id))


@asynccontextmanager
async def edit(database: Database, owner_id: int) -> AsyncIterator[Settings]:
    """Changes are saved on leaving, unless something raises."""
    async with database.transaction() as sql:
        settings = _read(await sql.execute_fetchall(_QUERY, (owner_id,)))
        yield settings
        await sql.execute(
            "REPLACE INTO settings VALUES (?, ?)", (owner_id, msgspec.json.encode(settings).decode())
        )


def _read(rows: Iterable[Any]) -> Settings:
    return next((msgspec.json.decode(text, type=Settings) for (text,) in rows), Settings())
