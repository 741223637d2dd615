"""Whole hands, as people play them."""

import pytest

from engine.rules import RULE_SETS
from tests.support.club import alts, buttons, moves, text
from tests.support.deals import EVERY_CALL, EVERY_CALL_MOVES, QUIET, SELF_DRAW


@pytest.mark.parametrize("how", ["type", "tap"])
async def test_four_people_make_every_move_and_the_leaderboard_equals_the_payments(club, how):
    club.deal(**EVERY_CALL)
    club.deal(**SELF_DRAW)
    await club.start()
    await club.play(EVERY_CALL_MOVES, how)
    result = club.find("Bo wins from Di · 5 faan")
    for line in ("Half flush 混一色 · **3**", "Dragon triplet 三元牌 · **1**", "Di pays **96** to Bo"):
        assert line in text(result)
    assert "Last tile: White Dragon" in alts(result)[0]

    for guest in club.seated:
        await (guest.slash("table start") if how == "type" else guest.click(guest.panel, "Ready"))
    await club.play("Bo discard 7z, Cy win", how)
    assert "Cy wins by self-draw · 3 faan" in text(club.ann.panel)
    assert club.points == {"Ann": -16, "Bo": 80, "Cy": 48, "Di": -112}
    assert alts(await club.ed.slash("leaderboard")) == ["1. Bo +80; 2. Cy +48; 3. Ann −16; 4. Di −112"]


@pytest.mark.parametrize("how", ["type", "tap"])
@pytest.mark.parametrize("dms", ["open", "closed"])
async def test_one_person_plays_three_computers(club, how, dms):
    if dms == "closed":
        club.ann.close_dms()
    await club.start(1, length="hand")
    if dms == "closed":
        assert f"<@{club.ann.id}>" in text(club.find("I cannot DM you"))
        await (club.ann.slash("hand") if how == "type" else club.ann.click(club.board, "My hand"))
        assert not [message for message in club.public if "I cannot DM you" in text(message)]
    assert len(await club.play_out(how)) > 3
    assert club.find("Final scores")
    assert sum(points for (points,) in club.sql("SELECT points FROM ledger")) == 0
    [board] = alts(await club.ann.slash("leaderboard"))
    assert f"{club.points['Ann']:+}".replace("-", "−").replace("+0", "0") in board
    assert "Computer" not in board


@pytest.mark.parametrize("rules", RULE_SETS)
async def test_every_rule_set_plays_a_whole_hand_and_books_it(club, rules):
    await club.start(2, rules=rules, length="hand")
    await club.play_out()
    assert club.find("Final scores")
    assert club.sql("SELECT rules FROM results WHERE kind = 'hand'") == [(rules,)]


async def test_a_practice_table_plays_in_the_dm_and_books_nothing(club):
    club.seated = [club.ann]
    await club.ann.user.slash("table open", length="hand")
    discard = next(move for move in club.ann.moves if move.startswith("discard"))
    await club.ann.user.slash("discard", tile=discard.split()[1])
    assert len(club.ann.dms) == 1
    await club.play_out()
    assert "Final scores" in text(club.ann.panel)
    assert club.sql("SELECT * FROM ledger") == [] and club.public == []
    await club.ann.click(club.ann.panel, "Rematch")
    assert club.ann.moves


async def test_a_round_goes_on_until_the_deal_has_been_round_the_table(club):
    for _ in range(4):
        club.deal(**SELF_DRAW)
    await club.start()
    for dealer, winner in (("Ann", "Bo"), ("Bo", "Cy"), ("Cy", "Di"), ("Di", "Ann")):
        await club.play(f"{dealer} discard 7z, {winner} win")
        await club.wait(45)
    assert club.find("Final scores")
    assert club.points == dict.fromkeys(["Ann", "Bo", "Cy", "Di"], 0)


async def test_an_hour_ends_with_the_hand_in_play(club):
    club.deal(**SELF_DRAW)
    await club.start(length="hour", pace="relaxed")
    await club.wait(3600)
    await club.play("Ann discard 7z, Bo win")
    assert club.find("Final scores")


async def test_a_refused_move_says_why_in_private(club):
    club.deal(E="123m456p789s23s99p", S=QUIET["S"], W=QUIET["W"], N=QUIET["N"], draws="7z4s")
    await club.start()
    assert "do not hold" in text(await club.ann.slash("discard", tile="1z"))
    assert "is not a tile" in text(await club.ann.slash("discard", tile="@everyone"))
    assert "nothing for you to decide" in text(await club.cy.slash("pon"))
    await club.play("Ann discard 7z, Bo discard 4s")
    refusal = await club.ann.slash("hu")
    assert refusal.ephemeral and "2 faan; this table needs 3" in text(refusal)
    assert "not at a table" in text(await club.ed.slash("hu"))


async def test_autocomplete_lists_exactly_the_legal_choices_and_takes_their_names(club):
    club.deal(**EVERY_CALL)
    await club.start()

    async def offered(guest, command, option, typed=""):
        return await guest.member.autocomplete(club.channel, command, option, typed)

    assert {f"discard {c['value']}" for c in await offered(club.ann, "discard", "tile")} == set(
        club.ann.moves
    )
    assert await offered(club.bo, "discard", "tile") == await offered(club.ed, "discard", "tile") == []
    [choice] = await offered(club.ann, "discard", "tile", "3 char")
    await club.ann.slash("discard", tile=choice["name"])
    assert [choice["value"] for choice in await offered(club.bo, "chi", "tiles")] == ["12m", "24m", "45m"]


async def test_buttons_carry_tile_emojis_once_they_are_uploaded(club):
    club.deal(**QUIET)
    await club.start()
    assert buttons(club.ann.panel)[0]["emoji"]["name"] == "mj_1m"
    await club.restart()
    assert len(await club.env.bot.fetch_application_emojis()) == 49


async def test_buttons_have_plain_labels_until_then(club):
    club.deal(**QUIET)
    club.env.inject_error("GET", f"/applications/{club.env.bot.application_id}/emojis", status=500)
    await club.restart()
    await club.start()
    first = buttons(club.ann.panel)[0]
    assert (first["label"], first.get("emoji")) == ("1 of Characters", None)


async def test_a_typed_move_is_answered_with_the_panel(club):
    club.deal(**QUIET)
    await club.start()
    answer = await club.ann.slash("discard", tile="1m")
    assert answer.ephemeral and "Ann discarded" in text(answer) and alts(answer)[1].startswith("Your tiles")
    assert moves(club.bo.panel) and not club.ann.moves


async def test_the_bot_asks_for_no_privileged_intent(club):
    intents = club.env.bot.intents
    assert not (intents.members or intents.presences or intents.message_content)
