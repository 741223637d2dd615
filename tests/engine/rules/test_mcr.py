"""The flow of play and the house rules, which the scored cases do not reach."""

import json
from pathlib import Path

import pytest

from engine.notation import read_tiles
from engine.play.actions import DISCARD, WIN
from engine.players.normal import choose
from engine.rules import rule_set
from engine.text import Refusal
from engine.tiles import EAST, HIDDEN, SEAT_LETTERS, SOUTH, write_tiles
from engine.written.verdict import score_text
from tests.support.deals import position_at
from tests.support.walls import Script

RULES = rule_set("mcr")
JUNK = "159m159p159s1234z"
STRAIGHT = "12456789m234p99s"  # waits on 3m


def play(**tiles):
    return Script("mcr", **tiles)


def fan(text):
    return {line.key: line.worth for line in score_text(RULES, text).outcome.lines}


def why_not(script, seat, verb, tiles=""):
    with pytest.raises(Refusal) as refusal:
        script.referee.find(SEAT_LETTERS.index(seat), verb, read_tiles(tiles))
    return str(refusal.value)


def test_the_scored_cases_hold_every_fan():
    lines = (Path(__file__).parents[2] / "cases/mcr.jsonl").read_text(encoding="utf-8").splitlines()
    scored = {key for line in lines for key in json.loads(line)["expect"].get("patterns", ())}
    assert scored == {pattern.key for pattern in RULES.patterns} and len(scored) == 82


def test_a_tile_that_fits_an_edge_and_a_middle_is_an_edge_wait():
    assert fan("23344567889p66z +7p") == {"混一色": 6, "门前清": 2, "连六": 1, "边张": 1}


def test_a_wait_on_a_fifth_copy_spoils_a_sole_wait():
    assert "单钓将" not in fan("1122334p (123p) (123p) +4p")


def test_flowers_are_paid_for_but_do_not_reach_the_minimum():
    hand = "123789m5578p (1111s) 12f +9p self-draw"
    assert str(score_text(RULES, hand).outcome) == "6 fan without flowers; this table needs 8"
    assert score_text(RULES, f"{hand} min-fan=6").outcome.payments == (-16, 48, -16, -16)


def test_no_kan_can_be_robbed_when_the_wall_is_empty():
    with pytest.raises(Refusal, match="an empty wall allows no kan"):
        score_text(RULES, f"{STRAIGHT} +3m robbed-kong last-tile")


@pytest.mark.parametrize(
    ("house", "kans"),
    [("", {"明暗杠": 5}), ("mixed-kongs=6", {"明暗杠": 6}), ("mixed-kongs=3", {"明杠": 1, "暗杠": 2})],
)
def test_one_open_and_one_concealed_kan(house, kans):
    assert fan(f"23m678s55z (2222p) [4444s] +4m min-fan=0 {house}") == kans


@pytest.mark.parametrize(("house", "drawn"), [("", {"自摸": 1}), ("fully-concealed=on", {"不求人": 4})])
def test_a_self_drawn_hand_that_is_always_concealed(house, drawn):
    assert fan(f"1133m5577p2299s1z +1z self-draw {house}") == {"七对": 24, **drawn}
    assert fan(f"1133m5577p2299s1z +1z {house}") == {"七对": 24}


def test_all_terminals_adds_the_triple_triplet_unless_the_house_says_not():
    hand = "99m99p (111m) (111p) (111s) +9m"
    assert fan(hand) == {"清幺九": 64, "三同刻": 16}
    assert fan(f"{hand} terminal-triple-pung=off") == {"清幺九": 64}


@pytest.mark.parametrize(
    ("hand", "waits"),
    [("147m258p369s1234z", "567z"), ("147m258p36s11z (555z)", "9s"), ("147m258p369s2355p", "14p")],
)
def test_knitted_hands_have_waits(hand, waits):
    assert write_tiles(score_text(RULES, hand).waits) == waits


def test_dealt_flowers_are_replaced_without_asking():
    script = play(E="1f", S="2f", draws="9s", back="7z6z")
    assert [write_tiles(seat.flowers) for seat in script.hand.seats] == ["1f", "2f", "", ""]
    assert {move.split()[0] for move in script.legal("E")} == {"discard"}


def test_a_drawn_flower_must_be_replaced_or_discarded_and_replacing_is_the_default():
    script = play(E=JUNK, S=STRAIGHT, draws="7z1f").play("E discard 7z").pass_all()
    assert script.legal("S") == ["replace 1f", "discard 1f"]
    assert why_not(script, "S", DISCARD, "9s") == "replace or discard your flower first"
    decision = script.referee.decision(SOUTH)
    assert str(decision.fallback) == str(choose(RULES, decision)) == "replace 1f"


