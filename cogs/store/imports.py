"""Booking a file's games, and taking them away again.

Both go a few games at a time, so that no table waits for the file. An import is marked whole only once it is,
and a start takes away any other.
"""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from typing import Any, NamedTuple
from zlib import crc32

import aiosqlite

from cogs.sheets.cells import fold
from cogs.sheets.dates import Order
from cogs.sheets.entries import Game, Player
from cogs.store import people
from cogs.store.database import Database
from cogs.store.ledger import DAY, as_json, revise, season_of, seasons_of, unix_time, unused_guest_id
from cogs.store.people import Known, Roster
from cogs.store.scorepads import Sitter
from engine.text import Refusal, Text

RESULTS_AT_ONCE = 100
GAMES_UNDONE_AT_ONCE = 50

_GAMES = (
    "games (id, import_id, guild_id, channel_id, parent_id,"
    " season_id, played_at, finish, rules, placing_rules, seats, ranked)"
)
_RESULTS = "results (id, guild_id, rules, kind, hand_number, booked_at, game_id, all_people)"
_LEDGER = "ledger (result_id, seat, player, user_id, points, outcome, written_as)"

Shares = list[tuple[object, int]]  # who, and their points; None for anyone who has no name


@dataclass
class Plan:
    """What booking some games would do."""

    who: dict[Player, Known | None]  # None for a new guest
    fresh: list[Game]  # the rest are booked already
    altered: list[Game]  # fresh ones that may be booked already, with other scores
    shared: set[int]  # the ids of those that are booked
    totals: dict[Player, tuple[int, int]]  # their games and points, in the fresh ones
    digest: str


class _Booked(NamedTuple):
    game_id: int
    day: int
    is_imported: bool
    shares: Shares
    written_as: dict[object, int | None]


class Source(NamedTuple):
    """Where a file was brought in. Its games are shown to those who can see that."""

    guild_id: int
    channel_id: int | None
    parent_id: int | None


def players_in(games: Iterable[Game]) -> list[Player]:
    """Those with a name, the keenest first."""
    counts = Counter(seat.player for game in games for part in game.parts for seat in part.seats)
    return [player for player, _ in counts.most_common() if player and player.name]


async def plan(
    database: Database, guild_id: int, games: Sequence[Game], members: Mapping[Player, Known]
) -> Plan:
    """`members` are those whom the file's names stand for. Any other name is a guest's."""
    roster = await people.look_up(database, guild_id)
    # A game that was voided or amended is known by its first scores too, or importing would undo that.
    rows = await database.slow_rows(
        "SELECT games.id, iif(void, results.id, 0) AS version, played_at,"
        " import_id IS NOT NULL, user_id, sum(points), max(written_as)"
        " FROM games CROSS JOIN results ON game_id = games.id CROSS JOIN ledger ON result_id = results.id"
        " WHERE games.guild_id = ? AND played_at BETWEEN ? AND ? AND"
        " games.rules IN (SELECT value FROM json_each(?)) AND (NOT void OR kind = 'game')"
        " GROUP BY played_at, games.id, version, player, user_id",
        guild_id,
        games[0].played_at - 2 * DAY,
        games[-1].played_at + 2 * DAY,
        as_json({game.rules.id for game in games}),
    )
    digests = await database.slow_rows("SELECT digest FROM imports WHERE guild_id = ? AND whole", guild_id)
    return await asyncio.to_thread(_plan, games, members, roster, rows, {digest for (digest,) in digests})


