"""The bot's HTTP client against a loopback Discord, as simcord replaces it."""

import asyncio
from contextlib import asynccontextmanager, suppress

import aiohttp
import discord
import pytest

from bot import create_bot
from cogs.commands.score import Score
from cogs.delivery import message_sync
from cogs.delivery.emojis import provide_emojis
from cogs.delivery.message_sync import MessageSync
from cogs.delivery.message_writer import MessageWriter
from cogs.delivery.request_queue import Urgency
from cogs.views.screen import screen
from tests.support.loopback.process import TOKEN, until
from tests.support.loopback.server import reply


@asynccontextmanager
async def logged_in(folder):
    async with create_bot(folder / "mahjong.db") as bot:
        await bot.login(TOKEN)
        await until(lambda: bot.host.services.emojis)
        yield bot


async def test_a_failed_request_takes_a_turn_and_one_with_an_interactions_token_does_not(
    server, tmp_path, monkeypatch
):
    async with logged_in(tmp_path) as bot:
        queue, asked = bot.host.services.sender.queue, []
        ask = queue.ask
        monkeypatch.setattr(queue, "ask", lambda urgency: asked.append(urgency) or ask(urgency))
        server.fault = lambda *_: reply({})
        await discord.Webhook.partial(1, "token", client=bot).send("An answer")
        assert not asked
        server.fault = lambda request, _: request.transport.abort()
        with pytest.raises(aiohttp.ClientError):
            await bot.create_dm(discord.Object(5))
        assert asked == [Urgency.COMMAND]


async def test_a_burst_of_every_sort_of_request_meets_no_global_limit_and_goes_by_urgency(
    server, tmp_path, monkeypatch
):
    # The usual margin is 50 ms, and a busy machine can hold a request back for longer.
    monkeypatch.setattr("cogs.delivery.sender.TURN_SECONDS", 2)

    async def command():
        await until(lambda: len(server.messages) > 20)
        with suppress(discord.NotFound):
            await bot.fetch_channel(1)
        written.append("command")

    async with logged_in(tmp_path) as bot:
        services, written, server.latency = bot.host.services, [], 0.05
        del server.emojis[-10:]
        syncs = [
            MessageSync(
                MessageWriter(services.sender, str(n), channel_id=100 + n),
                lambda it: written.append(it.screen.prompt),
            )
            for n in range(120)
        ]
        for sync in syncs:
            sync.show(screen("News"))
        await asyncio.sleep(0.01)
        syncs[-1].show(screen("Your turn", prompt="prompt"))
        await asyncio.gather(provide_emojis(bot, {}), command())
        await until(lambda: len(written) == 121)
        assert server.counts["global 429"] == 0
        assert max(written.index("prompt"), written.index("command")) < 100


async def test_a_dm_that_a_prompt_needs_is_opened_before_other_tables_welcomes(server, tmp_path):
    async with logged_in(tmp_path) as bot:
        server.latency, sender, reached = 0.1, bot.host.services.sender, []
        for user, prompt in ((1, None), (2, None), (3, "prompt")):
            sync = MessageSync(
                MessageWriter(sender, str(user), user), lambda it: reached.append(it.sync.writer.reader)
            )
            sync.show(screen("Hello", prompt=prompt))
        await until(lambda: len(reached) == 3)
        assert reached == [1, 3, 2]


@pytest.mark.parametrize(("is_retried", "edits"), [(False, 0), (True, 1)])
async def test_a_write_is_repeated_only_if_it_was_retried_however_slow_it_was(
    server, tmp_path, monkeypatch, is_retried, edits
):
    monkeypatch.setattr(message_sync, "REWRITE", 0.1)
    async with logged_in(tmp_path) as bot:
        failures, written, server.latency = [reply({}, 502)] * is_retried, [], 0 if is_retried else 1.2
        server.fault = lambda *_: failures.pop() if failures else None
        MessageSync(MessageWriter(bot.host.services.sender, "one", channel_id=5), written.append).show(
            screen("Hi")
        )
        await until(lambda: len(written) > edits)
        await asyncio.sleep(0.5)
        assert server.counts["PATCH"] == edits


async def test_commands_are_synced_again_only_once_one_changes(server, tmp_path, monkeypatch):
    for is_changed, syncs in [(False, 1), (False, 1), (True, 2)]:
        monkeypatch.setattr(Score.score, "nsfw", is_changed)
        async with logged_in(tmp_path):
            assert server.counts["sync"] == syncs
