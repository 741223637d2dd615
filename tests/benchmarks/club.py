"""How long imports and draws take, and how long a table's move waits during an import."""

import asyncio
import csv
import sys
from datetime import date, timedelta
from io import BytesIO, StringIO
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from zipfile import ZIP_DEFLATED, ZipFile

from cogs.tournament.state import Draw
from tests.benchmarks.commands import timed
from tests.cogs.test_draw import draw, event_of, repeats
from tests.cogs.test_sheets import workbook
from tests.support.club import open_club, text

GAMES, PLAYERS = 10_000, 60


def rows(games, a_row_each):
    chance, seats = Random(1), ("East", "South", "West", "North")
    yield (
        ["Date", "Game", "Player", "Score"]
        if a_row_each == "player"
        else ["Date", *(h for s in seats for h in (s, "Score"))]
    )
    for number in range(games):
        day, scores = (
            date(2015, 1, 1) + timedelta(number // 10),
            [100 * chance.randrange(100, 330) for _ in range(3)],
        )
        four = zip(
            (f"Player {n}" for n in chance.sample(range(PLAYERS), 4)),
            [*scores, 100_000 - sum(scores)],
            strict=True,
        )
        yield from (
            [[day, number, *each] for each in four]
            if a_row_each == "player"
            else [[day, *(c for each in four for c in each)]]
        )


def as_csv(lines):
    csv.writer(file := StringIO()).writerows(lines)
    return file.getvalue().encode()


async def with_moves(club, action):
    """Its milliseconds, and those that each of a table's commits took meanwhile, at one every 20."""
    database, waits = club.env.bot.database, []

    async def move():
        while True:
            due = perf_counter() + 0.02
            await asyncio.sleep(0.02)
            await database.put("REPLACE INTO meta", "move", str(due))
            waits.append((perf_counter() - due) * 1000)

    mover = asyncio.create_task(move())
    took = await timed(club, action)
    mover.cancel()
    return took, waits


async def import_one(folder, name, data):
    async with open_club(Path(folder, f"{name}.db"), settle_timeout=60) as club:
        moderator, answers, cpu = club.moderator(), [], process_time()

        async def upload():
            answers.append(await moderator.slash("import", file=("games", data), rules="riichi"))

        read, waits = await with_moves(club, upload)
        if "Nothing was imported" in text(answers[0]):
            print(f"  {name:30}{len(data) / 1e6:5.1f} MB  refused in {read:.0f}")
            return
        booked, more = await with_moves(club, lambda: moderator.click(answers[0], "Confirm"))
        cpu, waits = process_time() - cpu, waits + more
        assert club.sql("SELECT count(*) FROM games") == [(GAMES,)]
        again = await timed(club, upload)
        linked = await timed(
            club, lambda: moderator.slash("guest link", guest="Player 1", member=club.ed.member)
        )
        undone, _ = await with_moves(club, lambda: moderator.click(answers[0], "Undo this import"))
        print(
            f"  {name:30}{len(data) / 1e6:5.1f} MB  preview {read:.0f}, booking"
            f" {booked:.0f} (CPU {cpu * 1000:.0f}),"
            f" again {again:.0f}, a link {linked:.0f}, undo {undone:.0f};"
            f" a move: median {median(waits):.1f}, worst {max(waits):.0f}"
        )


async def imports():
    print(f"\n{GAMES:,} riichi games among {PLAYERS} players, in ms")
    with (
        ZipFile(bomb := BytesIO(), "w", ZIP_DEFLATED) as archive,
        archive.open("xl/workbook.xml", "w") as part,
    ):
        for _ in range(1000):
            part.write(bytes(10**6))
    with TemporaryDirectory() as folder:
        for each in ("game", "player"):
            await import_one(folder, f"CSV, a row a {each}", as_csv(rows(GAMES, each)))
            await import_one(folder, f"XLSX, a row a {each}", workbook(Games=rows(GAMES, each)))
        await import_one(folder, "CSV, 100,000 games", as_csv(rows(100_000, "game")))
        await import_one(folder, "XLSX, 30,000 games", workbook(Games=rows(30_000, "game")))
        await import_one(folder, "A zip of 1 GB", bomb.getvalue())


def draws():
    print("The slowest of 10 rounds, in ms of CPU, and repeated pairs after them")
    for players in (22, 200, 256):
        for how in Draw:
            event, slowest = event_of(players), 0
            for _ in range(10):
                start = process_time()
                draw(event, how)
                slowest = max(slowest, process_time() - start)
            print(f"  {players:4} players, {how:12}{slowest * 1000:6.0f}{repeats(event):6}")


if __name__ == "__main__":
    sys.setswitchinterval(0.001)  # as the bot runs
    draws()  # first, or one of them would pay for collecting the imports' garbage
    asyncio.run(imports())
