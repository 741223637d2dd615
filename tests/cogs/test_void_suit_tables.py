"""What Sichuan and Shanxi koudian add to the table."""

import pytest

from tests.support.club import BANK, alts, open_club, parts, read_aloud, text

SWAPPING = {"rules": "sichuan", "house": "swap-three=on", "length": "hand"}
# Each passes on three bamboo and is passed three, whichever way the die falls.
SICHUAN = {
    "E": "123s5m222m333m777m",
    "S": "456s46m123456p99p",
    "W": "789s46m111m123p88p",
    "N": "159s46m999m456p77p",
    "draws": "8m",
}
KOUDIAN = {
    "E": "1s5m222m333m777m88m",
    "S": "1s46m123456p7899p",
    "W": "1s46m111m123456p8p",
    "N": "1s1234567p44999m",
    "draws": "8m9p9p8p2s",
}


async def seen_by(club, guest):
    messages = [*club.channel.history(viewer=guest.member), *guest.dms]
    return [(text(m), alts(m), [await file.read() for file in m.attachments]) for m in messages]


def assert_within_limits(message):
    assert len(parts(message)) <= 40 and len(text(message)) <= 4000 and len(message.attachments) <= 10
    assert all(len(alt) <= 1024 for alt in alts(message))
    assert all(len(part.get("options", ())) <= 25 for part in parts(message))


@pytest.mark.parametrize("how", ["type", "tap"])
async def test_a_sichuan_hand_is_played_through_restarts_in_the_swap_and_the_void_choice(club, how):
    club.deal("sichuan", **SICHUAN)
    await club.start(**SWAPPING)
    await club.play("Bo swap 456s, Ann swap 123s", how)
    await club.restart()
    assert not club.ann.moves and "choosing three tiles" in text(club.board)
    await club.play("Di swap 159s, Cy swap 789s, Cy void-s", how)
    await club.restart()
    assert "You were passed" in text(club.ann.panel) and not club.cy.moves
    await club.play("Ann void-p, Bo void-s, Di void-s", how)
    assert "Ann, Void Dots" in alts(club.board)[0]
    await club.play_out(how)
    assert club.find("Final scores") and sum(club.points.values()) == 0 and any(club.points.values())


@pytest.mark.parametrize("how", ["type", "tap"])
async def test_a_koudian_hand_is_played_through_a_restart_while_tiles_are_laid(club, how):
    club.deal("shanxi-koudian", **KOUDIAN)
    await club.start(rules="shanxi-koudian", length="hand")
    await club.play("Cy lay 1s, Ann lay 1s", how)
    await club.restart()
    await club.play("Bo lay 1s, Di lay 1s", how)
    assert "Void Bamboo" in text(club.ann.panel) and "Void" not in text(club.board) + alts(club.board)[0]
    await club.play("Ann discard 5m, Bo win", how)
    result = club.find("Bo wins from Ann · 2 points")
    assert sum("Void Bamboo, laid 1 of Bamboo" in alt for alt in alts(result)) == 4
    assert club.points == {"Ann": -2, "Bo": 2, "Cy": 0, "Di": 0}


@pytest.mark.parametrize(
    ("table", "tiles", "before", "choices", "after"),
    [
        ({"rules": "sichuan"}, SICHUAN, "Cy void-s", ["void-m", "void-s"], "Di void-s"),
        (SWAPPING, SICHUAN, "Cy swap 789s", ["swap 456s", "swap 123p"], "Di swap 159s"),
        (
            {"rules": "shanxi-koudian", "house": "free-void=on"},
            KOUDIAN,
            "Cy lay 1s",
            ["lay 1s", "lay 9p"],
            "Di lay 1s, Ann lay 1s",
        ),
    ],
)
async def test_what_a_player_chose_changes_nothing_that_another_sees(
    tmp_path, table, tiles, before, choices, after
):
    runs = []
    for choice in choices:
        async with open_club(tmp_path / f"{len(runs)}.db") as club:
            club.deal(table["rules"], **tiles)
            await club.start(**table, pace="relaxed")
            await club.play(f"{before}, Bo {choice}, {after}")
            runs.append(await seen_by(club, club.ann))
    assert runs[0] == runs[1]


