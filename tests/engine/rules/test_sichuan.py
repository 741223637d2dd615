"""Sichuan's flow of play and its settling up, which the scored cases do not reach."""

import pytest

from engine.play.events import Paid, Shown, Won
from engine.rules import rule_set
from engine.text import Refusal
from engine.tiles import COMPASS, HIDDEN, write_tiles
from engine.written.verdict import score_text
from tests.support.walls import Script

# All four give up bamboo, so a drawn bamboo is a discard that nobody can claim.
JUNK = {"E": "124578m1245789p", "S": "134679m1346789p", "W": "235689m1235689p", "N": "124578m1234679p"}
ON_5M = {"S": "46m123456p78999p", "W": "46m111m123456p88p", "N": "46m999m123456p77p"}  # plain hands


def deal(house="", **tiles):
    return Script("sichuan", dict(rule.split("=") for rule in house.split()), **tiles)


def play(house="", **tiles):
    return deal(house, **tiles).play("E void-s, S void-s, W void-s, N void-s")


def verbs(script, seat):
    return {move.split()[0] for move in script.legal(seat)}


def paid(script, reason):
    return [event.payments for event in script.hand.happened(Paid) if str(event.reason) == reason]


def test_the_deal_leaves_55_tiles():
    hand = deal().hand
    assert [len(seat.standing) for seat in hand.seats] == [14, 13, 13, 13] and hand.wall.left == 55


@pytest.mark.parametrize(("die", "receiver"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (6, 3)])
def test_a_die_sends_everyones_three_tiles_the_same_way(die, receiver):
    script = deal("swap-three=on", dice=[die], E="111s", S="222s", W="333s", N="444s", draws="1s2s3s4s")
    assert all(sum(map(str.isalpha, move.split()[1])) == 1 for move in script.legal("E"))
    script.play("N swap 444s, E swap 111s, W swap 333s, S swap 222s")
    for giver in COMPASS:
        assert script.hand.seats[(giver + receiver) % 4].standing[-3:] == [18 + giver] * 3
    assert [len(seat.standing) for seat in script.hand.seats] == [14, 13, 13, 13]
    assert script.legal("E") == ["void-m", "void-p", "void-s"]


def test_the_dealer_may_win_at_once_on_swapped_tiles():
    script = deal("swap-three=on", E="123456m11p159s78p", draws="9p", S="222s", W="333s", N="789m")
    script.play("E swap 159s, S swap 222s, W swap 333s, N swap 789m")
    assert "win" in script.play("E void-s, S void-s, W void-s, N void-s").legal("E")


def test_void_suits_are_shown_together_and_a_timeout_picks_the_shortest():
    script = deal(**JUNK, draws="1s").play("S void-m, W void-p, N void-s")
    assert not any(seat.marks for seat in script.referee.view(0).seats)
    assert str(script.referee.decision(0).fallback) == "void-s"
    marks = [str(seat.marks["void"]) for seat in script.play("E void-s").referee.view(None).seats]
    assert marks == ["Void Bamboo", "Void Characters", "Void Dots", "Void Bamboo"]


def test_void_tiles_go_first_and_are_never_called_but_others_are():
    script = play(E="1111s2222m13579p", draws="9s3m", S="99s33m124679p789m", W="567s", N="567s")
    assert script.legal("E") == ["kan 2222m", "discard 1s", "discard 9s"]
    assert script.play("E discard 9s").legal("S") == ["discard 9s"]


def test_there_is_no_chi_and_after_a_pon_the_caller_discards_and_play_goes_on_from_there():
    script = play(E=JUNK["E"], S="34m", W="55m9999m1s", N="6s", draws="3p2s")
    script.play("E discard 5m")
    assert not script.legal("S")
    assert verbs(script.play("W pon 55m"), "W") == {"discard"}
    assert script.play("W discard 1s").referee.waiting == [3]


def test_every_claimant_wins_and_a_win_cancels_a_pon():
    script = play(**{**ON_5M, "S": "55m"}, E="5m222333777m999p", draws="8m1s")
    script.play("E discard 5m, S pon 55m, N win, W win")
    assert script.hand.winners == [2, 3] and not script.hand.seats[1].melds
    assert script.referee.waiting == [0] and script.hand.next_dealer() == 0


def test_three_wins_end_the_hand_and_are_paid_then():
    script = play(**ON_5M, E="555m222m333m777m8m", draws="8m").play("E discard 5m, S win, W win, N win")
    assert script.referee.over and script.hand.payments == (-3, 1, 1, 1)
    assert [shown.seat for shown in script.hand.happened(Shown)] == [0]


