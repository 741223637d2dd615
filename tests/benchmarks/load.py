"""Load and crashes, against the real bot process: `python -m tests.benchmarks.load [PART...]`.

The parts are `quiet`, `busy`, `slow` and `crashes`. `busy:N` takes N tables, and `beside:FOLDER`
compares the CPU with another checkout's.
"""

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

from cogs.hosting.services import Options
from engine.rules import RULE_SETS
from tests.support.loopback.crowd import custom_ids
from tests.support.loopback.process import ROOT, hosted, until


def mixed_tables():
    """Every rule set in turn. Half the tables close after one hand, and new people take their place."""
    for_four = [name for name, rules in RULE_SETS.items() if rules.seat_count == 4]
    for rules, length in zip(cycle(for_four), cycle(["hand", "round"])):
        yield {"rules": rules, "length": length}


async def open_tables(crowd, count, a_second):
    for _, kind in zip(range(count), mixed_tables(), strict=False):
        crowd.open(**kind)
        await asyncio.sleep(1 / a_second)


def withheld():
    """Seconds of CPU that a virtual machine's host has kept from it so far. Linux only."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


def spread(times):
    p99 = quantiles(times, n=100)[98]
    return f"{median(times) * 1000:.0f}, p99 {p99 * 1000:.0f}, at most {max(times) * 1000:.0f} ms"


async def measure(discord, bot, crowd, seconds):
    """Prints one window's figures, and returns its CPU time for a discard."""
    for samples in (discord.answer_times, crowd.prompt_times, crowd.board_lags):
        samples.clear()
    moves, hands, before = crowd.moves, crowd.hands, discord.counts.copy()
    cpu, stolen = bot.cpu_seconds(), withheld()
    await asyncio.sleep(seconds)
    moves, cpu, counts = crowd.moves - moves, bot.cpu_seconds() - cpu, discord.counts
    print(
        f"{crowd.tables:4} tables, {moves / seconds:4.0f} discards/s, {crowd.hands - hands:3} hands ended"
        f" | tap {spread(discord.answer_times)} | prompt {spread(crowd.prompt_times)}"
        f" | board at most {max(crowd.board_lags + crowd.boards_behind()):.1f} s"
        f" | a discard: {cpu / moves * 1000:.1f} ms of CPU, {uploads(counts - before, moves)}"
        f" | {sum(bot.memory()):.0f} MB | {(withheld() - stolen) / seconds:.0%} of a core withheld"
        f" | so far: missed {counts['missed']}, global 429 {counts['global 429']},"
        f" route 429 {counts['route 429']}, refused {crowd.refused}",
        flush=True,
    )
    return cpu / moves


def uploads(counts, moves):
    return f"{counts['pictures'] / moves:.2f} pictures, {counts['bytes'] / moves / 1000:.0f} KB"


async def quiet(folder):
    """Whole hands, from the lobby to the result. The three bots run side by side, as each is nearly idle."""

    async def play(how, **typing):
        (own := Path(folder, how)).mkdir()
        async with hosted(own, **typing) as (discord, _, crowd):
            await until(lambda: len(discord.emojis) == 49)
            discord.counts.clear()
            crowd.plays_again = False
            for rules in ("hong-kong", "riichi", "mcr", "sichuan"):
                crowd.open(rules=rules, length="hand")
            await until(lambda: crowd.hands == 4, 600)
            await asyncio.sleep(2)
            unchanged, cost = discord.counts["unchanged pictures"], uploads(discord.counts, crowd.moves)
            print(f"{how}: {cost} a discard, of {crowd.moves}; {unchanged} unchanged")

    print("\nFour quiet tables")
    await asyncio.gather(
        play("tapping", typists=0),
        play("typing in the DM", typists=1, channel_share=0),
        play("typing in the channel", typists=1, channel_share=1),
    )


async def busy(folder, tables=Options.max_tables, windows=2):
    tables, os.environ["MAHJONG_MAX_TABLES"] = int(tables), str(tables)
    print(f"\n{tables} tables, in windows of a minute and a half; then kill -9")
    async with hosted(folder) as (discord, bot, crowd):
        await open_tables(crowd, tables, a_second=2)
        await asyncio.sleep(15)
        for _ in range(windows):
            await measure(discord, bot, crowd, 90)
        await restart(discord, bot, crowd)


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


async def slow(folder):
    print("\n50 tables, with each upload taking 0.5 to 2 s")
    async with hosted(folder, upload_seconds=(0.5, 2)) as (discord, bot, crowd):
        await open_tables(crowd, 50, a_second=2)
        await measure(discord, bot, crowd, 120)


async def beside(folder, other):
    print(f"\n200 tables: this checkout, and then {other}")
    costs = []
    for name, checkout in (("ours", ROOT), ("theirs", Path(other))):
        (own := Path(folder, name)).mkdir()
        async with hosted(own, checkout=checkout, user_install=True) as (discord, bot, crowd):
            await open_tables(crowd, 200, a_second=2)
            await asyncio.sleep(15)
            costs.append(await measure(discord, bot, crowd, 120))
    print(f"a discard takes {costs[0] / costs[1]:.2f} of the CPU")


async def crashes(folder, kills=50):
    chance = Random(1)
    async with hosted(folder, move_every=0.1, latency=0.02) as (discord, bot, crowd):
        await open_tables(crowd, 8, a_second=10)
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
    for part in sys.argv[1:] or ["quiet", "busy", "slow", "crashes"]:
        name, *details = part.split(":", 1)
        with TemporaryDirectory() as folder:
            asyncio.run(globals()[name](folder, *details))
        gc.collect()
