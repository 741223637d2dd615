"""`doctor`, against the loopback Discord."""

import asyncio
import re

import pytest

from bot import create_bot
from cogs import console
from cogs.console import doctor
from tests.support.loopback.process import TOKEN, until
from tests.support.loopback.server import BOT_SCOPE, reply


@pytest.fixture
def examine(server, tmp_path, capsys):
    async def examine(*arguments, token=TOKEN):
        status = await asyncio.to_thread(
            console.main, ["doctor", *arguments], create_bot, token, tmp_path / "untouched.db"
        )
        assert not (tmp_path / "untouched.db").exists()
        return status, "".join(capsys.readouterr())

    return examine


@pytest.fixture
async def set_up(server, tmp_path):
    server.application["integration_types_config"] = {"0": BOT_SCOPE, "1": {}}
    async with create_bot(tmp_path / "mahjong.db") as bot:
        await bot.login(TOKEN)
        await until(lambda: bot.host.services.emojis)
    await asyncio.sleep(1)  # for the global limit, which the emojis have used up


async def test_a_sound_set_up_passes_with_the_times_and_leaves_no_message(server, set_up, examine):
    status, said = await examine("--channel", "20")
    assert status == 0 and {line.split()[0] for line in said.splitlines()} == {"ok"}
    assert re.search(r"sent in \d\.\d\d s, edited in \d\.\d\d s and deleted in \d\.\d\d s", said)
    assert not server.messages and server.counts["sync"] == 1 and not server.counts["identify"]


async def test_each_fault_of_a_new_application_comes_with_its_remedy(server, examine):
    server.application |= {"interactions_endpoint_url": "http://127.0.0.1/", "bot_require_code_grant": True}
    server.guilds, server.private_threads[20] = [], False
    status, said = await examine("--channel", "20")
    remedies = re.findall(r"^FAIL .*\n {6}(.*)", said, re.MULTILINE)
    wanted = ("add bot", "Endpoint URL", "Code Grant", "oauth2/authorize", "Start", "uploads", "mention it")
    assert status == 1 and all(words in remedy for words, remedy in zip(wanted, remedies, strict=True))
    assert "User Install is off" in said and not server.commands and not server.emojis


async def test_it_names_commands_that_a_changed_setting_has_outdated(server, set_up, examine):
    del server.application["integration_types_config"]["1"]
    server.upload_refusal = 400001
    status, said = await examine("--channel", "20")
    assert status == 1 and "out of date: Score this hand, preferences, privacy, rules, score." in said
    assert "shown as text" in said


async def test_a_test_message_that_stays_behind_is_owned_up_to(server, examine):
    server.fault = lambda request, _: reply({"code": 50013}, 403) if request.method == "DELETE" else None
    assert "could not be deleted, and is still there" in (await examine("--channel", "20"))[1]


async def test_a_discord_that_keeps_it_waiting_is_a_failure_and_no_hang(server, examine, monkeypatch):
    monkeypatch.setattr(doctor, "CHECK_SECONDS", 0.2)
    wait = {"retry_after": 3600, "global": False}
    server.fault = lambda request, _: reply(wait, 429) if "emojis" in request.path else None
    assert "The emojis could not be listed (TimeoutError)" in (await examine())[1]


async def test_a_bad_token_or_a_failing_discord_is_advice_and_no_traceback(server, examine):
    assert "character that no token has" in (await examine(token="“abc”"))[1]
    server.fault = lambda *_: reply({}, 401)
    assert "Reset Token" in (await examine())[1]
    server.is_down = True
    status, said = await examine()
    assert status == 2 and "Could not reach Discord (HTTP 503" in said