def _plan(
    games: Sequence[Game], members: Mapping[Player, Known], roster: Roster, rows: list[Any], digests: set[str]
) -> Plan:
    who = {player: members.get(player) or roster.guest(player.name) for player in players_in(games)}
    ids = {player: roster.holder(known.id).id if known else player.name for player, known in who.items()}
    digest, totals = sha256(games[0].rules.id.encode()), dict[Player, tuple[int, int]]()
    for game in games:
        digest.update(repr((game.played_at, _sums(game))).encode())
        for part in game.parts:
            seated = [(seat.player.name, ids[seat.player]) for seat in part.seats if seat.player in ids]
            holders = [holder for _, holder in seated]
            if names := [name for name, holder in seated if holders.count(holder) > 1]:
                raise Refusal(Text("{where}: {names} are one person here", where=game.where, names=names))
    shares: list[Shares] = [[(who and ids.get(who), points) for who, points in _sums(game)] for game in games]
    fresh, altered, shared = (
        ([], [], set()) if digest.hexdigest() in digests else _unbooked(games, shares, _booked(rows, roster))
    )
    for game in fresh:
        for player, points in _sums(game):
            if player in who:
                count, so_far = totals.get(player, (0, 0))
                totals[player] = count + 1, so_far + points
    return Plan(who, fresh, altered, shared, totals, digest.hexdigest())


def _sums(game: Game) -> list[tuple[Player | None, int]]:
    sums: dict[tuple[int, Player | None], int] = defaultdict(int)
    for part in game.parts:
        for number, seat in enumerate(part.seats):
            sums[number, seat.player] += seat.points
    return [(player, points) for (_, player), points in sums.items()]


