"""What Changsha adds to the table."""

import pytest

from cogs.hosting.services import Options
from cogs.table import timing
from engine import records
from tests.cogs.test_secrets import everything_shown
from tests.support.club import alts, open_club, text

OTHERS = {"S": "1478m1379p12479s", "W": "2467m2379p12479s", "N": "2467m1279p12469s"}
# East has an opening win, and is ready on 5s or 8s once its four alike are laid down.
FOUR_ALIKE = {**OTHERS, "E": "9999m123m456p67s8p", "draws": "8p"}


async def let_claims_pass(club, how):
    while asked := [guest for guest in club.seated if "pass" in guest.moves and "take" not in guest.moves]:
        await getattr(asked[0], how)("pass")


@pytest.mark.parametrize("how", ["tap", "type"])
async def test_a_whole_hand_with_every_special_decision_and_a_restart_in_each(club, how):
    # Double ones turn up the second stack from the tail, which leaves the 8s to be the last tile.
    club.deal("changsha", **FOUR_ALIKE, back="8s6p4p3m")
    club.options["chance"].choices = lambda faces, k: [1] * k
    await club.start(rules="changsha", house="kong-tiles=2", length="hand")

    async def decide(guest, move):
        offered = guest.moves
        await club.restart()
        assert guest.moves == offered and move in offered
        await getattr(guest, how)(move)

    await decide(club.ann, "opening")
    assert "Opening win for East (Four of a kind): Ann +24" in text(club.board)
    assert "Put aside or shown: 9999m" in alts(club.board)[0]
    await getattr(club.ann, how)("dice-kan 9999m")
    assert "Dice: 1, 1" in alts(club.board)[0] and "Ann, Locked" in alts(club.board)[0]
    assert set(club.ann.moves) == {"offer 3m", "offer 4p"}
    await decide(club.ann, "offer 3m")

    # Everyone throws back what they draw, and lets everything pass, down to the last tile.
    await let_claims_pass(club, how)
    while not (offered := [guest for guest in club.seated if "take" in guest.moves]):
        guest = next(guest for guest in club.seated if guest.moves)
        await getattr(guest, how)([move for move in guest.moves if move.startswith("discard")][-1])
        await let_claims_pass(club, how)
    assert offered == [club.bo] and "The last tile is on offer to South" in text(club.board)
    await club.play("Bo pass, Cy pass", how)
    await decide(club.di, "take")
    await getattr(club.ann, how)("win")

    result = text(club.find("Ann wins from Di · 6 points"))
    assert (
        "海底炮" in result
        and "The birds point at North, North" in result
        and "Opening win for East" in result
    )
    assert club.points == {"Ann": 52, "Bo": -8, "Cy": -8, "Di": -36}
    files = (await club.ed.click(club.find("Record"), "Record")).response.attachments
    assert records.replay(await files[0].read(), {}) == 1


async def test_declare_lists_the_opening_win_and_a_timeout_takes_it(club):
    club.deal("changsha", **FOUR_ALIKE)
    await club.start(rules="changsha")
    assert await club.ann.member.autocomplete(club.channel, "declare", "choice", "") == [
        {"name": "Opening win", "value": "opening"}
    ]
    assert await club.bo.member.autocomplete(club.channel, "declare", "choice", "") == []
    await club.wait(21)
    assert "Opening win for East" in text(club.board)


@pytest.mark.parametrize("declines", ["tap", "type"])
async def test_a_declined_opening_win_looks_like_having_none(tmp_path, monkeypatch, declines):
    monkeypatch.setattr(timing, "FALSE_PAUSE_SHARE", 1)
    monkeypatch.setattr(timing, "USUAL_WAIT", 9.9)
    monkeypatch.setattr(timing, "WAIT_SPREAD", 0)
    could_declare, seen = [], []
    for west in (OTHERS["W"], "5555m2379p12479s"):
        async with open_club(tmp_path / f"{len(seen)}.db", Options(rests=False)) as club:
            club.deal("changsha", **{**OTHERS, "E": "1378m1346p13469s", "W": west, "draws": "8p"})
            await club.start(rules="changsha")
            could_declare.append("opening" in club.cy.moves)
            run = [await everything_shown(club, guest) for guest in (club.ann, club.ed)]
            run.append(text(await club.ann.slash("declare", choice="opening")))
            await club.wait(10)
            if could_declare[-1]:
                await getattr(club.cy, declines)("pass")
            assert "discard 8p" in club.ann.moves
            seen.append(run + [await everything_shown(club, guest) for guest in (club.ann, club.ed)])
    assert could_declare == [False, True]
    assert seen[0] == seen[1]
