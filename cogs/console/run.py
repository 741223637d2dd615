"""Runs the bot against Discord."""

import asyncio
import gc
import logging
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Protocol

import aiohttp
import discord
from filelock import FileLock, Timeout

from cogs.client import MahjongBot
from cogs.delivery import draw_worker
from cogs.delivery.errors import describe, without_details
from cogs.delivery.worker import coach_worker
from cogs.hosting.services import Options
from engine.text import Refusal, Text

log = logging.getLogger(__name__)

PLENTY_OF_STARTS = 500  # of the 1,000 a day
TOKEN_STEPS = Text(
    "1. Open https://discord.com/developers/applications and choose or create an application.\n"
    "2. On its Bot page, press Reset Token and copy the token.\n"
    "3. Put this line in a file named .env in this folder: DISCORD_TOKEN=the-token\n"
    "4. Run this command again.\n"
    "To play with no token, run: make demo (or: mahjong-bot demo)"
)
TRY_LATER = "Check this machine's connection and https://discordstatus.com, and try again."


class CreateBot(Protocol):
    def __call__(self, database: Path, *, options: Options | None = None) -> MahjongBot: ...


def located(setting: Path) -> Path:
    try:
        return setting.expanduser()
    except RuntimeError:
        raise Refusal(
            Text(
                "MAHJONG_DB is {path}, but there is no such home folder; write the path in full",
                path=str(setting),
            )
        ) from None


@contextmanager
def talking_to_discord(token: str) -> Iterator[None]:
    """Turns a missing or wrong token, and a Discord that is out of reach, into advice."""
    if not token:
        raise Refusal(Text("DISCORD_TOKEN is not set.\n{steps}", steps=TOKEN_STEPS))
    if not (token.isascii() and token.isprintable()):
        raise Refusal(Text("DISCORD_TOKEN has a character that no token has.\n{steps}", steps=TOKEN_STEPS))
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        yield
    except discord.LoginFailure:
        raise Refusal(Text("Discord did not accept DISCORD_TOKEN.\n{steps}", steps=TOKEN_STEPS)) from None
    except (aiohttp.ClientError, discord.HTTPException, TimeoutError) as error:
        why = str(error) if isinstance(error, aiohttp.ClientConnectionError) else describe(error)
        raise Refusal(Text("Could not reach Discord ({why}).\n{advice}", why=why, advice=TRY_LATER)) from None


def run(create_bot: CreateBot, token: str, database: Path, max_tables: str = "") -> int:
    if max_tables and not (max_tables.isdecimal() and len(max_tables) < 7 and int(max_tables)):
        raise Refusal(
            Text('MAHJONG_MAX_TABLES is "{text}", and must be a whole number from 1 up', text=max_tables)
        )
    options = Options(int(max_tables)) if max_tables else Options()
    with talking_to_discord(token):
        _host(create_bot, token, database, options)
    return 0


def _host(create_bot: CreateBot, token: str, database: Path, options: Options) -> None:
    handler = logging.StreamHandler()
    handler.addFilter(without_details)
    discord.utils.setup_logging(handler=handler)
    draw_worker.use_second_core()
    coach_worker.use_process()
    gc.set_threshold(50_000)  # or a busy bot would stop for a full collection every ten seconds
    sys.setswitchinterval(0.001)  # the database's thread waits this long for its turn, at each statement
    try:
        with FileLock(f"{database}.lock", timeout=0):
            asyncio.run(_serve(create_bot(database, options=options), token))
    except Timeout:
        raise Refusal(
            Text("Another copy of the bot is using {path}; stop it first.", path=str(database))
        ) from None
    except sqlite3.DatabaseError as error:
        raise Refusal(Text("Could not open {path}: {why}", path=str(database), why=str(error))) from None


async def _serve(bot: MahjongBot, token: str) -> None:
    loop, serving = asyncio.get_running_loop(), asyncio.current_task()
    assert serving
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(serving.cancel, "stop"))
    try:
        async with bot:
            await bot.login(token)
            print(f"Logged in as {bot.user}. Add the bot to a server with this link:\n{bot.invite_link}")
            bot.shard_count, _, starts = await bot.http.get_bot_gateway()
            if wait := _wait_before_connecting(
                bot.shard_count, starts["remaining"], starts["reset_after"] / 1000
            ):
                log.warning(
                    "Only %s connections are left for today, so waiting %.0f s", starts["remaining"], wait
                )
                await asyncio.sleep(wait)
            await bot.connect()
    except asyncio.CancelledError as reason:
        if reason.args != ("stop",):
            raise


def _wait_before_connecting(shards: int, remaining: int, resets_in: float) -> float:
    """Discord resets the token of a bot that connects too often, so a crash loop spreads out what is left."""
    if remaining >= PLENTY_OF_STARTS:
        return 0
    return resets_in / max(remaining // shards - 1, 1)