def _booked(rows: list[Any], roster: Roster) -> Iterator[_Booked]:
    named = {known.id for known in roster.everyone.values() if known.name}
    for (game_id, _, played_at, is_imported), group in groupby(rows, lambda row: row[:4]):
        seats = [row[4:] for row in group]
        shares: Shares = [(user_id if user_id in named else None, points) for user_id, points, _ in seats]
        written_as = {user_id: mark for user_id, _, mark in seats}
        yield _Booked(game_id, played_at // DAY, is_imported, shares, written_as)


def _unbooked(
    games: Sequence[Game], shares: list[Shares], booked: Iterable[_Booked]
) -> tuple[list[Game], list[Game], set[int]]:
    """A game is booked already if one on its day gives the same people the same scores.

    A booked game stands for only one.
    """

    def scores(each: Shares) -> tuple[int, ...]:
        return tuple(sorted(points for _, points in each))

    exact, alike, taken = defaultdict(list), defaultdict(list), set[int]()
    for old in (every := list(booked)):
        exact[old.day, frozenset(old.shares)].append(old)
        # A club's day and the day in UTC on which a game was recorded here may differ.
        for day in [old.day] if old.is_imported else [old.day, old.day - 1, old.day + 1]:
            alike[day, scores(old.shares)].append(old)

    def untaken(candidates: list[_Booked]) -> Iterator[_Booked]:
        while candidates and candidates[-1].game_id in taken:
            candidates.pop()
        return (old for old in candidates[:-50:-1] if old.game_id not in taken)

    def take(candidates: list[_Booked], game: Game, new: Shares) -> bool:
        found = next((old for old in untaken(candidates) if not _missing(old, game, new)), None)
        taken.update([found.game_id] if found else [])
        return bool(found)

    left = [(game, game.played_at // DAY, new) for game, new in zip(games, shares, strict=True)]
    left = [(game, day, new) for game, day, new in left if not take(exact[day, frozenset(new)], game, new)]
    left = [(game, day, new) for game, day, new in left if not take(alike[day, scores(new)], game, new)]
    for game, day, new in left:
        for old in untaken(alike[day, scores(new)]):
            _refuse_if_in_doubt(old, game, new)
    spare = {(old.day, frozenset(dict(old.shares))) for old in every if old.game_id not in taken}
    altered = [game for game, day, new in left if (day, frozenset(dict(new))) in spare]
    return [game for game, *_ in left], altered, taken


def _mark(player: Player | None) -> int | None:
    return crc32(fold(player.name).encode()) if player and player.name else None


def _missing(old: _Booked, game: Game, new: Shares) -> Shares:
    """Its seats that the file's game lacks. People change their names, and a nameless one may be anyone."""
    if not (missing := [(who, points) for who, points in old.shares if who and (who, points) not in new]):
        return []
    written = {(_mark(player), points) for player, points in _sums(game) if player and player.name}
    return [(who, points) for who, points in missing if (old.written_as[who], points) not in written]


def _refuse_if_in_doubt(old: _Booked, game: Game, new: Shares) -> None:
    """No file has named those in a game that was recorded here, so a new name may be one of theirs."""
    missing, strangers = (
        _missing(old, game, new),
        {points: who for who, points in new if isinstance(who, str)},
    )
    is_alike = 0 < 2 * len(missing) <= len(old.shares) and all(points in strangers for _, points in missing)
    if is_alike and not old.is_imported:
        raise Refusal(
            Text(
                "{where} looks like game {number} in `/history`, but for the name {name}. If they are one "
                "game, use the name that it has there; if not, take it out and use `/record scores`",
                where=game.where,
                number=old.game_id,
                name=strangers[missing[0][1]],
            )
        )


async def book(database: Database, source: Source, moderator: Sitter, planned: Plan, order: Order) -> int:
    """Returns the import's id."""
    guild_id = source.guild_id
    async with database.transaction() as sql:
        [(import_id,)] = await sql.execute_fetchall(
            "INSERT INTO imports VALUES (NULL, ?, ?, ?, ?, 0) RETURNING id",
            (guild_id, moderator.id, planned.digest, unix_time()),
        )
        users = await _enrol(sql, guild_id, moderator, planned)
    try:
        for games in _batches(planned.fresh):
            async with database.transaction() as sql:
                await _book_some(sql, source, import_id, games, users, order)
        async with database.transaction(guild_id) as sql:
            await sql.execute(
                "INSERT INTO shared_games SELECT games.id, ? FROM json_each(?) CROSS JOIN games"
                " ON games.id = value WHERE import_id IS NOT NULL",
                (import_id, as_json(planned.shared)),
            )
            await sql.execute("UPDATE imports SET whole = 1 WHERE id = ?", (import_id,))
    except Exception:
        await _take_away(database, guild_id, import_id)
        raise
    return int(import_id)


class _Users(NamedTuple):
    ids: dict[Player, int]
    links: dict[Player, list[int]]  # the linked guests whom each name leads through
    nameless: list[int]  # by seat


async def _enrol(sql: aiosqlite.Connection, guild_id: int, moderator: Sitter, planned: Plan) -> _Users:
    who = {player: planned.who[player] for player in planned.totals}
    sitters = [known.sitter if known else Sitter(None, player.name) for player, known in who.items()]
    ids = dict(zip(who, await people.enrol(sql, guild_id, [*sitters, moderator]), strict=False))
    roster = await people.roster(sql, guild_id)
    links = {
        player: [each.id for each in roster.chain(known.id)][:-1] for player, known in who.items() if known
    }
    parts = (part for game in planned.fresh for part in game.parts)
    seats = {n for part in parts for n, seat in enumerate(part.seats) if seat.player == Player("")}
    unused = await unused_guest_id(sql)
    nameless = [unused - seat for seat in range(max(seats, default=-1) + 1)]
    await sql.executemany(
        "INSERT INTO members (guild_id, user_id, name, removed) VALUES (?, ?, '', 1)",
        [(guild_id, each) for each in nameless],
    )
    return _Users(ids, links, nameless)


def _batches(games: Sequence[Game]) -> Iterator[Sequence[Game]]:
    start = size = 0
    for end, game in enumerate(games, 1):
        size += len(game.parts)
        if size >= RESULTS_AT_ONCE or end == len(games):
            yield games[start:end]
            start, size = end, 0


async def _book_some(
    sql: aiosqlite.Connection,
    source: Source,
    import_id: int,
    games: Sequence[Game],
    users: _Users,
    order: Order,
) -> None:
    guild_id = source.guild_id
    [(before, finish, result_id)] = await sql.execute_fetchall(
        "SELECT coalesce((SELECT max(id) FROM games), 0), coalesce((SELECT max(finish) FROM games), 0),"
        " coalesce((SELECT max(id) FROM results), 0)"
    )
    seasons, game_rows, results, ledger, links = await seasons_of(sql, guild_id), [], [], [], []
    for number, game in enumerate(games, 1):
        game_id, rules, season = before + number, game.rules, season_of(seasons, game.played_at)
        when = season and season.id, game.played_at, finish + number
        how = rules.id, as_json(rules.house), rules.seat_count, game.ranked
        game_rows.append((game_id, import_id, *source, *when, *how))
        for part in game.parts:
            result_id += 1
            at = (part.date and part.date.moment(order)) or game.played_at
            all_people = all(seat.player for seat in part.seats)
            results.append((result_id, guild_id, rules.id, part.kind, part.number, at, game_id, all_people))
            for n, (player, points, outcome) in enumerate(part.seats):
                user_id = player and (users.ids.get(player) or users.nameless[n])
                ledger.append((result_id, n, n, user_id, points, outcome, _mark(player)))
        guests = {each for player, _ in _sums(game) if player for each in users.links.get(player, ())}
        links += [(guest_id, game_id) for guest_id in guests]
    await _insert(sql, _GAMES, game_rows)
    await _insert(sql, _RESULTS, results)
    await _insert(sql, _LEDGER, ledger)
    await _insert(sql, "linked_games", links)
    await sql.execute(
        "INSERT INTO totals SELECT * FROM fresh_totals WHERE game_id BETWEEN ? AND ?",
        (before + 1, before + len(games)),
    )


async def _insert(sql: aiosqlite.Connection, into: str, rows: Sequence[tuple[object, ...]]) -> None:
    """As JSON, so that the database's thread takes Python's lock once, and not at every row."""
    if rows:
        columns = ", ".join(f"json_extract(value, '$[{n}]')" for n in range(len(rows[0])))
        await sql.execute(f"INSERT INTO {into} SELECT {columns} FROM json_each(?)", (as_json(rows),))


async def undo(database: Database, guild_id: int, import_id: int) -> int:
    """Returns how many games it took away."""
    async with database.transaction() as sql:
        query = "UPDATE imports SET whole = 0 WHERE id = ? AND guild_id = ? RETURNING id"
        if not await sql.execute_fetchall(query, (import_id, guild_id)):
            raise Refusal(Text("that import has already been undone"))
        await sql.execute(
            "UPDATE games SET import_id = heir FROM (SELECT game_id, min(import_id) AS heir FROM shared_games"
            " JOIN imports ON id = import_id WHERE whole AND guild_id = ? GROUP BY game_id)"
            " WHERE id = game_id AND import_id = ?",
            (guild_id, import_id),
        )
    return await _take_away(database, guild_id, import_id)


async def sweep(database: Database) -> None:
    for guild_id, import_id in await database.rows("SELECT guild_id, id FROM imports WHERE NOT whole"):
        await _take_away(database, guild_id, import_id)


async def _take_away(database: Database, guild_id: int, import_id: int) -> int:
    count, some = 0, f"SELECT id FROM games WHERE import_id = ? ORDER BY id LIMIT {GAMES_UNDONE_AT_ONCE}"
    while True:
        async with database.transaction() as sql:
            results = f"SELECT id FROM results WHERE game_id IN ({some})"
            for table in ("wins", "ledger"):
                await sql.execute(f"DELETE FROM {table} WHERE result_id IN ({results})", (import_id,))
            for table in ("corrections", "totals", "results"):
                await sql.execute(f"DELETE FROM {table} WHERE game_id IN ({some})", (import_id,))
            gone = (await sql.execute(f"DELETE FROM games WHERE id IN ({some})", (import_id,))).rowcount
            await revise(sql, guild_id)
        if not gone:
            break
        count += gone
    async with database.transaction(guild_id) as sql:
        await sql.execute("DELETE FROM imports WHERE id = ?", (import_id,))
        await sql.execute("DELETE FROM ratings WHERE guild_id = ?", (guild_id,))
        await sql.execute(
            "DELETE FROM members WHERE guild_id = ?1 AND user_id < 0 AND name != ''"
            " AND NOT EXISTS (SELECT 1 FROM ledger WHERE ledger.user_id = members.user_id)"
            " AND linked_to IS NULL AND user_id NOT IN (SELECT coalesce(linked_to,"
            " 0) FROM members WHERE guild_id = ?1)"
            " AND user_id NOT IN (SELECT json_extract(value, '$.user_id')"
            " FROM tournaments, json_each(state, '$.entrants') WHERE guild_id = ?1)",
            (guild_id,),
        )
    return count
