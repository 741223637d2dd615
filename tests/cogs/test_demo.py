"""The demo, used as its page uses it: over HTTP, on loopback."""

import asyncio
import os
import re
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

import aiohttp
import pytest
from yarl import URL

from bot import create_bot
from cogs.demo import club
from cogs.demo.markdown import to_html
from cogs.demo.server import MOST_REQUEST_BYTES, serve
from cogs.locales import COMMAND_NAME, translator
from cogs.table import timing
from engine.rules import DEFAULT, RULE_SETS

ROOT = Path(__file__).parents[2]
HAND = "123m456p789s11122z"
PATIENCE = 60  # seconds, only so that a failure is not a hang


def parts(message, kind):
    inner = [each for part in message["parts"] for each in part.get("parts", [part])]
    return [part for part in inner if part["kind"] == kind]


def text(message):
    written = [re.sub(r"<.*?>", "", part["html"]) for part in parts(message, "text")]
    return "\n".join([*written, *(picture["alt"] for picture in parts(message, "picture"))])


def discards(message):
    return [button["id"] for button in parts(message, "button") if ":discard " in button["id"]]


class Page:
    def __init__(self, session, bot):
        self.session, self.bot = session, bot

    async def get(self, path):
        async with self.session.get(path, raise_for_status=True) as response:
            return await response.json()

    async def post(self, path, **body):
        async with self.session.post(path, json=body, raise_for_status=True) as response:
            return await response.json()

    async def status(self, path, method="GET", **options):
        async with self.session.request(method, path, **options) as response:
            return response.status

    async def until(self, chat, is_wanted):
        """The chat's newest message that is wanted, once there is one."""
        seen = ""
        async with asyncio.timeout(PATIENCE):
            while True:
                latest = await self.get(f"chats?seen={seen}")
                if found := [m for m in latest["chats"][chat] if not m["thinking"] and is_wanted(m)]:
                    return found[-1]
                seen = latest["version"]

    async def send(self, typed, chat="server"):
        """The bot's answer."""
        before = {message["id"] for message in (await self.get("chats"))["chats"][chat]}
        assert await self.post("send", chat=chat, text=typed) == {"form": None}
        return await self.until(chat, lambda new: new["id"] not in before and (new["command"] or new["own"]))

    async def refusal(self, typed, chat="server"):
        return (await self.post("send", chat=chat, text=typed))["refusal"]

    async def complete(self, typed, chat="server"):
        return [each["text"] for each in (await self.post("complete", chat=chat, text=typed))["suggestions"]]

    async def changed(self, message):
        return await self.until("server", lambda new: new["id"] == message["id"] and new != message)

    async def tap(self, message, label):
        [button] = [button for button in parts(message, "button") if button["label"] == label]
        return await self.post("tap", message=message["id"], control=button["id"])

    async def pick_first(self, message):
        menu = parts(message, "menu")[0]
        values = [menu["entries"][0]["value"]]
        return await self.post("tap", message=message["id"], control=menu["id"], values=values)


@asynccontextmanager
async def visit(url, bot=None, language="en-GB,en;q=0.9,ja;q=0.8"):
    async with aiohttp.ClientSession(url, headers={"Accept-Language": language}) as session:
        page = Page(session, bot)
        page.url, page.introduction = URL(url), await page.get("introduction")
        yield page


@pytest.fixture
def demo(tmp_path, monkeypatch):
    @asynccontextmanager
    async def start(rules=DEFAULT, games=0, **browser):
        monkeypatch.setattr(club, "GAMES", games)
        bot = create_bot(tmp_path / "demo.db", chance=Random(1))
        async with serve(bot, rules) as url, visit(url, bot, **browser) as page:
            yield page

    return start


