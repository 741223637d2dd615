"""A server's settings, or a person's preferences. They are stored as JSON, so a new field needs a default."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any

import msgspec

from cogs.sheets.points import for_players
from cogs.store.database import Database
from cogs.store.ledger import as_json
from cogs.table.state import Length, Pace, Phase, Preference, TableState
from engine.rule_set import RuleSet
from engine.rules import DEFAULT, RULE_SETS, rule_set, with_seats
from engine.text import Refusal, Text

_QUERY = "SELECT settings FROM settings WHERE owner_id = ?"


@dataclass
class Book:
    """A named set of house rules."""

    id: int
    rules: str
    name: str
    house: dict[str, str]

    @property
    def rule_set(self) -> RuleSet:
        return rule_set(self.rules, self.house)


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
    role_id: int | None = None  # of those who want to be told of a game

    def book(self, book_id: int | None) -> Book | None:
        return next((book for book in self.books if book.id == book_id), None)

    def existing_book(self, book_id: int) -> Book:
        if book := self.book(book_id):
            return book
        raise Refusal(Text("those house rules have been deleted"))

    def rule_set(self, rules: str | None = None, seats: int | None = None) -> RuleSet:
        """As it is played here. With no name, the usual one."""
        played = rule_set(rules or self.rules, self.house(rules or self.rules))
        return for_players(played, seats or played.seat_count, self.house)

    def house(self, rules: str) -> dict[str, str]:
        return self._own_house(rules) or {}

    def _own_house(self, rules: str) -> dict[str, str] | None:
        """A game for three with none of its own takes what it can from the game for four."""
        if book := self.book(self.own.get(rules)):
            return book.house
        game = RULE_SETS[rules]
        book = self.book(self.own.get(game.four_seat_id or ""))
        form = book and with_seats(book.rule_set, game.seat_count)
        return form.house if form else None

    def apply_to(self, table: TableState) -> None:
        """Tells a lobby what is ranked. A match keeps the standing that it began with."""
        if table.phase is Phase.LOBBY:
            table.ranked_house, table.people_only = self._own_house(table.setup.rules), self.people_only
            table.role_id = self.role_id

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
        await sql.execute("REPLACE INTO settings VALUES (?, ?)", (owner_id, as_json(settings)))


def _read(rows: Iterable[Any]) -> Settings:
    return next((msgspec.json.decode(text, type=Settings) for (text,) in rows), Settings())
