"""Booking points: one ledger row for each seat of each result."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import aiosqlite
import msgspec
from discord.utils import utcnow

from engine.play.events import Dealt, Deposited, Melded, Won
from engine.play.hand import Hand
from engine.tiles import Seat

DAY = 24 * 60 * 60
SEASONS = "SELECT id, name, started_at, ended_at FROM seasons WHERE guild_id = ? ORDER BY id DESC"

Users = Sequence[int | None]  # by player; None is a computer


class Row(NamedTuple):
    user_id: int | None
    points: int
    player: int
    outcome: str | None = None  # any of: won, self-draw, dealt-in
    called: bool | None = None  # whether they claimed a tile for a set; None if it is not known
    deposited: bool | None = None


class WinRow(NamedTuple):
    user_id: int | None
    points: int
    hand: str
    patterns: str


class Result(NamedTuple):
    kind: str  # a `hand`, a match's `final` adjustment, or a recorded `game`
    number: int  # of the hand
    rows: tuple[Row, ...]
    wins: tuple[WinRow, ...] = ()


class Season(NamedTuple):
    id: int
    name: str
    started_at: int
    ended_at: int | None


class Game(NamedTuple):
    guild_id: int
    rules: str
    table_id: int | None
    ranked: bool
    placing_rules: Mapping[str, str] | None  # the house rules, if finishing places are paid
    channel_id: int | None
    parent_id: int | None  # for a public thread, the channel whose readers can see it
    message_id: int | None = None  # its scorepad
    played_at: int | None = None  # if not just now


def unix_time() -> int:
    return int(utcnow().timestamp())


def as_json(value: object) -> str:
    """As text, which SQLite's JSON functions need."""
    return msgspec.json.encode(value).decode()


def season_of(seasons: Sequence[Season], played_at: int | None) -> Season | None:
    """The one that was running then, or with no time the one that is. Failing that, one from the same day."""
    if played_at is None:
        return next((season for season in seasons if not season.ended_at), None)
    for unit in (1, DAY):  # a date alone does not say when on that day
        for season in seasons:
            if season.started_at // unit <= played_at // unit <= (season.ended_at or played_at) // unit:
                return season
    return None


async def seasons_of(sql: aiosqlite.Connection, guild_id: int) -> list[Season]:
    return [Season(*row) for row in await sql.execute_fetchall(SEASONS, (guild_id,))]


def hand_result(hand: Hand, number: int, users: Users) -> Result:
    wins, player = hand.happened(Won), hand.position.seating
    callers = {made.seat for made in hand.happened(Melded) if made.meld.feeder is not None}
    depositors = {made.seat for made in hand.happened(Deposited)}
    is_seen = bool(hand.happened(Dealt))  # a scorepad is told of no calls
    rows = [
        Row(
            users[player[seat]],
            hand.payments[seat],
            player[seat],
            _outcome(wins, seat),
            seat in callers if is_seen else None,
            seat in depositors,
        )
        for seat in hand.rules.seats
    ]
    kept = [
        WinRow(
            users[player[won.win.seat]],
            won.score.payments[won.win.seat],
            str(won.win),
            as_json({line.key: line.worth for line in won.score.lines}),
        )
        for won in wins
    ]
    return Result("hand", number, tuple(rows), tuple(kept))


def _outcome(wins: Sequence[Won], seat: Seat) -> str | None:
    words = ["self-draw" if won.win.self_draw else "won" for won in wins if won.win.seat == seat]
    words += ["dealt-in" for won in wins if won.win.source == seat]
    return " ".join(dict.fromkeys(words)) or None


def plain_result(kind: str, number: int, users: Users, points: Sequence[int]) -> Result:
    return Result(kind, number, tuple(Row(users[player], each, player) for player, each in enumerate(points)))


async def book(sql: aiosqlite.Connection, game: Game, results: Sequence[Result], finished: bool) -> int:
    """Returns the game's id. Booking a table's result again changes nothing."""
    played_at = game.played_at or unix_time()
    season = season_of(await seasons_of(sql, game.guild_id), game.played_at)
    [(game_id,)] = await sql.execute_fetchall(
        "INSERT INTO games"
        " (guild_id, rules, table_id, ranked, placing_rules, channel_id, parent_id, message_id, played_at,"
        " season_id, seats) VALUES (?1, ?2, ?3, ?4, nullif(?5, 'null'), ?6, ?7, ?8, ?9, ?10, ?11)"
        " ON CONFLICT (table_id) DO UPDATE SET placing_rules = nullif(?5, 'null'), played_at = ?9"
        " RETURNING id",
        (
            *game[:4],
            as_json(game.placing_rules),
            *game[5:8],
            played_at,
            season and season.id,
            len(results[0].rows) if results else 0,
        ),
    )
    for result in results:
        await insert(sql, game_id, game.table_id, result, played_at)
    if finished:
        await sql.execute(
            "UPDATE games SET finish = (SELECT coalesce(max(finish), 0) + 1 FROM games)"
            " WHERE id = ? AND finish IS NULL",
            (game_id,),
        )
    await retotal(sql, game_id)
    return int(game_id)


async def insert(
    sql: aiosqlite.Connection, game_id: int, table_id: int | None, result: Result, at: int = 0
) -> int | None:
    for (result_id,) in await sql.execute_fetchall(
        "INSERT INTO results (guild_id, rules, game_id, kind, table_id, hand_number, booked_at, all_people)"
        " SELECT guild_id, rules, id, ?, ?, ?, ?, ? FROM games WHERE id = ?"
        " ON CONFLICT DO NOTHING RETURNING id",
        (
            result.kind,
            table_id,
            result.number,
            at or unix_time(),
            all(row.user_id for row in result.rows),
            game_id,
        ),
    ):
        rows = [(result_id, seat, *row) for seat, row in enumerate(result.rows)]
        await sql.executemany("INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL)", rows)
        await sql.executemany(
            "INSERT INTO wins VALUES (?, ?, ?, ?, ?)", [(result_id, *win) for win in result.wins]
        )
        return int(result_id)
    return None


async def retotal(sql: aiosqlite.Connection, game_id: int) -> None:
    await sql.execute("DELETE FROM totals WHERE game_id = ?", (game_id,))
    await sql.execute("INSERT INTO totals SELECT * FROM fresh_totals WHERE game_id = ?", (game_id,))


async def revise(sql: aiosqlite.Connection, guild_id: int) -> None:
    """Says that games which may have been rated have changed."""
    await sql.execute(
        "INSERT INTO revisions VALUES (?, 1) ON CONFLICT DO UPDATE SET revision = revision + 1", (guild_id,)
    )


async def name_members(
    sql: aiosqlite.Connection, guild_id: int, names: Iterable[tuple[int, str, str]]
) -> None:
    """Each is an id, a name, and what a picture shows if it cannot show that name."""
    await sql.executemany(
        "REPLACE INTO members (guild_id, user_id, name, pictured_as) VALUES (?, ?, ?, ?)",
        [(guild_id, *named) for named in names],
    )


async def unused_guest_id(sql: aiosqlite.Connection) -> int:
    [(lowest,)] = await sql.execute_fetchall("SELECT min(coalesce(min(user_id), 0), 0) FROM members")
    return int(lowest) - 1