async def test_the_real_process_takes_a_move_and_ctrl_c_leaves_nothing_behind(tmp_path):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, ROOT / "bot.py", "demo", "--no-browser", "--rules", "riichi"),
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.PIPE,
        # A shell's background job would pass on its deafness to Ctrl+C.
        preexec_fn=None if os.name == "nt" else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    try:
        printed = await asyncio.wait_for(process.stdout.readuntil(b"Ctrl+C"), PATIENCE)
        async with visit(re.search(r"http://127\.0\.0\.1:\S+", printed.decode())[0]) as page:
            for path in ("", "page.js", "page.css", "icon"):
                assert await page.status(path) == 200
            panel = await page.until("dm", discards)
            assert "Tap a tile" in text(panel)
            await page.post("tap", message=panel["id"], control=discards(panel)[0])
            await page.until("server", lambda board: "Visitor discarded" in text(board))
            assert "Riichi" in text(await page.send("/leaderboard"))
    finally:
        if process.returncode is None:
            process.send_signal(signal.SIGTERM if os.name == "nt" else signal.SIGINT)
        _, errors = await process.communicate()
    if os.name != "nt":  # where Ctrl+C cannot be sent to one process
        assert (process.returncode, errors, list(tmp_path.iterdir())) == (130, b"", [])


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_every_rule_set_opens_on_the_visitors_decision_with_no_clock(demo, rules):
    async with demo(rules) as page:
        panel = await page.until("dm", lambda message: parts(message, "button") or parts(message, "menu"))
        [live] = page.bot.host.tables
        assert (live.state.setup.rules, live.table.asked) == (rules, [0])
        assert "Your tiles" in text(panel) and "Time" not in text(panel)
        for example in ("/score", "/record scores"):
            assert not (await page.send(page.introduction["examples"][example]))["private"]


async def test_a_double_tap_discards_one_tile_and_computers_go_on_by_themselves(demo, monkeypatch):
    monkeypatch.setattr(timing, "COMPUTER_TURN", 0.05)
    async with demo() as page:
        panel = await page.until("dm", discards)
        taps = [{"message": panel["id"], "control": control} for control in discards(panel)[:2]]
        await asyncio.gather(*(page.post("tap", **tap) for tap in taps))
        await page.until("dm", lambda new: "move:" in str(new) and discards(new) != discards(panel))
        await page.post("tap", **taps[0])
        moves = page.bot.host.tables[0].table.referee.moves
        discarders = [seat for seat, action in moves if str(action).startswith("discard")]
        assert discarders[:2] == [0, 1] and discarders.count(0) == 1


async def test_commands_are_read_as_people_type_them(demo):
    async with demo() as page:
        for typed, rules in {
            f"/score {HAND}": "Hong Kong",
            f"/score hand:{HAND} rules:riichi": "Riichi",
            f"/score Tiles: {HAND}": "Hong Kong",
            f"/算分{HAND} rule:riichi": "Riichi",
            f"/score rules:Chinese Official {HAND}": "Chinese Official",
            f"  ／ SCORE　hand ： {HAND}   rules：立直 ": "Riichi",
            f"/{translator('ja', COMMAND_NAME)('score')} 123m 456p 789s 11122z": "Hong Kong",
        }.items():
            answer = await page.send(typed)
            assert f"{rules} rules" in text(answer)
            assert answer["command"] == typed.strip()
        tile = discards(await page.until("dm", discards))[0].split()[-1]
        assert f"/discard {tile} " in await page.complete("/discard ", "dm")
        await page.send(f"/discard {tile}", "dm")
        await page.until("server", lambda board: "Visitor discarded" in text(board))


async def test_a_command_that_cannot_be_sent_is_refused_with_its_cause(demo):
    async with demo() as page:
        for typed, cause in {
            "/": "type / to see them all",
            "/scroe 123m": "did you mean /score?",
            "/table": "one of: open, join",
            "/discard": "/discard needs tile",
            "/discard tile:": "/discard needs tile",
            "/score hand:1m hand:2m": "hand is given twice",
            "/table open rules:chess": 'cannot be "chess"; choose from: hong-kong',
            "/table open game:riichi": 'no option "game"',
            "/score 123m rulez:riichi": 'no option "rulez"',
            "/table open ranked:perhaps": "true, false",
            "/stats player:@Nobody": "@Sample-Ann",
            "/help me": 'no place for "me"',
            "/record pad east:Ann": "needs south",
            f"/season start {'x' * 41}": "at most 40 characters",
        }.items():
            assert cause in await page.refusal(typed)
        assert "type it in #mahjong" in await page.refusal("/leaderboard", "dm")


