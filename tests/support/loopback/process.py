"""The real bot, as a process of its own, and checks of what it stored."""

import asyncio
import json
import os
import shutil
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from cogs.table.state import TableState
from engine.play.deal import Deal
from engine.play.referee import Referee
from engine.records.own import HandRecord
from engine.rules import rule_set
from engine.tiles import BY_CODE, SEAT_LETTERS
from tests.support.loopback.crowd import Crowd
from tests.support.loopback.server import Discord

TOKEN = "a-made-up-token"
ROOT = Path(__file__).parents[3]


async def until(condition, seconds=60):
    async with asyncio.timeout(seconds):
        while not condition():
            await asyncio.sleep(0.05)


class BotProcess:
    def __init__(self, discord, folder, checkout):
        self.checkout = checkout
        self.discord, self.database, self.log = discord, Path(folder, "mahjong.db"), Path(folder, "bot.log")
        self.process = None

    async def start(self):
        settings = {"DISCORD_TOKEN": TOKEN, "MAHJONG_DB": str(self.database)}
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "tests.support.loopback.launch", str(self.discord.port)),
                cwd=self.checkout,
                env=os.environ | settings,
                stdout=log,
                stderr=log,
            )

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.wait()
        self.discord.socket = None

    def _family(self):
        """Its own folder in /proc, then its children's. Linux only."""
        own = Path(f"/proc/{self.process.pid}")
        children = " ".join(file.read_text() for file in own.glob("task/*/children")).split()
        return [own, *(Path("/proc", child) for child in children)]

    def memory(self, field="VmRSS"):
        """Its resident megabytes, and those of its children. `VmHWM` gives the most so far."""
        statuses = ((each / "status").read_text() for each in self._family())
        own, *others = (int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6 for status in statuses)
        return own, sum(others)

    def cpu_seconds(self):
        stats = [(each / "stat").read_text().rsplit(")", 1)[1].split() for each in self._family()]
        return sum(int(stat[11]) + int(stat[12]) for stat in stats) / os.sysconf("SC_CLK_TCK")

    def _copied_to(self, folder):
        for file in self.database.parent.glob(f"{self.database.name}*"):
            shutil.copy(file, folder)
        return Path(folder, self.database.name)

    def audit(self, crowd):
        """Replays what was stored beside what people sent. Returns the counts of moves and finished hands."""
        stored, finished = {}, 0
        # A copy, so that the bot finds the file just as it was left.
        with TemporaryDirectory() as folder, closing(sqlite3.connect(self._copied_to(folder))) as sql:
            query = (
                "SELECT id, state, number, record, events IS NOT NULL FROM tables JOIN hands ON table_id = id"
            )
            for table, state, number, record, is_finished in sql.execute(query).fetchall():
                stored |= _decisions(table, number, state, record)
                booked = sql.execute(
                    "SELECT points FROM ledger JOIN results ON id = result_id"
                    " WHERE table_id = ? AND hand_number = ? AND kind = 'hand' ORDER BY seat",
                    (table, number),
                ).fetchall()
                assert [points for (points,) in booked] == (
                    json.loads(record)["payments"] if is_finished else []
                )
                finished += is_finished
        for key, move in stored.items():
            assert move == crowd.sent.get(key), f"{key}: {move} was stored, and {crowd.sent.get(key)} sent"
        lost = crowd.acknowledged - crowd.claims - stored.keys()
        assert not lost, f"acknowledged moves were lost: {lost}"
        return len(stored), finished


@cache
def _decisions(table, number, state, record):
    """Each move that was put to a person, by user and prompt."""
    state, record = msgspec.json.decode(state, type=TableState), msgspec.json.decode(record, type=HandRecord)
    made = {}
    wall = tuple(BY_CODE[code] for code in record.wall.split())
    referee = Referee(
        rule_set(state.setup.rules, state.setup.house), Deal(record.position, wall, record.dice)
    )
    for move in record.moves:
        referee.run_on()
        seat, legal = (
            SEAT_LETTERS.index(move[0]),
            {str(a): a for a in referee.legal(SEAT_LETTERS.index(move[0]))},
        )
        if len(legal) > 1 or referee.hand.hides_forced_moves:
            user = state.starters[record.position.seating[seat]]
            made[user, (str(table), f"{number}.{referee.prompts[seat]}")] = move[2:]
        referee.answer(seat, legal[move[2:]])
    return made


@asynccontextmanager
async def hosted(folder, move_every=3.0, typists=0.25, channel_share=0.5, checkout=ROOT, **network):
    discord = Discord(**network)
    await discord.start()
    bot, crowd = BotProcess(discord, folder, checkout), Crowd(discord, move_every, typists, channel_share)
    await bot.start()
    try:
        await until(lambda: discord.is_connected)
        yield discord, bot, crowd
    finally:
        crowd.stop()
        await bot.kill()
        await discord.stop()
