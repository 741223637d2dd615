"""Reviews and quizzes: `python -m tests.benchmarks.coach [PART...]`. The parts are `work` and `taps`."""

import asyncio
import sys
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import monotonic, process_time

from cogs.store import tables
from cogs.store.database import Database
from cogs.store.tables import Snapshot, to_json
from cogs.table.state import Length, Pace, Person, Phase, Setup, TableState
from cogs.table.table import Table
from engine.players import PLAYERS
from engine.players.quiz import find_puzzle
from engine.players.review import review_hand
from engine.records.own import record_hand, replay_hand
from engine.rules import RULE_SETS, rule_set
from tests.benchmarks.load import open_tables, spread
from tests.support.loopback.crowd import command
from tests.support.loopback.process import hosted
from tests.support.loopback.server import DM_OFFSET

QUIZZES, TABLES, SECONDS, FIRST_USER, REVIEWERS = 5, 20, 20, 500, 20


def practice(rules, user_id=1, table_id=0):
    """A full match that `easy` plays for a person, among `normal` computers. Yields after each hand."""
    setup, chance = Setup(rules, {}, Length.MATCH, Pace.RELAXED, computers="normal"), Random(1)
    state = TableState(table_id, None, user_id + DM_OFFSET, "en-US", setup, 0, 0)
    state.queue, table = [Person(user_id, "Ann", "en-US")], Table(state, chance, human_pace=False)
    table.start()
    while state.phase is not Phase.CLOSED:
        table.advance()
        for seat in table.asked:
            table.referee.answer(seat, PLAYERS["easy"](table.rules, table.referee.decision(seat), chance))
        if table.hand_is_finished:
            yield table
            if table.step:
                table.take_step()


async def work():
    print("CPU seconds: a full match's review; a quiz, the median and the longest")
    for name in RULE_SETS:
        rules, reviews, quizzes = rule_set(name), [], []
        played = [(record_hand(table.referee), table.seat_of(1)) for table in practice(name)]
        start = process_time()
        for record, seat in played:
            reviews.append(review_hand(rules, replay_hand(rules, record, 1), seat))
        taken = process_time() - start
        for seed in range(QUIZZES):
            start = process_time()
            assert find_puzzle(rules, Random(seed))
            quizzes.append(process_time() - start)
        print(
            f"{name:20}{len(played):3} hands {taken:5.2f} |{median(quizzes):5.2f}{max(quizzes):5.2f} |"
            f" {sum(len(each.mistakes) for each in reviews)} mistakes"
            f" in {sum(each.decisions for each in reviews)} decisions"
        )


async def store_matches(path):
    """The same match for each reviewer, as a practice table of their own."""
    await (database := Database(path)).open()
    snapshots = [tables.snapshot_of(table) for table in practice("mcr")]
    for user_id in range(FIRST_USER, FIRST_USER + REVIEWERS):
        table_id = await tables.reserve_id(database)
        for snapshot in snapshots:
            state, _ = snapshot.read()
            state.id = table_id
            state.starters = [each and user_id for each in state.starters]
            state.owners[0].id = user_id
            await tables.save(
                database, state, Snapshot(to_json(state), snapshot.record, snapshot.events), snapshot
            )
        await tables.archive(database, table_id)
    await database.close()


async def review_for_a_while(discord):
    """One after another, so that one is always running. Returns how long each took."""
    times, end = [], monotonic() + SECONDS
    for user_id in range(FIRST_USER, FIRST_USER + REVIEWERS):
        asked = await discord.interact(user_id, user_id + DM_OFFSET, command("review"))
        while not (asked.message and "Your review" in str(asked.message.components)):
            await asyncio.sleep(0.02)
        times.append(monotonic() - asked.sent_at)
        if monotonic() > end:
            break
    return times


async def taps():
    with TemporaryDirectory() as folder:
        await store_matches(Path(folder, "mahjong.db"))
        async with hosted(folder, move_every=1) as (discord, bot, crowd):
            await open_tables(crowd, TABLES, 4)
            await asyncio.sleep(10)
            discord.answer_times.clear()
            await asyncio.sleep(SECONDS)
            print(
                f"A tap at one of {TABLES} tables: {spread(discord.answer_times)}; {sum(bot.memory()):.0f} MB"
            )
            discord.answer_times.clear()
            async with asyncio.timeout(10 * SECONDS):
                times = await review_for_a_while(discord)
            print(f"Beside reviews: {spread(discord.answer_times)}; {sum(bot.memory()):.0f} MB")
            print(f"{len(times)} MCR reviews: first {times[0]:.1f} s, median {median(times):.1f} s")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["work", "taps"]:
        asyncio.run({"work": work, "taps": taps}[part]())
