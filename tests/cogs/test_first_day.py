"""What a new application meets on Discord, shown on the loopback one."""

import asyncio
import logging
from contextlib import asynccontextmanager
from itertools import count

import pytest

from bot import create_bot
from tests.support.club import INSTANT
from tests.support.every_command import HAND, every_command
from tests.support.loopback.crowd import command, custom_ids
from tests.support.loopback.process import TOKEN, until
from tests.support.loopback.server import BOT_SCOPE, DM_OFFSET, LOADING, reply

ANN, BO, CHANNEL = 10, 11, 20
SERVER_ONLY = {
    "quiz",
    "settings",
    "leaderboard",
    "stats",
    "export",
    "history",
    "season",
    "record",
    "import",
    "guest",
    "tournament",
}
PORTABLE = {"score", "Score this hand", "rules", "preferences", "privacy"}
DEFERRED = 5


@asynccontextmanager
async def running(server, folder):
    async with create_bot(folder / "mahjong.db", options=INSTANT) as bot:
        await bot.login(TOKEN)
        connection = asyncio.create_task(bot.connect())
        await until(lambda: bot.host.services.online and bot.host.services.emojis)
        try:
            yield bot
        finally:
            connection.cancel()
    assert not server.counts["follow-up after a defer"]


def words(message):
    return "\n".join(part.get("content", "") for part in message.components)


async def say(server, name, user=ANN, channel=CHANNEL, /, event=None, **options):
    """Types a command, and returns the interaction and the message that it led to."""
    asked = await server.interact(user, channel, command(name, **options), **event or {})
    await until(lambda: asked.followups or (asked.message and not asked.message.flags & LOADING), 10)
    return asked, [asked.message, *asked.followups][-1]


async def shown(server, phrase, reader=None):
    def found():
        return [m for m in server.messages.values() if m.reader == reader and phrase in words(m)]

    await until(found, 10)
    return found()[-1]


def offered(server, field, value):
    return {each["name"] for each in server.commands if value in each[field]}


async def test_a_new_application_syncs_and_gains_user_install_once_that_is_on(server, tmp_path):
    async with running(server, tmp_path):
        assert server.commands and not offered(server, "integration_types", 1)
        assert offered(server, "contexts", 0) - offered(server, "contexts", 1) == SERVER_ONLY
    server.application["integration_types_config"]["1"] = {}
    async with running(server, tmp_path):
        assert offered(server, "integration_types", 1) == offered(server, "contexts", 2) == PORTABLE


async def test_a_refused_sync_is_explained_and_tried_again_at_the_next_start(server, tmp_path, caplog):
    server.application["integration_types_config"] = {"1": {}}
    async with running(server, tmp_path) as bot:
        assert "In 0.integration_types" in caplog.text and "Tick Guild Install" in caplog.text
        assert "scope=bot" in bot.invite_link
    server.application["integration_types_config"]["0"] = BOT_SCOPE
    async with running(server, tmp_path):
        assert server.commands


@pytest.mark.parametrize("place", ["server", "dm", "server without the bot", "group dm"])
async def test_every_command_works_or_says_where_it_does(server, tmp_path, caplog, place):
    server.application["integration_types_config"]["1"] = {}
    server.guilds *= place != "server without the bot"
    async with running(server, tmp_path) as bot:
        for user, (name, options) in zip(count(100), every_command(bot).items()):
            channel = user + DM_OFFSET * place.endswith("dm")
            group = {"context": 2, "channel": {"id": str(channel), "type": 3, "owner_id": "5"}}
            _, answer = await say(
                server, name, user, channel, group if place == "group dm" else {}, **options
            )
            root, said = name.split()[0], words(answer)
            elsewhere = {
                "server": False,
                "dm": root in SERVER_ONLY,
            }.get(place, root not in PORTABLE)
            where = "oauth2/authorize" if place == "server without the bot" else "works only in a server"
            assert (where in said) == elsewhere, (name, said)
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