def test_a_self_drawn_winner_leaves_with_hand_tile_and_value_hidden():
    script = play(**ON_5M, E="222m333m777m888m1s", draws="2s5m3s4s5s5m")
    script.play("E discard 1s, S win, W discard 3s, N discard 4s, E discard 2s")
    seen = script.referee.view(0)
    assert seen.seats[1].aside == [HIDDEN] and not any(isinstance(e, Won | Paid) for e in seen.events)
    assert script.referee.waiting == [2]
    script.play("W discard 5m")
    assert script.referee.waiting == [3] and script.hand.next_dealer() == 1


def test_a_claimed_winning_tile_is_shown_and_the_seat_after_the_winner_draws():
    script = play(**ON_5M, E="555m222m333m777m8m", draws="8m1s").play("E discard 5m, W win").pass_all()
    assert write_tiles(script.referee.view(None).seats[2].aside) == "5m" and script.referee.waiting == [3]


def test_the_discarder_deals_after_a_shared_first_win():
    script = play(**ON_5M, E="222m333m777m888m1s", draws="8m5m")
    script.play("E discard 1s, S discard 5m, W win, N win")
    assert script.hand.next_dealer() == 1


def test_kans_are_paid_at_once_and_replaced_from_the_front():
    script = play(
        **{**JUNK, "E": "3333m12457m1245p", "S": "666m12789m36789p", "W": "1s", "N": "2s"}, draws="6m9p8s"
    )
    assert script.play("E kan 3333m").hand.payments == (6, -2, -2, -2)
    script.play("E discard 6m, S kan 666m")
    assert script.hand.payments == (4, 0, -2, -2) and write_tiles([script.hand.seats[1].drawn]) == "8s"


def after_a_pon(spare, draws):
    """East has called South's 5m, and has drawn the first of `draws`."""
    hands = {**ON_5M, "S": "222m333m777m888m5m"}
    script = play(**hands, E=f"55m{spare}1m123456789p", draws=f"2s9p3s4s5s{draws}")
    script.play("E discard 2s, S discard 5m, E pon 55m, E discard 1m")
    return script.play("S discard 3s, W discard 4s, N discard 5s")


@pytest.mark.parametrize(("spare", "draw", "each"), [("9m", "5m", 1), ("5m", "9m", 0)])
def test_an_added_kan_is_paid_only_if_its_tile_was_just_drawn(spare, draw, each):
    script = after_a_pon(spare, draw).play("E kan 5m").pass_all()
    assert script.hand.payments == (3 * each, -each, -each, -each) and script.hand.seats[0].melds[0].is_kan


def test_several_may_rob_a_kan_which_stays_an_unpaid_pon():
    script = after_a_pon("9m", "5m").play("E kan 5m, W win, N win")
    assert str(script.hand.seats[0].melds[0]) == "(555m)" and not paid(script, "Kan")
    assert [[line.key for line in won.score.lines] for won in script.hand.wins] == [["抢杠"]] * 2


@pytest.mark.parametrize(("house", "after"), [("", (0, 0, 0, 0)), ("kong-transfer=on", (0, -2, 4, -2))])
def test_a_win_on_the_discard_after_a_kan_takes_only_that_kans_income_away(house, after):
    script = play(house, **ON_5M, E="2222m3333m777m88m", draws="5m8m8m")
    script.play("E kan 2222m, E kan 3333m, E discard 5m, N win, W win").pass_all()
    assert script.hand.payments == tuple(a + b for a, b in zip((6, -2, -2, -2), after, strict=True))


def test_the_last_discard_may_be_called_for_a_pon_and_so_may_the_next_but_not_for_a_kan():
    script = play(left=0, E="5m1111p2222p3333p", S="555m8m444p555p666p", W="88m", N="1s", draws="9m")
    assert verbs(script, "E") == {"discard"}
    assert script.play("E discard 5m").legal("S") == ["pon 55m", "pass"]
    script.play("S pon 55m, S discard 8m, W pon 88m")
    assert script.play(f"W {script.legal('W')[0]}").pass_all().referee.over
    assert script.hand.next_dealer() == 0 and len(script.hand.happened(Shown)) == 4


def test_a_passed_win_bars_the_same_fan_until_a_draw():
    script = play(**ON_5M, E="5m222m333m777m888m", draws="9p5m1s2s5m")
    script.play("E discard 5m").pass_all().play("S discard 5m")
    assert script.referee.waiting == [2] and script.legal("W") == ["discard 1s"]
    assert "win" in script.play("W discard 1s, N discard 2s, E discard 5m").legal("W")


def test_a_passed_win_does_not_bar_more_fan_even_above_the_cap():
    script = play("max-fan=0", **ON_5M, left=1, E="555m222m333m777m8m", draws="8m5m")
    assert "win" in script.play("E discard 5m").pass_all().play("S discard 5m").legal("W")