async def test_the_box_completes_commands_options_choices_and_members(demo):
    async with demo() as page:
        assert await page.complete("/lead") == ["/leaderboard "]
        assert await page.complete("/lead", "dm") == []
        assert await page.complete("/table o") == await page.complete("/open") == ["/table open "]
        assert await page.complete(f"/score {HAND} ") == [f"/score {HAND} rules:"]
        assert await page.complete("/table open rules:sich") == ["/table open rules:sichuan "]
        assert await page.complete("/table open rules:riichi pa") == ["/table open rules:riichi pace:"]
        assert await page.complete("/stats player:ann") == ["/stats player:@Sample-Ann "]
        assert await page.complete("/record pad east:@bo") == ["/record pad east:@Sample-Bo "]
        assert await page.complete("/leaderboard season:tod") == ["/leaderboard season:today "]
        assert await page.complete("hello") == []


async def test_the_season_fills_the_standings_and_can_be_replayed_and_exported(demo):
    async with demo("sichuan", games=3) as page:
        standings = text(await page.send("/leaderboard"))
        assert all(name in standings for name in ("Sichuan", "Visitor", "Sample-Ann", "Sample-Emi"))
        assert "games: 2" in text(await page.send("/stats"))
        assert "Sample-Bo" in text(await page.send("/stats player:@Sample-Bo"))
        shown = await page.send("/history")
        for _ in ("a game", "a hand"):
            await page.pick_first(shown)
            shown = await page.changed(shown)
        assert shown["private"] and "Move 0 of" in text(shown)
        async with page.session.get(parts(await page.send("/export"), "file")[0]["url"]) as download:
            assert "Sample-Ann" in await download.text()


async def test_the_moderator_records_games_and_changes_settings(demo):
    async with demo("riichi") as page:
        game = await page.send(
            "/record scores east:@Sample-Ann 32000 south:@sample-bo 28000 west:Uncle Li 22000 north:Mo 18000"
        )
        game = await page.until("server", lambda message: "with real tiles" in text(message))
        await page.tap(game, "Confirm")
        await page.changed(game)
        standings = text(await page.send("/leaderboard"))
        assert "Sample-Bo" in standings and "Uncle Li" in standings

        pad = await page.send("/record pad Mary Ann, Bo，Cy、Di")
        assert "Mary Ann (guest) deals" in text(pad)
        await page.pick_first(pad)
        form = (await page.pick_first(pad := await page.changed(pad)))["form"]
        await page.post("submit", form=form["id"], values=["3 han 40 fu"])
        assert "won with 3 han" in text(await page.changed(pad))

        settings = await page.send("/settings")
        [menu] = [menu for menu in parts(settings, "menu") if "channels" in menu["id"]]
        tap = {"message": settings["id"], "control": menu["id"]}
        assert "does not offer" in (await page.post("tap", **tap, values=["1"]))["refusal"]
        await page.post("tap", **tap, values=[menu["entries"][0]["value"]])
        [menu] = [each for each in parts(await page.changed(settings), "menu") if each["id"] == menu["id"]]
        assert menu["entries"][0]["chosen"]


async def test_a_plain_message_stays_text_and_can_be_scored(demo):
    async with demo() as page:
        assert (await page.send("<b>**hi**</b>"))["parts"] == [{"kind": "plain", "text": "<b>**hi**</b>"}]
        [command] = page.introduction["messageCommands"]
        await page.post("apply", message=(await page.send(HAND))["id"], command=command)
        assert "Hong Kong rules" in text(await page.until("server", lambda message: message["private"]))


@pytest.mark.parametrize(("language", "locale"), [("zh-HK", "zh-TW"), ("*,xx,fr,zh;q=0.5", "zh-CN")])
async def test_the_page_and_the_bot_speak_the_browsers_language(demo, language, locale):
    async with demo(language=language) as page:
        assert page.introduction["locale"] == locale
        assert page.introduction["words"]["cancel"] == translator(locale)("Cancel") != "Cancel"
        labels = [button["label"] for button in parts(await page.until("dm", discards), "button")]
        assert translator(locale)("Hint") in labels
        for name, typed in page.introduction["examples"].items():
            assert not name.isascii()
            assert (await page.send(typed))["command"] == typed


