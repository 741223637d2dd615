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
from tests.support.loopback.process import hosted, until
from tests.support.loopback.server import DM_OFFSET

QUIZZES, TABLES, FIRST_USER, REVIEWERS = 5, 20, 500, 16
IDLE = 6  # of those reviews are made before any table opens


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


async def review(discord, user_id):
    """Returns how long it took."""
    asked = await discord.interact(user_id, user_id + DM_OFFSET, command("review"))
    await until(lambda: asked.message and "Your review" in str(asked.message.components))
    return monotonic() - asked.sent_at


def own_cpu(bot):
    """Seconds, without its workers'. Linux only."""
    threads = Path(f"/proc/{bot.process.pid}/task").glob("*/schedstat")
    return sum(int(each.read_text().split()[0]) for each in threads) / 1e9


async def taps():
    """Each review is followed by as long a time with none, so that both meet the same conditions."""
    with TemporaryDirectory() as folder:
        await store_matches(Path(folder, "mahjong.db"))
        async with hosted(folder, move_every=1) as (discord, bot, crowd):
            memory, first = sum(bot.memory()), await review(discord, FIRST_USER)
            own = own_cpu(bot)
            idle = [await review(discord, FIRST_USER + number) for number in range(1, IDLE)]
            own = (own_cpu(bot) - own) / len(idle)
            print(f"An MCR match's review: the first {first:.1f} s, then {median(idle):.1f} s")
            print(f"CPU in the tables' process: {own * 1000:.0f} ms a review")
            print(f"Memory: {memory:.0f} MB before, and {sum(bot.memory()):.0f} after")
            await open_tables(crowd, TABLES, 4)
            await asyncio.sleep(10)
            times, beside, alone = [], [], []
            for user_id in range(FIRST_USER + IDLE, FIRST_USER + REVIEWERS):
                discord.answer_times.clear()
                times.append(await review(discord, user_id))
                beside += discord.answer_times
                discord.answer_times.clear()
                await asyncio.sleep(times[-1])
                alone += discord.answer_times
            print(f"A tap at one of {TABLES} tables: {spread(alone)}; beside a review: {spread(beside)}")
            print(f"A review beside those tables: {median(times):.1f} s")


if __name__ == "__main__":
    for part in sys.argv[1:] or ["work", "taps"]:
        asyncio.run({"work": work, "taps": taps}[part]())
