"""What riichi adds to the table."""

import pytest

from engine import records
from tests.support.club import alts, buttons, text

OTHERS = {"S": "258m258p258s1234z", "W": "369m369p369s1234z", "N": "479m147p178s1234z"}
READY = {**OTHERS, "E": "123m456p789s23s99p", "draws": "7z6z6z6z5z4s", "back": "1m1m1m2m7z7z"}


@pytest.mark.parametrize("how", ["type", "tap"])
async def test_riichi_is_declared_shown_and_then_played_for_its_owner(club, how):
    club.deal("riichi", **READY)
    await club.start(rules="riichi")
    assert await club.ann.member.autocomplete(club.channel, "declare", "choice", "") == [
        {"name": "Riichi: Red Dragon (7z)", "value": "riichi 7z"}
    ]
    await club.play("Ann riichi 7z, Bo discard 6z", how)
    for words in ("Dora indicator: Red Dragon", "Deposits: 1", "Ann, Riichi, 24000 points"):
        assert words in alts(club.board)[0]
    await club.play("Cy discard 6z, Di discard 6z, Bo discard 4s, Ann win", how)
    result = text(club.find("Ann wins from Bo · 3 han 30 fu"))
    assert "Ura indicator" in result and "1,000 in deposits" in result

    for guest in club.seated[:3]:
        await guest.slash("table end")
    assert "Ann **30,800** (+5,800) · result +40.8" in text(club.find("The table has ended"))
    assert club.points == {"Ann": 40800, "Bo": -30800, "Cy": 5000, "Di": -15000}
    files = (await club.ed.click(club.find("Record"), "Record")).response.attachments
    assert [records.replay(await file.read(), {}) for file in files] == [1, 1]


async def test_a_riichi_with_many_ways_takes_two_taps(club):
    club.deal("riichi", **{**READY, "E": "123m456p789s2345s", "draws": "6s", "W": "369m369p399s1234z"})
    await club.start(rules="riichi")
    await club.ann.click(club.ann.panel, "Riichi…")
    assert all(move.startswith("riichi") for move in club.ann.moves)
    await club.ann.click(club.ann.panel, "Back")
    assert "Riichi…" in [button["label"] for button in buttons(club.ann.panel)]
    await club.ann.click(club.ann.panel, "Riichi…")
    await club.ann.tap("riichi 2s")
    assert "Ann: **Riichi**" in text(club.board)


async def test_only_its_owner_is_told_of_furiten_and_declare_explains_itself(club):
    club.deal("riichi", **{**READY, "draws": "4s"})
    await club.start(rules="riichi")
    assert "more than one way" in text(await club.ann.slash("declare", choice="Riichi"))
    assert "these rules have Riichi, " in text(await club.ann.slash("declare", choice="raise"))
    await club.play("Ann discard 4s")
    assert "Furiten" in text(club.ann.panel) and "Furiten" not in text(club.bo.panel) + text(club.board)


async def test_leaving_dodges_no_last_place(club):
    for _ in range(2):
        club.deal("riichi", **{**READY, "draws": "7z4s"})
    await club.start(rules="riichi")
    await club.play("Ann discard 7z, Bo discard 4s, Ann win")
    await club.bo.slash("table leave")
    await club.ann.slash("table end")
    await club.cy.slash("table end")
    assert club.points["Bo"] == -26500


async def test_a_single_drawn_hand_loses_no_deposit(club):
    club.deal(
        "riichi",
        **{**READY, "S": "19m1p19s2345677z5m", "W": "369m369p368s1234z", "draws": "6z1z", "back": ""},
    )
    await club.start(rules="riichi", length="hand")
    await club.play("Ann riichi 6z, Bo abort")
    assert club.points == {"Ann": -1000, "Bo": 1000, "Cy": 0, "Di": 0}


async def test_a_winner_may_refuse_the_ura(club):
    club.deal("riichi", **{**READY, "draws": "7z4s", "back": "1m1m1m2m7z8p"})
    await club.start(rules="riichi", house="ura-refusal=on")
    await club.play("Ann riichi 7z, Bo discard 4s, Ann win")
    assert "Take the ura dora?" in text(club.ann.panel) and "ura may be refused" in text(club.board)
    await club.ann.click(club.ann.panel, "Refuse ura")
    assert "Ura indicator" not in text(club.find("Ann wins from Bo · 4 han 30 fu"))
