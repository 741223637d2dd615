"""Leaderboards and a player's figures, as queries over the ledger's totals."""

import asyncio
from dataclasses import astuple, dataclass
from itertools import accumulate, groupby
from typing import Any, NamedTuple, Self

import msgspec
from openskill.models import PlackettLuce

from cogs.store.database import Database
from cogs.store.ledger import DAY, as_json, unix_time

Ratings = dict[int, tuple[float, float]]  # each user's mean and deviation

_MODEL = PlackettLuce()
_IN_SCOPE = (
    "guild_id = ?1 AND rules = ?2 AND (?3 IS NULL OR season_id = ?3) AND people_only = ?4 AND played_at >= ?5"
    " AND seats = ?6"
)


@dataclass(frozen=True)
class Scope:
    guild_id: int
    rules: str
    season_id: int | None = None  # None for all time
    people_only: bool = False
    since: int = 0
    seats: int = 4

    @classmethod
    def of(cls, guild_id: int, rules: str, period: str, people_only: bool, seats: int) -> Self:
        """A period is `today`, `all`, or `#` and a season's id."""
        season_id = int(period[1:]) if period[0] == "#" else None
        return cls(guild_id, rules, season_id, people_only, (unix_time() - DAY) * (period == "today"), seats)


class Standing(NamedTuple):
    place: int
    user_id: int
    name: str
    worth: int  # points, or a rating
    games: float  # or whatever else is shown beside it
    pictured_as: str


class Rate(NamedTuple):
    times: int
    hands: int  # of which it is known


class Stats(NamedTuple):
    games: int
    places: list[int]  # how often they finished in each
    hands: int
    won: int
    self_draws: int
    dealt_in: int
    calls: Rate
    deposits: Rate
    average_win: float | None
    average_deal_in: float | None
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
    """In the order of play. It picks up from the last time, unless the past has changed since."""
    key = f"{scope.rules} {scope.seats} {scope.season_id} {scope.people_only} {scope.since}"
    [(revision,)] = await database.slow_rows(
        "SELECT coalesce(max(revision), 0) FROM revisions WHERE guild_id = ?", scope.guild_id
    )
    query = "SELECT through, latest, ratings FROM ratings WHERE guild_id = ? AND scope = ? AND revision = ?"
    afresh = 0, 0, "[{}, {}]"
    [(through, latest, kept)] = await database.slow_rows(query, scope.guild_id, key, revision) or [afresh]
    # Anyone can invent a guest to beat. Someone nameless was a member, and has deleted their data.
    query = (
        f"SELECT played_at, finish, user_id, points FROM totals WHERE {_IN_SCOPE} AND finish > ?7"
        " AND (user_id > 0 OR user_id IN"
        " (SELECT user_id FROM members WHERE guild_id = ?1 AND name = '' AND NOT removed))"
        " ORDER BY played_at, finish, user_id"
    )
    rows = await database.slow_rows(query, *astuple(scope), through)
    if rows and rows[0][0] < latest:  # a game has been booked with an earlier date
        rows, kept = await database.slow_rows(query, *astuple(scope), 0), afresh[-1]
    ratings, games = msgspec.json.decode(kept, type=tuple[Ratings, dict[int, int]])
    if rows:
        await asyncio.to_thread(_rate, ratings, games, rows)
    if rows and not scope.since:
        through, kept = max(row[1] for row in rows), as_json((ratings, games))
        async with database.transaction() as sql:
            # Not if one of them has deleted their data meanwhile.
            await sql.execute(
                "REPLACE INTO ratings SELECT ?1, ?2, ?3, ?4, ?5, ?6 WHERE NOT EXISTS ("
                " SELECT 1 FROM json_each(?5, '$[0]') WHERE CAST(key AS INTEGER) NOT IN"
                " (SELECT user_id FROM members WHERE guild_id = ?1))",
                (scope.guild_id, key, revision, through, kept, rows[-1][0]),
            )
    return ratings, games


async def seat_counts(database: Database, guild_id: int, rules: str) -> set[int]:
    """How many have sat at this server's ranked games of these rules."""
    games = "FROM games WHERE guild_id = ?1 AND rules = ?2 AND ranked"
    [counts] = await database.slow_rows(
        f"SELECT (SELECT min(seats) {games}), (SELECT max(seats) {games})", guild_id, rules
    )
    return set(filter(None, counts))


def _rate(ratings: Ratings, games: dict[int, int], rows: list[Any]) -> None:
    for _, game in groupby(rows, key=lambda row: row[1]):
        points = {user: total for *_, user, total in game}
        if len(points) > 1:  # computers are not in the totals, so beating them earns nothing
            teams = [[_MODEL.rating(*ratings.get(user, ()))] for user in points]
            rated = _MODEL.rate(teams, ranks=[-total for total in points.values()])
            for user, [rating] in zip(points, rated, strict=True):
                ratings[user], games[user] = (rating.mu, rating.sigma), games.get(user, 0) + 1


async def stats(database: Database, scope: Scope, user_id: int) -> Stats:
    values = (*astuple(scope), user_id)
    games = await database.slow_rows(
        "SELECT points, iif(finish IS NULL, NULL, place), hands, won, self_draws, dealt_in"
        f" FROM totals WHERE {_IN_SCOPE} AND user_id = ?7 ORDER BY played_at, game_id",
        *values,
    )
    wins = "FROM wins CROSS JOIN results ON results.id = result_id"
    theirs = (
        "user_id = ?7 AND NOT void AND (?4 = 0 OR all_people)"
        f" AND game_id IN (SELECT game_id FROM totals WHERE {_IN_SCOPE} AND user_id = ?7)"
    )
    # A win recorded by its value alone has no tiles, so its notation begins with a word.
    best = await database.slow_rows(
        f"SELECT hand, points {wins} WHERE {theirs} AND hand GLOB '[0-9(]*' ORDER BY points DESC LIMIT 1",
        *values,
    )
    favourites = await database.slow_rows(
        f"SELECT key, count(*) {wins}, json_each(patterns) WHERE {theirs} GROUP BY key"
        f" ORDER BY count(*) DESC, key LIMIT 5",
        *values,
    )
    places = [game[1] for game in games if game[1]]
    hands, won, self_draws, dealt_in = (sum(game[column] for game in games) for column in range(2, 6))
    # A hand that was both won and dealt in says nothing of what either was worth.
    [(calls, seen, deposits, told, win, deal_in)] = await database.slow_rows(
        "SELECT total(called), count(called), total(deposited), count(deposited),"
        " avg(points) FILTER (WHERE outcome IN ('won', 'self-draw', 'won self-draw', 'self-draw won')),"
        " avg(points) FILTER (WHERE outcome = 'dealt-in')"
        f" FROM ledger CROSS JOIN results ON results.id = result_id WHERE {theirs} AND kind = 'hand'",
        *values,
    )
    points = list(accumulate(game[0] for game in games))
    return Stats(
        len(games),
        [places.count(place + 1) for place in range(scope.seats)],
        hands,
        won,
        self_draws,
        dealt_in,
        Rate(int(calls), seen),
        Rate(int(deposits), told),
        win,
        deal_in,
        points,
        best[0] if best else None,
        favourites,
    )