def test_a_discarded_flower_is_not_replaced_or_claimed():
    script = play(E=JUNK, S=STRAIGHT, draws="7z1f6z").play("E discard 7z, S discard 1f")
    south = script.hand.seats[SOUTH]
    assert (len(south.standing), south.flowers) == (13, [])
    assert script.referee.waiting == [2] and "discard 6z" in script.legal("W")


def test_a_win_on_the_replacement_of_a_flower_from_a_kan_is_a_plain_self_draw():
    script = play(E="12456789m222p99s", draws="2p", back="1f3m").play("E kan 2222p, E replace 1f, E win")
    assert {"不求人", "花牌"} <= script.patterns.keys() and "杠上开花" not in script.patterns


def test_a_concealed_kan_is_face_down_until_the_hand_ends_and_cannot_be_robbed():
    script = play(E="333m159p159s1234z", S=STRAIGHT, W="123456789p2225z", draws="3m", back="5z")
    script.play("E kan 3333m")
    assert not script.legal("S") and script.referee.view(SOUTH).seats[SOUTH].note is None
    assert script.referee.view(SOUTH).seats[EAST].melds[0].tiles == (HIDDEN,) * 4
    script.play("E discard 5z, W win")
    assert write_tiles(script.referee.view(None).seats[EAST].melds[0].tiles) == "3333m"


def test_an_added_kan_can_be_robbed_and_is_paid_as_a_discard():
    script = play(E="3m", S="33m6z", N=STRAIGHT, draws="9p7z7z7z3m")
    script.play("E discard 3m, S pon 33m, S discard 6z, W discard 7z, N discard 7z, E discard 7z")
    script.play("S kan 3m, N win")
    assert script.patterns == {"清龙": 16, "抢杠和": 8, "门前清": 2, "平和": 2, "边张": 1}
    assert script.hand.payments == (-8, -37, -8, 53)


def test_the_fourth_copy_scores_when_three_are_on_show_and_a_passed_win_bars_nothing():
    script = play(E="3m", S="33m6z", N=STRAIGHT, draws="9p3m")
    script.play("E discard 3m, S pon 33m, S discard 6z, W discard 3m, N win")
    assert script.patterns["和绝张"] == 4


def test_only_the_nearest_of_rival_winners_is_paid():
    script = play(E="123456789p2225z", W="123456789m3335z", draws="9s5z")
    assert script.play("E discard 9s, S discard 5z, E win, W win").hand.winners == [2]


def test_a_hand_below_the_minimum_is_told_by_how_much():
    script = play(E=JUNK, S="234m567p23789s66z", draws="4s").play("E discard 4s")
    assert "3 fan; this table needs 8" in why_not(script, "S", WIN.verb)


def test_the_last_discard_can_only_be_won_on():
    script = play(E=JUNK, S="33m", N=STRAIGHT, draws="3m", left=0).play("E discard 3m")
    assert not script.legal("S")
    assert script.play("N win").patterns["海底捞月"] == 8


def test_the_deal_always_passes_and_each_round_is_reseated():
    position, seatings = RULES.first_position(), []
    for number in range(16):
        seatings.append("".join("ABCD"[player] for player in position.seating))
        hand = play(E=STRAIGHT, draws="3m", position=position).play("E win").hand
        assert RULES.ends_match(hand, RULES.match_rounds) == (number == 15)
        position = RULES.next_position(hand)
    assert seatings[:4] == ["ABCD", "BCDA", "CDAB", "DABC"]
    assert seatings[::4] == ["ABCD", "BADC", "CDBA", "DCAB"]
    assert position.scores == (0, 0, 0, 0)  # each player dealt, and so won, four times


@pytest.mark.parametrize(
    ("scores", "points"),
    [((-8, 40, -40, 8), "1 4 0 2"), ((9, 9, -9, -9), "3 3 0.5 0.5"), ((8, 8, -24, 8), "2.33 2.33 0 2.33")],
)
def test_table_points_go_by_place_and_ties_share(scores, points):
    conclusion = RULES.conclude(position_at(scores=scores))
    assert [str(remark).split()[-1] for remark in conclusion.remarks] == points.split()
    assert tuple(conclusion.points) == scores


@pytest.mark.parametrize(("tile", "move"), [("3s", "chi 45s"), ("6s", "pass")])
def test_the_computer_calls_only_the_tile_that_leads_to_eight_fan(tile, move):
    script = play(E=JUNK, S="123m78m234p99p45s7z", draws=tile).play(f"E discard {tile}")
    assert str(choose(RULES, script.referee.decision(SOUTH))) == move