async def test_a_private_thread_says_how_to_let_the_bot_in(server, tmp_path):
    server.private_threads[CHANNEL] = False
    async with running(server, tmp_path) as bot:
        assert "mention <@1> here to add me" in words((await say(server, "table open"))[1])
        assert not bot.host.tables
        server.private_threads[CHANNEL] = True
        await say(server, "table open")
        await say(server, "table start")
        await shown(server, "Wall seal")


@pytest.mark.parametrize("code", [400001, 20009])
async def test_where_uploads_are_refused_tiles_come_as_emojis(server, tmp_path, code):
    async with running(server, tmp_path):
        server.upload_refusal = code
        await say(server, "table open", pace="relaxed")
        await say(server, "table start")
        await shown(server, "Tiles left")
        panel = await shown(server, "Tiles left", ANN)
        await until(lambda: any(each.startswith("move:") for each in custom_ids(panel)))
        assert max(line.count("<:mj_") for line in words(panel).splitlines()) >= 13
        before, move = words(panel), next(each for each in custom_ids(panel) if each.startswith("move:"))
        await server.interact(ANN, panel.channel, {"custom_id": move, "component_type": 2}, panel)
        await until(lambda: words(panel) != before)
        assert server.counts[f"error {code}"] == 2  # once for the board, and once for the panel
        assert words((await say(server, "score", hand=HAND))[1]).count("<:mj_") == 14
        assert "not letting me upload" in words((await say(server, "export"))[1])


async def test_someone_who_leaves_and_joins_again_is_welcomed_again(server, tmp_path):
    async with running(server, tmp_path):
        await say(server, "table open")
        for _ in range(2):
            await say(server, "table join", BO)
            welcome = await shown(server, "Your tiles will come here", BO)
            await say(server, "table leave", BO)
            await until(lambda welcome=welcome: welcome.id not in server.messages)
        assert server.counts["error 10008"] == 1
        assert not any("I cannot DM you" in words(message) for message in server.messages.values())


async def test_score_defers_and_a_slip_is_refused_to_its_writer_alone(server, tmp_path):
    async with running(server, tmp_path):
        asked, answer = await say(server, "score", hand=HAND)
        assert (asked.first_answer, answer, answer.reader) == (DEFERRED, asked.message, None)
        assert "faan" in words(answer)
        assert (await say(server, "score", hand="11111m"))[1].reader == ANN


async def test_record_outlasts_slow_look_ups_and_a_late_refusal_stays_private(server, tmp_path):
    server.members |= {1001, 1002, 1003, 1004}
    seats = {"east": "<@1001>", "south": "<@1002>", "west": "<@1003>"}
    async with running(server, tmp_path):
        server.member_delay = 0.8
        (asked, pad), (_, refusal) = await asyncio.gather(
            say(server, "record pad", **seats, north="<@1004>"),
            say(server, "record pad", BO, **seats | {"east": "<@999>"}, north="Li"),
        )
        assert asked.first_answer == DEFERRED and "player1004" in words(pad) and not pad.reader
        assert "not in this server" in words(refusal) and refusal.reader == BO
        assert [message for message in server.messages.values() if not message.reader] == [pad]


async def test_a_refused_field_is_logged_by_its_path_and_never_its_value(server, tmp_path, caplog):
    errors = {"components": {"2": {"label": {"_errors": [{"code": "BAD", "message": '"5m" is too long'}]}}}}

    def refuse_dms(request, _):
        if f"/channels/{ANN + DM_OFFSET}/" in request.path:
            return reply({"code": 50035, "message": "Invalid Form Body", "errors": errors}, 400)
        return None

    async with running(server, tmp_path):
        server.fault = refuse_dms
        await say(server, "table open")
        await until(lambda: "50035" in caplog.text)
    assert "at components.2.label" in caplog.text and "5m" not in caplog.text


async def test_a_table_speaks_its_openers_language_whatever_discord_has_for_the_server(server, tmp_path):
    async with running(server, tmp_path):
        _, lobby = await say(server, "table open", event={"locale": "zh-TW"})
        await say(server, "table join", BO)
        await until(lambda: "player11" in words(lobby))
        assert "麻" in words(lobby) and "mahjong" not in words(lobby)
