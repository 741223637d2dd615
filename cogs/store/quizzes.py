"""Each server's quiz of the day, people's answers, and where it is posted."""

import zlib
from dataclasses import dataclass
from hashlib import sha256
from typing import NamedTuple

import aiosqlite
import msgspec

from cogs.store.database import Database
from cogs.store.ledger import DAY, unix_time
from engine.play.deal import Position
from engine.players.quiz import Puzzle
from engine.records.events import plain_words, read_events, read_words, write_events
from engine.tiles import BY_CODE, CODES, Seat, Tile

DAYS_KEPT = 30  # a position, so that an old post can still show its answer

_SPENT = "SELECT 1 FROM spent_answers WHERE day = ? AND checksum = ?"


class Quiz(NamedTuple):
    day: int
    rules: str
    house: dict[str, str]
    puzzle: Puzzle


@dataclass(frozen=True)
class _Stored:
    rules: str
    house: dict[str, str]
    position: Position
    seat: Seat
    events: msgspec.Raw
    best: str
    reasons: dict[str, object]


class Standing(NamedTuple):
    """One person's, in one server."""

    streak: int  # days running, up to the one asked about, with the right answer
    longest: int
    right: int
    answered: int


class Post(NamedTuple):
    guild_id: int
    channel_id: int
    locale: str
    day: int  # the last that was posted


def today() -> int:
    return unix_time() // DAY


async def load(database: Database, guild_id: int, day: int) -> Quiz | None:
    rows = await database.rows("SELECT quiz FROM quizzes WHERE guild_id = ? AND day = ?", guild_id, day)
    if not rows:
        return None
    kept = msgspec.json.decode(zlib.decompress(rows[0][0]), type=_Stored)
    reasons = {BY_CODE[code]: read_words(words) for code, words in kept.reasons.items()}
    puzzle = Puzzle(kept.position, kept.seat, read_events(bytes(kept.events)), BY_CODE[kept.best], reasons)
    return Quiz(day, kept.rules, kept.house, puzzle)


async def add(database: Database, guild_id: int, quiz: Quiz) -> None:
    """The first for a day stands."""
    puzzle = quiz.puzzle
    events = msgspec.Raw(write_events(puzzle.events))
    reasons = {CODES[tile]: plain_words(why) for tile, why in puzzle.reasons.items()}
    kept = _Stored(quiz.rules, quiz.house, puzzle.position, puzzle.seat, events, CODES[puzzle.best], reasons)
    packed = zlib.compress(msgspec.json.encode(kept))
    async with database.transaction() as sql:
        await sql.execute("INSERT OR IGNORE INTO quizzes VALUES (?, ?, ?)", (guild_id, quiz.day, packed))
        await sql.execute(
            "DELETE FROM quizzes WHERE guild_id = ? AND day <= ?", (guild_id, quiz.day - DAYS_KEPT)
        )


async def answer(database: Database, guild_id: int, quiz: Quiz, user_id: int, tile: Tile) -> None:
    """Their first stands, even if they have deleted it."""
    row = user_id, guild_id, quiz.day, CODES[tile], tile == quiz.puzzle.best
    async with database.transaction() as sql:
        query = f"INSERT OR IGNORE INTO quiz_answers SELECT ?, ?, ?, ?, ? WHERE NOT EXISTS ({_SPENT})"
        await sql.execute(query, (*row, *_trace(guild_id, quiz.day, user_id)))


def _trace(guild_id: int, day: int, user_id: int) -> tuple[int, bytes]:
    """All that is left of a deleted answer. Billions of ids would give the same."""
    return day, sha256(f"{guild_id} {day} {user_id}".encode()).digest()[:4]


async def is_spent(database: Database, guild_id: int, day: int, user_id: int) -> bool:
    """Whether they answered, and then deleted their data."""
    return bool(await database.rows(_SPENT, *_trace(guild_id, day, user_id)))


async def forget(sql: aiosqlite.Connection, user_id: int) -> None:
    query = "DELETE FROM quiz_answers WHERE user_id = ? RETURNING guild_id, day"
    answered = await sql.execute_fetchall(query, (user_id,))
    still_open = [_trace(guild_id, day, user_id) for guild_id, day in answered if day >= today()]
    await sql.executemany("INSERT OR IGNORE INTO spent_answers VALUES (?, ?)", still_open)


async def sweep(database: Database) -> None:
    async with database.transaction() as sql:
        await sql.execute("DELETE FROM spent_answers WHERE day < ?", (today(),))


async def answer_of(database: Database, guild_id: int, day: int, user_id: int) -> Tile | None:
    query = "SELECT tile FROM quiz_answers WHERE user_id = ? AND guild_id = ? AND day = ?"
    return next((BY_CODE[code] for (code,) in await database.rows(query, user_id, guild_id, day)), None)


async def tally(database: Database, guild_id: int, day: int) -> dict[Tile, int]:
    """The most chosen first."""
    query = (
        "SELECT tile, count(*) FROM quiz_answers WHERE guild_id = ? AND day = ? GROUP BY 1 ORDER BY 2 DESC"
    )
    return {BY_CODE[code]: count for code, count in await database.slow_rows(query, guild_id, day)}


async def standing(database: Database, guild_id: int, day: int, user_id: int) -> Standing:
    rows = await database.slow_rows(
        "SELECT day, is_right FROM quiz_answers WHERE user_id = ? AND guild_id = ? AND day <= ? ORDER BY day",
        user_id,
        guild_id,
        day,
    )
    streaks: dict[int, int] = {}
    for each in (each for each, is_right in rows if is_right):
        streaks[each] = streaks.get(each - 1, 0) + 1
    return Standing(streaks.get(day, 0), max(streaks.values(), default=0), len(streaks), len(rows))


async def posts(database: Database) -> list[Post]:
    return [Post(*row) for row in await database.slow_rows("SELECT * FROM quiz_posts")]


async def start_posting(database: Database, guild_id: int, channel_id: int, locale: str) -> None:
    """A channel that has had today's does not get it again."""
    async with database.transaction() as sql:
        await sql.execute(
            "INSERT INTO quiz_posts VALUES (?, ?, ?, 0) ON CONFLICT DO UPDATE SET locale = excluded.locale,"
            " day = iif(channel_id = excluded.channel_id, day, 0), channel_id = excluded.channel_id",
            (guild_id, channel_id, locale),
        )


async def stop_posting(database: Database, guild_id: int, channel_id: int | None = None) -> None:
    """Wherever it is posted, or only if that is in this channel."""
    async with database.transaction() as sql:
        query = "DELETE FROM quiz_posts WHERE guild_id = ?1 AND channel_id = coalesce(?2, channel_id)"
        await sql.execute(query, (guild_id, channel_id))


async def move_on(database: Database, post: Post, day: int) -> bool:
    """Notes the last day posted. False if the post has been changed or stopped since it was read."""
    async with database.transaction() as sql:
        query = "UPDATE quiz_posts SET day = ? WHERE guild_id = ? AND channel_id = ? AND day = ? RETURNING 1"
        return bool(await sql.execute_fetchall(query, (day, post.guild_id, post.channel_id, post.day)))
