"""What real games cannot show: the moves that are not allowed, and what each seat is told."""

from dataclasses import replace

import pytest

from engine.records.own import record_hand, restore_hand
from engine.rules import rule_set
from engine.rules.riichi.draws import Draw
from engine.text import Refusal
from engine.written.verdict import score_text
from tests.support.deals import position_at
from tests.support.walls import Script

START = position_at(scores=(25000,) * 4)
PINFU = "123m456p789s23s99p"  # waits on 1s and 4s
NO_YAKU = "111m456p789s23s99p"
OTHERS = {"S": "258m258p258s1234z", "W": "369m369p369s1234z", "N": "479m147p178s1234z"}


def play(house=None, **tiles):
    return Script("riichi", house, **{**OTHERS, **tiles})


def told(script, seat):
    return " ".join(map(str, script.referee.view(seat).seats[seat].secrets.values()))


def test_riichi_is_offered_only_with_discards_that_leave_the_hand_ready():
    assert [move for move in play(E=PINFU, draws="7z").legal("E") if "riichi" in move] == ["riichi 7z"]


@pytest.mark.parametrize(
    "setting",
    [{"left": 3}, {"position": replace(START, scores=(900, 25000, 25000, 49100))}],
    ids=["late", "poor"],
)
def test_riichi_needs_four_tiles_left_and_its_deposit(setting):
    assert "riichi 7z" not in play(E=PINFU, draws="7z", **setting).legal("E")


def test_a_riichi_discard_that_is_won_on_costs_no_deposit():
    script = play(
        E="123m456p789s11z55z", S="234m567p345s66s78p", N="479m147p127s2346z", draws="6p", back="7z7z7z7z6z"
    )
    assert script.play("E riichi 6p, S win").hand.payments == (-2000, 2000, 0, 0)


def test_after_riichi_only_the_drawn_tile_goes_or_a_kan_that_keeps_the_waits():
    round_trip = "E riichi 7z, S discard 6z, W discard 6z, N discard 6z"
    script = play(E=NO_YAKU, draws="7z6z6z6z1m").play(round_trip)
    assert script.legal("E") == ["kan 1111m", "discard 1m"]
    assert script.hand.seats[0].score == 24000
    assert play(E="1112m456p789s555z", draws="7z6z6z6z1m").play(round_trip).legal("E") == ["discard 1m"]


def test_ones_own_discard_bars_every_wait_but_not_a_self_draw():
    script = play(E=PINFU, draws="1s4s6z6z4s").play("E discard 1s, S discard 4s")
    assert script.legal("E") == [] and "Furiten" in told(script, 0)
    assert not script.referee.view(1).seats[0].secrets
    assert "win" in script.play("W discard 6z, N discard 6z").legal("E")


@pytest.mark.parametrize(("first", "lifted"), [("discard", True), ("riichi", False)])
def test_a_passed_wait_bars_ron_until_the_next_discard_or_for_good_after_riichi(first, lifted):
    script = play(E=PINFU, draws="7z4s1s6z7z4s").play(f"E {first} 7z, S discard 4s, E pass, W discard 1s")
    assert "win" not in script.legal("E")
    script.play("N discard 6z, E discard 7z, S discard 4s")
    assert ("win" in script.legal("E"), "Furiten" in told(script, 0)) == (lifted, not lifted)


def test_a_hand_with_no_yaku_is_told_so_and_cannot_ron():
    script = play(E=NO_YAKU, draws="7z4s").play("E discard 7z")
    assert "**No yaku** on 1 of Bamboo, 4 of Bamboo" in told(script, 0)
    assert script.play("S discard 4s").legal("E") == []


def test_kuikae_bars_the_called_kind_and_the_far_end():
    script = play(E="1m", S="1234m58p258s5567z", draws="9s").play("E discard 1m, S chi 23m")
    assert not {"discard 1m", "discard 4m"} & set(script.legal("S")) and "discard 5p" in script.legal("S")


def test_a_concealed_kan_turns_its_indicator_at_once_and_an_open_one_with_the_discard():
    assert play(E="555z", draws="5z").play("E kan 5555z").hand.indicators == 2
    script = play(E="5z", S="555z", draws="9s", back="7z").play("E discard 5z, S kan 555z")
    assert script.hand.indicators == 1
    assert script.play("S discard 7z").hand.indicators == 2


def test_nine_terminals_is_a_choice_on_the_first_draw():
    script = play(E="19m19p19s1567z234m", draws="5s")
    assert str(script.referee.decision(0).fallback) == "discard 5s"
    assert script.play("E abort").hand.drawn_by is Draw.NINE_TERMINALS
    assert script.rules.next_position(script.hand) == replace(START, streak=1)


@pytest.mark.parametrize(("house", "ends"), [(None, True), ({"dealer-stop": "off"}, False)])
def test_a_leading_dealer_who_wins_the_last_hand_stops_the_match(house, ends):
    script = play(house, E=PINFU, draws="4s", position=replace(START, passes=7)).play("E win")
    assert script.rules.ends_match(script.hand, 2) == ends


def test_the_result_adds_uma_and_oka_and_first_place_takes_the_deposits():
    final = rule_set("riichi").conclude(position_at(scores=(20000, 29000, 29000, 21000), deposits=1))
    assert (final.places, final.points) == ([4, 1, 2, 3], [-30000, 40000, 9000, -19000])


@pytest.mark.parametrize(
    ("words", "payments"),
    [("self-draw pao=W", (0, 32300, -32300, 0)), ("from=N pao=W", (0, 32300, -16300, -16000))],
)
def test_pao(words, payments):
    hand = f"789m1p (777z) (666z) (555z) +1p streak=1 {words}"
    assert score_text(rule_set("riichi"), hand).outcome.payments == payments


@pytest.mark.parametrize(
    ("hand", "named"),
    [
        ("456p789s23s99p (123m) +4s riichi", "closed"),
        (f"{PINFU} +4s ippatsu", "riichi"),
        (f"{PINFU} +4s dora=1f", "1f"),
    ],
)
def test_impossible_words_are_refused(hand, named):
    with pytest.raises(Refusal, match=named):
        score_text(rule_set("riichi"), hand)


def after_four_kans(house=None):
    script = Script(
        "riichi",
        house,
        E="1111m2222m3333m9p",
        S="4444p578m258s123z",
        W="6666s69m369p1234z",
        N="77z99m17p178s1234z",
        draws="9p7z",
        back="5z5z5z6z",
    )
    return script.play("E kan 1111m, E kan 2222m, E kan 3333m, E discard 5z, S kan 4444p, S discard 7z")


def test_the_discard_that_aborts_for_four_kans_cannot_be_called():
    assert after_four_kans().hand.drawn_by is Draw.FOUR_KANS
    assert after_four_kans({"four-kan-abort": "off"}).legal("N") == ["pon 77z", "pass"]


@pytest.mark.parametrize("answer", ["N pass", "N pon 77z"])
def test_a_record_may_hold_an_answer_to_a_claim_that_is_no_longer_offered(answer):
    script = after_four_kans()
    record = record_hand(script.referee)
    assert restore_hand(script.rules, replace(record, moves=[*record.moves, answer])).over
    with pytest.raises(Refusal, match="is not legal"):
        restore_hand(script.rules, replace(record, moves=[*record.moves, "N pon 77z", "N discard 1z"]))
