"""Restarts, failed commits and faults."""

import sqlite3

import pytest

from bot import create_bot
from engine.play.hand import Hand
from engine.text import Refusal
from tests.support.club import text
from tests.support.deals import QUIET, SELF_DRAW, THREE_CLAIMS


async def test_a_restart_resumes_the_same_turn_and_the_old_buttons_work(club):
    club.deal(**QUIET)
    await club.start()
    await club.play("Ann discard 5z")
    panel, offered, messages = club.bo.panel, club.bo.moves, len(club.public)
    await club.wait(40)
    await club.restart()
    await club.wait(40)
    assert (club.bo.moves, len(club.public)) == (offered, messages)
    await club.bo.click(panel, custom_id=offered["discard 6z"])
    assert "Bo discarded" in text(club.board) and club.cy.moves


async def test_a_restart_in_a_claim_keeps_the_answers_already_given(club):
    club.deal(**THREE_CLAIMS)
    await club.start()
    await club.play("Ann discard 3m, Cy pon 33m")
    panel, offered = club.di.panel, club.di.moves
    await club.restart()
    assert not club.cy.moves
    await club.di.click(panel, custom_id=offered["pass"])
    assert "Cy: Pon" in text(club.board)


async def test_a_lobby_and_a_result_survive_a_restart_and_nothing_is_booked_twice(club):
    club.deal(**SELF_DRAW)
    await club.ann.slash("table open")
    await club.restart()
    for guest in (club.bo, club.cy, club.di):
        await guest.click(club.find("Leave"), "Join (tiles come by DM)")
    await club.ann.click(club.find("Start"), "Start")
    await club.play("Ann discard 7z, Bo win")
    await club.restart()
    await club.ann.click(club.find("Ready"), "Ready")
    assert "Ready: Ann" in text(club.find("Bo wins"))
    assert club.points["Bo"] == 48 and len(club.sql("SELECT * FROM ledger")) == 4


async def test_a_result_that_was_never_announced_is_sent_once_after_a_restart(club):
    club.deal(**SELF_DRAW)
    await club.start(length="hand")
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=503)
    await club.play("Ann discard 7z, Bo win")
    assert not [message for message in club.public if "wins" in text(message)]
    await club.restart()
    await club.restart()
    assert len([message for message in club.public if "Bo wins" in text(message)]) == 1
    assert club.sql("SELECT archived FROM tables") == [(1,)]


async def test_a_failed_commit_loses_nothing(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z")
    club.sql(
        "CREATE TRIGGER full AFTER INSERT ON ledger WHEN new.seat = 3 BEGIN SELECT raise(FAIL, 'full'); END"
    )
    for _ in range(3):
        assert "nothing has changed" in text(await club.bo.tap("win"))
    assert club.points == {} and club.sql("SELECT * FROM results") == []
    club.sql("DROP TRIGGER full")
    await club.bo.tap("win")
    assert club.points == {"Ann": -16, "Bo": 48, "Cy": -16, "Di": -16}


async def test_a_timeout_that_fails_to_commit_is_tried_again(club):
    club.deal(**SELF_DRAW)
    await club.start()
    club.sql("CREATE TRIGGER full BEFORE UPDATE ON hands BEGIN SELECT raise(ABORT, 'disk full'); END")
    await club.wait(46)
    club.sql("DROP TRIGGER full")
    assert not club.bo.moves
    await club.wait(60)
    assert "win" in club.bo.moves


async def test_a_fault_in_the_hand_is_undone_and_a_second_deals_again(club, monkeypatch, caplog):
    def fail(hand, discarded):
        raise KeyError(f"secret {hand.seats[1].standing}")

    club.deal(**QUIET)
    await club.start()
    with monkeypatch.context() as patch:
        patch.setattr(Hand, "discard", fail)
        assert "nothing has changed" in text(await club.ann.tap("discard 5z"))
        assert "does not count" in text(await club.ann.tap("discard 5z"))
    assert "this is a new one" in text(club.board) and club.ann.moves
    assert "KeyError" in caplog.text and "secret [" not in caplog.text


async def test_a_hand_that_an_upgrade_made_unplayable_is_dealt_again_with_the_scores_kept(club):
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play("Ann discard 7z, Bo win")
    await club.wait(45)
    club.sql("""UPDATE hands SET record = json_set(record, '$.moves', json('["W win"]')) WHERE number = 2""")
    await club.restart()
    assert "this is a new one" in text(club.board)
    assert "Bo, 48 points" in club.board.attachments[0].description


async def test_a_database_from_a_newer_version_is_refused(tmp_path):
    sqlite3.connect(tmp_path / "new.db").execute("PRAGMA user_version = 99").connection.close()
    database = create_bot(tmp_path / "new.db").database
    with pytest.raises(Refusal, match="newer version"):
        await database.open()
    await database.close()