async def test_the_moderator_imports_a_file_and_draws_a_round(demo):
    async with demo() as page:
        assert "Uncle Li (new guest)" in text(await page.send("/import"))
        sheet = b"Date,Li,Wu,Xu,Ma\n2025-03-14,6,-1,-2,-3" + b" " * MOST_REQUEST_BYTES
        assert await page.status("upload?name=club.csv&text=/import rules:mcr", "POST", data=sheet) == 200
        await page.until("server", lambda message: "Chinese Official, games: 1" in text(message))
        for step in ("create", "join", "next"):
            await page.send(page.introduction["examples"][f"/tournament {step}"])
        assert "Sitting out" in text(await page.until("server", lambda each: "Table 2" in text(each)))


async def test_only_its_own_page_is_answered(demo):
    async with demo() as page:
        typed = {"chat": "server", "text": "hello"}
        for headers in (
            {"Host": "example.invalid"},
            {"Origin": "http://example.invalid"},
            {"Origin": "null"},
        ):
            assert await page.status("chats", headers=headers) == 403
            assert await page.status("send", "POST", json=typed, headers=headers) == 403
        for path in ("/", "/chats", "/wrong/chats", "/牌/chats", "files/1", "emojis/1"):
            assert await page.status(path) == 404
        assert await page.status("send", "POST", data=b" " * (MOST_REQUEST_BYTES + 1)) == 413
        for body in (b"", b"\xff", b"[]", b'{"chat": "elsewhere", "text": ""}'):
            assert await page.status("send", "POST", data=body) == 400
        assert not any(message["own"] for message in (await page.get("chats"))["chats"]["server"])
        own = {"Origin": str(page.url.origin())}
        async with page.session.post("send", json=typed, headers=own, raise_for_status=True) as response:
            policy = response.headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy


async def test_what_is_sent_to_someone_else_is_not_served(demo):
    async with demo() as page:
        backend = page.bot.http.backend
        other = next(user for user in backend.users.values() if user.name == "Sample-Ann")
        theirs = backend.get_dm_channel(other.id).id
        [file] = backend.store_attachments(theirs, [("hand.txt", b"123m")])
        backend.create_message(theirs, backend.bot_user.id, "a hidden tile", attachments=[file])
        assert "hidden tile" not in str(await page.get("chats"))
        assert await page.status(f"files/{file['id']}") == 404
        own = await page.until("dm", discards)
        for url in (parts(own, "picture")[0]["url"], parts(own, "button")[0]["emoji"]):
            assert await page.status(url) == 200


@pytest.mark.parametrize(
    ("written", "html"),
    [
        ("<script>x</script> \\<@1>", "<p>&lt;script&gt;x&lt;/script&gt; &lt;@1&gt;</p>"),
        ("[a](javascript:x)", "<p>[a](javascript:x)</p>"),
        ("<@1> `<@1>`", '<p><span class="mention">@&lt;b&gt;</span> <code>&lt;@1&gt;</code></p>'),
        ("<:tile_1m:5>", '<p><img class="emoji" src="emojis/5" alt=":tile_1m:"></p>'),
        ("<t:60:R>", '<p><time data-at="60" data-style="R"></time></p>'),
        ("a -# b\n-# **c**\nd", "<p>a -# b<br><small><strong>c</strong></small><br>d</p>"),
        (
            "**轮到你了。**请打牌 **a\\*\\*b**",
            "<p><strong>轮到你了。</strong>请打牌 <strong>a**b</strong></p>",
        ),
        ("- a\n- b\nc", "<ul><li>a</li><li>b</li></ul><p>c</p>"),
    ],
)
def test_markdown_is_read_as_discord_reads_it(written, html):
    assert to_html(written, {1: "@<b>"}).replace("\n", "") == html
