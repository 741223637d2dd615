"""The flow of play, which the scored cases do not reach."""

import pytest

from engine.notation import read_tiles
from engine.play.actions import CHI, WIN
from engine.rules.shanxi_traditional import READY
from engine.text import Refusal
from engine.tiles import HIDDEN, SEAT_LETTERS
from tests.support.walls import Script

QUIET = {
    "E": "123456m234s11z89p",
    "S": "258m258p258s2345z",
    "W": "369m369p369s2345z",
    "N": "179m124p179s2345z",
}


def play(house=None, **tiles):
    """Unless told otherwise, East waits on 7p and nobody else is near."""
    return Script("shanxi-traditional", house, **{**QUIET, **tiles})


def why_not(script, seat, verb, tiles=""):
    with pytest.raises(Refusal) as refusal:
        script.referee.find(SEAT_LETTERS.index(seat), verb, read_tiles(tiles))
    return str(refusal.value)


def test_a_dealt_complete_hand_cannot_win_but_may_declare():
    script = play(draws="7p")
    assert [len(seat.standing) for seat in script.hand.seats] == [14, 13, 13, 13]
    assert why_not(script, "E", WIN.verb) == "you have not declared ready"
    assert "ready 7p" in script.legal("E")


def test_the_declaring_discard_is_face_down_and_unclaimed():
    script = play(W="369m369p369s2377z", draws="7z6z").play("E ready 7z")
    assert script.referee.waiting == [1]
    assert script.referee.view(2).seats[0].river[0].tile == HIDDEN


def test_declaring_needs_a_high_wait():
    assert "no wait of 6" in why_not(play(E="123456m234s11z34p", draws="7z"), "E", READY, "7z")


@pytest.mark.parametrize(("move", "allowed"), [("discard", False), ("ready", True)])
def test_a_wait_needs_a_copy_that_is_not_known_to_be_gone(move, allowed):
    script = play(E="123456m234s11z89s", S="123456m234s66z89p", draws="7p7p7p7p7z7z")
    script.play(f"E {move} 7p, S discard 7p, W discard 7p, N discard 7p, E discard 7z")
    assert ("ready 7z" in script.legal("S")) == allowed


def test_a_declared_hand_discards_its_draws_never_pons_and_must_win():
    script = play(draws="7z1z6z6z6z7p").play("E ready 7z, S discard 1z")
    assert script.referee.waiting == [2]
    script.play("W discard 6z, N discard 6z")
    assert script.legal("E") == ["discard 6z"]
    assert script.play("E discard 6z, S discard 7p").hand.payments == (36, -36, 0, 0)


def test_a_low_tile_wins_only_when_drawn():
    script = play(E="123456m234s11z45p", draws="7z3p6z6z3p").play("E ready 7z, S discard 3p")
    assert not script.referee.over
    assert script.play("W discard 6z, N discard 6z").hand.payments == (48, -16, -16, -16)


def test_a_declared_hand_may_kan_if_a_high_wait_remains_even_another():
    script = play(E="123456m234s7778p", draws="7z7p", back="8p").play("E ready 7z, S discard 7p")
    assert script.play("E kan 777p").patterns == {"平和": 0, "点数": 8}
    script = play(E="123456m234s4445p", draws="7z4p", N="179m127p179s2345z").play("E ready 7z, S discard 4p")
    assert not script.legal("E") and script.referee.waiting == [2]


def test_the_nearest_winner_takes_the_tile_and_a_declared_discarder_pays_one_share():
    script = play(S="123456m567s66z89p", W="789m345p678s77z89p", N="179m124p179s2345z", draws="2z3z4z5z7p")
    script.play("E discard 2z, S ready 3z, W ready 4z, N discard 5z, E discard 7p")
    assert script.hand.payments == (-26, 26, 0, 0)
    script = play(S="123456m567s66z78s", draws="7z7z2z3z6s", W="789m369p399s2345z")
    script.play("E ready 7z, S ready 7z, W discard 2z, N discard 3z, E discard 6s")
    assert script.hand.payments == (-11, 23, -6, -6)


def test_there_is_no_chi_and_a_passed_pon_is_barred_until_a_draw():
    script = play(S="258m258p568s2345z", N="179m124p177s2345z", draws="7s7s").play("E discard 7s")
    assert "nothing for you" in why_not(script, "S", CHI)
    assert script.play("N pass, S discard 7s").referee.waiting == [2]


def test_no_kan_follows_a_pon():
    script = play(S="258m258p8s666677z", draws="7z").play("E discard 7z, S pon 77z")
    assert {move.split()[0] for move in script.legal("S")} == {"discard"}


@pytest.mark.parametrize(("rob", "payments"), [("off", (0, 0, 0, 0)), ("on", (36, -36, 0, 0))])
def test_an_added_kan_is_robbed_only_by_house_rule(rob, payments):
    script = play({"rob-kong": rob}, S="258m277p258s2345z", draws="7p6z6z7z7p", back="6z")
    script.play("E discard 7p, S pon 77p, S discard 2z, W discard 6z, N discard 6z, E ready 7z, S kan 7p")
    assert script.hand.payments == payments


def test_everyones_kans_are_settled_with_the_win():
    script = play(S="258m258p258s6666z", draws="7z7z7p", back="1p")
    script.play("E ready 7z, S kan 6666z, S discard 7z")
    assert script.hand.payments == (0, 0, 0, 0)
    assert script.play("W discard 7p").hand.payments == (36, 60, -96, 0)


def test_an_odd_kan_keeps_one_more_tile_and_passes_the_deal_of_a_drawn_hand():
    assert play().hand.wall.left == 136 - 53 - 14
    for left in (1, 2):
        script = play(E="123456m234s6666z", draws="7z", back="1z", left=left).play(
            "E kan 6666z, E discard 1z"
        )
        assert script.referee.over and script.hand.payments == (0, 0, 0, 0)
        assert script.hand.next_dealer() == 1
    script = play(E="23456m66667777z", draws="1m", back="1z1z", left=4).play("E kan 6666z")
    assert script.hand.wall.left == 2 and script.play("E kan 7777z").hand.wall.left == 2


def test_the_last_draw_allows_no_kan_and_the_dealer_stays():
    script = play(S="258m258p258s6666z", W="369m369p369s2377z", draws="1p7z", left=1).play("E discard 1p")
    assert "kan 6666z" not in script.legal("S")
    assert script.play("S discard 7z").referee.over and script.hand.next_dealer() == 0
