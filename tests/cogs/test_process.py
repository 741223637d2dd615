"""The real process against a loopback Discord: what simcord cannot simulate."""

import asyncio
from random import Random

from tests.support.loopback.process import TOKEN, hosted, until
from tests.support.loopback.server import reply

FAST = {"move_every": 0.05, "latency": 0.01}


def last_news(board):
    """The latest move and whose turn it is, which stay the same when the picture catches up."""
    return board[1]["content"].rpartition(" discarded ")[2]


async def moves_on(crowd, count=5):
    target = crowd.moves + count
    await until(lambda: crowd.moves >= target)


async def test_kill_9_loses_no_move_and_sigterm_stops_cleanly(tmp_path):
    chance = Random(1)
    async with hosted(tmp_path, **FAST) as (discord, bot, crowd):
        for rules in ("hong-kong", "riichi", "sichuan"):
            crowd.open(rules=rules, length="hand", pace="quick")
        for _ in range(3):
            await moves_on(crowd)
            await asyncio.sleep(chance.random() / 2)
            await bot.kill()
            bot.audit(crowd)  # now, as a lost move would be asked for and made again
            await bot.start()
        await moves_on(crowd)
        bot.process.terminate()
        assert await bot.process.wait() == 0
        assert bot.audit(crowd)[0] >= 15
        assert discord.counts["sync"] == 1
        log = bot.log.read_text()
        assert "oauth2/authorize" in log and "Traceback" not in log and TOKEN not in log


async def test_play_goes_on_through_429s_errors_dropped_connections_a_resume_and_an_outage(tmp_path):
    chance = Random(2)

    def fault(request, carry_out):
        if "@original" in request.path or "/channels/" in request.path:
            match chance.randrange(16):
                case 0:
                    return reply({"retry_after": 0.1, "global": False}, 429)
                case 1:
                    return reply({}, 502)
                case 2 if request.transport:
                    request.transport.abort()
                case 3 if "/channels/" in request.path:
                    return reply({"retry_after": 0.1, "global": True}, 429)
        return None

    async with hosted(tmp_path, **FAST) as (discord, bot, crowd):
        for _ in range(4):
            crowd.open()
        await moves_on(crowd)
        discord.fault = fault
        await moves_on(crowd, 30)
        discord.fault = None
        await discord.socket.close(code=4000)
        await until(lambda: discord.counts["resume"])
        await moves_on(crowd)
        discord.is_down = True
        await discord.socket.close(code=4000)
        await asyncio.sleep(1)
        discord.is_down = False
        await until(lambda: discord.is_connected)
        await moves_on(crowd)
        await bot.kill()
        assert bot.audit(crowd)[0] >= 30
        assert "token" not in bot.log.read_text().replace("static token", "")


async def test_an_edit_that_lands_after_its_retry_is_written_over(tmp_path):
    late = []

    def fail_once(request, carry_out):
        if request.method == "PATCH" and f"/channels/{party.channel}/" in request.path and not late:
            late.append(carry_out)
            return reply({}, 502)
        return None

    def board():
        [message] = [
            m for m in discord.messages.values() if not m.reader and "Tiles left" in str(m.components)
        ]
        return message.components

    async with hosted(tmp_path, **FAST) as (discord, _, crowd):
        party, discord.fault = crowd.open(pace="relaxed"), fail_once
        await until(lambda: late)
        await moves_on(crowd, 2)
        crowd.stop()
        await asyncio.sleep(2.5)
        current, writes = board(), discord.counts["PATCH"]
        late[0]()
        assert board() != current
        await until(lambda: discord.counts["PATCH"] > writes and last_news(board()) == last_news(current))


async def test_a_crash_loop_waits_when_few_connections_are_left(tmp_path):
    async with hosted(tmp_path, **FAST) as (discord, bot, _):
        await bot.kill()
        discord.starts_left = 100
        await bot.start()
        await until(lambda: "waiting 873 s" in bot.log.read_text())
        assert discord.counts["identify"] == 1


async def test_it_connects_as_many_shards_as_discord_advises(tmp_path):
    async with hosted(tmp_path, shards=2, **FAST) as (discord, _, crowd):
        await until(lambda: discord.counts["identify"] == 2)
        crowd.open()
        await moves_on(crowd)
