"""Things going wrong around a table. Each ends with it playing on or closed cleanly, and its points right."""

import asyncio
import logging
import sqlite3
from contextlib import closing

import discord
import pytest

from cogs.commands import moves
from cogs.delivery import message_writer, render
from cogs.delivery.errors import without_details
from cogs.hosting import screens
from cogs.hosting.services import Options
from cogs.store import settings
from cogs.store.database import Database, back_up
from cogs.views.screen import screen
from images import pictures
from tests.support.club import BANK, open_club, text
from tests.support.deals import QUIET, SELF_DRAW

PAID = {"Ann": -16, "Bo": 48, "Cy": -16, "Di": -16}


@pytest.fixture
async def table(club):
    club.deal(**SELF_DRAW)
    await club.start()
    return club


async def test_a_deleted_panel_is_sent_again(table):
    await table.bo.panel.delete()
    await table.play("Ann discard 7z, Bo win")
    assert table.points == PAID


async def test_a_deleted_channel_has_its_hand_finished_and_frees_its_seats(table):
    await table.env.bot.get_channel(table.channel.id).delete()
    await table.env.settle()
    assert table.points == PAID and not table.env.bot.host.tables


async def test_a_deleted_thread_closes_its_table(club):
    await club.ann.slash("table open")
    await club.bo.slash("table open")
    await club.env.bot.get_channel(club.channel.threads[0].id).delete()
    await club.env.settle()
    assert "The new table is in" in text(await club.bo.slash("table open"))


async def test_being_removed_from_the_server_closes_its_tables(table):
    table.env.backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    assert table.points == PAID and not table.env.bot.host.tables


async def test_an_archived_thread_gets_a_new_board(table):
    old = table.board
    table.env.inject_error("PATCH", f"/channels/{old.channel.id}/messages/{old.id}", status=400, code=50083)
    await table.play("Ann discard 7z")
    assert table.board.id != old.id and "Ann discarded" in text(table.board)


async def test_with_its_permissions_taken_away_play_goes_on_by_dm_and_the_refusal_is_not_repeated(club):
    club.deal(**QUIET)
    await club.start()
    path = f"/channels/{club.channel.id}/messages/{club.board.id}"
    club.env.inject_error("PATCH", path, status=403, code=50001, times=None)
    await club.play("Ann discard 5z, Bo discard 6z, Cy discard 7z")
    assert club.di.moves and [request.path for request in club.env.http_requests].count(path) == 1


async def test_a_player_who_leaves_the_server_mid_hand_is_played_for_and_paid(table):
    table.guild.remove_member(table.bo.member)
    table.bo.close_dms()
    await table.play("Ann discard 7z")
    await table.wait(45 + BANK)
    assert table.points == PAID


async def test_a_player_who_closes_their_dms_mid_hand_finishes_it_in_the_channel(table):
    table.bo.close_dms()
    path = f"/channels/{table.bo.user.dm_channel.id}/messages/*"
    table.env.inject_error("PATCH", path, status=403, code=50007, times=None)
    await table.play("Ann discard 7z")
    await table.bo.click(table.find("I cannot DM you"), "My hand")
    await table.bo.tap("win")
    assert table.points == PAID


async def test_after_a_minute_of_failing_writes_all_is_sent_and_nobody_has_run_out_of_time(club, monkeypatch):
    async def unreachable(*_, **__):
        raise ConnectionResetError

    club.deal(**SELF_DRAW)
    await club.start(pace="quick")
    with monkeypatch.context() as outage:
        outage.setattr(message_writer, "render", unreachable)
        await club.ann.tap("discard 7z")
        await club.wait(60)
        assert not club.bo.moves
    await club.wait(7)
    assert "Ann discarded" in text(club.board)
    await club.bo.tap("win")
    assert club.points == PAID


