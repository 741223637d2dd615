"""How long the heavy commands take through the real bot on simulated Discord, pictures included."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from tests.support.club import open_club

MEMBERS, HANDS_A_GAME, RUNS = 1000, 5, 9
WIN = "12378m55z (777z) (666z) +9m from=E seat=S round=E"
SLOW_HANDS = {
    "three golds, one suit": ("fuzhou", "11122233344455m999p gold=9p self-draw"),
    "three golds, not complete": ("fuzhou", "1247m2358p13679s999p5s gold=9p"),
    "nine gates, nothing said": ("mcr", "11123455678999m"),
    "1,000 characters": ("riichi", "11122233344455m" + " ," * 492),
}


def fill(club, hands):
    """Writes the ledger directly, with Ann as one of the members."""
    chance, guild = Random(1), club.guild.id
    users = [club.ann.id, *range(1, MEMBERS)]
    with closing(sqlite3.connect(club.path)) as sql, sql:
        sql.executemany(
            "INSERT INTO members (guild_id, user_id, name) VALUES (?, ?, ?)",
            [(guild, user, f"Member {user}") for user in users],
        )
        for game in range(1, hands // HANDS_A_GAME + 1):
            four = chance.sample(users, 4)
            sql.execute(
                "INSERT INTO games (id, guild_id, rules, ranked, played_at, finish)"
                " VALUES (?1, ?2, 'hong-kong', 1, ?1, ?1)",
                (game, guild),
            )
            for number in range(HANDS_A_GAME):
                values = (guild, number, game)
                result = sql.execute(
                    "INSERT INTO results VALUES (NULL, ?, 'hong-kong', 'hand', NULL, ?, 0, ?, 0, 1)", values
                ).lastrowid
                points = chance.choice([32, 64, 96, 384])
                shares = chance.sample([(points, "won"), (-points, "dealt-in"), (0, None), (0, None)], 4)
                rows = [
                    (result, seat, four[seat], shares[seat][0], seat, shares[seat][1]) for seat in range(4)
                ]
                sql.executemany("INSERT INTO ledger VALUES (?, ?, ?, ?, ?, ?, 0, 0, NULL)", rows)
                winner = four[shares.index((points, "won"))]
                sql.execute(
                    "INSERT INTO wins VALUES (?, ?, ?, ?, ?)", (result, winner, points, WIN, '{"混一色":3}')
                )
        sql.execute("INSERT INTO totals SELECT * FROM fresh_totals")


class Stopwatch(list):
    """Stands in for simcord's transcript, to note when the bot last made a request."""

    def append(self, entry):
        self.latest = perf_counter()


async def timed(club, action):
    """Milliseconds until the bot's last request, which leaves out the simulator's own waiting."""
    club.env.backend.transcript = watch = Stopwatch()
    start = perf_counter()
    await action()
    return (watch.latest - start) * 1000


async def ledger_commands(folder, hands):
    async with open_club(Path(folder, f"{hands}.db"), settle_timeout=300) as club:
        fill(club, hands)
        print(f"\n{hands:,} hands and {MEMBERS:,} members: first answer, then the median of {RUNS}, in ms")
        commands = {"/leaderboard": {}, "/leaderboard by:rating": {"by": "rating"}, "/stats": {}}
        for name, options in commands.items():
            runs = [
                await timed(club, lambda n=name, o=options: club.ann.slash(n[1:].split()[0], **o))
                for _ in range(RUNS + 1)
            ]
            print(f"  {name:24}{runs[0]:8.0f}{median(runs[1:]):8.0f}")

        await club.start(pace="relaxed")
        database, waits = club.env.bot.database, []
        query = asyncio.create_task(
            database.slow_rows("SELECT user_id, sum(points) FROM ledger GROUP BY user_id")
        )
        while not query.done():
            start = perf_counter()
            async with database.transaction() as sql:
                await sql.execute("UPDATE tables SET archived = 0")
            waits.append((perf_counter() - start) * 1000)
        print(f"  a table's commit during a long query: median {median(waits):.1f}, worst {max(waits):.1f}")


async def score_commands(folder):
    async with open_club(Path(folder, "score.db")) as club:
        print("\n/score, then its Compare button, in ms")
        for name, (rules, hand) in SLOW_HANDS.items():
            answer = await timed(club, lambda r=rules, h=hand: club.ann.slash("score", hand=h, rules=r))
            compared = await timed(club, lambda: club.ann.click(club.find("Compare"), "Compare"))
            print(f"  {name:28}{answer:8.0f}{compared:8.0f}")


async def main():
    with TemporaryDirectory() as folder:
        await score_commands(folder)
        for hands in (100_000, 1_000_000):
            await ledger_commands(folder, hands)


if __name__ == "__main__":
    asyncio.run(main())
