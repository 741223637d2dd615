"""Leaderboards and a player's figures, as queries over the ledger's totals."""

import asyncio
from dataclasses import astuple, dataclass
from itertools import accumulate, groupby
from typing import Any, NamedTuple

import msgspec
from openskill.models import PlackettLuce

from cogs.store.database import Database

Ratings = dict[int, tuple[float, float]]  # each user's mean and deviation

_MODEL = PlackettLuce()
_IN_SCOPE = (
    "guild_id = ?1 AND rules = ?2 AND (?3 IS NULL OR season_id = ?3) AND people_only = ?4 AND played_at >= ?5"
)


@dataclass(frozen=True)
class Scope:
    guild_id: int
    rules: str
    season_id: int | None = None  # None for all time
    people_only: bool = False
    since: int = 0


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    worth: int  # points, or a rating
    games: int
    pictured_as: str


class Stats(NamedTuple):
    games: int
    average_place: float | None
    hands: int
    won: int
    self_draws: int
    dealt_in: int
    points: list[int]  # the running total after each game
    best: tuple[str, int] | None  # a hand in notation, and what it gained
    favourites: list[tuple[str, int]]


async def by_points(database: Database, scope: Scope) -> list[Standing]:
    query = f"SELECT user_id, sum(points), count(*) FROM totals WHERE {_IN_SCOPE} GROUP BY user_id"
    return await _placed(database, scope, await database.slow_rows(query, *astuple(scope)))


async def by_rating(database: Database, scope: Scope) -> list[Standing]:
    ratings, games = await _ratings(database, scope)
    shown = {
        user: round(_MODEL.rating(*rating).ordinal(alpha=40, target=1000)) for user, rating in ratings.items()
    }
    return await _placed(database, scope, [(user, rating, games[user]) for user, rating in shown.items()])


async def _placed(database: Database, scope: Scope, rows: list[Any]) -> list[Standing]:
    members = await database.slow_rows(
        "SELECT user_id, name, pictured_as FROM members WHERE guild_id = ?", scope.guild_id
    )
    names, usernames = ({row[0]: row[column] for row in members} for column in (1, 2))
    listed = sorted((row for row in rows if names.get(row[0])), key=lambda row: (-row[1], names[row[0]]))
    places: dict[int, int] = {}
    return [
        Standing(places.setdefault(worth, number), user_id, names[user_id], worth, games, usernames[user_id])
        for number, (user_id, worth, games) in enumerate(listed, 1)
    ]


async def _ratings(database: Database, scope: Scope) -> tuple[Ratings, dict[int, int]]:
    """Picks up from the last time they were worked out, unless a correction has come since."""
    key = f"{scope.rules} {scope.season_id} {scope.people_only} {scope.since}"
    [(correction,)] = await database.slow_rows(
        "SELECT coalesce(max(corrections.id), 0)"
        " FROM corrections CROSS JOIN games ON games.id = game_id WHERE guild_id = ?",
        scope.guild_id,
    )
    query = "SELECT through, ratings FROM ratings WHERE guild_id = ? AND scope = ? AND correction = ?"
    [(through, kept)] = await database.slow_rows(query, scope.guild_id, key, correction) or [(0, "[{}, {}]")]
    ratings, games = msgspec.json.decode(kept, type=tuple[Ratings, dict[int, int]])
    # Anyone can invent a guest to beat. Someone nameless was a member, and has deleted their data.
    query = (
        f"SELECT finish, user_id, points FROM totals WHERE {_IN_SCOPE} AND finish > ?6 AND (user_id > 0"
        " OR user_id IN (SELECT user_id FROM members WHERE guild_id = ?1 AND name = '')) ORDER BY finish"
    )
    if rows := await database.slow_rows(query, *astuple(scope), through):
        await asyncio.to_thread(_rate, ratings, games, rows)
        if not scope.since:
            async with database.transaction() as sql:
                values = (
                    scope.guild_id,
                    key,
                    correction,
                    rows[-1][0],
                    msgspec.json.encode((ratings, games)).decode(),
                )
                # Not if one of them has deleted their data meanwhile.
                await sql.execute(
                    "REPLACE INTO ratings SELECT ?1, ?2, ?3, ?4, ?5 WHERE NOT EXISTS ("
                    " SELECT 1 FROM json_each(?5, '$[0]') WHERE CAST(key AS INTEGER) NOT IN"
                    " (SELECT user_id FROM members WHERE guild_id = ?1))",
                    values,
                )
    return ratings, games


def _rate(ratings: Ratings, games: dict[int, int], rows: list[Any]) -> None:
    for _, game in groupby(rows, key=lambda row: row[0]):
        points = {user: total for _, user, total in game}
        if len(points) > 1:  # computers are not in the totals, so beating them earns nothing
            teams = [[_MODEL.rating(*ratings.get(user, ()))] for user in points]
            for user, [rating] in zip(
                points, _MODEL.rate(teams, ranks=[-p for p in points.values()]), strict=True
            ):
                ratings[user], games[user] = (rating.mu, rating.sigma), games.get(user, 0) + 1


async def stats(database: Database, scope: Scope, user_id: int) -> Stats:
    values = (*astuple(scope), user_id)
    games = await database.slow_rows(
        "SELECT points, iif(finish IS NULL, NULL, place), hands, won, self_draws, dealt_in"
        f" FROM totals WHERE {_IN_SCOPE} AND user_id = ?6 ORDER BY game_id",
        *values,
    )
    wins = (
        "FROM wins CROSS JOIN results ON results.id = result_id {} WHERE user_id = ?6 AND NOT void"
        f" AND game_id IN (SELECT game_id FROM totals WHERE {_IN_SCOPE} AND user_id = ?6)"
    )
    # A win recorded by its value alone has no tiles, so its notation begins with a word.
    best = await database.slow_rows(
        f"SELECT hand, points {wins.format('')} AND hand GLOB '[0-9(]*' ORDER BY points DESC LIMIT 1", *values
    )
    favourites = await database.slow_rows(
        f"SELECT key, count(*) {wins.format(', json_each(patterns)')} GROUP BY key"
        f" ORDER BY count(*) DESC, key LIMIT 5",
        *values,
    )
    places = [game[1] for game in games if game[1]]
    hands, won, self_draws, dealt_in = (sum(game[column] for game in games) for column in range(2, 6))
    average = sum(places) / len(places) if places else None
    points = list(accumulate(game[0] for game in games))
    return Stats(
        len(games), average, hands, won, self_draws, dealt_in, points, best[0] if best else None, favourites
    )