def test_discarding_your_own_winning_tile_bars_you_too():
    script = play(**ON_5M, E="222m333m777m888m1s", draws="8m5m5m")
    script.play("E discard 1s, S discard 5m").pass_all().play("W discard 5m")
    assert not script.legal("S")


@pytest.mark.parametrize(("north", "lifted"), [("55m67m123456p999p", True), ("55m678m123456p99p", False)])
def test_a_pon_lifts_the_bar_unless_it_left_the_hand_complete(north, lifted):
    script = play(E="5m111m222m333m444m", S="1s", W="2s", N=north, draws="9m")
    assert "win" in script.play("E discard 5m").legal("N")
    script.play("N pon 55m")
    assert bool(script.hand.passed_wins[3]) != lifted


def test_a_drawn_hand_is_settled_with_a_refund_and_a_ready_check():
    hands = {"E": "55m1s111m222m999p4p", "S": "777p888p666m44m99m", "W": "1111p2345s24569p"}
    script = play(left=11, **hands, N="59m2335p3778m256p", draws="8m8s9s9s8m7s7s8p6s3m5m6s")
    script.play(
        "E discard 1s, S discard 8s, W kan 1111p, W discard 2s, N discard 5m, E pon 55m, E discard 8m"
    )
    script.play("S discard 7s, W discard 3s, N discard 9m, S win, W discard 4s, N discard 3m")
    script.play("E kan 5m, E discard 6s")
    assert script.referee.over
    assert paid(script, "Kan") == [(-2, -2, 6, -2), (2, 0, -1, -1)]
    assert paid(script, "Kan refund") == [(2, 2, -6, 2)]
    assert paid(script, "Ready check") == [(4, 0, -4, 0), (4, 0, 0, -4)]
    assert script.hand.payments == (10, 2, -5, -7)


@pytest.mark.parametrize(("house", "payments"), [("", (-4, 9, -1, -4)), ("pig-pays-cap=on", (-27, 17, 6, 4))])
def test_a_pig_is_not_ready_or_pays_the_cap_even_to_a_winner(house, payments):
    script = play(house, left=1, **{**ON_5M, "N": "2378899m135679p"}, E="222m333m777m1234s", draws="5s5m")
    script.play("E discard 1s, S win")  # the last tile, for 3 from each; only West is then ready
    assert script.referee.over and script.hand.payments == payments


def test_in_blood_river_a_winner_is_paid_at_once_stays_in_locked_and_ends_ready():
    hands = {"E": "5m222m333m777m8m17p", "S": ON_5M["S"], "W": "123456789s1234s", "N": "123456789s5678s"}
    script = play("blood-river=on", left=7, **hands, draws="8m1s2s9p5m3s4s5s")
    script.play("E discard 5m, S win")
    assert script.hand.payments == (-1, 1, 0, 0)
    script.play("W discard 1s, N discard 2s, E discard 9p")
    assert script.legal("S") == ["win", "discard 5m"]  # South was offered no pon of the 9p
    script.play("S win")
    assert script.hand.payments == (-3, 7, -2, -2)
    assert write_tiles(script.referee.view(None).seats[1].aside) == "55m"
    script.play("W discard 3s, N discard 4s, E discard 5s")
    assert script.referee.over and all(change[1] == 1 for change in paid(script, "Ready check"))
    assert len(paid(script, "Ready check")) == 3


@pytest.mark.parametrize(("south", "allowed"), [("46m111m123456p99p", True), ("1113456m123456p", False)])
def test_a_locked_hand_may_make_only_a_kan_that_keeps_its_waits(south, allowed):
    tile = "5m" if allowed else "3m"
    others = {"W": "123456789s1234s", "N": "123456789s5678s"}
    script = play("blood-river=on", **others, S=south, E=f"{tile}777m888m999m777p", draws="8p1s2s8p1m")
    script.play(f"E discard {tile}, S win, W discard 1s, N discard 2s, E discard 8p")
    assert ("kan 1111m" in script.legal("S")) == allowed


def test_a_kan_made_after_a_blood_river_win_is_still_there_at_the_ready_check():
    hands = {"W": "123456789s1234s", "N": "123456789s5678s", "S": "46m111m123456p99p"}
    script = play("blood-river=on", left=5, **hands, E="5m777m888m999m777p", draws="8p1s2s8p1m3s")
    script.play("E discard 5m, S win, W discard 1s, N discard 2s, E discard 8p, S kan 1111m, S discard 3s")
    assert [change[1] for change in paid(script, "Ready check")] == [2, 2]


@pytest.mark.parametrize(
    "words",
    ["out=S", "out=E,W,N", "out=W from=W", "ready-check", "with-kongs kong-from=W", "void=z", "out=X"],
)
def test_words_that_cannot_be_true_are_errors(words):
    with pytest.raises(Refusal):
        score_text(rule_set("sichuan"), f"123456m234p78p55m +9p {words}")
