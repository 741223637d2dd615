"""The bot's HTTP client against a loopback Discord, as simcord replaces it."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
import pytest

from bot import create_bot
from cogs.commands.score import Score
from cogs.delivery.emojis import provide_emojis
from cogs.delivery.request_queue import Urgency
from tests.support.loopback.process import TOKEN, until
from tests.support.loopback.server import reply


@asynccontextmanager
async def logged_in(folder):
    async with create_bot(folder / "mahjong.db") as bot:
        await bot.login(TOKEN)
        await until(lambda: bot.host.services.emojis)
        yield bot


async def test_a_failed_request_counts_and_one_with_an_interactions_token_does_not(
    server, tmp_path, monkeypatch
):
    async with logged_in(tmp_path) as bot:
        withheld = []
        monkeypatch.setattr(bot.host.services.traffic, "withhold_turn", withheld.append)
        server.fault = lambda *_: reply({})
        await discord.Webhook.partial(1, "token", client=bot).send("An answer")
        assert not withheld
        server.fault = lambda request, _: request.transport.abort()
        with pytest.raises(aiohttp.ClientError):
            await bot.create_dm(discord.Object(5))
        assert withheld == [1]


async def test_a_burst_of_every_sort_of_request_meets_no_global_limit(server, tmp_path):
    async def ask(channel_id):
        with suppress(discord.NotFound):
            await bot.fetch_channel(channel_id)
        answered.append(channel_id)

    async def ask_without_a_turn(channel_id):
        await services.wait_for_room()
        await ask(channel_id)

    async with logged_in(tmp_path) as bot:
        services, answered, server.latency = bot.host.services, [], 0.05
        del server.emojis[-10:]
        for number in range(80):
            services.traffic.submit(lambda: Urgency.PROMPT, lambda number=number: ask(number))
        await asyncio.gather(provide_emojis(services), *map(ask_without_a_turn, range(80, 140)))
        await until(lambda: len(answered) == 140)
        assert server.counts["global 429"] == 0


async def test_commands_are_synced_again_only_once_one_changes(server, tmp_path, monkeypatch):
    for is_changed, syncs in [(False, 1), (False, 1), (True, 2)]:
        monkeypatch.setattr(Score.score, "nsfw", is_changed)
        async with logged_in(tmp_path):
            assert server.counts["sync"] == syncs