async def test_a_forced_discard_waits_for_its_player_where_the_void_is_secret(club):
    club.deal("shanxi-koudian", **{**KOUDIAN, "draws": KOUDIAN["draws"] + "5s"})
    await club.start(rules="shanxi-koudian")
    await club.play("Ann lay 1s, Bo lay 1s, Cy lay 1s, Di lay 1s, Ann discard 8m")
    assert list(club.bo.moves) == ["discard 5s"]


async def test_a_last_void_tile_waits_for_its_player_until_their_discards_show_that_none_is_left(club):
    hands = {"E": "1s147m147p2588m25p", "S": "147m147p2369m369p", "W": "147m147p2369m369p"}
    club.deal("sichuan", **hands, N="258m258p3569m369p", draws="8p8p2s3s4s5s")
    await club.start(rules="sichuan")
    await club.play("Ann void-s, Bo void-s, Cy void-s, Di void-s")
    assert list(club.ann.moves) == ["discard 1s"]
    await club.play("Ann discard 1s, Bo discard 1m, Cy discard 2s, Di discard 3s, Ann discard 4s")
    assert club.cy.moves and not club.bo.moves  # Bo's 5s went by itself


async def test_a_seat_that_deals_in_and_then_wins_has_both_in_its_figures(club):
    hands = {"E": "5m123456789s555p", "S": "46m123456789s88m", "W": "1147m114477p122m"}
    club.deal("sichuan", **hands, N="336699m336699p3m", draws="1s7m9m1s")
    await club.start(rules="sichuan", length="hand")
    await club.play("Ann void-m, Bo void-p, Cy void-s, Di void-s")
    await club.play("Ann discard 5m, Bo win, Cy discard 7m, Di discard 9m, Ann win")
    await club.play_out()
    figures = text(await club.ann.slash("stats", rules="sichuan"))
    assert "Won **100%**" in figures and "Dealt in on **100%**" in figures


async def test_a_sichuan_winner_leaves_and_only_they_know_the_value(club):
    club.deal("sichuan", **{**SICHUAN, "S": "46m123456p78999p", "W": "", "N": "", "draws": "8m"})
    await club.start(rules="sichuan")
    await club.play("Ann void-p, Bo void-s, Cy void-m, Di void-m, Ann discard 5m, Bo win")
    assert "You won 0 fan" in text(club.bo.panel) and "fan" not in text(club.board) + text(club.cy.panel)
    assert "Won, out" in alts(club.board)[0] and club.cy.moves and not club.bo.moves


async def test_the_swap_menu_fits_and_refuses_mixed_suits(club):
    club.deal("sichuan", E="123456789m1234p", draws="5p")
    await club.start(**SWAPPING)
    assert_within_limits(club.ann.panel)
    assert len(club.ann.moves) == 84 + 10
    assert len(await club.ann.member.autocomplete(club.channel, "declare", "choice", "")) == 25
    await club.ann.user.select(club.ann.panel, ["1m 0", "2m 1", "1p 9"])
    assert "2 of Characters 1 of Dots will not do" in read_aloud(club.ann.panel)
    assert "three tiles of one suit" in text(await club.ann.slash("declare", choice="swap 12m1p"))


async def test_timeouts_make_the_swap_and_choose_the_void(club):
    club.deal("sichuan", **SICHUAN)
    await club.start(**SWAPPING)
    await club.wait(46 + BANK)
    assert "void-m" in club.ann.moves
    await club.play("Bo void-s, Cy void-s, Di void-s")
    await club.wait(46)
    assert "Ann, Void" in alts(club.board)[0]


async def test_a_long_blood_river_result_fits_in_one_message(club):
    # Three seats wait on most of a suit each, and East on either end of a run.
    waiting = {"S": "1112345678999m", "W": "1112345678999p", "N": "1112345678999s"}
    club.deal("sichuan", **waiting, E="234567m234p56p88p", draws="5s")
    await club.start(rules="sichuan", house="blood-river=on", length="hand")
    await club.play("Ann void-s, Bo void-p, Cy void-s, Di void-m")
    wins = 0
    while asked := [guest for guest in club.seated if guest.moves]:
        offered = list(asked[0].moves)
        wins += "win" in offered
        await asked[0].tap("win" if "win" in offered else offered[-1])
    result = club.find("Other wins")
    assert wins > 20 and len(result.attachments) == 8
    for message in (result, club.board, club.bo.panel):
        assert_within_limits(message)
    assert sum(club.points.values()) == 0
