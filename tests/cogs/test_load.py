"""What is sent for each move, and what may wait when the bot is busy."""

import asyncio
import sqlite3

import pytest

from cogs.delivery import rest
from cogs.hosting.services import Options
from cogs.store import meta
from cogs.table import timing
from tests.support.club import alts, open_club, text
from tests.support.deals import QUIET, SELF_DRAW

LAGGING = Options(human_pace=False, cooldowns=False)


def pictures(message):
    return [attachment.id for attachment in message.attachments]


async def test_a_panels_board_is_redrawn_only_to_decide_and_its_hand_only_when_it_changes(club):
    club.deal(**QUIET)
    await club.start()
    ann, cy = pictures(club.ann.panel), pictures(club.cy.panel)
    await club.play("Ann discard 1m")
    assert pictures(club.cy.panel) == cy and "Since then: Ann discarded <:mj_1m" in text(club.cy.panel)
    assert "**Bo (South) to play**" in text(club.cy.panel)
    board, hand = pictures(club.ann.panel)
    assert board == ann[0] and hand != ann[1]
    await club.play("Bo discard 6z")
    assert not set(pictures(club.cy.panel)) & set(cy) and "Since then" not in text(club.cy.panel)
    assert pictures(club.ann.panel) == [board, hand] and text(club.ann.panel).count("discarded") == 2


async def test_someone_with_nothing_to_decide_gets_a_new_board_before_the_news_grows_long(club):
    await club.start(2)
    club.env.bot.host.tables[0].state.person(club.bo.id).away = True
    club.seated, boards = [club.ann], set()

    def looks_at_bo():
        boards.add(pictures(club.bo.panel)[0])
        assert text(club.bo.panel).count("discarded") <= 8
        return len(boards) == 3

    await club.play_out(until=looks_at_bo)
    assert len(boards) == 3


async def test_a_ready_changes_only_the_text_of_each_result(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    before = pictures(club.cy.panel), pictures(club.find("Ready"))
    await club.ann.click(club.ann.panel, "Ready")
    assert "Ready: Ann" in text(club.cy.panel)
    assert (pictures(club.cy.panel), pictures(club.find("Ready"))) == before


async def test_a_picture_that_is_no_longer_there_to_keep_is_uploaded_again(club):
    club.deal(**QUIET)
    await club.start()
    club.env.backend.get_message(club.cy.panel.channel.id, club.cy.panel.id).attachments.clear()
    await club.play("Ann discard 1m")
    assert len(pictures(club.cy.panel)) == 2 and "Ann discarded" in text(club.cy.panel)


async def test_only_following_text_and_the_board_lag_and_they_catch_up(tmp_path, monkeypatch):
    monkeypatch.setattr(rest, "EDITS_A_SECOND", 0.05)
    async with open_club(tmp_path / "m.db", LAGGING) as club:
        club.deal(**{**QUIET, "W": "123m456p789s23s88m", "draws": "5z6z4s"})
        await club.start(length="hand")
        await club.play("Ann discard 5z, Bo discard 6z")
        assert club.cy.moves and "Bo discarded" not in text(club.board) + text(club.di.panel)
        await club.wait(20)
        assert "Bo discarded" in text(club.board) and "Bo discarded" in text(club.di.panel)
        await club.play("Cy win")
        assert club.find("Final scores") and all("Final scores" in text(guest.panel) for guest in club.seated)
        assert club.sql("SELECT archived FROM tables") == [(1,)]


async def test_the_channels_picture_rests_while_its_text_follows_and_then_catches_up(tmp_path, monkeypatch):
    monkeypatch.setattr(rest, "LEAST", 0)
    async with open_club(tmp_path / "m.db", LAGGING, settle_timeout=2) as club:
        club.deal(**QUIET)
        await club.start()
        before = pictures(club.board)
        await club.play("Ann discard 5z, Bo discard 6z")
        await club.wait(1)
        assert pictures(club.board) == before and text(club.board).startswith("Since then: Ann discarded")
        await club.wait(12)
        assert "Discards: 6z" in alts(club.board)[0] and "Since then" not in text(club.board)


def test_the_rest_grows_with_the_tables_that_are_moving(monkeypatch):
    resting, clock = rest.Rest(), [0]
    monkeypatch.setattr(rest.time, "monotonic", lambda: clock[0])
    for tables, seconds in ((250, 10), (50, 2), (5, rest.LEAST)):
        clock[0] += rest.MOVING_FOR + 1
        for table in range(tables):
            resting.note_change(table)
        assert resting.seconds == seconds


async def test_a_resume_does_not_count_idle_tables_as_moving(club, monkeypatch):
    await club.start(pace="relaxed")
    changed = []
    monkeypatch.setattr(club.env.bot.host.services.rest, "note_change", changed.append)
    club.env.bot.dispatch("shard_resumed", 0)
    await club.env.settle()
    assert not changed
    await club.play_out(until=lambda: changed)
    assert changed


async def test_past_the_most_tables_a_new_one_is_refused_until_one_closes(tmp_path):
    async with open_club(tmp_path / "m.db", Options(1, human_pace=False, rests=False)) as club:
        await club.ann.slash("table open")
        assert "as many tables as I can" in text(await club.ed.user.slash("table open"))
        await club.ann.slash("table leave")
        await club.ed.user.slash("table open")
        assert club.ed.moves


async def test_a_move_typed_in_the_channel_moves_the_one_live_panel_there_and_back(club):
    club.deal(**{**QUIET, "draws": "5z6z7z5z6z7z"})
    await club.start()
    answer = await club.ann.slash("discard", tile="5z")
    [parked] = club.ann.dms
    assert answer.ephemeral and len(answer.response.attachments) == 2
    assert "where you last typed" in text(parked) and not parked.attachments
    await club.play("Bo discard 6z")
    assert "Bo discarded" in text(answer) and club.ann.dms[0].edited_at == parked.edited_at
    await club.wait(timing.QUIET + 1)
    await club.play("Cy discard 7z, Di discard 5z")
    assert "moved to our DM" in text(answer) and club.ann.moves and len(club.ann.dms) == 1


@pytest.mark.parametrize("command", ["hand", "tap"])
async def test_going_back_to_the_dm_takes_down_the_panel_in_the_channel(club, command):
    club.deal(**QUIET)
    await club.start()
    answer = await club.ann.slash("hand")
    await (club.ann.user.slash("hand") if command == "hand" else club.ann.click(club.ann.dms[0], "My hand"))
    assert answer.response is None and club.ann.moves and len(club.ann.dms) == 1


async def test_a_dm_channel_that_cannot_be_read_from_the_file_is_asked_for_again(club, monkeypatch):
    async def unreadable(*_):
        raise sqlite3.OperationalError("disk I/O error")

    monkeypatch.setattr(meta, "dm_channel", unreadable)
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    assert club.points["Bo"] == 48


async def test_rows_that_arrive_together_are_stored_by_one_statement(club):
    database, statements = club.env.bot.database, []
    await database.connection.set_trace_callback(statements.append)
    await asyncio.gather(*(meta.keep_dm_channel(database, user, user + 100) for user in range(50)))
    assert len(statements) == 1
    assert club.sql("SELECT * FROM dm_channels") == [(user, user + 100) for user in range(50)]
