"""The terminal commands, run as a person runs them."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import discord
import pytest
from aiohttp import web
from filelock import FileLock
from PIL import Image

import bot
from cogs.console import run
from engine.text import Refusal

ROOT = Path(bot.__file__).parent
HAND = "123m78m55z (777z) (666z) +9m"


def command(folder, *arguments, given=b""):
    environment = {
        key: value for key, value in os.environ.items() if key not in ("DISCORD_TOKEN", "MAHJONG_DB")
    }
    done = subprocess.run(
        [sys.executable, ROOT / "bot.py", *arguments],
        input=given,
        capture_output=True,
        cwd=folder,
        env=environment,
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


@pytest.mark.parametrize("path", sorted((ROOT / "tests/cases").glob("*.jsonl")), ids=lambda path: path.stem)
def test_every_case_scores_as_labelled(path, tmp_path):
    cases = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    for rules in {case["rules"] for case in cases}:
        some = [case for case in cases if case["rules"] == rules]
        given = "".join(f"{case['hand']}\n" for case in some).encode()
        _, out, _ = command(tmp_path, "score", "--rules", rules, "--json", given=given)
        for case, answer in zip(some, map(json.loads, out.splitlines()), strict=True):
            if "error_names" in case:
                assert case["error_names"] in answer["error"]
            else:
                assert {key: answer.get(key) for key in case["expect"]} == case["expect"], case["hand"]


def test_each_line_of_a_windows_file_gets_its_answer(tmp_path):
    given = f"\ufeff{HAND} \r\n\r\n11111m\r\n2345m123p789s (777z)\r\n".encode()
    status, out, _ = command(tmp_path, "score", "--json", given=given)
    won, wrong, ready = map(json.loads, out.splitlines())
    assert (status, won["value"], won["tiles"]) == (1, 9, "123789m55666777z")
    assert "1m" in wrong["error"]
    assert (ready["shanten"], ready["waits"]) == (0, "25m")


def test_score_prints_for_people_and_saves_a_picture(tmp_path):
    status, out, _ = command(tmp_path, "score", "--image", "hand.png", HAND)
    assert status == 0 and "Small dragons 小三元" in out and "East -384" in out
    assert Image.open(tmp_path / "hand.png").width == 720


def test_selfplay_repeats_with_its_seed_and_keeps_records(tmp_path):
    arguments = "selfplay --hands 6 --seed 1 --json --players normal,random,random,random --out kept"
    first, again = (json.loads(command(tmp_path, *arguments.split())[1]) for _ in range(2))
    assert first == again and first["hands"] == 6 and sum(first["scores"]) == 0 < first["scores"][0]
    assert len(json.loads((tmp_path / "kept/hong-kong-0001.json").read_text())["hands"]) == 6


def test_with_no_token_it_says_what_to_do(tmp_path):
    status, _, err = command(tmp_path)
    assert status == 2 and "DISCORD_TOKEN=" in err and "Traceback" not in err


@pytest.mark.parametrize("arguments", [[], ["backup", "copy.db"]])
def test_a_database_in_nobodys_home_folder_is_refused_by_name(tmp_path, arguments):
    (tmp_path / ".env").write_text("MAHJONG_DB=~nosuchuser/m.db")
    status, _, err = command(tmp_path, *arguments)
    assert status == 2 and "MAHJONG_DB is ~nosuchuser/m.db" in err and "Traceback" not in err
    assert command(tmp_path, "score", HAND)[0] == 0


def test_a_most_tables_that_is_no_number_is_refused_by_name(tmp_path):
    (tmp_path / ".env").write_text("MAHJONG_MAX_TABLES=lots")
    status, _, err = command(tmp_path)
    assert status == 2 and 'MAHJONG_MAX_TABLES is "lots"' in err


@pytest.fixture
def in_this_process(monkeypatch):
    """Keeps `run` from changing the interpreter that the other tests share."""
    monkeypatch.setattr(run.draw_worker, "use_second_core", lambda: None)
    monkeypatch.setattr(run.coach_worker, "use_process", lambda: None)
    monkeypatch.setattr(run.gc, "set_threshold", lambda _: None)
    monkeypatch.setattr(run.sys, "setswitchinterval", lambda _: None)
    monkeypatch.setattr(run.signal, "signal", lambda *_: None)


def test_a_second_process_on_the_same_database_is_refused(tmp_path, in_this_process):
    with FileLock(tmp_path / "m.db.lock"), pytest.raises(Refusal, match="Another copy"):
        run.run(lambda path, options: pytest.fail("the bot must not start"), "token", tmp_path / "m.db")


async def test_a_bad_token_says_what_to_do(tmp_path, monkeypatch, refusing_server, in_this_process):
    monkeypatch.setattr(discord.http.Route, "BASE", refusing_server)
    with pytest.raises(Refusal, match=r"(?s)did not accept.*Reset Token"):
        await asyncio.to_thread(run.run, bot.create_bot, "wrong", tmp_path / "m.db")


@pytest.fixture
async def refusing_server():
    async def refuse(request):
        return web.Response(status=401)

    runner = web.ServerRunner(web.Server(refuse))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    await runner.cleanup()


async def test_the_invite_link_asks_for_what_a_table_needs(club):
    permissions = discord.Permissions(int(club.env.bot.invite_link.split("permissions=")[1].split("&")[0]))
    assert permissions.attach_files and permissions.send_messages_in_threads and not permissions.administrator


def test_replay_exits_with_1_at_a_disagreement_and_2_for_a_foreign_file(tmp_path):
    command(tmp_path, *["selfplay", "--rules", "riichi", "--hands", "2", "--seed", "1", "--out", "."])
    assert command(tmp_path, "replay", "riichi-0001.json", "riichi-0001.mjai.jsonl")[0] == 0
    record = tmp_path / "riichi-0001.mjai.jsonl"
    record.write_bytes(record.read_bytes().replace(b'"actor":0', b'"actor":1', 1))
    status, _, err = command(tmp_path, "replay", record.name)
    assert status == 1 and "line 3: actor" in err
    assert command(tmp_path, "replay", __file__)[0] == 2


def test_backup_never_overwrites_and_names_a_missing_database(tmp_path):
    assert "no database at" in command(tmp_path, "backup", "copy.db")[2]
    assert list(tmp_path.iterdir()) == []
    (tmp_path / "mahjong.db").touch()
    assert command(tmp_path, "backup", "copy.db")[0] == 0
    assert "already exists" in command(tmp_path, "backup", "copy.db")[2]
