"""Load and crashes, against the real bot process: `python -m tests.benchmarks.load [PART...]`."""

import asyncio
import gc
import os
import sys
from itertools import cycle
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import monotonic

from cogs.delivery.memory import COLLECT_EVERY
from engine.rules import RULE_SETS
from tests.support.loopback.crowd import custom_ids
from tests.support.loopback.process import hosted, until


def mixed_tables():
    """Every rule set in turn. Half the tables close after one hand, and new people take their place."""
    for rules, length in zip(cycle(RULE_SETS), cycle(["hand", "round"])):
        yield {"rules": rules, "length": length}


async def open_tables(crowd, kinds, count, a_second):
    for _ in range(count):
        crowd.open(**next(kinds))
        await asyncio.sleep(1 / a_second)


def p99(times):
    return quantiles(times, n=100)[98] * 1000


def withheld():
    """Seconds of CPU that a virtual machine's host has kept from it so far. Linux only."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def spread(times):
    return f"{median(times) * 1000:.0f}, p99 {p99(times):.0f}, at most {max(times) * 1000:.0f} ms"


async def measure(discord, bot, crowd, seconds=COLLECT_EVERY):
    """Each window holds one of the bot's full collections."""
    for samples in (discord.answer_times, crowd.prompt_times, crowd.board_lags):
        samples.clear()
    moves, hands, sent = crowd.moves, crowd.hands, discord.counts["bytes"]
    cpu, stolen = bot.cpu_seconds(), withheld()
    await asyncio.sleep(seconds)
    moves, (own, others), counts = crowd.moves - moves, bot.memory(), discord.counts
    print(
        f"{crowd.tables:4} tables, {moves / seconds:4.0f} moves/s, {crowd.hands - hands:3} hands ended"
        f" | tap {spread(discord.answer_times)} | prompt {spread(crowd.prompt_times)}"
        f" | board at most {max(crowd.board_lags + crowd.boards_behind()):.1f} s"
        f" | {(counts['bytes'] - sent) / moves / 1000:.0f} KB a move"
        f" | {own:.0f} + {others:.0f} MB, CPU {(bot.cpu_seconds() - cpu) / seconds:.0%}"
        f" ({(withheld() - stolen) / seconds:.0%} withheld)"
        f" | so far: missed {counts['missed']}, global 429 {counts['global 429']},"
        f" route 429 {counts['route 429']}, refused {crowd.refused}",
        flush=True,
    )


async def steady(folder, tables=200, windows=60):
    print(f"\n{tables} tables, in windows of two minutes; then kill -9; then more and more tables")
    async with hosted(folder) as (discord, bot, crowd):
        await open_tables(crowd, kinds := mixed_tables(), tables, a_second=1)
        await asyncio.sleep(15)
        taps, prompts, asked_again = [], [], 0
        for _ in range(windows):
            # Parties that were refused ask again, or one bad moment would lighten the rest of the run.
            again = min(crowd.refused - asked_again, 100)
            asked_again += again
            await asyncio.gather(open_tables(crowd, kinds, again, 1), measure(discord, bot, crowd))
            taps += discord.answer_times
            prompts += crowd.prompt_times
        print(
            f"in all: tap {spread(taps)} | prompt {spread(prompts)} | peak {sum(bot.memory('VmHWM')):.0f} MB"
        )
        await restart(discord, bot, crowd)
        await grow(discord, bot, crowd, windows=2)


async def restart(discord, bot, crowd):
    """Nobody moves meanwhile, as a tap on an old panel would fetch its own prompt."""
    crowd.is_still = True
    await asyncio.sleep(1)
    await bot.kill()
    await asyncio.sleep(1)
    owed, see, start = set(crowd.panels), discord.on_write, monotonic()
    count = len(owed)

    def note_prompt(message, arrived):
        see(message, arrived)
        if any(each.startswith("move:") for each in custom_ids(message)):
            owed.discard(message.reader)

    discord.on_write = note_prompt
    await bot.start()
    await until(lambda: not owed, 120)
    print(f"all {count} prompts were back {monotonic() - start:.1f} s after the new process began")
    discord.on_write, crowd.is_still = see, False
    await asyncio.sleep(90)


async def grow(discord, bot, crowd, windows):
    """Another party asks for a table every two seconds, whether or not the last was refused."""
    for _ in range(windows):
        await asyncio.gather(
            open_tables(crowd, mixed_tables(), 60, a_second=0.5), measure(discord, bot, crowd)
        )


async def uplink(folder):
    print("\nMore and more tables, on a 20 Mbit/s uplink")
    async with hosted(folder, uplink=20e6) as (discord, bot, crowd):
        await grow(discord, bot, crowd, windows=4)


async def crashes(folder, kills=200):
    chance = Random(1)
    async with hosted(folder, move_every=0.1, latency=0.02) as (discord, bot, crowd):
        await open_tables(crowd, mixed_tables(), 8, a_second=10)
        for number in range(kills):
            if chance.random() < 0.8:  # the rest die while starting
                await until(lambda: discord.is_connected)
            await asyncio.sleep(chance.uniform(0, 3))
            await bot.kill()
            bot.audit(crowd)  # now, as a lost move would be asked for and made again
            await asyncio.sleep(50 * (number == kills // 2))  # once, for longer than any clock
            await bot.start()
        await until(lambda: discord.is_connected)
        moves = crowd.moves
        await until(lambda: crowd.moves > moves + 30)
        await bot.kill()
        stored, hands = bot.audit(crowd)
        print(f"\n{kills} kills: {stored} moves and {hands} hands; none lost, booked twice or timed out")


if __name__ == "__main__":
    gc.disable()  # a pause in this process would be measured as the bot's
    for part in sys.argv[1:] or ["steady", "uplink", "crashes"]:
        with TemporaryDirectory() as folder:
            asyncio.run(globals()[part](folder))
