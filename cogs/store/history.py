"""Past games, as they were booked. Every query is for one reader, in one server."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import count, groupby
from typing import Any, NamedTuple

from cogs.store.database import Database
from cogs.store.ledger import as_json
from cogs.store.standings import Scope
from cogs.table.state import Person

_ROWS = (
    " FROM results JOIN ledger ON result_id = results.id"
    " LEFT JOIN members ON members.guild_id = results.guild_id AND members.user_id = ledger.user_id"
)
# Its first four parameters are the reader's. Those who played in a game can always see it.
_VISIBLE = (
    "games.guild_id = ?1 AND (channel_id IS NULL"
    " OR coalesce(parent_id, channel_id) IN (SELECT value FROM json_each(?3))"
    " OR (?4 IS NOT NULL AND coalesce(parent_id, channel_id) NOT IN (SELECT value FROM json_each(?4)))"
    " OR games.id IN (SELECT game_id FROM ledger JOIN results ON results.id = result_id WHERE user_id = ?2))"
)


class Reader(NamedTuple):
    guild_id: int
    user_id: int
    channels: Mapping[int, bool]  # whether they can see each
    sees_the_rest: bool  # games in channels that are gone, or are archived private threads

    @property
    def parameters(self) -> tuple[object, ...]:
        def listed(seen: bool) -> str:
            return as_json([key for key, can in self.channels.items() if can == seen])

        return self.guild_id, self.user_id, listed(True), listed(False) if self.sees_the_rest else None


class Share(NamedTuple):
    user_id: int | None
    name: str | None  # None for a computer, and empty for someone who deleted their data
    points: int
    computer: int = 0  # for one, how many others sat before it


def _shares(rows: Iterable[Any]) -> list[Share]:
    """From one result's user ids, names and points, by player."""
    computers = count()
    return [Share(user, name, points, 0 if user else next(computers)) for user, name, points in rows]


class Booked(NamedTuple):
    id: int
    kind: str
    number: int
    void: bool
    shares: list[Share]  # by player


class Correction(NamedTuple):
    result_id: int | None
    is_amendment: bool
    moderator: str
    reason: str
    made_at: int


@dataclass(frozen=True)
class PastGame:
    results: list[Booked]
    corrections: list[Correction]
    id: int
    rules: str
    table_id: int | None
    ranked: bool
    played_at: int
    finished: bool
    channel_id: int | None
    message_id: int | None  # its scorepad
    import_id: int | None

    @property
    def is_void(self) -> bool:
        return all(result.void for result in self.results)

    @property
    def totals(self) -> list[Share]:
        """Best first. A seat that changed hands has a share for each who held it."""
        sums: dict[tuple[int, int | None], Share] = {}
        for result in self.results:
            for player, share in enumerate(result.shares):
                so_far = sums.get((player, share.user_id), share._replace(points=0))
                gain = 0 if result.void else share.points
                sums[player, share.user_id] = so_far._replace(points=so_far.points + gain)
        # A computer's letter can change when someone leaves, and two must not share one here.
        shares = _shares(share[:3] for _, share in sorted(sums.items(), key=lambda item: item[0][0]))
        return sorted(shares, key=lambda share: -share.points)


async def recent(
    database: Database, reader: Reader, user_id: int | None, skip: int, most: int
) -> list[PastGame]:
    theirs = "SELECT game_id FROM ledger JOIN results ON results.id = result_id WHERE user_id = ?5"
    query = (
        f"SELECT id FROM games WHERE {_VISIBLE} AND (?5 IS NULL OR id IN ({theirs}))"
        f" ORDER BY played_at DESC, id DESC LIMIT ?6, ?7"
    )
    ids = await database.slow_rows(query, *reader.parameters, user_id, skip, most)
    return [found for (game_id,) in ids if (found := await game(database, reader, game_id))]


async def game(database: Database, reader: Reader, game_id: int) -> PastGame | None:
    query = (
        "SELECT id, rules, table_id, ranked, played_at, finish IS NOT NULL,"
        f" channel_id, message_id, import_id FROM games WHERE {_VISIBLE} AND id = ?5"
    )
    if not (found := await database.slow_rows(query, *reader.parameters, game_id)):
        return None
    rows = await database.rows(
        f"SELECT results.id, kind, hand_number, void, ledger.user_id, name, points {_ROWS}"
        " WHERE game_id = ? ORDER BY kind != 'hand', hand_number, results.id, player",
        game_id,
    )
    results = [
        Booked(result_id, kind, number, void, _shares(row[4:] for row in shares))
        for (result_id, kind, number, void), shares in groupby(rows, lambda row: row[:4])
    ]
    corrections = await database.rows(
        "SELECT result_id, replacement_id IS NOT NULL, name, reason, made_at FROM corrections"
        " JOIN members ON user_id = moderator_id AND guild_id = ? WHERE game_id = ? ORDER BY id",
        reader.guild_id,
        game_id,
    )
    return PastGame(results, [Correction(*c) for c in corrections], *found[0])


async def players_by_hand(database: Database, table_id: int) -> dict[int, list[Person | None]]:
    """By the hand's number, for a table that the caller knows its reader may see."""
    seated: dict[int, dict[int, Person | None]] = {}
    for number, player, user, name, pictured_as in await database.slow_rows(
        f"SELECT hand_number, player, ledger.user_id, name, pictured_as {_ROWS} WHERE kind = 'hand'"
        " AND game_id = (SELECT id FROM games WHERE table_id = ?) ORDER BY hand_number, player",
        table_id,
    ):
        seated.setdefault(number, {})[player] = user and Person(user, name, "", pictured_as=pictured_as)
    return {number: list(players.values()) for number, players in seated.items()}


async def ledger_rows(database: Database, reader: Reader, scope: Scope) -> list[Any]:
    return await database.slow_rows(
        "SELECT game_id, datetime(booked_at, 'unixepoch'), kind, hand_number, ledger.user_id, name,"
        " points, outcome, ranked, void"
        f" {_ROWS} JOIN games ON games.id = game_id WHERE {_VISIBLE} AND games.rules = ?5"
        " AND (?6 IS NULL OR season_id = ?6) AND played_at >= ?7 AND seats = ?8 ORDER BY results.id, player",
        *reader.parameters,
        scope.rules,
        scope.season_id,
        scope.since,
        scope.seats,
    )