async def test_a_locked_database_refuses_the_move_in_time_and_loses_nothing(table):
    await table.play("Ann discard 7z")
    with closing(sqlite3.connect(table.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "nothing has changed" in text(await table.bo.tap("win"))
    await table.bo.tap("win")
    assert table.points == PAID


async def test_a_full_disk_refuses_the_move_and_loses_nothing(table):
    await table.play("Ann discard 7z")
    database = table.env.bot.database
    # The trigger makes the booking need more pages than the file may have.
    grows = "REPLACE INTO meta VALUES ('x', hex(zeroblob(99999)))"
    grows = f"CREATE TRIGGER grows AFTER INSERT ON ledger BEGIN {grows}; END"
    await database.connection.executescript(f"{grows}; PRAGMA max_page_count = 1")
    assert "nothing has changed" in text(await table.bo.tap("win"))
    await database.rows("PRAGMA max_page_count = 1000000")
    await table.bo.tap("win")
    assert table.points == PAID


async def test_a_bug_in_one_tables_screens_closes_only_that_table(club, monkeypatch):
    draw_board = screens.board
    monkeypatch.setattr(
        screens, "board", lambda scene, *rest: draw_board(scene, *rest) if scene.state.id != 1 else 1 / 0
    )
    await club.start(2)
    await club.cy.user.slash("table open", pace="relaxed")
    await club.wait(60)
    assert club.find("A fault has closed the table") and club.points == {} and club.cy.moves


async def test_heavy_commands_have_a_cooldown_for_each_user(tmp_path):
    async with open_club(tmp_path / "m.db", Options()) as club:
        answers = [await club.ann.slash("export") for _ in range(3)]
        assert answers[0].response.attachments and "try again" in text(answers[2])
        assert (await club.bo.slash("export")).response.attachments


async def test_a_backup_of_a_live_database_is_whole_and_private(table, tmp_path):
    await table.play("Ann discard 7z, Bo win")
    back_up(table.path, copy := tmp_path / "copy.db")
    assert table.path.stat().st_mode & 0o077 == copy.stat().st_mode & 0o077 == 0
    table.path = copy
    assert table.points == PAID


async def test_a_picture_that_cannot_be_drawn_is_sent_as_words(table, monkeypatch):
    monkeypatch.setattr(pictures, "draw_hand", lambda hand: 1 / 0)
    await table.play("Ann discard 7z")
    assert 14 in [line.count("<:mj_") for line in text(table.bo.panel).splitlines()]
    await table.bo.tap("win")
    assert table.points == PAID


async def test_refusals_everywhere_are_no_outage_and_the_clocks_run(club):
    club.deal(**SELF_DRAW)
    await club.start(pace="quick", length="hand")
    club.env.inject_error("PATCH", f"/channels/{club.channel.id}/*", status=403, code=50013, times=None)
    for method in ("PATCH", "POST"):
        club.env.inject_error(method, f"/channels/{club.bo.user.dm_channel.id}/*", status=400, times=None)
    await club.play("Ann discard 7z")
    await club.wait(55)
    assert club.points == PAID


async def test_a_table_that_cannot_be_restored_does_not_stop_the_others(table):
    await table.ed.user.slash("table open")
    table.sql("UPDATE tables SET state = json_set(state, '$.setup.house.gone', 'on') WHERE id = 2")
    await table.restart()
    await table.play("Ann discard 7z, Bo win")
    assert table.points == PAID


async def test_writers_waiting_on_a_locked_database_share_one_wait(club):
    database, begun = club.env.bot.database, []
    await database.connection.set_trace_callback(begun.append)

    async def write():
        async with database.transaction():
            pass

    with closing(sqlite3.connect(club.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        errors = await asyncio.gather(*(write() for _ in range(8)), return_exceptions=True)
    assert all(isinstance(error, sqlite3.OperationalError) for error in errors)
    assert begun == ["BEGIN IMMEDIATE"]


async def test_a_row_on_its_way_is_stored_before_the_database_closes(tmp_path):
    await (database := Database(tmp_path / "closing.db")).open()
    await asyncio.gather(database.put("REPLACE INTO meta", "last", "row"), database.close())
    with closing(sqlite3.connect(database.path)) as stored:
        assert stored.execute("SELECT value FROM meta WHERE key = 'last'").fetchall() == [("row",)]


async def test_a_failing_hint_does_not_spoil_the_hand(club, monkeypatch):
    monkeypatch.setattr(moves, "advise", lambda *_: 1 / 0)
    await club.start(1, hints=True)
    before = club.ann.moves
    for _ in range(3):
        assert "nothing has changed" in text(await club.ann.slash("hint"))
    assert club.ann.moves == before


async def test_a_rematch_keeps_to_the_servers_channels(club):
    club.deal(**SELF_DRAW)
    await club.start(length="hand")
    await club.play("Ann discard 7z, Bo win")
    async with settings.edit(club.env.bot.database, club.guild.id) as saved:
        saved.channels = [club.guild.create_text_channel("only").id]
    assert "tables are in" in text(await club.ann.click(club.find("Rematch"), "Rematch"))


def test_an_error_that_a_library_logs_loses_its_words(caplog):
    caplog.handler.addFilter(without_details)
    logging.getLogger("discord").error("Autocomplete failed", exc_info=OSError("https://host/SECRET"))
    caplog.handler.removeFilter(without_details)
    assert "Autocomplete failed: OSError" in caplog.text and "SECRET" not in caplog.text


async def test_a_message_that_a_repeated_nonce_brings_back_is_brought_up_to_date(table, monkeypatch):
    send = discord.PartialMessageable.send

    async def as_first_sent(channel, **options):
        earlier = await render.render(screen("An earlier state"))
        return await send(channel, **options | {"view": earlier.view, "files": []})

    table.sql("DELETE FROM messages")  # the crash came before their addresses were stored
    monkeypatch.setattr(discord.PartialMessageable, "send", as_first_sent)
    await table.restart()
    await table.env.settle()
    assert "You drew" in text(table.ann.panel)
